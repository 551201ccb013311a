"""What an ordinary table would put in a QR code."""

from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import NamedRoll
from aplomb.model.scenes import Scene
from aplomb.sharing import codes, outgoing
from tests.tabletop import Tab

STEPS = (
    ("Lift the rusted portcullis", "cr=12"),
    ("Cross the rope bridge", "cr=9"),
    ("Sneak past the sleeping ogre", "kind=opposed&N.vs=6&N.vsadj=2"),
    ("Decipher the runes", "cr=15&N.needs=3"),
    ("Disarm the dart trap", "cr=14"),
    ("Haggle with the ferryman", "kind=opposed&N.vs=8"),
    ("Resist the wight’s gaze", "cr=18&N.party=Nerve"),
    ("Escape the flooding vault", "cr=12"),
)
SKILLS = ("Stealth", "Lockpicking", "Perception", "Negotiation", "First aid", "Piloting")
VETERAN_SKILLS = (
    *("Sneak", "Alertness", "Climb", "Insight", "Dodge", "Tracking", "Bows", "Healing"),
    *("Knives", "Forage", "Tumble", "Research", "Escape", "Disable", "Swim", "Literacy"),
)


def scene():
    pairs = (
        f"{n}.label={label}&{n}.{keys.replace('N.', f'{n}.')}"
        for n, (label, keys) in enumerate(STEPS, 1)
    )
    tab = Tab("#scene=The sunken crypt&" + "&".join(pairs))
    return tab, ("Menu", "Scenes", "The sunken", "Share scene")


def hero(game, claims=0):
    """Made over some minutes, as by hand, with eight named rolls."""
    tab = Tab(f"#game={game}&cr=-9")
    stats = list(tab.state.game.stats)
    tab.character("Mirel Oakenshield", **{name: 3 + 5 * n % 9 for n, name in enumerate(stats)})
    weapons = [
        NamedRoll(name, stats[1], 1, 1, damage=DamageFormula(1, 6, 2))
        for name in ("Rapier", "Crossbow")
    ]
    for named in (
        *(NamedRoll(name, stats[n % 4], n % 4) for n, name in enumerate(SKILLS)),
        *weapons,
    ):
        tab.now += tab.random.randrange(9_000, 90_000)
        tab.edit(
            tab.state.character, rolls=(*tab.state.character.rolls, named), defences=(2,), armour=3
        )
    for _ in range(claims):
        tab.now += tab.random.randrange(10**8)
        tab.press("Roll Brawn", "Claim")
    return tab, ("Mirel", "Edit Mirel", "Move to a phone")


def veteran():
    """A hero with sixteen skills and a year of weekly evenings, each with a claim."""
    tab = Tab("#cr=-9")
    tab.character("Mirel Oakenshield", Brawn=5, Finesse=9, Savvy=8)
    for place, name in enumerate(VETERAN_SKILLS):
        tab.now += tab.random.randrange(9_000, 90_000)
        tab.press("Mirel", "Edit Mirel", "Add a named roll").type("Name", name)
        tab.press(("Finesse", "Savvy")[place % 2], "Journeyman", "Done", "Done", "Close")
    for _ in range(52):
        tab.now += 7 * 86_400_000 + tab.random.randrange(-(10**6), 10**6)
        tab.press("Roll Brawn").now += tab.random.randrange(9_000)
        tab.press("Claim", "Menu", "End the evening", "Give each hero", "Done", "Close")
    return tab, ("Mirel", "Edit Mirel", "Move to a phone")


def longest(address):
    """A scene whose code is within three bytes of the most that is offered."""
    digits, kept = str(7**2000), None
    for length in range(400, 900):
        labels = (digits[start : min(length, start + 100)] for start in range(0, length, 100))
        tab = Tab(
            "#scene=Digits&" + "&".join(f"{n}.label={text}" for n, text in enumerate(labels, 1))
        )
        link = outgoing.for_scene(tab.state.records.all(Scene)[0], tab.state.settings)
        if len(codes.for_link(link, address)) > 1:
            break
        kept = tab
    return kept, ("Menu", "Scenes", "Digits", "Share scene")

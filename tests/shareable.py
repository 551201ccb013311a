"""Scenes and heroes of the sizes that real players would put in a QR code.

Each function gives a `Tab` that holds one, and the buttons to press in order to share it.
"""

from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import NamedRoll
from aplomb.model.scenes import Scene
from aplomb.sharing import codes, outgoing
from tests.tabletop import Tab

# Each step's label and the rest of its link, in which N stands for the step's number.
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


def _as_gm(tab):
    return tab.press("Menu", "I am the GM", "Close")


def scene():
    """Make a scene of eight steps."""
    pairs = (
        f"{n}.label={label}&{n}.{keys.replace('N.', f'{n}.')}"
        for n, (label, keys) in enumerate(STEPS, 1)
    )
    tab = Tab("#scene=The sunken crypt&" + "&".join(pairs))
    return _as_gm(tab), ("Menu", "Scenes", "The sunken", "Share scene")


def hero(game, claims=0):
    """Make a hero with eight named rolls, over some minutes as if by hand.

    `claims` is how many rolls they then claim character points for.
    """
    tab = Tab(f"#game={game}&cr=-9")
    stats = list(tab.state.game.stats)
    tab.character("Mirel Oakenshield", **{name: 3 + 5 * n % 9 for n, name in enumerate(stats)})
    weapons = [
        NamedRoll(name, stats[1], 1, 1, damage=DamageFormula(1, 6, 2))
        for name in ("Rapier", "Crossbow")
    ]
    skills = [NamedRoll(name, stats[n % 4], n % 4) for n, name in enumerate(SKILLS)]
    for named_roll in skills + weapons:
        tab.now += tab.random.randrange(9_000, 90_000)
        character = tab.state.character
        tab.edit(character, rolls=(*character.rolls, named_roll), defences=(2,), armour=3)
    for _ in range(claims):
        tab.now += tab.random.randrange(10**8)
        tab.press("Roll Brawn", "Claim")
    return tab, ("Mirel", "Edit Mirel", "Move to a phone")


def veteran():
    """Make a hero with sixteen skills, who has claimed character points weekly for a year."""
    tab = Tab("#cr=-9")
    tab.character("Mirel Oakenshield", Brawn=5, Finesse=9, Savvy=8)
    for index, name in enumerate(VETERAN_SKILLS):
        tab.now += tab.random.randrange(9_000, 90_000)
        tab.press("Mirel", "Edit Mirel", "Add skills", "Type another").type("Name", name)
        stat = "Savvy" if index % 2 else "Finesse"
        tab.press(stat, "Journeyman", "Done", "Done", "Close")
    for _ in range(52):
        tab.now += 7 * 86_400_000 + tab.random.randrange(-(10**6), 10**6)
        tab.press("Roll Brawn")
        tab.now += tab.random.randrange(9_000)
        tab.press("Claim", "Menu", "End the evening", "Take 1 CP", "Done", "Close")
    return tab, ("Mirel", "Edit Mirel", "Move to a phone")


def longest(address):
    """Make a scene that is within three bytes of the most that fits in one QR code."""
    digits = str(7**2000)  # labels that hardly compress
    longest_tab = None
    for length in range(400, 900):
        labels = (digits[start : min(length, start + 100)] for start in range(0, length, 100))
        steps = "&".join(f"{n}.label={text}" for n, text in enumerate(labels, 1))
        tab = Tab(f"#scene=Digits&{steps}")
        link = outgoing.for_scene(tab.state.records.all(Scene)[0], tab.state.settings)
        if len(codes.for_link(link, address)) > 1:
            break
        longest_tab = tab
    return _as_gm(longest_tab), ("Menu", "Scenes", "Digits", "Share scene")

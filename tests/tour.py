"""Walks through every view, sheet and outcome in a browser.

Each tour is a generator that drives a `Player`, and yields a name whenever there is a screen to
inspect or to photograph.
"""

from tests import fights, shareable, talking
from tests.games.creatures import GOBLIN, TYPED_SHEET
from tests.tabletop import SAMPLES, Tab

# The faces that give each outcome: of stat 8 against CR 12, and of a pool of 5 against 16.
OLDE_FACES = {
    "legendary": (8, 8, 2, 5),
    "critical": (8, 4, 7),
    "solid": (8, 3, 4),
    "success": (6, 7),
    "failure": (5, 5),
    "decisive": (3, 5),
    "critical-failure": (2, 3),
    "catastrophic": (1, 2),
}
WOIN_FACES = {
    "woin-failure": (1, 2, 3, 4, 5),
    "marginal": (3, 3, 3, 4, 4),
    "clear": (6, 5, 4, 4, 3),
    "perfect": (6, 5, 5, 5, 5),
    "woin-critical": (6, 6, 6, 6, 5),
}


def _visit_sheet(player, name, *taps):
    """Tap through to a sheet, stop there under this name, and then close every sheet."""
    player.tap(*taps)
    yield name
    _close_sheets(player)


def _close_sheets(player):
    while player.sheet.count():
        player.page.keyboard.press("Escape")
        player.page.wait_for_timeout(30)


def _link_in(address):
    """Cut a `Tab`'s made-up site off an address, so that a player can open the link."""
    return address.partition("aplomb/")[2]


def outcomes(player):
    """Visit the card for each outcome and each kind of attempt, in both games."""
    player.open()
    yield "welcome"
    player.open("#cr=12&label=Lift the gate")
    for name, faces in OLDE_FACES.items():
        player.load(8, *faces)
        player.roll(8)
        yield name
    player.open("#game=olde")
    player.roll(7)
    yield "no-target"
    player.open("#game=woin&cr=16&label=Hack the airlock")
    for name, faces in WOIN_FACES.items():
        player.load(6, *faces)
        player.roll(5)
        yield name
    player.open("#game=woin&cr=45&ff=1")
    player.tap("Add LUC", "Add LUC", "+1")
    player.load(6, 1, 2, 3, 4, 5, 6, 2, 3, 4, 6, 3, 1)
    player.roll(8)
    yield "setback"
    player.open("#game=woin&ff=0")
    player.roll(5)
    yield "woin-no-target"
    player.open("#game=woin&kind=attack&cr=25")
    player.load(6, 6, 6, 6, 1)
    player.roll(4)
    player.settle()
    player.tap("Pool", "Damage", "Roll 1d6")
    yield "woin-attack"
    player.open("#kind=attack&vs=6&vsadj=2&label=Ogre")
    player.load(6, 2, 3)
    player.load(10, 10, 4, 3)
    player.roll(10)
    yield "attack"
    player.open("#kind=defend")
    player.roll(4)
    yield "defend"
    player.tap("Add their attack", 30)
    yield "defended"
    player.open("#kind=opposed&label=Hold the door")
    yield "earlier"
    player.load(6, 2, 3)
    player.roll(6)
    yield "first"
    player.tap("Add their total", 5)
    yield "resist"
    player.open("#cr=9")
    player.tap("Check", "Help", "Get help", "stat 8")
    player.load(12, 7, 5)
    player.roll(12)
    yield "helping"
    player.tap("Done helping", "+1")
    player.roll(9)
    yield "helped"
    player.open("#v=1&game=olde&cr=1")
    yield "bad-link"


def sheets(player):
    """Visit the sheets that need no character."""
    player.open("#cr=12&label=Lift the gate")
    player.load(8, 8, 4, 7)
    player.roll(8)
    for name, *taps in (
        ("game", "Olde"),
        ("challenge", "Check"),
        ("target", "More"),
        ("setup", "Adjust"),
        ("sizes", "Other rolls"),
        ("damage", "Other rolls", "Damage"),
        ("real-total", "+1", "Real dice"),
        ("real-faces", "Real dice", "Each face", 7),
        ("fix", "Fix"),
        ("fix-target", "Fix", "Change target"),
        ("details", "About"),
        ("share", "Share"),
        ("menu", "Menu"),
        ("paste", "Menu", "Open a link"),
        ("data", "Menu", "Your data"),
        ("about", "Menu", "About"),
        ("step", "Menu", "Scenes", "New scene", "Add a step", "Assist"),
        ("scene", "Menu", "Scenes", "Unnamed scene"),
        ("rival", "Check", "Opposed", "Their dice", 6),
    ):
        yield from _visit_sheet(player, name, *taps)
    player.tap("Menu", "Scan").button("Try again").wait_for()  # this browser is given no camera
    yield from _visit_sheet(player, "scan-no-camera")
    player.open("#game=woin&cr=16")
    yield from _visit_sheet(player, "woin-target", "More")
    yield from _visit_sheet(player, "woin-setup", "Adjust")
    yield from _visit_sheet(player, "pool", "Pool", "Build a pool")


def views(player):
    """Visit characters, backups, a party check, and the Odds, Rules and Log tabs."""
    player.open("#cr=12&label=Lift the gate")
    player.make_character("Mirel", Brawn=5, Finesse=9)
    player.make_character("Briven", Brawn=8)
    yield from _visit_sheet(player, "roster", "Briven", "Change character")
    player.tap("Briven", "Edit Briven", "Add skills", "Type another")
    player.fill("Name", "Longsword")
    player.tap("Journeyman")
    yield "named-roll"
    player.tap("Done")
    yield from _visit_sheet(player, "character")
    player.tap("Adjust", "Lower Savvy modifier", "Done")
    player.load(8, 8, 4, 7)
    player.roll("Longsword")
    yield "character-card"
    yield from _visit_sheet(player, "fix-owner", "Fix", "Whose roll")
    yield from _visit_sheet(player, "delete-character", "Briven", "Edit Briven", "Delete")
    player.tap("Claim", "Fix", "Delete")
    yield "deleted"
    player.tap("Menu", "Your data")
    yield "undo"
    file = SAMPLES / "backup-v1.json"
    player.page.get_by_label("Restore a backup").set_input_files(file)
    player.button("Cancel").wait_for()
    yield from _visit_sheet(player, "restore")
    player.tap("Briven", "Change character", "Party check")
    yield "group-sheet"
    player.settle()
    player.tap("Finesse")
    yield "group"
    player.tap("Easy")
    yield "earlier-group"
    for view in ("Odds", "Rules", "Log"):
        player.tap(view)
        yield view.lower()
    yield from _visit_sheet(player, "summary", "Summary")
    yield from _visit_sheet(player, "export", "Export")
    yield from _visit_sheet(player, "clear-log", "Export", "Delete")
    player.open("#game=woin&cr=16")
    player.make_character("Sable", AGI=10)
    player.roll("AGI")
    yield "woin-character"
    player.tap("Odds")
    yield "woin-odds"
    player.page.locator(".heat").scroll_into_view_if_needed()
    yield "woin-grid"
    player.open(
        "#scene=Crypt&1.cr=12&1.label=ارفع البوابة الحديدية الثقيلة قبل أن يصل الحراس&2.cr=9"
    )
    player.page.wait_for_selector("text=1 of 2")
    player.roll("Brawn")
    yield "scene-step"


def crowding(player):
    """Visit screens with long names, long effects, and all that can crowd a card."""
    name = "Sir Percival of the Western Marches"
    player.open("#kind=attack&vs=6&vsadj=2&label=The ogre chieftain of the bridge")
    player.make_character(name)
    player.tap(name, f"Edit {name}")
    for roll in ("Longsword", "Intimidation", "Two-handed warhammer"):
        player.tap("Add skills" if roll == "Intimidation" else "Add weapons", "Type another")
        player.fill("Name", roll)
        player.tap("Journeyman", "Done")
    player.fill("Brawn", 500)
    yield "wrong-field"
    player.tap("Done", "Close")
    player.load(6, 1, 2)
    player.load(7, 7, 4, 3)
    player.roll("Longsword")
    yield "long-attack"
    player.tap("Other rolls", "Damage", "Roll 1d6")
    yield "long-damage"
    player.open("#cr=18&label=Talk the guards out of it")
    player.load(7, 2, 3)
    player.roll("Intimidation")
    player.tap("Fix", "+1", "Close")
    yield "long-check"
    player.open("#cr=banana")
    yield "long-notice"
    player.tap("Odds")
    player.page.locator(".heat").scroll_into_view_if_needed()
    yield "long-grid"
    player.open("#game=woin&cr=25&ff=1")
    player.make_character("Sable", AGI=10)
    player.tap("Add LUC", "+1", "Real dice", 14)
    yield "long-entered"


def fighting(player):
    """Visit the Fight tab and its sheets, in both games."""
    player.open().tap("Fight")
    yield "fight-alone"
    player.tap("To beat", 9)
    player.load(8, 7, 5)
    player.roll(8)
    yield "fight-against-number"
    for name, *taps in (
        ("armour", "Armour"),
        ("any-weapon", "Weapon"),
        ("target-number", "To beat"),
    ):
        yield from _visit_sheet(player, name, *taps)
    player.tap("Fighters", "End the fight")
    player.tap("Menu", "Your data").restore(fights.olde().backup(), fights.woin().backup())
    _close_sheets(player)
    player.load(6, 5)
    player.load(8, 4)
    player.load(6, 3, 2)
    player.tap("New turn")
    yield "fight-order"
    player.load(6, 3, 4)
    player.load(9, 9, 1, 5)
    player.load(8, 5)
    player.tap("Roll Axe")
    yield "fight-critical"
    player.load(7, 2, 3)
    player.tap("Resist stun")
    yield "fight-stunned"
    player.load(6, 6, 2, 6, 3)
    player.load(7, 1, 2)
    player.tap("Orc B", "Roll Club")
    yield "fight-miss"
    for name, *taps in (
        ("fighters", "Fighters"),
        ("fighter", "Fighters", "Orc A"),
        ("hurt", "Fighters", "Hurt Brak"),
        ("first-aid", "Fighters", "Orc A", "First aid"),
        ("creatures", "Fighters", "Creatures"),
        ("how-many", "Fighters", "Creatures", "Orc"),
        ("other-target", "Other …"),
        ("order", "Fighters", "Change the order"),
        ("foe", "Fighters", "Orc A", "Edit"),
        ("numbers", "Fighters", "Brak", "Edit", "Pick the numbers"),
        ("weapon", "Fighters", "Brak", "Edit", "Axe"),
        ("attack-adjustments", "Adjust"),
        ("effects", "Other rolls"),
        ("real-defence", "Real dice"),
        ("real-damage", "Real dice", 2, 13),
    ):
        yield from _visit_sheet(player, name, *taps)
    player.tap("Fighters", "Hurt Orc A", 5, "Fighters", "Hurt Orc B", 12)
    yield "fight-over"
    player.tap("End the fight", "Brak", "Roll Defense")
    yield "own-defence"
    player.tap("Enter the hit")
    yield "enter-hit"
    player.tap(10)
    yield "hit-taken"
    player.tap("Olde", "O.L.D.", "Initiative", "Sable", "+1", "+1", "Adjust", "Keep for", "Power")
    player.load(6, 6, 6, 6, 1, 2, 3, 6, 1, 1, 2)
    player.tap("Roll Pistol")
    yield "woin-fight"
    for name, *taps in (
        ("damage-luck", "LUC", "Raise Add to it"),
        ("woin-attack-adjustments", "Adjust"),
        ("woin-fighter", "Fighters", "Goblin A"),
        ("woin-hit", "Fighters", "Sable", "Hit, less"),
        ("woin-foe", "Fighters", "New foe"),
        ("woin-weapon", "Fighters", "Sable", "Edit", "Pistol"),
    ):
        yield from _visit_sheet(player, name, *taps)
    player.tap("Fighters", "Paste…")
    player.sheet.get_by_role("textbox").fill(GOBLIN.replace("SOAK 3", "SOAK 3 v blunt"))
    yield from _visit_sheet(player, "stat-block")
    player.tap("Odds")
    yield "fight-odds"
    player.tap("Log")
    yield "fight-log"


def together(player):
    """Visit a party of six, tasks and countdowns that take several rolls, and a scene."""
    player.open("#cr=9").tap("Menu", "Your data")
    player.restore(fights.six("olde").backup(), fights.six("woin").backup())
    _close_sheets(player)
    player.tap("Check", "Party check")
    yield "party"
    player.load(7, 7, 7, 2, 3, 1, 1, 4, 4, 6, 6, 5, 5, 2, 3)
    player.tap("Stealth", "Claim 2 CP: Ash")
    yield "party-card"
    yield from _visit_sheet(player, "evening", "Menu", "End the evening", "Give each hero")
    player.open("#game=woin&cr=13&ff=1").tap("Check", "Party check", "Enter called-out", 14)
    yield from _visit_sheet(player, "called", 8, 15, 5)
    yield from _visit_sheet(player, "task", "Check", "Several rolls")
    yield from _visit_sheet(player, "countdowns", "Menu", "Countdowns")
    player.open("#kind=countdown&dice=5&speed=fast&label=The reactor")
    player.open("#game=woin&kind=opposed&vs=3&needs=6&label=The chase")
    player.load(6, 5, 2, 6, 1, 3, 6, 5, 2, 1, 4, 2, 1)
    player.tap("The reactor")
    player.roll(4)
    yield "contest"
    yield from _visit_sheet(player, "countdown", "Countdowns", "The reactor")
    player.tap("Fight")
    yield "fight-countdown"
    scene, taps = shareable.scene()
    player.open(_link_in(scene.press(*taps).sent())).tap("Menu", "I am the GM", "Close")
    yield from _visit_sheet(player, "steps", "Lift the rusted")
    yield from _visit_sheet(player, "players-scenes", "Menu", "Scenes")
    player.tap("Menu", "I am the GM", "Close")
    yield from _visit_sheet(player, "share-scene", *taps)
    editor = taps[:3]
    yield from _visit_sheet(player, "step-opposed", *editor, "Edit 3")
    yield from _visit_sheet(player, "send-scene", *editor, "Send to my other phone")
    player.tap(*editor, "Edit 1")
    player.fill(
        "Note", "The winch is rusted through.\nOn a failure, the ogre wakes and comes to look."
    )
    _close_sheets(player)
    yield "scene-note"
    yield from _visit_sheet(player, "note", "Note")
    scene.press("Back", "Edit 1").type("Note", "It is only stuck.")
    player.open(_link_in(scene.press("Done", "Send to my other phone").sent()))
    yield from _visit_sheet(player, "gm-scene")


def correcting(player):
    """Visit Undo, the rarer fixes, a suspended task, and links that ask a question."""
    player.open("#game=woin&cr=7&needs=3&label=Hack the airlock").settle()
    player.load(6, 4, 4)
    player.roll(2)
    yield "task-on-table"
    yield from _visit_sheet(player, "task-sheet", "1 of 3")
    yield from _visit_sheet(player, "task-call", "1 of 3", "What to roll")
    player.tap("Difficult", "Real dice", 14)
    yield "task-suspended"
    yield from _visit_sheet(player, "fix-die", "Fix", "+1")
    player.tap("Undo")
    yield "undone"
    player.tap("Hack the airlock 1 of 3", "1 of 3", "Dismiss")
    player.open("#kind=opposed&vs=6").tap("Menu", "Your data").restore(fights.olde().backup())
    _close_sheets(player)
    player.tap("Opposed", "Party check", "Finesse")
    yield "party-opposed"
    yield from _visit_sheet(player, "party-fix", "Fix")
    player.tap("Fight", "Brak", "Roll Axe")
    yield from _visit_sheet(player, "fix-weapon", "Fix", "Whose roll", "Isa")
    player.open("#scene=Crypt&1.cr=12&1.label=Gate&2.cr=9&2.label=Pit")
    player.open("#scene=Crypt&1.cr=6&1.label=Bats")
    yield from _visit_sheet(player, "two-scenes")
    hero, taps = shareable.hero("olde", claims=30)
    codes = [_link_in(code) for code in hero.press(*taps).codes()]
    player.tap("Menu", "I am the GM", "Close").open(codes[0])  # now a player's phone
    yield "more-codes"
    for code in codes[1:]:
        player.open(code)
    player.tap("Add to this phone", *taps[:2], "Raise Character points", taps[2])
    yield from _visit_sheet(player, "several-codes")
    hero.press("Back", "Lower Character points", "Raise Brawn", taps[2])
    player.open(_link_in(hero.sent()))
    yield from _visit_sheet(player, "which-total")


def counting(player):
    """Visit a roll beside a task, a contest on one phone, and a scene with two fights."""
    player.open().tap("Menu", "Your data").restore(fights.olde().backup())
    player.open("#cr=9&needs=3&roll=Lift/Shift&label=Raise the gate")
    player.tap("No character", "Isa")
    yield from _visit_sheet(player, "other-skill", "Other rolls", "Another skill")
    player.load(8, 7, 5)
    player.roll("Finesse")
    yield "stray-roll"
    player.open("#kind=opposed&needs=3&label=Arm wrestling")
    yield "contest-side"
    player.load(5, 2, 3)
    player.tap("Roll Brawn", "Pass on", "Roll against it", "Isa", "Change character", "Brak")
    player.load(9, 4, 5)
    player.roll("Brawn")
    yield "contest-named"
    yield from _visit_sheet(player, "contest-sheet", "Isa 0–1")
    player.open("#kind=opposed&cr=11")
    yield from _visit_sheet(player, "which-contest")
    player.open("#cr=9&party=Sneak").tap("Everyone rolls", "Brak", "Fix", "Change target", "Hard")
    _close_sheets(player)
    yield "party-own-target"
    player.tap("Menu", "Scenes", "New scene", "Add a step", "Fight")
    player.fill("Label", "The ambush at the ford")
    player.tap("Creatures", "Orc", 3, "Done", "1. The ambush")
    yield "next-fight"
    player.tap("Not yet")
    yield "fight-waiting"
    player.tap("Start The ambush", "End it")
    yield "fight-step"


def suffering(player):
    """Visit an ambush, an area attack, a hit for the GM to judge, conditions, and camp."""
    tab = Tab("#game=woin").press("Fight", "Try a sample party")
    fights.arm(tab, "Sable", "Grenade 5d6, 3d6+2 heat, range 5, burst 2")
    fights.arm(tab, "Tor", "Flail 5d6, 3d6 blunt (ignores SOAK; dazed)")
    player.open("#game=woin").tap("Menu", "Your data").restore(tab.backup(), fights.olde().backup())
    _close_sheets(player)
    player.tap("Fight", "Ambush")
    yield "ambush-sheet"
    player.tap("The heroes")
    yield "ambush"
    player.tap("Roll Grenade", "on Raider A", "on Raider B", "on Bog hulk", "on Tor")
    yield "area-sheet"
    player.load(6, 4, 4, 2, 2, 1, 5, 5, 4, 3)
    player.tap("Roll Grenade")
    yield "area-card"
    yield from _visit_sheet(player, "area-target", "Raider A")
    yield from _visit_sheet(player, "area-fix", "Fix", "Change target")
    player.load(6, 4, 4, 4, 4, 4, 3, 3, 2)
    player.tap("Next", "Roll Flail")
    yield "to-judge"
    player.tap("Apply", "Fighters", "Sable", "Add a condition")
    yield "condition-list"
    yield from _visit_sheet(
        player, "conditions", "Sick", "Persistent Sick", "Add a condition", "Slowed"
    )
    yield from _visit_sheet(player, "hit-luck", "Fighters", "Sable", "Hit, less", 12, "LUC")
    player.tap("Menu", "Make camp", "Make camp")
    yield "camp"
    player.tap("O.L.D.", "Dungeons")
    player.load(6, 5)
    player.tap("New turn", "Fighters", "Hurt Brak", 3, "Fighters", "Isa", "Add a condition")
    yield from _visit_sheet(player, "olde-conditions", "Bleeding")
    player.tap("New turn")
    yield "bleeding"
    player.tap("Fighters", "Make camp", "Isa")
    yield "camp-sheet"
    player.tap("In comfort")
    yield "olde-camp"


def making(player):
    """Visit each question that makes a hero by the book, and the last sheet of two packages."""
    player.open("#game=olde").page.locator(".who").click()
    player.tap("New character")
    yield "new-hero"
    for stop, taps in {
        "making-array": ["Make a hero"],
        "making-stat": ["9/7/6/4", 7],
        "making-package": [9, 6],
        "making-choice": ["Ranger", "Swords"],
        "making-journeyman": ["Stealth"],
        "making-armour": ["Bows"],
        "making-shield": ["Leather"],
        "making-weapons": ["Buckler", "Broadsword", "Longbow"],
        "making-wizard": [*["Back"] * 6, "Wizard", "Quarterstaff", "No armour", "No shield"],
    }.items():
        player.tap(*taps)
        yield stop


def calling(player):
    """Visit what a player's phone says to call out, and where the GM's asks for it."""
    gm, players = talking.seat_a_table("olde")
    woin_gm, woin_players = talking.seat_a_table("woin")
    links = [talking.link_to(tab, name) for name, tab in (*players.items(), *woin_players.items())]
    player.open("#game=olde").tap("Fight")
    yield "no-role"
    player.open(_link_in(links[0]))
    yield "player-arrival"
    player.tap("Add to this phone", "Fight")
    yield "player-fight"
    player.tap("Roll AP")
    yield "say-ap"
    player.load(9, 7, 8)
    player.roll("Broad axe")
    yield "say-attack"
    player.tap("Critical Hit")
    yield "told-outcome"
    player.roll("Defense")
    yield "say-defense"
    yield from _visit_sheet(player, "outcome", "Outcome")
    player.tap("You are hit")
    yield "hit-for"
    player.tap(4)
    yield "told-hit"
    player.open("#secret=1&label=The cellar").roll("Savvy")
    yield "say-secret"
    player.open(_link_in(links[2])).tap("Add to this phone", "Fight").load(
        6, 6, 6, 6, 2, 1, 2, 6, 3, 1
    )
    player.roll("Pistol")
    yield "say-sixes"
    player.tap("Menu", "Your data").restore(gm.backup(), woin_gm.backup())
    _close_sheets(player)
    player.open(_link_in(links[0])).tap("Their player, on their own")
    yield "who-rolls"
    player.tap("Update")
    player.open("#kind=fight").tap("New turn")
    yield "ask-ap"
    player.tap(9).press(player.page.locator("[data-fighter][data-name='Brak']"))
    player.roll("Broad axe")
    yield "ask-attack"
    player.load(6, 5, 5)
    player.tap(13)
    yield "ask-damage"
    player.tap(5)
    yield "tell-attacker"
    player.page.locator("[data-fighter][data-name='Orc B']").click()
    player.tap("on Brak").roll("Club")
    yield "ask-defense"
    player.tap(2)
    yield "tell-defender"
    yield from _visit_sheet(player, "tell-evening", "Menu", "End the evening")
    player.tap("Menu", "Make camp", "In comfort")
    yield "tell-camp"


def linked(player):
    """Visit what a player sees under a link, before and after a roll, and a fight of eight."""
    player.open("#cr=12&label=Lift the gate")
    yield "link"
    player.load(8, 8, 3, 4)
    player.roll(8)
    yield "link-rolled"
    player.tap("All controls")
    yield "link-unfolded"
    player.open("#game=woin&cr=16")
    yield "woin-link"
    player.load(6, 6, 5, 4, 4, 3)
    player.roll(5)
    yield "woin-link-rolled"
    player.open("#game=olde").roll(7)
    yield "rungs"
    gm = Tab().press("Fight", "Try a sample party")
    player.open(_link_in(talking.link_to(gm, "Brak"))).tap("Add to this phone")
    player.open("#cr=12&label=Lift the gate&roll=Lift/Shift")
    yield "called-link"
    player.load(9, 9, 3, 4)
    player.roll("Lift/Shift")
    yield "called-rolled"
    player.open("#game=olde").tap("Menu", "Your data").restore(gm.backup())
    _close_sheets(player)
    player.tap("Fight", "New turn")
    yield "eight-fighters"
    player.tap("Fighters", "Isa", "Add a condition", "Slowed")
    _close_sheets(player)
    player.page.locator("[data-fighter][data-name='Brak']").click()
    player.load(6, 3, 4)
    player.load(9, 5, 5)
    player.roll("Broad axe")
    yield "eight-attack"


def reading(player):
    """Visit the sheets of a hero in each game and of a foe, and a hero who is pasted again."""
    player.open("#cr=12").tap("Fight", "Try a sample party", "Roll")
    yield "hero-in-top-bar"
    player.press(player.page.locator(".who"))
    player.tap("Pin")
    yield "olde-sheet"
    _close_sheets(player)
    for text in (TYPED_SHEET, TYPED_SHEET.replace("3 (2d6)", "6 (3d6)")):
        player.tap("Menu", "Open a link").within().get_by_role("textbox").fill(text)
        if text == TYPED_SHEET:
            player.tap("Add 1 fighter")
    yield "update-hero"
    player.tap("Update Vesna")
    yield "woin-hero-in-top-bar"
    yield from _visit_sheet(player, "woin-sheet", "Vesna")
    yield from _visit_sheet(player, "move-notes", "Vesna", "Edit Vesna", "Move to a phone")
    player.tap("Menu", "Open a link").within().get_by_role("textbox").fill(GOBLIN)
    player.tap("Add 1 fighter", "Fighters", "Bog Goblin")
    yield "foe-attacks"
    yield from _visit_sheet(player, "foe-sheet", "Sheet")


def forecasting(player):
    """Visit a forecast in each game, and one that cannot be made yet."""
    player.open("#game=olde").tap("Menu", "I am the GM", "Close", "Fight", "Try a sample party")
    player.tap("Fighters", "Forecast")
    player.page.wait_for_selector(".forecast-counts[aria-busy=false]")
    yield "forecast"
    player.tap("Add one Orc")
    player.page.wait_for_selector(".forecast-counts[aria-busy=false]")
    yield "forecast-counts"
    _close_sheets(player)
    player.tap("Menu", "Scenes", "New scene", "Add a step", "Fight", "Creatures", "Ogre", 2)
    yield "step-to-forecast"
    player.tap("Forecast")
    player.page.wait_for_selector(".forecast-counts[aria-busy=false]")
    yield from _visit_sheet(player, "step-forecast")
    player.open("#game=woin").tap("Fight", "Try a sample party", "Fighters", "Hurt Sable", 24)
    player.tap("Fighters", "Pike", "Add a condition", "Deaf", "Back", "Forecast")
    player.page.wait_for_selector(".forecast-counts[aria-busy=false]")
    yield "woin-forecast"
    player.tap("Add one Bog hulk")
    player.page.wait_for_selector(".forecast-counts[aria-busy=false]")
    yield "woin-forecast-counts"
    player.tap("Back", "New hero").fill("Name", "Mira")
    yield from _visit_sheet(player, "forecast-lacks", "Done", "Forecast")


TOURS = (
    reading,
    outcomes,
    forecasting,
    sheets,
    views,
    crowding,
    fighting,
    together,
    correcting,
    counting,
    suffering,
    making,
    calling,
    linked,
)

"""From a pasted stat block to a fighter."""

import pytest

from aplomb.app import Announce
from aplomb.features.creatures.pasting import paste_from_clipboard
from aplomb.features.fight.state import fighters_in_order
from aplomb.model import Resistance
from aplomb.model.characters import Character
from aplomb.model.immutable import replace
from aplomb.ui.tree import name_of
from tests.games.creatures import GOBLIN, HUGE, PLAYER
from tests.tabletop import Tab, walk

PLAIN_SHEET = """Vesna
STR 4 (2d6) AGI 8 (3d6) END 5 (2d6) INT 6 (3d6) LOG 3 (2d6) WIL 3 (2d6) CHA 6 (3d6) LUC 6 (3d6)
Health 24
Melee Def 18
Soak 4
Skills: swords 3 (2d6)
Rapier 5d6 (2d6+2 piercing damage)
"""


def pasted(text):
    return Tab().press("Menu", "Open a link").type("Paste", text)


def hooks(tab, name):
    return [
        {
            key[5:]: value
            for key, value in each.attrs.items()
            if key.startswith("data-") and key != name
        }
        for each in walk(tab.layer)
        if name in each.attrs
    ]


def choose_count(tab, index, count):
    """Tap a number in the preview of one of several pasted creatures."""
    block = [each for each in walk(tab.layer) if "data-stat-block" in each.attrs][index]
    buttons = (each for each in walk([block]) if each.tag == "button")
    tab.apply(next(each for each in buttons if name_of(each) == str(count)).on.run)


def dice(tab, *taps):
    tab.press(*taps)
    return len(hooks(tab, "data-card")[0]["throws"].split())


def test_the_preview_shows_what_was_read_and_saves_nothing():
    tab = pasted(GOBLIN).type("Paste", GOBLIN, enter=True)
    assert hooks(tab, "data-stat-block") == [
        {
            "name": "Bog Goblin",
            "defences": "13 17 11 12",
            "soak": "3",
            "initiative": "4",
            "health": "16",
            "vuln": "1d6 fire",
            "immune": "",
        }
    ]
    assert [list(each.values()) for each in hooks(tab, "data-attack")] == [
        ["Rusty gaff", "4", "2d6+2"],
        ["Flint sling", "3", "1d6"],
        ["Jeer", "2", ""],
    ]
    assert not tab.state.records.all(Character)


def test_three_goblins_are_in_the_fight_and_a_fourth_gets_the_next_letter():
    tab = pasted(GOBLIN).press(3, "Add 3")
    tab.press("Fighters", "Paste…").type("Paste", GOBLIN).press("Add 1")
    assert [character.name[4:] for character in fighters_in_order(tab.state)] == [
        f"Goblin {x}" for x in "ABCD"
    ]
    tab.press("To beat", "Bog Goblin B").press("Roll Jeer", faces=[6, 6])
    assert hooks(tab, "data-card")[0].items() >= {"outcome": "hit", "target": "11"}.items()
    assert "damage" not in hooks(tab, "data-card")[0]
    assert len(fighters_in_order(tab.press("Undo attack", "Undo paste").state)) == 3


def test_a_huge_creature_fits_and_its_pools_are_as_printed():
    tab = pasted(HUGE).press("Add 1", "To beat", 20)
    assert dice(tab, "Roll Granite fist") == 18
    tab.press("Roll")
    assert dice(tab, "Roll END") == 17
    assert [dice(tab, "Pool", f"Roll {name}") for name in ("Perception", "MAG")] == [8, 7]
    assert dice(tab, "Pool", "local knowledge", "Roll local knowledge (LOG)") == 8


def test_a_players_sheet_gives_a_hero_with_luck():
    tab = pasted(PLAYER).press("Add 1")
    assert (tab.state.character.foe, tab.state.character.grade) == (False, 6)
    assert "Add LUC 4 left" in tab.text


def test_from_a_page_of_several_the_gm_picks():
    tab = pasted(f"{GOBLIN}\n{HUGE}")
    assert tab.button("Choose how many").on is None
    choose_count(tab, 1, 2)
    assert [character.name[-9:] for character in fighters_in_order(tab.press("Add 2").state)] == [
        "(Elder) A",
        "(Elder) B",
    ]


def test_a_slip_is_named_and_can_be_mended():
    tab = pasted(
        GOBLIN.replace("SOAK 3 (eelskin coat)", "SOAK 1/2").replace("VITAL DEFENCE 12\n", "")
    )
    assert (
        hooks(tab, "data-stat-block")[0].items() >= {"defences": "13 17 11 ?", "soak": ""}.items()
    )
    assert "Not used as printed" in tab.text and "SOAK 1/2" in tab.text
    tab.press("Add one, and mend it").type("SOAK", 4).press("Done", "Add 1")
    assert tab.state.character.armour == 4


@pytest.mark.parametrize(
    ("text", "named"), [("Dear all, bring crisps", "DEFENSEs"), (GOBLIN * 99, "64,000")]
)
def test_other_text_gets_a_message(text, named):
    assert named in pasted(text).type("Paste", text, enter=True).shows("Paste")[1]


def test_the_clipboard_takes_the_place_of_the_field():
    tab = Tab().press("Menu", "Open a link")
    tab.do(paste_from_clipboard, GOBLIN)
    assert (tab.shows("Paste"), len(hooks(tab, "data-stat-block"))) == ((GOBLIN,), 1)
    tab.do(paste_from_clipboard, "Roll this: https://example.org/#v=1&game=olde&cr=15&end")
    assert (tab.state.table.challenge.target, tab.state.sheets) == (15, ())


def test_a_player_is_asked_whether_a_plain_sheet_is_a_hero():
    tab = pasted(PLAIN_SHEET)
    assert tab.button("Choose a hero or a foe").on is None
    assert "Just save" not in tab.text and "mend it" not in tab.text
    assert "How many of this foe" in tab.press("A foe").text
    assert "grade 5, and rolls 5d6 at most" in tab.press("A hero").text
    hero = tab.press("Add 1").state.character
    assert (hero.foe, hero.cap, hero.armour, tab.state.is_gm) == (False, 0, 4, False)
    assert "This is a foe. Adding or saving it makes this the GM’s phone." in pasted(GOBLIN).text


def test_an_update_keeps_what_the_text_does_not_give():
    full = PLAIN_SHEET.replace("Soak 4", "Soak 4\nActions 3\nGrade 7").replace("LUC", "REP 2 LUC")
    tab = pasted(full + "Musket 5d6, 3d6 ballistic").press("Add 1")
    tab.edit(tab.state.character, resistance=Resistance(natural_soak=2, vuln="1d6 fire"))
    old = tab.state.character
    assert (old.grade, old.actions, old.stat("REP").value) == (7, 3, 2)
    tab.press("Menu", "Open a link")
    tab.type("Paste", PLAIN_SHEET.replace("Soak 4\n", "").replace("24", "30"))
    assert "Kept, though not in the text: Musket" in tab.text
    new = tab.press("Update Vesna").state.character
    assert new == replace(old, max_health=30, stamps=new.stamps)


def test_a_refusal_clears_what_was_announced_of_the_last_paste():
    state = pasted(GOBLIN).state
    assert Announce("") in paste_from_clipboard(state, "Dear all").effects

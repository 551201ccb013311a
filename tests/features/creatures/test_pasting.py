"""From a pasted stat block to a fighter."""

import pytest

from aplomb.features.creatures.pasting import paste_from_clipboard
from aplomb.features.fight.state import fighters_in_order
from aplomb.model.characters import Character
from aplomb.ui.tree import name_of
from tests.games.creatures import GOBLIN, HUGE, PLAYER
from tests.tabletop import Tab, walk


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

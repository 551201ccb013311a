"""A character's sheet, their notes, the order of their buttons, and pasting them again."""

import pytest

from aplomb.app.navigation import close_sheets
from aplomb.features.characters.actions import play_as
from aplomb.features.fight.health.care import hurt
from aplomb.features.roles.choosing import set_who_rolls
from aplomb.features.rolling.choices import named_choices, roll_choices
from aplomb.model import NamedRoll, Stamp
from aplomb.model.immutable import replace
from aplomb.model.players import OWN_PHONE
from aplomb.store import stamps
from tests import fights
from tests.games.creatures import GOBLIN, TYPED_SHEET
from tests.reading import sheet
from tests.tabletop import Tab


def paste(tab, text):
    return tab.press("Menu", "Open a link").type("Paste", text)


def closed(tab):
    tab.do(close_sheets)
    return tab


def buttons(tab):
    return [each.name for each in roll_choices(tab.state)]


@pytest.fixture
def vesna():
    return paste(Tab("#game=woin&cr=12"), TYPED_SHEET).press("Add 1 fighter")


@pytest.fixture
def rogue():
    tab = Tab("#cr=12")
    tab.character("Pip", Finesse=9)
    ranks = {"Knives": 3, "Climb": 1, "Sneak": 2, "Alertness": 0}
    rolls = tuple(NamedRoll(name, "Finesse", rank) for name, rank in ranks.items())
    tab.edit(tab.state.character, rolls=rolls)
    return tab


def test_the_top_bar_and_the_sheet_say_how_a_hero_stands(rogue):
    assert "Pip 10/10 · 0 CP" in rogue.text
    rogue.do(hurt, rogue.state.roller_id, 3)
    assert "Pip 7/10 · 0 CP" in rogue.press("Roll").text
    assert "7/10 hit points 0 CP Defense 2d9!+0 · armour 0" in rogue.press("Pip").text


def test_a_hero_who_is_kept_elsewhere_shows_nothing_to_spend(vesna):
    assert "Vesna 24/24 · 3 LUC" in vesna.text
    vesna.as_gm().do(set_who_rolls, vesna.state.character, OWN_PHONE)
    assert "3 LUC" not in vesna.text + vesna.press("Vesna").text


@pytest.mark.parametrize("link", ["#cr=12", "#cr=12&roll=sneak"])
def test_a_tap_on_a_skill_rolls_it(rogue, link):
    rogue.open(link)
    rogue.press("Pip", "Sneak", faces=[5, 6])
    assert (rogue.result, rogue.state.sheets) == (("Success", 13), ())


def test_the_best_skills_come_first_unless_one_is_pinned(rogue):
    assert buttons(rogue)[3:] == ["Nerve", "Sneak", "Climb", "Alertness", "Knives"]
    rogue.press("Pip", "Pin Knives")
    assert buttons(rogue.reloaded())[4:6] == ["Knives", "Sneak"]
    listed = [each.name for each in named_choices(rogue.state)]
    assert listed[4:] == ["Alertness", "Climb", "Knives", "Sneak"]


def test_no_button_moves_when_a_skill_gets_its_attribute(vesna):
    before = buttons(vesna)
    assert before[6:] == ["CHA", "LUC", "stealth", "carousing", "muskets", "REP", "MAG"]
    vesna.press("Vesna", "carousing", "Roll carousing (CHA)", faces=[1, 2, 3, 4])
    assert buttons(vesna) == [*before[:9], "carousing (CHA)", *before[10:], "carousing"]


def test_the_sheet_names_defences_marks_pins_and_always_asks_for_an_attribute(vesna):
    assert "DEFENSE: melee 14, ranged 18, mental 19, vital 10 · SOAK 4" in vesna.press("Vesna").text
    assert vesna.press("Pin stealth").button("Pinned stealth")
    vesna.press("carousing", "Roll carousing (CHA)", faces=[1, 2, 3, 4])
    assert "carousing, with which attribute?" in vesna.press("Vesna", "carousing").text


def test_the_sheet_lists_each_common_skill_once_and_rolls_it(rogue):
    text = sheet(rogue.press("Pip"))
    assert (text.count("[Alertness"), text.count("[Leap"), text.count("[Lift/Shift")) == (1, 1, 1)
    assert text.index("[Alertness") < text.index("[Leap") < text.index("[Sneak")
    rogue.press("Leap", faces=[2, 3])
    assert (rogue.card.roll_name, rogue.result[1], rogue.state.sheets) == ("Leap", 5, ())


def test_a_foe_shows_its_attacks_and_its_creatures_text_and_rolls_from_its_sheet(vesna):
    paste(vesna, GOBLIN).press("Add 1 fighter", "Fighters", "Bog Goblin")
    assert "Attacks Rusty gaff 4d6" in vesna.text
    assert "Mudlark." in sheet(vesna.press("Sheet"))
    assert fights.who(vesna, "Bog Goblin").prose == ""
    vesna.press("Perception", faces=[1, 2, 3])
    assert vesna.card.character_name == "Bog Goblin"


def test_notes_past_the_limit_are_refused(rogue):
    rogue.press("Pip", "Edit Pip").type("Notes", "Owes Brak").type("Notes", "x" * 4001)
    assert "4,000 characters at most" in rogue.shows("Notes")[1]
    assert rogue.state.character.own_notes == "Owes Brak"


def test_notes_travel_only_when_asked_for_and_a_link_without_them_wipes_none(vesna):
    vesna.press("Vesna", "Edit Vesna").type("Notes", "Owes Brak").press("Move to a phone")
    other = Tab(now=vesna.now).scan(vesna.codes()).press("Add to this phone")
    assert (other.state.character.prose, other.state.character.own_notes) == ("", "")
    bare = vesna.sent()
    other.open(vesna.press("Send abilities and notes too").sent())
    other.press("Update").open(bare)
    assert "nothing new" in other.text
    assert other.press("Done").state.character == vesna.state.character
    other.press("Vesna", "Edit Vesna").type("Notes", "Paid").type("STR", 9)
    vesna.open(other.press("Move to a phone").sent())
    hero = vesna.press("Update").state.character
    assert (hero.stat("STR").value, hero.own_notes, bool(hero.prose)) == (9, "Owes Brak", True)


def test_a_copy_that_is_dated_as_a_whole_wipes_no_notes(vesna):
    hero = vesna.state.character
    upgraded = replace(hero, prose="", stamps=(Stamp(stamps.EVERY_FIELD, vesna.now),))
    assert stamps.merge(hero, upgraded).prose == stamps.merge(upgraded, hero).prose == hero.prose


def test_pasting_a_hero_again_updates_them_and_keeps_what_happened_in_play(vesna):
    vesna.press("Add LUC", "Roll STR").do(hurt, vesna.state.roller_id, 5)
    vesna.press("Roll", "Vesna", "Pin muskets", "Edit Vesna").type("Notes", "Owes Brak")
    old = vesna.state.character
    advanced = TYPED_SHEET.replace("24/24", "30/30").replace("carousing", "riding")
    assert "Kept, though not in the text: carousing" in paste(closed(vesna), advanced).text
    assert "Vesna 25/30 · 2 LUC" in vesna.press("Update Vesna").text
    (hero,) = vesna.state.heroes
    assert (hero.id, hero.own_notes, buttons(vesna)[8]) == (old.id, "Owes Brak", "muskets")
    assert vesna.press("Undo").state.character.max_health == 24
    paste(vesna, advanced).press("Keep both", "Add 1 fighter")
    assert [each.name for each in vesna.state.heroes] == ["Vesna", "Vesna (2)"]


def test_a_block_that_is_only_described_like_a_hero_can_be_a_foe():
    tab = paste(Tab(), TYPED_SHEET).press("A foe", "2", "Add 2 fighters")
    assert [each.name for each in tab.state.fighters if each.foe] == ["Vesna A", "Vesna B"]


def test_a_41st_fighter_is_refused_by_link_and_by_paste(vesna):
    link = vesna.press("Vesna", "Edit Vesna", "Move to a phone").sent()
    gm = paste(Tab(), GOBLIN).press("40", "Add 40 fighters")
    for answer in ("Add to this phone", "Add as a different character"):
        gm.open(link)
        assert "40" in gm.press(answer).alert
    gm.do(play_as, "")
    assert "40" in paste(gm, TYPED_SHEET).press("Add 1 fighter").alert
    assert len(gm.state.fighters) == 40

"""There is one Undo. It takes back the latest thing done, and says what that is."""

import pytest

from aplomb.features.fight.state import fighters_in_order
from aplomb.features.rolling.state import current_setup
from aplomb.model.characters import Character
from aplomb.store import log
from tests.games.creatures import GOBLIN
from tests.tabletop import SmallStore, Tab


def rolls(tab):
    return len(log.keys(tab.state.records))


def test_undo_goes_back_through_attacks_before_it_reaches_the_paste():
    tab = Tab("#game=woin").press("Menu", "Open a link").type("Paste", GOBLIN).press(5, "Add 5")
    tab.press("To beat", "Bog Goblin B", "Roll Jeer", "Roll Jeer")
    seen = []
    for name in ("Undo attack", "Undo attack", "Undo paste"):
        tab = tab.reloaded().press(name)
        seen.append((rolls(tab), len(fighters_in_order(tab.state))))
    assert seen == [(1, 5), (0, 5), (0, 0)]
    assert tab.button("Undo").on is None


def test_redo_is_offered_just_after_an_undo_and_goes_forward_again():
    tab = Tab("#cr=9").press("Roll stat 7", "Roll stat 8")
    last = tab.card
    assert "Redo" not in tab.text
    assert (rolls(tab.press("Undo", "Undo")), rolls(tab.press("Redo"))) == (0, 1)
    assert (tab.press("Redo").card, tab.button("Redo").on) == (last, None)
    assert "Redo" not in tab.press("Undo", "Roll stat 9").text
    assert tab.card.number == 2


@pytest.mark.parametrize("taps", [("Undo roll",), ("Fix", "Delete")])
def test_taking_a_roll_back_gives_back_its_help_and_adjustment_and_uncovers_the_last_card(taps):
    tab = Tab("#cr=9").press("+1", "Check", "Help", "Get help", "stat 8")
    tab.press("Roll stat 8", faces=[7, 6]).press("Done helping")
    setup, earlier = current_setup(tab.state), tab.card
    tab = tab.press("Roll stat 8").reloaded().press(*taps)
    assert (current_setup(tab.state), tab.card, "help +2 +3" in tab.text) == (setup, earlier, True)


def test_all_that_is_typed_in_a_field_is_one_thing():
    tab = Tab()
    tab.character("Briven", Brawn=12)
    assert tab.press("Undo edit").state.character.stats[0].value == 7
    assert not tab.press("Undo edit").state.records.all(Character)


def test_a_refused_number_leaves_nothing_to_undo():
    tab = Tab()
    tab.character("Briven")
    tab.press("Roll Brawn").session.take_effects()
    tab.press("Briven", "Edit Briven").type("Brawn", 500)
    assert "Undo roll" in tab.press("Done", "Close").text


def test_update_does_not_hide_it():
    tab = Tab("#cr=9").press("Roll stat 7")
    tab.session.set_device(tab.state.device._replace(update=True))
    assert "Update Undo roll" in tab.text


def test_a_new_tab_can_undo_what_the_last_one_did_until_the_next_day():
    tab = Tab("#cr=9").press("Roll stat 7", "Roll stat 7")
    assert rolls(Tab(store=tab.store, now=tab.now).press("Undo roll")) == 1
    assert "Undo" not in Tab(store=tab.store, now=tab.now + 86_400_000).text


def test_undo_takes_back_what_another_tab_did_last():
    tab = Tab("#cr=-9")
    tab.character("Briven")
    Tab(store=tab.press("Roll Brawn").store, now=tab.now).press("Claim")
    tab.session.catch_up_with_other_tabs(tab.world())
    assert (rolls(tab.press("Undo claim")), tab.state.character.points) == (1, 0)


def test_undo_works_with_storage_full_and_a_reload_then_offers_nothing_stale():
    tab = Tab("#cr=9", SmallStore()).press("Roll stat 7")
    tab.store.scratch.set = lambda key, text: text is None and not tab.store.scratch.texts.clear()
    tab.press("Roll stat 7")
    assert "Undo" not in tab.reloaded().text
    assert rolls(tab.press("Undo", "Undo")) == 0


@pytest.mark.parametrize("text", ["[", "[3]", "7", '[3,["a"],1]'])
def test_a_damaged_history_is_dropped(text):
    tab = Tab("#cr=9").press("Roll stat 7")
    tab.store.scratch.set("undo", text)
    assert rolls(tab.reloaded().press("Roll stat 7", "Undo")) == 1

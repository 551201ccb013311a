"""What each condition does, however it arrives, and the ways in which it ends."""

import pytest

from aplomb.games import cards
from aplomb.rules import conditions
from tests.fights import arm, has, healths, in_order, tag, who
from tests.tabletop import Tab

HIT, MISS = [4] * 5, [1] * 5


def test_the_rules_view_has_every_condition_of_both_games():
    text = Tab().press("Rules").text
    assert len(conditions.WOIN) == 24
    assert [name for name in (*conditions.WOIN, *conditions.OLDE) if name not in text] == []
    assert "Exposed half SOAK, rounded up. Severe: no SOAK. Extreme: (the armour" in text


@pytest.mark.parametrize(
    ("names", "left"),
    [
        (["Dazed"], "1 action"),
        (["Dazed", "Sick", "Fatigued"], "1 action"),
        (["Dazed", "Dazed"], "0 actions"),
        (["Sleeping", "Sick"], "1 action"),
        (["Slowed"], "2 actions"),
    ],
)
def test_the_worst_loss_of_actions_counts(woin, names, left):
    assert tag(in_order(woin), "Sable", *names).button(f"Sable {left}")


def test_a_large_creature_that_is_dazed_loses_its_last_action(woin):
    woin.edit(who(woin, "Goblin A"), actions=4)
    assert tag(in_order(woin), "Goblin A", "Dazed").button("Goblin A 15, 10,")


def test_each_condition_gets_one_try_a_turn_even_with_no_actions(woin):
    tag(in_order(woin), "Goblin A", "Dazed", "Dazed", "Disarmed", "Disarmed").press("Next")
    woin.press("Shake off…").press("Shake off Dazed", faces=[4])
    assert "Still Disarmed" in woin.press("Shake off Disarmed", faces=[5]).text
    assert "Shake off" not in woin.text.replace("Shake off, on 6", "")


@pytest.mark.parametrize(
    ("soak", "exposed", "damage"),
    [({}, 0, 4), ({}, 1, 6), ({}, 2, 9), ({"soak_types": "heat"}, 0, 9)],
)
def test_piercing_9_against_soak_5(woin, soak, exposed, damage):
    woin.edit(who(woin, "Goblin A"), natural_soak=5, **soak)
    tag(arm(woin, "Sable", "Spear 5d6, 2d6 piercing"), "Goblin A", *["Exposed"] * exposed)
    assert woin.press("Roll Spear", faces=[*HIT, 4, 5]).read.damage_result.amount == damage
    woin.press("Fighters", "Goblin A", "Hit, less", 9)
    assert healths(woin)["Goblin A"] == 20 - 2 * damage


def test_a_condition_by_hand_does_nothing_to_one_who_is_immune(woin):
    woin.edit(who(woin, "Goblin A"), immune="sickness")
    woin.press("Fighters", "Goblin A", "Add a condition", "Sick")
    assert (woin.alert, has(woin, "Goblin A")) == (
        "Goblin A is immune to Sick, so it has no effect.",
        {},
    )


@pytest.mark.parametrize(
    ("words", "inflicted"),
    [
        ("afraid", {"Afraid": 1}),
        ("restrains", {"Restrained": 1}),
        ("range 4; blindness", {"Blind": 1}),
        ("dazed and slowed", {"Dazed": 1, "Slowed": 1}),
        ("severely sick", {"Sick": 2}),
        ("persistent fatigued", {"Fatigued": 1}),
    ],
)
def test_an_attack_inflicts_the_condition_that_it_lists(woin, words, inflicted):
    arm(woin, "Sable", f"Hex 5d6 mental ({words})")
    assert has(woin.press("Roll Hex", faces=MISS), "Goblin A") == {}
    assert has(woin.press("Roll Hex", faces=HIT).reloaded(), "Goblin A") == inflicted
    assert has(woin.press("Fix", "Delete"), "Goblin A") == {}


def test_the_cursed_spend_no_luck(woin):
    tag(woin, "Sable", "Cursed")
    assert woin.press("LUC").alert == "Sable is Cursed, and cannot spend LUC."
    assert "Cursed" in woin.press("Roll", "Add LUC").alert


def test_the_card_says_that_the_restrainer_faces_the_whole_defense(woin):
    tag(woin, "Goblin A", "Restrained", "Restrained").press("Roll Pistol", faces=MISS)
    assert (woin.read.target, "the restrainer it is 15" in woin.read.note) == (10, True)


@pytest.fixture
def sickened(woin):
    """Sable is severely Sick until a night's rest, and the fight is over."""
    tag(woin, "Sable", "Sick", "Sick").press("Fighters", "Sable", "Persistent Sick")
    assert "Shake off" not in woin.text
    return woin.press("Back", "End the fight")


def test_a_persistent_condition_outlasts_the_fight_and_ends_with_a_rest(sickened):
    assert len(sickened.press("Roll", "Roll AGI").card.dice) == 4 - 2
    sickened.press("Fight", "Fighters", "Sable", "Rest", "Roll END")
    assert (has(sickened, "Sable"), "no longer Sick" in sickened.text) == ({}, True)
    assert has(sickened.press("Fix", "Delete"), "Sable") == {"Sick": 2}


@pytest.mark.parametrize("way", ["link", "codes", "backup"])
def test_a_persistent_condition_and_its_end_travel_with_the_hero(sickened, way):
    other = Tab("#game=woin", now=sickened.now)
    for expected in ({"Sick": 2}, {}):
        if way == "backup":
            other.restore(sickened.backup())
        else:
            sickened.press("Roll", "Sable", "Edit Sable", "Move to a phone")
            other = other.scan([sickened.sent()] if way == "link" else sickened.codes())
            other.press("Add to this phone" if expected else "Update")
            sickened = sickened.reloaded().press("Fight")
        assert has(other, "Sable") == expected
        sickened.press("Fighters", "Sable", *(["Remove Sick"] if expected else []), "Back", "Close")


def test_undo_takes_back_making_a_condition_persistent(sickened):
    sickened.press("Undo", "Undo")
    assert who(sickened, "Sable").persistent_conditions() == {}
    assert has(sickened, "Sable") == {"Sick": 2}


def test_no_condition_that_deals_damage_can_be_persistent(woin):
    tag(woin, "Sable", "Bleeding", "Pained", "Poisoned", "Poisoned", "Afraid")
    assert woin.press("Fighters", "Sable").text.count("Persistent") == 1


def test_deleting_the_heal_that_stopped_bleeding_costs_the_turns_since(olde):
    tag(olde.press("New turn"), "Brak", "Bleeding").press("New turn", "Fighters", "Heal Brak", 1)
    assert "no longer Bleeding" in olde.text
    healed = olde.card
    assert healths(olde.press("New turn", "New turn"))["Brak"] == 12
    olde.press("Log", f"#{healed.number}", "Delete", "Fight")
    assert healths(olde)["Brak"] == 9
    assert healths(olde.press("Undo delete"))["Brak"] == 12


def test_fixing_the_check_that_ended_bleeding_follows_through(olde):
    tag(olde.press("New turn"), "Brak", "Bleeding").press("New turn")
    check = olde.press("Brak: stop Bleeding", faces=[4, 4]).card
    assert cards.read(check).effect == "Brak is still Bleeding"
    assert healths(olde.press("New turn"))["Brak"] == 10
    olde.press("Log", f"#{check.number}", "Fix", "+1", "Back", "Close", "Fight")
    assert (healths(olde)["Brak"], has(olde, "Brak")) == (11, {})


def test_ending_a_fight_costs_no_point_and_names_the_dying_and_the_bleeding(olde):
    tag(olde.press("New turn"), "Brak", "Bleeding").press("Fighters", "Hurt Isa", 9)
    olde.press("Fighters", "End the fight")
    assert "Brak was still bleeding. Isa is still dying." in olde.text
    assert healths(olde) == {"Brak": 12, "Isa": -1}

"""Every roll has the right owner, and every slip can be taken back."""

import pytest

from aplomb.features.rolling.state import current_setup, rolls_on_card
from aplomb.games import card_text, cards
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.scenes import Scene
from aplomb.store import log
from tests.tabletop import Tab, walk, words


def party(link="#cr=9", **stats):
    tab = Tab(link)
    for name in ("Ash", "Briven"):
        tab.character(name, **stats)
    return tab


def people(tab):
    return {
        character.name: (character.points, character.luck_spent)
        for character in tab.state.records.all(Character)
    }


def test_help_and_adjustments_wait_for_their_character():
    tab = (
        party()
        .press("+1", "Check", "Help", "Get help", "Brawn 7")
        .press("Roll stat 8", faces=[7, 6])
    )
    assert "help +3 +4" in tab.press("Done helping").text
    tab.press("Briven", "Change character", "Ash", "−1").press("Roll Brawn", faces=[4, 4])
    assert card_text.describe_sum(tab.read) == "[4] [4] −1 = 7"
    tab = (
        tab.reloaded().press("Ash", "Change character", "Briven").press("Roll Brawn", faces=[4, 4])
    )
    assert card_text.describe_sum(tab.read) == "[4] [4] +3 help #1 +1 = 12"


def test_luck_waits_too_and_a_group_roll_uses_each_ones_own():
    tab = party("#game=woin&cr=9").press(
        "Add LUC",
        "Briven",
        "Change character",
        "Ash",
        "+1",
        "Ash",
        "Change character",
        "Party check",
    )
    assert "Also used: Ash’s +1, Briven’s 1 LUC" in tab.text
    tab.press("Lower Everyone").press("AGI", faces=[1, 2, 3, 4])
    assert [cards.dice_as_text(each.dice) for each in rolls_on_card(tab.state)] == [
        "[1] [2]",
        "[3] [4 LUC]",
    ]
    assert (people(tab)["Briven"], tab.state.table.check.setups) == ((0, 1), ())


def test_a_group_never_takes_a_named_roll_for_a_stat():
    tab = party("#game=woin&cr=9", AGI=6)
    tab.edit(tab.state.character, rolls=(NamedRoll("", "AGI", skill=3),))
    for call, dice in (("AGI 55%", [3, 3]), ("AGI skill", [3, 5])):
        tab.press("Check", "Party check", call)
        assert [len(each.dice) for each in rolls_on_card(tab.state)] == dice


@pytest.mark.parametrize("game", ["olde", "woin"])
@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [(5, 5, "They succeed"), (15, 6, "You resist"), (5, 30, "They succeed")],
)
def test_the_target_loses_a_tie_and_earns_nothing(game, ours, theirs, said):
    tab = Tab(f"#game={game}&kind=opposed").press("Real dice")
    tab.type("Another total", ours, enter=True)
    tab.press("Add their total", theirs)
    assert (tab.result, tab.read.points_offered, tab.card.edited) == ((said, ours), 0, False)
    assert (tab.read.tier > 0) == (said == "You resist")


def test_a_card_belongs_to_its_own_challenge():
    tab = Tab("#scene=Crypt&1.cr=9&2.cr=9")
    for move_on in (
        lambda: tab.press("1 of 2"),
        lambda: tab.open("#cr=12"),
        lambda: tab.press("Easy"),
    ):
        assert "Earlier" not in tab.press("Roll stat 7").reloaded().text
        move_on()
        assert "below. Earlier #" in tab.reloaded().unfolded().text


def test_a_dropped_die_comes_back():
    tab = Tab("#game=woin&cr=9").press("Roll pool 3", faces=[1, 2, 3]).press("Fix", "−1", "−1")
    tab = tab.reloaded().press("Fix", "+1", faces=[]).press("+1", faces=[]).press("+1", faces=[6])
    assert card_text.throws_as_text(tab.card.dice) == "1 2 3 6"


def test_what_was_entered_can_be_entered_again():
    tab = party("#cr=3").press("+1", "Real dice", 21, "Claim", "Fix", "Enter again", 8)
    assert (tab.result, tab.card.number, people(tab)["Briven"]) == (
        ("Critical Success", 9),
        1,
        (1, 0),
    )
    tab.press("Real dice", "Each face", "Brawn", 3, 4, "Easy", "Fix", "Enter again", 7, 1, 4)
    assert (card_text.describe_sum(tab.read), tab.read.target, tab.card.number) == (
        "[7→1] [4] = 12",
        3,
        2,
    )


@pytest.mark.parametrize(
    ("pool", "total", "outcome"),
    [
        ("Any", 17, "Miss"),
        ("Any", 18, None),
        (2, 12, "Miss"),
        (3, 18, "Hit"),
        (4, 18, "Miss"),
        (4, 22, None),
        (4, 23, "Hit"),
    ],
)
def test_the_sixes_are_asked_about_only_if_both_answers_are_possible(pool, total, outcome):
    tab = Tab("#game=woin&kind=attack&cr=25").press("Real dice")
    (strip,) = [each for each in walk(tab.layer) if each.attrs.get("aria-label") == "Dice"]
    tab.apply(next(each for each in strip.body if words([each]) == str(pool)).on.run)
    tab.type("Another total", total, enter=True)
    assert tab.result == (outcome, total) if outcome else "Did three" in tab.text


def test_a_roll_goes_to_its_true_owner_with_its_points_or_its_luck():
    tab = (
        party("#cr=3").press("Roll Brawn", faces=[6, 6]).press("Claim", "Fix", "Whose roll", "Ash")
    )
    assert (tab.read.subject[0], people(tab)) == ("Ash", {"Ash": (2, 0), "Briven": (0, 0)})
    tab = party("#game=woin").press("Add LUC", "Roll AGI", "Fix", "Whose roll", "Ash")
    assert people(tab) == {"Ash": (0, 1), "Briven": (0, 0)}


@pytest.mark.parametrize(
    ("link", "taps", "said", "cost"),
    [
        ("#cr=-9", ("Roll Brawn", "Claim"), "Briven gives back 2 CP.", (2, 0)),
        (
            "#game=woin",
            ("Add LUC", "Roll AGI"),
            "Briven gets 1 LUC die back. What was set up for it is back.",
            (0, 1),
        ),
    ],
)
def test_deleting_a_roll_returns_its_cost_and_undo_takes_it_again(link, taps, said, cost):
    tab = party(link).press(*taps, "Fix", "Delete")
    assert (tab.state.notice.text, people(tab)["Briven"]) == (f"Roll 1 is deleted. {said}", (0, 0))
    tab.press("+1", "Undo delete")
    assert (people(tab)["Briven"], tab.card.number, current_setup(tab.state).luck) == (cost, 1, 0)


def test_luck_by_hand_and_a_refill_that_was_not_meant():
    tab = party("#game=woin", LUC=6).press("Add LUC", "Add LUC", "Roll AGI", "Adjust dice")
    for tap, spent in (
        ("Give one back", 1),
        ("Refill LUC", 0),
        ("Spend one", 1),
        ("Undo", 0),
        ("Undo", 1),
        ("Undo", 2),
    ):
        assert people(tab.press(tap))["Briven"] == (0, spent)


def test_luck_counts_from_a_refill_whatever_the_clock_says():
    tab = party("#game=woin").press("Add LUC", "Roll AGI")
    for spent, taps in ((0, ("Adjust dice", "Refill LUC", "Done")), (1, ("Add LUC", "Roll AGI"))):
        tab.now -= 3_600_000
        assert people(tab.press(*taps))["Briven"] == (0, spent)


def test_undo_reverses_its_own_change_and_no_other():
    tab = party()
    tab.edit(tab.state.character, rolls=(NamedRoll("Axe", "Brawn"), NamedRoll("Bow", "Finesse")))
    tab.press("Briven", "Edit Briven", "Raise Brawn", "Axe", "Delete")
    other = Tab(store=tab.store, now=tab.now)
    character = other.state.character
    other.edit(character, name="Brivenna", rolls=(*character.rolls, NamedRoll("Club", "Brawn")))
    character = tab.press("Undo").state.character
    assert (character.name, character.stats[0].value) == ("Brivenna", 8)
    assert [each.name for each in character.rolls] == ["Axe", "Bow", "Club"]


def test_undoing_a_deleted_step_keeps_a_step_that_another_tab_has_added():
    tab = Tab("#scene=Crypt&1.cr=3&2.cr=6")
    tab.press("Menu", "I am the GM", "Scenes", "Crypt", "Delete 1")
    Tab(store=tab.store, now=tab.now).press("Menu", "Scenes", "Crypt", "Add a step", "Hard")
    tab.press("Undo")
    assert [each.challenge.target for each in tab.state.records.all(Scene)[0].steps] == [3, 6, 12]


def test_deleting_a_character_asks_and_can_be_undone_much_later():
    tab = party().press("Briven", "Edit Briven", "Delete")
    before = tab.state.character
    tab.press("Delete the character", "Roll stat 7")
    tab.now += 3_600_000
    assert tab.reloaded().press("Hard", "Undo roll", "Undo delete").state.character == before


def test_with_the_clock_put_back_a_group_gets_a_roll_each_and_the_log_its_true_days():
    tab = party().press("Roll Brawn")
    tab.character("Mirel")
    tab.press("Mirel", "Change character", "Party check")
    tab.now -= 2 * 86_400_000
    records = tab.press("Savvy").state.records
    rolls = [(each.number, each.character_name) for each in log.newest_first(records)]
    assert rolls == [(4, "Mirel"), (3, "Briven"), (2, "Ash"), (1, "Briven")]
    assert [len(log.keys(records, day)) for day in log.days(records)] == [1, 3]


def test_help_waits_for_the_stat_that_it_was_rolled_against():
    tab = party(Finesse=10).press("Check", "Help", "Get help", "Finesse 10")
    tab.press("Roll stat 8", faces=[7, 6]).press("Done helping")
    totals = [
        tab.press(f"Roll {stat}", faces=[2, 2]).read.total
        for stat in ("Brawn", "Finesse", "Finesse")
    ]
    assert totals == [4, 6, 4]


def test_help_for_one_stat_is_not_spent_on_another_of_the_same_value():
    tab = party(Brawn=8, Finesse=8).press("Check", "Help", "Get help", "Finesse 8")
    assert tab.button("Brawn 8").attrs["aria-pressed"] == "false"
    tab.press("Roll stat 8", faces=[7, 6]).press("Done helping")
    totals = [tab.press(f"Roll {stat}", faces=[2, 2]).read.total for stat in ("Brawn", "Finesse")]
    assert totals == [4, 6]


@pytest.mark.parametrize("taps", [("Which roll", "Brawn"), ("Whose roll", "Ash")])
def test_help_waits_again_when_fix_moves_a_roll_to_another_stat_or_hero(taps):
    tab = party().press("Check", "Help", "Get help", "Finesse 7").press("Roll stat 8", faces=[7, 6])
    tab.press("Done helping").press("Roll Finesse", faces=[2, 2]).press("Fix", *taps)
    assert (tab.read.total, tab.press("Roll Finesse", faces=[2, 2]).read.total) == (4, 7)

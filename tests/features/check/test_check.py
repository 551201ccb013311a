import pytest

from aplomb.features.check.plain_dice import roll_plain_dice
from aplomb.features.rolling.challenge import edit_challenge, finish_help, set_target
from aplomb.features.rolling.fixing import fix_adjustment, fix_target
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import (
    adjust_next_roll,
    set_luck,
    set_modifier,
    set_pool_inputs,
    set_setup,
    set_skill_rank,
)
from aplomb.features.rolling.state import current_setup
from aplomb.games import card_text, cards
from aplomb.model.attempts import Challenge, DamageFormula
from aplomb.model.setups import PoolInputs, Setup
from aplomb.store import log
from tests.tabletop import Tab


def test_the_target_stays_and_one_off_adjustments_clear():
    tab = Tab("#cr=12")
    tab.do(adjust_next_roll, 1)
    tab.do(roll_check, 4, faces=[2, 4, 4, 1])
    assert tab.result == ("Success", 12)
    assert card_text.describe_sum(tab.read) == "[2] [4→4→1] +1 = 12"
    assert (tab.state.table.challenge.target, current_setup(tab.state)) == (12, Setup())


def test_a_modifier_lasts_and_the_smallest_die_says_why():
    tab = Tab("#cr=6")
    tab.do(set_modifier, -2)
    tab.do(roll_check, 8)
    assert {die.sides for die in tab.card.dice} == {6}
    tab.do(roll_check, 3)
    assert {die.sides for die in tab.card.dice} == {2}
    assert "no die is smaller than a d2" in tab.read.note.lower()


def test_a_skill_rank_replaces_the_last_and_adds_to_the_adjustment():
    tab = Tab("#cr=9")
    tab.do(adjust_next_roll, 1)
    tab.do(set_skill_rank, 5)
    tab.do(set_skill_rank, 2)
    tab.do(roll_check, 8, faces=[3, 3])
    assert card_text.describe_sum(tab.read) == "[3] [3] +2 Foreman +1 = 9"


def test_woin_adjusts_dice_and_not_points():
    tab = Tab("#game=woin&cr=16")
    tab.do(adjust_next_roll, -1)
    tab.do(set_luck, 1)
    tab.do(roll_check, 4, faces=[6, 2, 3, 6, 4])
    assert tab.result == ("Clear Success", 21)
    assert "Demanding reached" in tab.read.note


def test_an_opposed_attempt_throws_their_dice_first_and_a_tie_is_ours():
    tab = Tab("#kind=opposed&vs=6&vsadj=1")
    tab.do(roll_check, 8, faces=[6, 1, 2, 5, 5])
    assert (tab.result, tab.read.target) == (("Success", 10), 10)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("opposed", "Success"), ("attack", "Legendary Hit"), ("check", "Legendary Success")],
)
def test_the_exceptional_switch_touches_only_opposed_attempts(kind, name):
    tab = Tab(f"#kind={kind}&cr=3")
    tab.edit(tab.state.settings, exceptional=False)
    tab.do(roll_check, 8, faces=[7, 7])
    assert tab.result == (name, 14)
    assert tab.read.points_offered == (0 if kind == "opposed" else 2)


def test_help_rolled_here_goes_into_the_instigators_roll_item_by_item():
    tab = Tab("#cr=15&label=Gate")
    tab.do(adjust_next_roll, 1)
    tab.press("Check", "Help", "Get help")
    tab.do(roll_check, 7)
    assert "stat" in tab.alert
    tab.do(set_target, 8)
    tab.do(roll_check, 7, faces=[6, 6])
    assert tab.read.help_text == "Give +2"
    tab.do(roll_check, 7, faces=[1, 1])
    assert (tab.read.help_text, tab.read.points_offered) == ("Give −2", 1)
    tab.do(fix_adjustment, tab.card.id, 1)
    tab.do(finish_help)
    tab.do(roll_check, 8, faces=[7, 6])
    assert card_text.describe_sum(tab.read) == "[7] [6] +2 help #1 −1 help #2 +1 = 15"
    assert (tab.card.attempt.challenge.label, current_setup(tab.state)) == ("Gate", Setup())


def test_a_ninth_assistant_is_refused():
    tab = Tab("#cr=15")
    tab.press("Check", "Help", "Get help")
    tab.do(set_target, 8)
    for _ in range(9):
        tab.do(roll_check, 7)
    assert "8 assistants" in tab.alert
    assert len(log.keys(tab.state.records)) == 8


def test_help_given_to_another_phone_stays_out_of_ones_own_next_roll():
    tab = Tab("#kind=assist&cr=8")
    tab.do(roll_check, 7, faces=[6, 6])
    tab.open("#cr=9")
    tab.do(roll_check, 7, faces=[4, 4])
    assert tab.result == ("Failure", 8)


def test_a_defender_adds_the_attackers_total_and_can_earn_cp():
    tab = Tab("#kind=defend")
    tab.do(roll_check, 8, faces=[5, 6])
    assert tab.read.verdict is None
    tab.do(fix_target, tab.card.id, 11)
    assert (tab.result, tab.card.edited) == (("You are hit", 11), False)
    tab.do(fix_target, tab.card.id, 5)
    assert (tab.result[0], tab.read.points_offered, tab.card.edited) == ("They miss", 1, True)
    assert tab.read.note.startswith("Their Critical Miss")
    assert tab.read.verdict.tier > 0


def test_a_woin_attack_neither_fails_forward_nor_explodes():
    tab = Tab("#game=woin&kind=attack&cr=18&ff=1")
    tab.do(roll_check, 4, faces=[5, 4, 3, 2])
    assert tab.result == ("Miss", 14)
    tab.do(set_setup, Setup(explode=True))
    tab.do(roll_check, 2, faces=[6, 6])
    assert tab.result == ("Miss", 12)


def test_the_built_pool_takes_situational_dice_after_the_cap():
    tab = Tab("#game=woin&cr=16")
    tab.do(set_pool_inputs, PoolInputs(attribute=10, skill=6))
    tab.do(adjust_next_roll, -1)
    tab.do(roll_check, "pool")
    assert len(tab.card.dice) == 4


def test_fix_grades_the_same_dice_again():
    tab = Tab("#cr=12")
    tab.do(roll_check, 8, faces=[5, 6])
    tab.do(fix_adjustment, tab.card.id, 1, faces=[])
    assert (tab.result, tab.card.number, tab.card.edited) == (("Success", 12), 1, True)
    tab.do(fix_target, tab.card.id, 9)
    assert (tab.result[0], tab.state.table.challenge.target) == ("Solid Success", 12)


def test_fix_in_woin_throws_one_more_die_or_drops_the_last_but_never_luck():
    tab = Tab("#game=woin&cr=10")
    tab.do(set_luck, 1)
    tab.do(roll_check, 2, faces=[1, 2, 5])
    tab.do(fix_adjustment, tab.card.id, 1, faces=[4])
    assert card_text.throws_as_text(tab.card.dice) == "1 2 4 5"
    for left in ("1 2 5", "1 5", "5", "5"):
        tab.do(fix_adjustment, tab.card.id, -1, faces=[])
        assert card_text.throws_as_text(tab.card.dice) == left
    tab.do(fix_adjustment, tab.card.id, 1, faces=[])  # from −1 dice to none
    assert card_text.throws_as_text(tab.card.dice) == "5"


def test_no_target_reads_the_whole_ladder():
    tab = Tab()
    tab.do(roll_check, 8, faces=[7, 6])
    assert tab.result == ("Reaches Hard", 13)
    read = {rung.name: verdict.name for rung, verdict in cards.grade_against_ladder(tab.card)}
    assert (len(read), read["Moderate"], read["Heroic"]) == (7, "Solid Success", "Failure")


def test_damage_leaves_the_card_and_adds_points_in_either_game():
    tab = Tab("#game=woin&kind=attack&cr=5")
    tab.do(roll_check, 3)
    tab.do(roll_plain_dice, DamageFormula(2, 6, 3), faces=[6, 1])
    damage = next(log.newest_first(tab.state.records))
    assert (tab.card.number, damage.number, cards.read(damage).total) == (1, 2, 10)


@pytest.mark.parametrize(
    ("link", "size", "faces", "said"),
    [
        ("#game=woin&cr=10", 2, [6, 6], "Dice beat 97% of throws"),
        ("#game=woin&cr=2", 2, [1, 2], "Dice beat 3% of throws"),
        ("#game=woin&kind=attack&cr=30", 2, [1, 1], "The lowest throw there is"),
        ("#cr=12", 8, [6, 6], "Dice beat 68% of throws"),
    ],
)
def test_a_card_says_how_rare_it_is(link, size, faces, said):
    tab = Tab(link)
    tab.do(roll_check, size, faces=faces)
    assert card_text.describe_rarity(tab.card) == said


@pytest.mark.parametrize(
    ("link", "action", "args", "named"),
    [
        ("#cr=9", roll_check, [101], "1 to 100"),
        ("#game=woin", roll_check, [61], "60"),
        ("#cr=9", set_target, [1000], "999"),
        ("#kind=assist", set_target, [0], "1 to 100"),
        ("#cr=9", adjust_next_roll, [1000], "999"),
        ("#cr=9", set_modifier, [21], "20"),
        ("#game=woin", set_luck, [21], "20"),
        ("#cr=9", roll_plain_dice, [DamageFormula(61)], "60"),
        ("#cr=9", edit_challenge, [Challenge("olde", label="x" * 121)], "120"),
    ],
)
def test_past_a_limit_nothing_rolls_and_nothing_changes(link, action, args, named):
    tab = Tab(link)
    table, saved = tab.state.table, dict(tab.store.texts)
    tab.do(action, *args)
    assert named in tab.alert
    assert (tab.state.table, tab.store.texts) == (table, saved)


def test_a_label_goes_with_its_check():
    tab = Tab("#cr=12&label=Gate")
    tab.do(set_target, 15)
    assert tab.state.table.challenge.label == "Gate"
    tab.do(roll_check, 8)
    tab.do(set_target, 9)
    assert tab.state.table.challenge.label == ""


def test_one_games_adjustment_never_reaches_the_other():
    tab = Tab("#cr=12")
    tab.do(adjust_next_roll, 3)
    tab.open("#game=woin&cr=16")
    assert current_setup(tab.state) == Setup()

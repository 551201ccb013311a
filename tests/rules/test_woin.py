import pytest

from aplomb.rules import dice, woin
from tests.scripted import Script

BENCHMARKS = [7, 10, 13, 16, 21, 25, 29, 33, 37, 40, 45]
DEGREES = ["Marginal Success", "Clear Success", "Perfect Success", "Critical Success"]


def test_the_ladder():
    names = "Easy Routine Challenging Difficult Demanding Strenuous Severe Herculean Superhuman"
    names += " Impossible Mythical"
    assert list(woin.LADDER) == list(zip(names.split(), BENCHMARKS, strict=True))


def test_worked_examples():
    names = [woin.grade(total, 16).name.split()[0] for total in (15, 16, 20, 21, 26, 29)]
    assert names == ["Failure", "Marginal", "Marginal", "Clear", "Perfect", "Critical"]
    assert woin.grade(total=26, target=16).benchmark == "Strenuous"
    assert woin.grade(21, 18).name == "Clear Success"
    assert woin.grade(60, 37).name == "Perfect Success"


def test_every_boundary_against_a_plain_count_of_benchmarks():
    for target in range(50):
        for total in range(60):
            above = len([each for each in BENCHMARKS if target < each <= total])
            expected = DEGREES[min(above, 3)] if total >= target else "Failure"
            got = woin.grade(total, target)
            assert (got.name, got.success) == (expected, total >= target)


def test_failing_forward_changes_only_a_failure():
    got = woin.grade(15, 16, fail_forward=True)
    assert (got.name, got.success) == ("Success with Major Setback", True)
    assert woin.grade(16, 16, fail_forward=True) == woin.grade(16, 16)


def test_scores_give_dice():
    scores = (0, 1, 2, 3, 5, 6, 9, 10, 14, 15, 20, 21)
    assert [woin.score_dice(score) for score in scores] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]


def test_the_cap():
    caps = {1: 3, 3: 3, 4: 4, 5: 5, 6: 6, 7: 6, 8: 7, 10: 7, 11: 8, 14: 8, 15: 9, 19: 9}
    caps |= {20: 10, 25: 10, 26: 11, 32: 11, 33: 12, 40: 12}
    assert {grade: woin.dice_cap(grade) for grade in caps} == caps
    assert woin.dice_cap(1, player=False) == 1


def test_situational_dice_come_after_the_cap_and_improvised_gear_before_it():
    pool = woin.build_pool(attribute=10, skill=6)
    assert (pool.dice, pool.lost) == (5, 2)
    assert len(woin.roll(pool.dice - 1)) == 4
    assert len(woin.roll(woin.build_pool(attribute=1, gear=-2).dice + 2)) == 1
    assert woin.build_pool(attribute=10, skill=6, gear=-2).dice == 5


def test_gear_is_cut_to_the_skill():
    assert woin.build_pool(attribute=1, skill=3, gear=3).gear == 2


def test_only_luck_dice_explode_unless_the_pool_does():
    rolled = woin.roll(1, luck=1, throw=Script(6, 6, 6, 2))
    assert [(die.throws, die.luck) for die in rolled] == [((6,), False), ((6, 6, 2), True)]
    assert woin.roll(1, explode=True, throw=Script(6, 1))[0].throws == (6, 1)


def test_an_empty_pool_rolls_only_its_luck():
    assert [die.luck for die in woin.roll(-2, luck=1)] == [True]


@pytest.mark.parametrize(
    ("faces", "pool", "luck", "defense", "name"),
    [
        ((5, 4, 3, 2), 4, 0, 18, "Miss"),
        ((5, 5, 5, 3), 4, 0, 18, "Hit"),
        ((6, 6, 6, 1), 4, 0, 25, "Hit"),
        ((6, 6, 6, 1), 4, 0, 19, "Critical Hit"),
        ((6, 6, 6, 1), 2, 1, 10, "Critical Hit"),
        ((6, 6, 6, 6, 1), 1, 1, 10, "Hit"),
    ],
)
def test_attacks(faces, pool, luck, defense, name):
    rolled = woin.roll(pool, luck, throw=Script(*faces))
    got = woin.grade_attack(dice.total(rolled), defense, woin.count_sixes(rolled))
    assert (got.name, got.success) == (name, name != "Miss")

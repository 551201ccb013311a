import pytest

from aplomb.rules import dice, olde
from tests.scripted import Script


def test_the_ladder():
    assert dict(olde.LADDER) == {
        "Trivial": 3,
        "Easy": 6,
        "Moderate": 9,
        "Hard": 12,
        "Heroic": 15,
        "Superhuman": 18,
        "Godly": 21,
    }


def test_each_die_has_its_own_chain():
    rolled = olde.roll(4, throw=Script(2, 4, 4, 1))
    assert [die.throws for die in rolled] == [(2,), (4, 4, 1)]
    assert dice.total(rolled) + 1 == 12
    rolled = olde.roll(6, throw=Script(6, 2, 6, 3))
    assert [die.throws for die in rolled] == [(6, 2), (6, 3)]
    assert dice.total(rolled) == 17


@pytest.mark.parametrize(
    ("margins", "name", "attack", "ranks", "brings", "points"),
    [
        ((9, 11), "Legendary Success", "Legendary Hit", 4, "a major bonus", 2),
        ((6, 8), "Critical Success", "Critical Hit", 3, "two minor bonuses", 1),
        ((3, 5), "Solid Success", "Solid Hit", 2, "a minor bonus", 0),
        ((0, 2), "Success", "Hit", 1, "", 0),
        ((-1, -2), "Failure", "Miss", 1, "", 0),
        ((-3, -5), "Decisive Failure", "Clean Miss", 2, "a minor penalty", 0),
        ((-6, -8), "Critical Failure", "Critical Miss", 3, "two minor penalties", 1),
        ((-9, -11), "Catastrophic Failure", "Disastrous Miss", 4, "a major penalty", 2),
    ],
)
def test_both_edges_of_every_outcome(margins, name, attack, ranks, brings, points):
    for margin in margins:
        got = olde.grade(total=9 + margin, cr=9)
        assert got == olde.Outcome(name, margin >= 0, margin, ranks, brings, points)
        hit = olde.grade_attack(total=9 + margin, defense=9)
        assert (hit.name, hit.success, hit.character_points) == (attack, margin >= 0, points)


def test_worked_examples():
    names = [olde.grade(total, 9).name.split()[0] for total in (12, 11, 9, 8, 7, 6, 1, 0)]
    assert " ".join(names) == "Solid Success Success Failure Failure Decisive Critical Catastrophic"
    low = olde.grade(dice.total(olde.roll(4, throw=Script(1, 2))) - 6, 6)
    assert (low.margin, low.name) == (-9, "Catastrophic Failure")
    assert olde.grade(11, 6).ranks == 2


def test_ranks_have_no_upper_limit():
    assert olde.grade(39, 9).ranks == 11


def test_without_exceptional_outcomes_there_is_only_success_or_failure():
    got = [olde.grade(total, 9, exceptional=False) for total in (30, 9, 8, -5)]
    assert [each.name for each in got] == ["Success", "Success", "Failure", "Failure"]
    assert not any(each.character_points or each.brings for each in got)


def test_assisting():
    assert [olde.assist_bonus(total, 8) for total in (20, 12, 8, 6, 5, 2)] == [5, 2, 1, 0, -1, -2]
    for total in range(-20, 40):
        got = olde.grade(total, 8)
        assert olde.assist_bonus(total, 8) == (got.ranks if got.success else 1 - got.ranks)


@pytest.mark.parametrize(
    ("stat", "modifier", "sides"), [(8, -2, 6), (3, -2, 2), (1, 0, 2), (7, 0, 7)]
)
def test_die_size(stat, modifier, sides):
    assert [die.sides for die in olde.roll(stat, modifier=modifier)] == [sides, sides]


def test_a_higher_total_never_grades_worse():
    order = [band.name for band in olde.CHECK.bands]
    for cr in range(-5, 30):
        places = [order.index(olde.grade(total, cr).name) for total in range(-30, 60)]
        assert places == sorted(places)

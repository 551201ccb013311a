import inspect
import random
from collections import Counter

import pytest

from aplomb.rules import AplombError, LimitError, dice, olde, woin
from tests.scripted import Script


@pytest.mark.parametrize("sides", [2, 3, 7, 11, 100])
def test_secure_dice_show_every_face_and_no_other(sides):
    # The chance of a face staying away by luck is below 1e-15.
    assert {dice.secure(sides) for _ in range(sides * 45)} == set(range(1, sides + 1))


def test_secure_dice_do_not_follow_the_seedable_generator():
    runs = []
    for _ in range(2):
        random.seed(1)
        runs.append([dice.secure(100) for _ in range(20)])
    assert runs[0] != runs[1]


@pytest.mark.parametrize("sides", [3, 7, 11, 100])
def test_evenly_spread_bytes_give_evenly_spread_faces(sides, monkeypatch):
    source = iter(range(255, -1, -1))
    monkeypatch.setattr(random, "_urandom", lambda size: bytes([next(source)]))
    faces = Counter()
    with pytest.raises(StopIteration):
        while True:
            faces[dice.secure(sides)] += 1
    assert len(faces) == sides
    assert len(set(faces.values())) == 1


def test_explosions_have_no_cap():
    first, _ = olde.roll(2, throw=Script(*[2] * 500, 1, 1))
    assert first.total == 1001


def test_plain_dice_never_explode():
    assert [die.throws for die in dice.plain(2, 6, throw=Script(6, 6))] == [(6,), (6,)]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: dice.plain(61, 6), "1 to 60"),
        (lambda: dice.plain(1, 101), "2 to 100"),
        (lambda: olde.roll(0), "1 to 100"),
        (lambda: olde.odds(101, 9), "1 to 100"),
        (lambda: olde.roll(8, modifier=21), "-20 to 20"),
        (lambda: olde.grade(1000, 9), "total"),
        (lambda: olde.grade(9, -1000), "target"),
        (lambda: olde.odds(8, 9, 1000), "adjustment"),
        (lambda: olde.assisted_odds(8, 9, [(6, 0)] * 9), "assistants"),
        (lambda: woin.roll(61), "60"),
        (lambda: woin.odds(5, 16, 21), "LUC"),
        (lambda: woin.odds(5, 10**9), "999"),
    ],
)
def test_a_value_past_a_limit_is_refused_by_name(call, named):
    with pytest.raises(LimitError, match=named):
        call()


# Each public function, with a good value for every one of its arguments.
CALLS = [
    (dice.secure, {"sides": 6}),
    (dice.plain, {"count": 2, "sides": 6, "throw": dice.secure}),
    (dice.total, {"dice": []}),
    (olde.roll, {"stat": 8, "modifier": 0, "throw": dice.secure}),
    (olde.die_size, {"stat": 8, "modifier": 0}),
    (olde.grade, {"total": 9, "cr": 9, "exceptional": True}),
    (olde.grade_attack, {"total": 9, "defense": 9}),
    (olde.assist_bonus, {"total": 9, "instigator_stat": 8}),
    (olde.odds, {"stat": 8, "cr": 9, "adjustment": 0, "modifier": 0, "exceptional": True}),
    (olde.attack_odds, {"stat": 8, "defense": 9, "adjustment": 0, "modifier": 0}),
    (
        olde.opposed_odds,
        {"stat": 8, "against": 6, "adjustment": 0, "modifier": 0}
        | {"their_adjustment": 0, "their_modifier": 0, "exceptional": True},
    ),
    (
        olde.assisted_odds,
        {"stat": 8, "cr": 9, "assistants": [(6, 0)], "adjustment": 0, "modifier": 0},
    ),
    (
        olde.damage,
        {"margin": 3, "rolled": 5, "top": 8, "weapon": "brawn", "bonus": 0, "armour": 0},
    ),
    (olde.hit_points, {"brawn": 9, "nerve": 6}),
    (woin.damage, {"total": 9, "sixes": 1, "soak": 9}),
    (woin.countdown_rolls, {"dice": 2, "speed": "slow"}),
    (woin.score_dice, {"score": 6}),
    (woin.dice_cap, {"grade": 9, "player": True}),
    (woin.build_pool, {"attribute": 6, "skill": 1, "gear": 0, "grade": 5, "player": True}),
    (woin.roll, {"dice": 3, "luck": 0, "explode": False, "throw": dice.secure}),
    (woin.grade, {"total": 9, "target": 7, "fail_forward": False}),
    (woin.grade_attack, {"total": 9, "defense": 7, "sixes": 0}),
    (woin.count_sixes, {"dice": []}),
    (woin.odds, {"dice": 3, "target": 7, "luck": 0, "explode": False, "fail_forward": False}),
    (
        woin.opposed_odds,
        {"dice": 3, "against": 3, "luck": 0, "explode": False, "fail_forward": False},
    ),
    (woin.attack_odds, {"dice": 3, "defense": 7, "luck": 0}),
]


def test_the_calls_above_are_the_whole_library_in_its_released_order():
    public = [getattr(part, name) for part in (dice, olde, woin) for name in part.__all__]
    assert {call for call, _ in CALLS} == set(filter(inspect.isfunction, public))
    for call, good in CALLS:
        assert list(inspect.signature(call).parameters) == list(good)


@pytest.mark.parametrize(("call", "good"), CALLS, ids=lambda each: getattr(each, "__name__", ""))
def test_a_wrong_type_in_any_place_is_refused_with_our_own_error(call, good):
    call(**good)
    for name, value in good.items():
        wrongs = ["3", -5.5, [3], [(3,)], [("3", 0)]] + [None, True] * (type(value) is not bool)
        for wrong in wrongs:
            with pytest.raises(AplombError, match="must be"):
                call(**good | {name: wrong})


def test_a_flag_may_be_given_as_1_or_0():
    assert [woin.grade(5, 7, flag).success for flag in (1, 0)] == [True, False]

import random
from collections import Counter

import pytest

from aplomb.rules import LimitError, dice, olde, woin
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


@pytest.mark.parametrize("total", [9.5, "9", True, None])
def test_only_whole_numbers_are_graded(total):
    with pytest.raises(ValueError, match="whole number"):
        olde.grade(total, 9)

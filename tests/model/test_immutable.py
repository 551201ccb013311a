"""The saved classes are made, copied, compared and printed as frozen dataclasses do."""

from functools import cached_property

import pytest

from aplomb.model.attempts import DamageFormula
from aplomb.model.health import Healing, Injury
from aplomb.model.immutable import fields, immutable, replace


def test_values_are_equal_by_their_class_and_their_fields():
    dice = DamageFormula(2)
    assert {dice: 1}[DamageFormula(2, 6)] == 1 and dice not in {replace(dice, bonus=1)}
    assert Injury(3) != Healing(3)
    assert repr(dice) == "DamageFormula(count=2, sides=6, bonus=0)"


@immutable(kw_only=True)
class Carried:
    weight: int = 1


@immutable()
class Rope(Carried):
    feet: int
    knots: int = 0

    @cached_property
    def reach(self):
        return self.feet - self.knots


def test_inherited_fields_come_first_and_may_be_by_keyword_only():
    assert [each.name for each in fields(Rope)] == ["weight", "feet", "knots"]
    assert repr(Rope(50, 2)) == "Rope(weight=1, feet=50, knots=2)"
    assert Rope(knots=2, weight=3, feet=50) == replace(Rope(50, 2), weight=3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rope(knots=2), "Rope needs feet"),
        (lambda: Rope(50, feet=60), "a field twice"),
        (lambda: Rope(50, 2, 3), "only the fields"),
        (lambda: Rope(50, yards=3), "only the fields"),
        (lambda: replace(Rope(50), yards=3), "only the fields"),
    ],
)
def test_a_missing_repeated_or_unknown_field_is_refused(make, message):
    with pytest.raises(TypeError, match=message):
        make()


def test_a_copy_keeps_nothing_that_was_worked_out_from_the_original():
    rope = Rope(50)
    assert (rope.reach, {rope: "long"}[Rope(50)]) == (50, "long")
    knotted = replace(rope, knots=2)
    assert (knotted.reach, hash(knotted), rope.knots) == (48, hash(Rope(50, 2)), 0)

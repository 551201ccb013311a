"""The saved classes compare, hash and print as frozen dataclasses do."""

from aplomb.model.attempts import DamageFormula
from aplomb.model.health import Healing, Injury
from aplomb.model.immutable import replace


def test_values_are_equal_by_their_class_and_their_fields():
    dice = DamageFormula(2)
    assert {dice: 1}[DamageFormula(2, 6)] == 1 and dice not in {replace(dice, bonus=1)}
    assert Injury(3) != Healing(3)
    assert repr(dice) == "DamageFormula(count=2, sides=6, bonus=0)"

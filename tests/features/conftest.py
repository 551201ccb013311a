"""Phones that are ready for a fight, for the tests of any feature."""

import pytest

from aplomb.model import DamageFormula
from aplomb.model.immutable import replace
from tests import fights
from tests.fights import who
from tests.talking import seat_a_table


@pytest.fixture
def olde():
    """Brak and Isa against two orcs, with Brak to act."""
    return fights.copy_of(fights.olde)


@pytest.fixture
def woin():
    """Sable against three goblins, with Sable to act."""
    return fights.copy_of(fights.woin)


@pytest.fixture
def table():
    """Give the GM's phone, with Brak to act, and Brak's. His axe deals 1d8+1, less armour 1."""
    gm, players = seat_a_table("olde")
    for tab in (gm, players["Brak"]):
        axe, *rest = who(tab, "Brak").rolls
        tab.edit(who(tab, "Brak"), rolls=(replace(axe, damage=DamageFormula(1, 8, 1)), *rest))
    return gm.press("Brak"), players["Brak"]


@pytest.fixture
def woin_table():
    gm, players = seat_a_table("woin")
    return gm.press("Sable"), players["Sable"]

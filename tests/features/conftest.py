"""Phones that are ready for a fight, for the tests of any feature."""

import pytest

from tests import fights


@pytest.fixture
def olde():
    """Brak and Isa against two orcs, with Brak to act."""
    return fights.copy_of(fights.olde)


@pytest.fixture
def woin():
    """Sable against three goblins, with Sable to act."""
    return fights.copy_of(fights.woin)

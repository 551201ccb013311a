"""A roll that is deleted on one phone and fixed on another: the later of the two stands."""

import pytest

from aplomb.games import cards
from aplomb.store import log
from tests.store.merge.test_merging import claim, only, two_phones


@pytest.mark.parametrize("first_to_merge", ["deleted", "fixed"])
@pytest.mark.parametrize(("later", "totals", "points"), [("fixed", [11], 1), ("deleted", [], 0)])
def test_the_later_of_a_deletion_and_a_fix_stands(first_to_merge, later, totals, points):
    tabs = dict(zip(("deleted", "fixed"), two_phones(), strict=True))
    tabs["fixed"].restore(claim(tabs["deleted"]).backup()).now = tabs["deleted"].now
    tabs[later].now += 60_000
    tabs["deleted"].press("Fix", "Delete")
    tabs["fixed"].press("Log", "#1", "Fix", "−1")
    one = tabs.pop(first_to_merge)
    (two,) = tabs.values()
    two.restore(one.restore(two.backup()).backup())
    for tab in (one, two):
        logged = [cards.read(roll).total for roll in log.newest_first(tab.state.records)]
        assert (logged, only(tab).points) == (totals, points)

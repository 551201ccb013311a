"""The Odds tab."""

from tests.tabletop import Tab


def test_the_odds_grid_says_what_it_includes_and_reaches_large_stats():
    said = Tab("#cr=9").press("+1", "+1", "Odds", "Larger", "Larger", "Larger").text
    assert ("with the next roll’s +2" in said, "Stat 20 21 22 23 24" in said) == (True, True)

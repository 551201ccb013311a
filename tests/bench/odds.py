"""Times our odds against the icepool library's, and the largest questions in the browser."""

import time
from statistics import median

import icepool

from aplomb.rules import odds, olde, woin
from tests.bench.rig import rig
from tests.player import PYTHON

WOIN_TARGETS = [rung.target for rung in woin.LADDER]
# This is source code because it also has to run in the browser.
CLEAR_CACHES = """
for each in vars(odds).values():
    if hasattr(each, "cache_clear"):
        each.cache_clear()
"""
LARGEST = (
    "woin.odds(60, 999, 20, explode=True)",
    "woin.attack_odds(60, 999, 20)",
    "woin.opposed_odds(60, 60, 20, explode=True)",
    "olde.odds(2, 999, -999)",
    "olde.opposed_odds(2, 100, 999, their_adjustment=-999, their_modifier=20)",
    "olde.opposed_odds(2, 2, 999, their_adjustment=-999)",
    "olde.opposed_odds(2, 100, -999, their_adjustment=999, their_modifier=20)",
    "olde.assisted_odds(100, 999, [(100, 999 - n) for n in range(8)], -999, modifier=20)",
    "olde.assisted_odds(2, 999, [(100 - n, -999) for n in range(8)], -999)",
)


def _die(sides):
    return icepool.Die(range(1, sides + 1))  # a new one, so it has cached nothing


def _icepool_pool():
    # Five explosions take the least such roll past Mythical, so this depth is exact.
    total = 12 @ _die(6) + 4 @ _die(6).explode(depth=5)
    return [
        [total.probability(">=", n) for n in woin.thresholds(target)] for target in WOIN_TARGETS
    ]


def _icepool_grid():
    totals = [2 @ _die(stat).explode(depth=30 // stat) for stat in range(3, 13)]
    return [
        [total.probability(">=", rung.target + margin) for margin in olde.MARGINS]
        for total in totals
        for rung in olde.LADDER
    ]


def _icepool_opposed():
    margin = 2 @ _die(8).explode(depth=11) - 2 @ _die(6).explode(depth=13)
    return [margin.probability(">=", least) for least in olde.MARGINS]


# Each question, as we answer it and as icepool does.
QUESTIONS = {
    "12d6 + 4 LUC, each benchmark": (
        lambda: [woin.odds(12, n, 4) for n in WOIN_TARGETS],
        _icepool_pool,
    ),
    "stats 3–12, each CR": (
        lambda: [olde.odds(stat, rung.target) for stat in range(3, 13) for rung in olde.LADDER],
        _icepool_grid,
    ),
    "opposed, 8 against 6": (lambda: olde.opposed_odds(8, 6), _icepool_opposed),
}


def _time_uncached(question):
    """Give the milliseconds that a question takes with our caches empty."""
    exec(CLEAR_CACHES, {"odds": odds})
    start = time.perf_counter()
    question()
    return (time.perf_counter() - start) * 1000


def report(playwright, files):
    print("\nOdds in CPython, caches cold, median of 15 (target: 20× faster than icepool)")
    for name, pair in QUESTIONS.items():
        runs = [[_time_uncached(side) for side in pair] for _ in range(15)]
        ours, theirs = map(median, zip(*runs, strict=True))
        print(f"  {name:30} {ours:5.2f} ms, icepool {theirs:6.2f} ms: {theirs / ours:.1f}×")
    print("\nThe largest inputs in the browser, caches cold (target 250 ms)")
    with rig(playwright, files) as phone, phone.tab() as page:
        for call in LARGEST:
            code = f"import time\nfrom aplomb.rules import odds, olde, woin\n{CLEAR_CACHES}\n"
            code += f"start = time.perf_counter()\n{call}\n(time.perf_counter() - start) * 1000"
            print(f"  {page.evaluate(PYTHON, code):4.0f} ms  {call}")

"""Times a late Fix and a merge in a fight, and in one that is ten times as long."""

import gc
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from statistics import median

from aplomb.features.fight.attack.damage import set_damage
from aplomb.games import cards
from aplomb.store import log
from aplomb.store.records import MemoryStore
from tests import campaign
from tests.tabletop import EVENING, Tab

RUNS = 5
ATTACKS = (100, 1000)
_CACHE = type(cache(len))


def _copy(tab):
    """Give another phone with the same records, as it is when it has just been opened."""
    for each in gc.get_objects():
        if type(each) is _CACHE:
            each.cache_clear()
    store = MemoryStore()
    store.texts = dict(tab.store.texts)
    return Tab(store=store, now=tab.now)


def _time_once(fight, times):
    """Add the milliseconds for each step, with its redraw, to `times`."""

    @contextmanager
    def timing(name, tab):
        assert tab.text
        gc.collect()
        start = time.process_time()
        yield
        assert tab.text and not tab.alert
        times[name].append(1000 * (time.process_time() - start))

    fixed = _copy(fight)
    *_, first = (
        roll for roll in log.newest_first(fixed.state.records) if cards.read(roll).health_change
    )
    with timing("Fix of the first hit", fixed):
        fixed.do(set_damage, first.id, first.target_id, 30)
    backup = fixed.backup()
    for where, source in (("the phone before that Fix", fight), ("an empty phone", Tab())):
        tab = _copy(source)
        with timing(f"preview, on {where}", tab):
            tab.offer(backup)
        with timing(f"restore, on {where}", tab):
            tab.press("Restore")


def report(*_):
    fights = [campaign.long_fight(EVENING, attacks) for attacks in ATTACKS]
    short, long = defaultdict(list), defaultdict(list)
    for _ in range(RUNS):
        for fight, times in zip(fights, (short, long), strict=True):
            _time_once(fight, times)
    print(f"\nFights of {ATTACKS} attacks in CPython, CPU time, median of {RUNS} (target 12×)")
    for name in short:
        small, large = median(short[name]), median(long[name])
        print(f"  {name:40}{small:6.0f} ms {large:6.0f} ms  {large / small:.1f}×")

"""Times a late Fix, a backup and a merge, and then each with ten times as much to do."""

import gc
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import cache, partial
from statistics import median

from aplomb.features.fight.attack.damage import set_damage
from aplomb.games import cards
from aplomb.store import log
from aplomb.store.records import MemoryStore
from tests import campaign
from tests.bench.rig import rig
from tests.player import Player
from tests.tabletop import EVENING, Tab

RUNS = 5
ATTACKS = (100, 1000)
ROLLS = (1200, 12_000)
# Adds up, in `window.busy`, the milliseconds of each task that is long enough to be noticed.
COUNT_BUSY = """window.busy = 0;
new PerformanceObserver((seen) => seen.getEntries().forEach((each) => { busy += each.duration; }))
  .observe({ type: "longtask" });"""
_CACHE = type(cache(len))


def _copy(tab):
    """Give another phone with the same records, as it is when it has just been opened."""
    for each in gc.get_objects():
        if type(each) is _CACHE:
            each.cache_clear()
    store = MemoryStore()
    store.texts = dict(tab.store.texts)
    return Tab(store=store, now=tab.now)


def _time_fight(fight, times):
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


def _time_log(phone, backup, times):
    """Restore a backup on an empty phone, and back that up. Add each step's time to `times`."""

    @contextmanager
    def timing(name, page):
        page.wait_for_timeout(500)
        page.evaluate("busy = 0")
        yield
        page.wait_for_timeout(500)
        times[name].append(page.evaluate("busy"))

    phone.fill(Tab("#cr=9"))
    with phone.tab(init_script=COUNT_BUSY) as page:
        player = Player(page, phone.host.url).tap("Menu", "Your data")
        with timing("preview, on an empty phone", page):
            file = {"name": "backup.json", "mimeType": "application/json", "buffer": backup}
            page.get_by_label("Restore a backup").set_input_files(file)
            player.button("Cancel").wait_for()
        with timing("restore, on an empty phone", page):
            player.tap("Restore")
            page.get_by_text("Restored.").first.wait_for()
    with phone.tab(init_script=COUNT_BUSY) as page:
        player = Player(page, phone.host.url).tap("Menu")
        with timing("opening Your data, and backing up", page), page.expect_download():
            player.tap("Your data", "Back up")


def _compare(title, time_steps, inputs):
    short, long = defaultdict(list), defaultdict(list)
    for _ in range(RUNS):
        for each, times in zip(inputs, (short, long), strict=True):
            time_steps(each, times)
    print(f"\n{title}, median of {RUNS} (target 12×)")
    for name in short:
        small, large = median(short[name]), median(long[name])
        print(f"  {name:40}{small:6.0f} ms {large:6.0f} ms  {large / small:.1f}×")


def report(playwright, files):
    fights = [campaign.long_fight(EVENING, attacks) for attacks in ATTACKS]
    _compare(f"Fights of {ATTACKS} attacks, CPU time in CPython", _time_fight, fights)
    backups = [campaign.long_log(rolls).backup() for rolls in ROLLS]
    with rig(playwright, files) as phone:
        phone.first_visit()
        _compare(f"Logs of {ROLLS} rolls, in the page", partial(_time_log, phone), backups)

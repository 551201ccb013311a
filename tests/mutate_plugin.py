"""The pytest options of `./run mutate`: noting what each test reaches, and running chosen tests."""

import gc
import json
import time
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="note each test's lines and time")
    parser.addoption("--chosen", action="store_true", help="run the tests in chosen.json, in order")


def pytest_load_initial_conftests(args):
    if "--record" in args:
        _start_recording()


def _start_recording():
    """Import the app now, or the lazy importer would count a module's loading to just one test."""
    from coverage import Coverage

    Coverage(source=["pysrc"], config_file=False).start()
    for path in sorted(Path("pysrc").rglob("*.py")):
        if path.parts[2] not in ("page", "site"):
            import_module(".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__"))


def pytest_collection_modifyitems(config, items):
    if config.option.chosen:
        by_name = {item.nodeid: item for item in items}
        chosen = json.loads(Path("chosen.json").read_text())
        items[:] = [by_name[name] for name in chosen if name in by_name]


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Run each test with our caches empty, so that it reaches all the code that it depends on."""
    if not session.config.option.record or session.testsfailed:
        return None
    from coverage import Coverage

    from aplomb.features.fight import replay_cache

    caches = [each for each in gc.get_objects() if type(each) is type(cache(print))]
    caches = [each for each in caches if each.__module__.startswith(("aplomb", "tests"))]
    coverage, seconds = Coverage.current(), {}
    for item, following in zip(session.items, [*session.items[1:], None], strict=True):
        for each in caches:
            each.cache_clear()
        replay_cache._results.clear()
        coverage.switch_context(item.nodeid)
        start = time.perf_counter()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        seconds[item.nodeid] = time.perf_counter() - start
    coverage.stop()
    coverage.save()
    Path("seconds.json").write_text(json.dumps(seconds))
    return True

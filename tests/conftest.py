"""Hypothesis's settings, the order of the tests, and one build of the site that they share."""

from contextlib import suppress

import pytest
from hypothesis import settings

from aplomb.site.build import build
from aplomb.site.tools import read_folder

# `--hypothesis-profile deep` tries many more examples, and new ones each time.
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("deep", database=None, deadline=None, max_examples=3000)
settings.load_profile("quick")

# These files hold the longest single tests.
_RUN_FIRST = ("test_runtime.py", "test_installed.py", "test_tour.py")


def pytest_collection_modifyitems(items):
    """Put the longest tests first, so that no process is left to finish one alone."""
    items.sort(key=lambda item: item.path.name not in _RUN_FIRST)


@pytest.fixture(scope="session")
def built(tmp_path_factory, request):
    """The folder that the site has been built into, by this process or another of the same run."""
    own = tmp_path_factory.mktemp("site")
    is_worker = hasattr(request.config, "workerinput")
    shared = (own.parent.parent if is_worker else own.parent) / "built"
    if not shared.exists():
        build(own)
        with suppress(OSError):  # another process has finished first
            own.rename(shared)
    return shared


@pytest.fixture(scope="session")
def files(built):
    """The content of each file of the built site, by its path."""
    return read_folder(built)


@pytest.fixture(scope="session")
def wheel(built):
    """The browser's wheel. Compiling it is most of a build's work."""
    return next(built.glob("app-*/*.whl")).read_bytes()

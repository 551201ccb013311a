"""Hypothesis's settings, and one build of the site that all tests share."""

import pytest
from hypothesis import settings

from aplomb.site.build import build
from aplomb.site.tools import read_folder

# `--hypothesis-profile deep` tries many more examples, and new ones each time.
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=100)
settings.register_profile("deep", database=None, deadline=None, max_examples=3000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that the site has been built into."""
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def files(built):
    """The content of each file of the built site, by its path."""
    return read_folder(built)

import pytest

from aplomb.site.build import build
from aplomb.site.tools import read_folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def files(built):
    return read_folder(built)

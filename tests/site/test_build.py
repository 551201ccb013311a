import re

import pytest

from aplomb.site import cli, tools, wheels
from aplomb.site.build import site
from aplomb.site.markup import markup
from aplomb.views.tree import h


def test_the_same_sources_give_the_same_site(files):
    assert site() == files


def test_the_browsers_wheel_is_bytecode_without_the_builder(built):
    names = wheels.unzipped(next(built.glob("app-*/*.whl")).read_bytes())
    assert "aplomb/rules/olde.pyc" in names
    assert not [name for name in names if name.startswith("aplomb/site") or name.endswith(".py")]


def test_the_page_uses_only_relative_addresses(files):
    addresses = re.findall(r'(?:href|src|config)="([^"?]*)', files["index.html"].decode())
    assert addresses
    assert set(addresses) <= set(files)
    assert ".nojekyll" in files


def test_building_again_removes_old_builds_and_nothing_else(tmp_path, files):
    old = {"app-0123456789ab/old.whl": b"", "CNAME": b"mine", "notes/a.txt": b"mine"}
    tools.write_folder(tmp_path, old | {"index.html": files["index.html"]})
    assert cli.main(["build", str(tmp_path), "--url", "https://example.org/dice"]) == 0
    now = tools.read_folder(tmp_path)
    assert now.keys() - files.keys() == {"CNAME", "notes/a.txt"}
    assert b'og:image" content="https://example.org/dice/icons-' in now["index.html"]


def test_someone_elses_page_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert cli.main(["build", str(tmp_path)]) == 1
    assert "Choose another folder" in capsys.readouterr().err
    assert tools.read_folder(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize("version", [None, "v18.19.0"])
def test_a_missing_or_old_node_gets_a_one_line_remedy(tmp_path, monkeypatch, capsys, version):
    if version:
        (tmp_path / "node").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cli.main(["build", str(tmp_path / "out")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "Install Node.js 20" in line


def test_printed_text_is_escaped():
    assert markup([h("p", "<b>&", title='"')]) == '<p title="&quot;">&lt;b&gt;&amp;</p>'

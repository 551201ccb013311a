import re
import subprocess
from pathlib import Path

import pytest

from aplomb.site import cli, tools, wheels
from aplomb.site.cache import cached
from aplomb.site.markup import markup
from aplomb.site.output import write_site
from aplomb.ui.tree import h


def test_the_browsers_wheel_is_bytecode_without_the_builder(wheel):
    names = wheels.unzipped(wheel)
    assert "aplomb/rules/olde.pyc" in names
    assert not [name for name in names if name.startswith("aplomb/site") or name.endswith(".py")]


def test_the_page_uses_only_relative_addresses(files):
    addresses = re.findall(r'(?:href|src|config)="([^"?]*)', files["index.html"].decode())
    assert addresses
    assert set(addresses) <= set(files)
    assert ".nojekyll" in files


def test_all_but_the_page_and_the_worker_have_a_hash_in_their_path(files):
    plain = {path for path in files if not re.match(r"[a-z]+-[0-9a-f]{12}/", path)}
    assert plain == {"index.html", "sw.js", ".nojekyll"}


def test_the_command_builds_for_an_address(tmp_path, monkeypatch, wheel):
    monkeypatch.setattr(wheels, "browser_wheel", lambda *_: wheel)
    assert cli.main(["build", str(tmp_path), "--url", "https://example.org/dice"]) == 0
    page = (tmp_path / "index.html").read_bytes()
    assert b'og:image" content="https://example.org/dice/icons-' in page


def test_building_again_removes_an_earlier_build_and_nothing_else(tmp_path, files):
    old = {"old.whl": b"old"}
    fonts, page = (next(path for path in files if name in path) for name in ("cinzel", "boot.js"))
    theirs = {"CNAME": b"mine", ".nojekyll": b"mine", "page-202612251200/index.html": b"mine"}
    theirs[page.replace("boot.js", "notes.txt")] = b"mine"
    tools.write_folder(tmp_path, files | theirs | {f"app-{tools.digest(old)}/old.whl": b"old"})
    later = {"index.html": b"new", "sw.js": b"new", ".nojekyll": b"", fonts: files[fonts]}
    write_site(tmp_path, later)
    assert tools.read_folder(tmp_path) == later | theirs
    assert not list(tmp_path.glob("runtime-*"))


@pytest.mark.parametrize("name", ["index.html", "sw.js", "sw.js/inside"])
def test_someone_elses_file_is_named_and_nothing_is_changed(tmp_path, files, name):
    tools.write_folder(tmp_path, {name: b"mine"})
    with pytest.raises(tools.BuildError, match=f"{name.partition('/')[0]} is not as a build"):
        write_site(tmp_path, files)
    assert tools.read_folder(tmp_path) == {name: b"mine"}


def test_ctrl_c_gives_no_traceback(tmp_path, monkeypatch, capsys):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "run", interrupted)
    assert cli.main(["build", str(tmp_path)]) == 130
    assert capsys.readouterr().err == "aplomb: stopped.\n"


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"cut")])
def test_an_incomplete_cache_is_made_again_and_a_whole_one_is_not(tmp_path, monkeypatch, harm):
    monkeypatch.setenv("APLOMB_CACHE", str(tmp_path))
    made = []

    def make(folder):
        made.append(tools.write_folder(folder, {"a": b"whole", "deep/b": b"whole"}))

    harm(cached("thing", make, "Making") / "deep/b")
    for _ in range(2):
        assert (cached("thing", make, "Making") / "deep/b").read_bytes() == b"whole"
    assert len(made) == 2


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

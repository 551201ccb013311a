"""Each way of getting Aplomb, from a fresh copy of this checkout, ends in a page that rolls."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT).splitlines():
        if (CHECKOUT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["run", "wheel", "git"])
def test_it_serves_a_working_page(phones, host, clone, tmp_path, way):
    command = [clone / "run"]
    if way != "run":
        source = f"git+{clone.as_uri()}"
        if way == "wheel":
            run(sys.executable, "-m", "pip", "wheel", "--no-deps", clone, cwd=tmp_path)
            source = next(tmp_path.glob("aplomb-*.whl"))
        run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
        run(tmp_path / "env/bin/pip", "install", source, cwd=tmp_path)
        shutil.rmtree(clone)
        command = [tmp_path / "env/bin/aplomb", "serve"]
    # One of the three also starts with no runtime downloaded.
    env = CLEAN | ({"APLOMB_CACHE": str(tmp_path / "cache")} if way == "wheel" else {})
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            player = phones.new(url=url).open("#cr=12").offline_ready()
            player.load(8, 8, 3, 4)
            player.roll(8)
            player.sees(outcome="solid-success")
        finally:
            server.terminate()

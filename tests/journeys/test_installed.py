"""Each way of getting Aplomb, from a fresh copy of this checkout, ends in a page that rolls."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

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
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=folder)
    return folder


@contextmanager
def serving(*command, cwd, env):
    """Run a command that serves the site, and give the address that it prints."""
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=cwd, env=env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def page_at(url):
    """Fetch index.html. It holds the digest of every file, so it stands for the whole site."""
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def test_the_run_script_and_an_installed_wheel_serve_the_same_working_site(
    phones, host, files, clone, tmp_path
):
    with serving(clone / "run", cwd=tmp_path, env=CLEAN) as url:
        assert page_at(url) == files["index.html"]

    # The environment that the script has made now gets a wheel, built from git, in place of the
    # sources. It starts with no runtime downloaded.
    programs = clone / ".venv/bin"
    run(programs / "pip", "wheel", "--no-deps", f"git+{clone.as_uri()}", cwd=tmp_path)
    (wheel,) = tmp_path.glob("aplomb-*.whl")
    run(programs / "pip", "install", "--force-reinstall", "--no-deps", wheel, cwd=tmp_path)
    run("git", "rm", "-r", ".", cwd=clone)
    no_cache = CLEAN | {"APLOMB_CACHE": str(tmp_path / "cache")}
    with serving(programs / "aplomb", "serve", cwd=tmp_path, env=no_cache) as url:
        assert page_at(url) == files["index.html"]
        player = phones.new(url=url).open("#cr=12").offline_ready()
        player.load(8, 8, 3, 4)
        player.roll(8)
        player.sees(outcome="solid-success")

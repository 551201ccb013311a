"""A phone that runs the release which wrote format 1 updates to this one, and keeps everything."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aplomb.site.output import write_site
from aplomb.site.tools import read_folder

CHECKOUT = Path(__file__).parents[2]
RELEASE = "26cd316"
STORED = json.loads((CHECKOUT / "tests/table/samples/stored-v1.json").read_bytes())


@pytest.fixture
def released(tmp_path):
    """A folder that holds that release's own build."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "source", filter="data")
    script = "import sys; from aplomb.site.cli import main; sys.exit(main())"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "source/pysrc")}
    subprocess.run([sys.executable, "-c", script, "build", tmp_path / "site"], env=env, check=True)
    return tmp_path / "site"


def test_it_updates_and_keeps_its_data(phones, host, player, released, files):
    host.publish(read_folder(released))
    texts = json.dumps({f"aplomb:{key}": text for key, text in STORED.items()})
    player.page.add_init_script(
        f"sessionStorage.filled ||= (Object.assign(localStorage, {texts}), 1)"
    )
    player.open("#game=olde&cr=12").offline_ready()
    expect(player.page.locator("[data-tab=fight]")).to_have_count(0)
    player.roll("Brawn")
    total = player.card.get_attribute("data-total")
    rolls = player.tap("Log").page.locator("[data-log-entry]").count()
    assert rolls == 1 + sum(key.startswith("roll:") for key in STORED)

    write_site(released, files)
    assert read_folder(released) == files
    host.publish(files)
    player.page.evaluate("dispatchEvent(new Event('online'))")
    player.button("Update").wait_for()
    phones.stop_server()
    player.tap("Update")
    expect(player.page.locator("[data-tab=fight]")).to_be_visible()
    player.ready().offline_ready().reload().sees(total=total, target=12)
    expect(player.tap("Log").page.locator("[data-log-entry]")).to_have_count(rolls)
    expect(player.tap("Briven", "Change character").sheet).to_contain_text("2 CP")
    expect(player.open("#game=woin").tap("No character", "Foes").sheet).to_contain_text("Sable")
    expect(player.alert).to_have_count(0)

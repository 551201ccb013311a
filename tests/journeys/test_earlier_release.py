"""A phone that runs an earlier release updates to this one, and keeps everything."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aplomb import __version__
from aplomb.site.output import write_site
from aplomb.site.tools import read_folder
from tests.tabletop import SAMPLES

CHECKOUT = Path(__file__).parents[2]
FORMAT_1, FORMAT_3 = "26cd316", "1cc6eac"  # the releases that wrote them
STORED = json.loads((SAMPLES / "stored-v1.json").read_bytes())
IN_A_SCENES_FIGHT = json.loads((SAMPLES / "tables-v3.json").read_bytes())["fight"]["stored"]
FIGHTERS = "all => all.map(({ dataset }) => [dataset.name, dataset.health])"


def build_release(release, tmp_path):
    """Give a folder that holds a release's own build."""
    archive = subprocess.run(["git", "archive", release], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks {release}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "source", filter="data")
    script = "import sys; from aplomb.site.cli import main; sys.exit(main())"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "source/pysrc")}
    subprocess.run([sys.executable, "-c", script, "build", tmp_path / "site"], env=env, check=True)
    return tmp_path / "site"


def fill(player, stored):
    texts = json.dumps({f"aplomb:{key}": text for key, text in stored.items()})
    player.page.add_init_script(
        f"sessionStorage.filled ||= (Object.assign(localStorage, {texts}), 1)"
    )


def test_format_1_updates_and_keeps_its_data(phones, host, player, tmp_path, files):
    released = build_release(FORMAT_1, tmp_path)
    host.publish(read_folder(released))
    fill(player, STORED)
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


def test_format_3_comes_back_to_the_same_step_and_the_same_fight(host, player, tmp_path, files):
    host.publish(read_folder(build_release(FORMAT_3, tmp_path)))
    fill(player, IN_A_SCENES_FIGHT)
    page = player.open().offline_ready().page
    player.load(6, 2, 3)  # the defence
    player.load(7, 4, 4)
    player.roll("Club")
    damage = player.card.get_attribute("data-damage")
    fighters = page.locator("[data-fighter]").evaluate_all(FIGHTERS)
    assert (len(fighters), bool(damage)) == (5, True)

    host.publish(files)
    page.evaluate("dispatchEvent(new Event('online'))")
    with page.expect_navigation():
        player.tap("Update")
    player.ready().sees(number=2, damage=damage)
    assert page.locator("[data-fighter]").evaluate_all(FIGHTERS) == fighters
    expect(player.button("New turn")).to_contain_text("Turn 1")
    expect(player.challenge).to_contain_text("1 of 2")
    expect(player.tap("Menu", "About").sheet).to_contain_text(f"Aplomb {__version__}")

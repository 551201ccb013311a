"""A table that was left in the middle of something in format 3 goes on from there."""

import json

import pytest

from aplomb.store.records import MemoryStore
from tests import fights
from tests.tabletop import EVENING, SAMPLES, Tab

TABLES = json.loads((SAMPLES / "tables-v3.json").read_bytes())


def reopened(name):
    store, own = MemoryStore(), MemoryStore()
    store.texts, own.texts = dict(TABLES[name]["stored"]), dict(TABLES[name]["tab"])
    return Tab(TABLES[name]["link"], store=store, own=own, now=EVENING + 10**6)


@pytest.mark.parametrize(
    ("name", "taps", "said"),
    [
        ("task", [], "Hack Brawn · Moderate, CR 9 Share 2 of 3"),
        ("help", ["Done helping"], "Total 14"),
        ("contest", [], "2–0"),
        ("secret", [], "Gate CR 17 Decisive Failure"),
        ("scene", [], "2 of 3 Next Share 2 of 3"),
        ("party", [], "Everyone: Sneak Moderate, CR 9 2 of 3 Next"),
    ],
)
def test_the_next_roll_is_for_what_was_on_the_table(name, taps, said):
    assert said in reopened(name).press(*taps, "Roll stat 7", faces=[6, 6]).unfolded().text


def test_a_scenes_fight_is_still_on_its_step():
    tab = reopened("fight")
    assert (fights.healths(tab)["Orc A"], "Turn 1" in tab.text) == (7, True)
    assert "1 of 2 Next" in tab.text

"""What format 4 stored and exported opens whole. The samples are frozen: never edit them."""

import json
import re

import pytest

from aplomb.model import Creature, Scene
from aplomb.store import encoding
from tests.fights import healths, who
from tests.store.migrations.test_formats import told, totals, upgraded
from tests.tabletop import SAMPLES, Tab

STORED = json.loads((SAMPLES / "stored-v4.json").read_bytes())
BACKUP = (SAMPLES / "backup-v4.json").read_bytes()
GM_SCENE, PLAYERS_SCENE, HERO = (SAMPLES / "links-v4.txt").read_text().split()
NOTE = "The <b>key</b> is under the mat."


@pytest.mark.parametrize("opened", [lambda: upgraded(STORED), lambda: Tab().restore(BACKUP)])
def test_the_log_the_totals_and_both_fights_are_as_they_were(opened):
    tab = opened()
    log = (SAMPLES / "log-v4.txt").read_text("utf-8")
    assert told(tab) == re.sub(r"(called out\n.*\n)real dice", r"\1said", log)  # reworded
    assert not any(map(tab.state.records.read_error, tab.state.records.keys("")))
    assert [each for each in totals(tab) if any(each[1:])] == [("Brak", 1, 0), ("Isa", 3, 0)]
    assert healths(tab) == {"Brak": 9, "Isa": 6, "Orc A": 10, "Orc B": 6, "Orc C": 10}
    tab.open("#game=woin")
    assert [healths(tab)[f"Raider {letter}"] for letter in "ABC"] == [3, 3, 14]
    assert who(tab, "Tor").persistent_conditions() == {"Sick": 1}
    assert "Flood 門 2" in tab.text


def test_the_gm_comes_back_to_the_same_step_turn_task_and_players():
    tab = upgraded(STORED)
    assert tab.state.is_kept_elsewhere(who(tab, "Brak").id)
    assert tab.state.is_rolled_by_player(who(tab, "Isa").id)
    text = tab.text
    assert "Turn 1" in text
    assert "Brak 3 AP · 9/12 Isa 4 AP · 6/8" in text
    assert "2 of 2 End scene Ambush Lock 1 of 3" in text


def test_every_stored_field_is_read():
    for key, text in STORED.items():
        assert encoding.to_json(encoding.read(key, text)) == json.loads(text)


def test_its_links_open():
    gm, player = Tab(GM_SCENE).press("I am the GM"), Tab(PLAYERS_SCENE)
    (whole,), (public,) = (tab.state.records.all(Scene) for tab in (gm, player))
    gate, ambush = whole.steps
    assert (gate.challenge.target, gate.note, len(ambush.foes)) == (12, NOTE, 3)
    assert [each.name for each in gm.state.records.all(Creature)] == ["Orc"]
    assert (public.name, public.steps[0].challenge.target) == ("Crypt", None)
    hero = Tab(HERO).press("Add to this phone", "Fight")
    assert (totals(hero), healths(hero)) == ([("Isa", 3, 0)], {"Isa": 6})


def test_a_called_defense_keeps_its_bonus_and_its_stumble():
    tab = Tab().restore((SAMPLES / "called-defence-v4.json").read_bytes())
    assert "against said 9 −2 stumbled" in told(tab)
    assert "Hit (Defense 7)" in told(tab)

"""In a long campaign a tap reads only what it needs, and storage is cleared before it fills."""

import json

import pytest

from aplomb.store import encoding, log, room, schema
from aplomb.store.records import MemoryStore
from tests import campaign, fights
from tests.tabletop import Tab


class WatchedStore(MemoryStore):
    """Notes which keys are read one at a time."""

    def __init__(self, texts):
        self.texts = dict(texts)
        self.keys_read = set()

    def get(self, key):
        self.keys_read.add(key)
        return super().get(key)


@pytest.fixture(scope="module")
def third_year():
    return campaign.third_year(rolls=7000, attacks=30)


@pytest.fixture
def tab(third_year):
    return Tab(store=WatchedStore(third_year.store.texts), now=third_year.now)


@pytest.mark.parametrize(
    ("taps", "most_rolls"),
    [(("Roll Fist", "Undo"), 4), (("Roll", "Roll Brawn"), 12), (("Log",), 102)],
)
def test_a_tap_reads_no_creature_or_scene_and_few_rolls(tab, taps, most_rolls):
    assert tab.text
    tab.store.keys_read.clear()
    assert not tab.press(*taps).alert and tab.text
    kinds = [key.partition(":")[0] for key in tab.store.keys_read]
    assert {"creature", "scene"}.isdisjoint(kinds) and kinds.count("roll") <= most_rolls


def test_what_is_written_a_piece_at_a_time_is_the_whole_record(tab):
    for _ in range(3):
        campaign.attack(tab)
    records = tab.press("Undo", "Undo", "Redo").state.records
    for key in (*records.keys("fight:"), *records.keys("character:")):
        assert json.loads(records.text(key)) == {
            "v": encoding.VERSION,
            **schema.encode(records.read(key)),
        }


def test_the_estimate_of_storage_is_close(tab):
    used = sum(len(key) + len(text) for key, text in tab.store.texts.items())
    assert room.share_used(tab.state.records) == pytest.approx(used / room.QUOTA, rel=0.15)


def test_a_phone_with_room_is_not_warned():
    tab = campaign.first_night()
    tab.session.measure_storage()
    assert "illing up" not in tab.text and "clear old rolls" not in tab.press("Menu").text


def test_old_rolls_are_cleared_only_once_the_backup_is_saved(tab):
    tab.session.measure_storage()
    assert "is filling up" in tab.text
    before = fights.healths(tab), [hero.points for hero in tab.state.heroes]
    tab.press("Menu", "Back up, then clear", "It was not saved")
    assert len(log.keys(tab.state.records)) == 7000
    tab.session.take_effects()
    (backup,) = tab.press("Back up, then clear").session.take_effects()
    assert backup.text.count('"roll:') == 7000
    tab.press("It is saved: clear 6,500 old rolls")
    assert (len(log.keys(tab.state.records)), "Filling up" in tab.text) == (500, False)
    assert (fights.healths(tab), [hero.points for hero in tab.state.heroes]) == before


def test_a_restore_reads_each_record_once_from_the_file_and_once_as_stored(tab, monkeypatch):
    backup, other = tab.backup(), Tab()
    encoding._versions_read.cache_clear()
    from_json, keys_read = encoding.from_json, []
    monkeypatch.setattr(
        encoding, "from_json", lambda key, value: keys_read.append(key) or from_json(key, value)
    )
    other.restore(backup)
    assert len(log.keys(other.state.records)) == 7000
    assert sum(key.startswith("roll:") for key in keys_read) == 2 * 7000

import json

import pytest

from aplomb.features.characters.actions import set_points
from aplomb.features.rolling.challenge import set_target
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import adjust_next_roll, set_stat
from aplomb.model.characters import Character, Stat
from aplomb.store import backup, encoding, log, room
from tests import fights
from tests.tabletop import SmallStore, Tab


def evening(store=None):
    tab = Tab("#cr=12&label=Caf%C3%A9%20%E9%96%80", store)
    tab.character("Briven", Brawn=8)
    for _ in range(3):
        tab.do(roll_check, "Brawn")
    return tab


def kept(tab):
    return {key: text for key, text in tab.store.texts.items() if not key.startswith("seat:")}


def test_a_reload_brings_everything_back_and_a_new_link_wins():
    tab = evening()
    tab.do(adjust_next_roll, 2)
    assert Tab(store=tab.store).state.table == tab.state.table
    linked = Tab("#cr=6", tab.store)
    assert linked.state.table.challenge.target == 6
    assert (linked.card, linked.state.character) == (tab.card, tab.state.character)


def test_a_tab_gets_its_own_seat_back_rather_than_the_last_one_saved():
    tab = evening()
    Tab("#game=woin", tab.store)
    assert tab.reloaded().state.table == tab.state.table


def test_two_tabs_build_on_each_other():
    one = evening()
    two, shown = Tab(store=one.store, now=one.now), one.state.character
    one.do(set_stat, shown, Stat("Nerve", 12))
    two.edit(shown, name="Brivenna")
    one.do(roll_check, "Brawn")
    two.do(roll_check, "Brawn")  # in the very same millisecond
    assert [each.number for each in log.newest_first(one.state.records)] == [5, 4, 3, 2, 1]
    assert (one.state.character.name, two.state.character.stats[3].value) == ("Brivenna", 12)


def test_with_storage_full_rolling_goes_on_and_nothing_is_dropped():
    tab = evening(SmallStore())
    tab.store.room = 0
    tab.do(roll_check, "Brawn")
    assert "isn’t saving" in tab.alert
    tab.do(roll_check, "Brawn")
    assert tab.card.number == 5
    assert backup.write(tab.state.records).count('"roll:') == 5
    tab.store.room = 10**6
    tab.do(roll_check, "Brawn")
    assert (len(tab.store.keys("roll:")), tab.state.records.pending) == (6, {})


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text.replace('"v":4', '"v":5'), "newer"),
        (lambda text: text.replace('"v":4', '"v":4,"extra":0'), "extra"),
        (lambda text: "[" * 100_000, "nested"),
    ],
)
def test_unreadable_records_are_reported_and_kept_while_the_rest_opens(damage, named):
    old = evening()
    old.edit(old.state.settings, theme="dark")
    keys = [encoding.key_of(old.card), "seat:v4:1", "settings:v4:1"]
    damaged = {key: damage(old.store.texts[key]) for key in keys}
    old.store.texts |= damaged
    tab = Tab(store=old.store, now=old.now)
    tab.session.report_unreadable()
    assert "3 saved records" in tab.alert
    assert named in tab.alert
    tab.do(set_target, 9)
    tab.edit(tab.state.settings, theme="light")
    tab.do(roll_check, 5)
    again = Tab(store=old.store)
    assert (again.card, again.state.settings.theme) == (tab.card, "light")
    assert len(list(log.newest_first(again.state.records))) == 3
    other_phone = Tab()
    other_phone.restore(backup.write(again.state.records).encode())
    assert damaged.items() <= old.store.texts.items()
    assert damaged.items() <= other_phone.store.texts.items()


RESAVED = {
    "as made": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
    "decimal points": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    "sorted": lambda text: json.dumps(
        json.loads(text), sort_keys=True, ensure_ascii=False
    ).encode(),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_backup_restores_whole_and_adds_nothing_the_second_time(form):
    source, tab = evening(), Tab()
    file = RESAVED[form](backup.write(source.state.records))
    tab.restore(file)
    assert kept(tab) == kept(source)
    tab.restore(file)
    assert kept(tab) == kept(source)
    assert "already here" in tab.state.notice.text


def test_restoring_merges_and_the_later_change_stands():
    source, tab = evening(), Tab()
    older = backup.write(source.state.records).encode()
    source.do(set_points, source.state.character, 7)
    tab.character("Mirel")
    for file in (older, backup.write(source.state.records).encode(), older):
        tab.restore(file)
    assert {each.name: each.points for each in tab.state.records.all(Character)} == {
        "Mirel": 0,
        "Briven": 7,
    }


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:-20], "cut short"),
        (lambda data: b"\x89PNG\xff\xfe", "not text"),
        (lambda data: b'{"a": 1}', "not an Aplomb backup"),
        (lambda data: data.replace(b'"v":4', b'"v":5', 1), "newer"),
        (lambda data: data.replace(b'"target":12', b'"target":"12"'), "whole number"),
        (lambda data: data.replace(b'"size":8', b'"size":0'), "1 to 100"),
        (lambda data: data.replace(b"Briven", rb"\ud800"), "broken character"),
        (lambda data: data + b" " * 25_000_000, "25 MB"),
    ],
)
def test_a_bad_file_restores_nothing_and_says_why(spoil, named):
    tab = Tab()
    tab.restore(spoil(backup.write(evening().state.records).encode()))
    assert named in tab.alert
    assert not kept(tab)


def test_a_restore_that_does_not_fit_leaves_no_trace():
    tab = Tab(store=SmallStore())
    tab.store.room = 200
    tab.restore(backup.write(evening().state.records).encode())
    assert "no room" in tab.alert
    assert (kept(tab), tab.state.records.pending) == ({}, {})


def fight_in(store):
    made = fights.copy_of(fights.olde)
    store.texts = made.store.texts
    return Tab(store=store, now=made.now)


@pytest.mark.parametrize("spare", [*range(0, 600, 60), 1000])
def test_an_attack_is_saved_whole_or_not_at_all(spare):
    tab = fight_in(SmallStore())
    tab.store.room = sum(map(len, tab.store.texts.values())) + spare
    is_saved = not tab.press("Roll Axe", faces=[3, 4, 8, 7, 5]).alert
    assert fights.healths(tab)["Orc A"] == 2
    again = tab.reloaded()
    seen = fights.healths(again)["Orc A"], len(log.keys(again.state.records)), "Undo" in again.text
    assert seen == ((2, 1, True) if is_saved else (10, 0, False))
    assert is_saved == (spare == 1000)


def test_making_room_on_a_full_phone_saves_what_was_waiting():
    tab = fight_in(SmallStore()).press("Roll", *["Roll Brawn"] * 9)
    tab.store.room = sum(map(len, tab.store.texts.values()))
    assert tab.press("Fight").press("Roll Axe", faces=[3, 4, 8, 7, 5]).state.records.pending
    assert not tab.press("Log", "Export", "Delete", "Delete 10 rolls").state.records.pending
    assert fights.healths(tab.reloaded())["Orc A"] == 2


def test_storage_is_counted_in_the_bytes_that_safari_counts():
    shares = []
    for label in ("Caf%C3%A9 ogre's", "Caf%C3%A9 ogre%E2%80%99s"):
        tab = Tab(f"#cr=9&label={label}").press(*["Roll stat 8"] * 50)
        shares.append(room.share_used(tab.state.records))
    assert 1.7 < shares[1] / shares[0] < 2


def test_clearing_a_long_log_can_be_undone_after_a_reload_and_so_can_what_came_before():
    tab = fight_in(SmallStore())
    tab.edit(fights.who(tab, "Orc A"), max_health=9999)
    before = tab.press(*["Roll Axe"] * 180, "Log").text
    again = tab.press("Export", "Delete", "Delete 180 rolls").reloaded().press("Log")
    assert again.press("Undo").text.partition("Summary")[2] == before.partition("Summary")[2]
    assert len(log.keys(again.press("Undo").state.records)) == 179
    assert list(again.store.scratch.texts) == ["undo"]

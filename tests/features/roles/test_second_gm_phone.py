"""A GM's backup has the rolls on a kept hero, but not the working copy that counted them."""

import pytest

from aplomb.games import cards
from aplomb.store import log
from tests.fights import healths
from tests.tabletop import Tab
from tests.talking import OWN_PHONE, REAL_DICE, club, link_to

STAYS = "another phone counted this roll"


def hit_twice(gm, brak):
    """Take Brak from 12 to 6, on both phones."""
    for _ in range(2):
        club(gm, 9, [5, 5, 6])
        brak.press("Or You are hit", 3)


def scan_in(gm, player, *taps):
    gm.open(link_to(player, player.state.character.name))
    return gm.press(*taps, "Fight")


def effects(tab):
    return [cards.read(roll).effect for roll in log.newest_first(tab.state.records)][::-1]


def test_a_restore_names_the_heroes_to_scan_in(table):
    gm, brak = table
    hit_twice(gm, brak)
    spare = Tab(now=gm.now, seed=7).restore(gm.backup())
    assert "Scan in Brak again" in spare.state.notice.text
    assert "Scan in" not in brak.restore(gm.backup()).state.notice.text


@pytest.mark.parametrize("way", [OWN_PHONE, REAL_DICE, "This phone"])
def test_a_correction_after_a_restore_does_not_count_a_hit_twice(table, way):
    gm, brak = table
    hit_twice(gm, brak)
    spare = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, way, "Update").reloaded()
    spare.press("Log", "#1", "Fix", "Set the damage", 1)
    assert (healths(spare)["Brak"], STAYS in spare.state.notice.text) == (6, True)
    assert effects(spare) == effects(gm.press("Log", "#1", "Fix", "Set the damage", 1))
    spare.press("Log", "#2", "Delete")
    assert (healths(spare)["Brak"], STAYS in spare.state.notice.text) == (6, True)
    assert healths(spare.press("Undo"))["Brak"] == 6


def test_a_hit_counts_once_on_a_second_phone_that_kept_the_hero_already(table):
    gm, brak = table
    laptop = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, OWN_PHONE, "Done")
    hit_twice(gm, brak)
    scan_in(laptop.restore(gm.backup()), brak, "Update")
    laptop.press("Log", "#1", "Fix", "Set the damage", 1)
    assert (healths(laptop)["Brak"], STAYS in laptop.state.notice.text) == (6, True)


def test_the_new_phone_counts_its_own_hits_and_those_that_it_moves(table):
    gm, brak = table
    gm.press("Orc A", "on Isa", "Roll Club").press(9, faces=[5, 5, 6])
    hit_twice(gm, brak)
    spare = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, OWN_PHONE, "Update")
    assert healths(club(spare, 9, [5, 5, 6]).press("Fix", "Set the damage", 1))["Brak"] == 5
    assert healths(spare.press("Log", "#1", "Fix", "Change target", "Brak", 9))["Brak"] == 2


def test_a_correction_after_a_restore_leaves_health_alone_in_woin_too(woin_table):
    gm, sable = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    spare = Tab(now=gm.now, seed=7).restore(gm.backup())
    scan_in(spare, sable.press("DEFENSE", 7), OWN_PHONE, "Update")
    spare.press("Log", "#1", "Fix", "Set the damage", 1)
    assert (healths(spare)["Sable"], STAYS in spare.state.notice.text) == (15, True)


@pytest.mark.parametrize("way", [REAL_DICE, "This phone"])
def test_a_hit_counts_once_on_a_phone_that_had_the_hero_rolled_another_way(table, way):
    gm, brak = table
    laptop = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, REAL_DICE, way, "Done")
    hit_twice(gm, brak)
    scan_in(laptop.restore(gm.backup()), brak, OWN_PHONE, "Update")
    assert healths(laptop.press("Log", "#1", "Fix", "Set the damage", 1))["Brak"] == 6


def test_a_hit_counts_once_if_the_first_phone_moved_it_to_the_hero_between_two_backups(table):
    gm, brak = table
    gm.press("Orc A", "on Isa", "Roll Club").press(9, faces=[5, 5, 6])
    laptop = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, OWN_PHONE, "Done")
    gm.press("Fix", "Change target", "Brak", 9)
    scan_in(laptop.restore(gm.backup()), brak.press("Or You are hit", 3), "Update")
    assert healths(laptop.press("Log", "#1", "Fix", "Set the damage", 1))["Brak"] == 9


@pytest.mark.parametrize(
    ("way", "defence"), [(OWN_PHONE, [9]), (REAL_DICE, [9]), ("This phone", [])]
)
def test_a_hit_counts_once_if_it_is_moved_away_and_back(table, way, defence):
    gm, brak = table
    hit_twice(gm, brak)
    spare = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, way, "Update")
    spare.press("Log", "#1", "Fix", "Change target").press("Orc B", faces=[4, 4])
    spare.press("#1", "Fix", "Change target", "Brak", *defence)
    assert (healths(spare)["Brak"], "overruled" in effects(spare)[0]) == (6, True)
    assert STAYS in spare.state.notice.text


def test_a_phones_own_miss_is_still_its_own_when_a_backup_brings_it_back(table):
    gm, _ = table
    backup = club(gm, 11, [4, 5]).backup()
    gm.press("Fix", "Delete").restore(backup).press("Undo")
    assert healths(gm.press("Fix", "Their Defense").press(8, faces=[6]))["Brak"] == 9


def test_a_backup_with_new_hits_from_the_other_gm_phone_asks_for_a_scan(table):
    gm, brak = table
    spare = scan_in(Tab(now=gm.now, seed=7).restore(gm.backup()), brak, OWN_PHONE, "Done")
    hit_twice(spare, brak)
    assert "Scan in Brak again" in gm.restore(spare.backup()).state.notice.text


@pytest.mark.parametrize("is_scanned_since", [True, False])
def test_another_gm_phones_backup_does_not_overrule_the_count(table, is_scanned_since):
    gm, brak = table
    hit_twice(gm, brak)
    spare = Tab(now=gm.now, seed=7).restore(gm.backup())
    if is_scanned_since:
        scan_in(gm, brak, "Done")
    spare.press("Fight", "Orc A", "on Brak").press("Roll Club", faces=[4, 4, 5, 5, 6])
    assert healths(spare)["Brak"] == 9
    assert healths(gm.restore(spare.backup(), "No: keep"))["Brak"] == 6


def test_a_heros_own_backup_stands_though_they_have_undone_a_merge_since_they_arrived(table):
    gm, brak = table
    tablet = Tab(link_to(brak, "Brak"), now=brak.now, seed=7).press("Add to this phone", "Fight")
    scan_in(brak, tablet.press("Or You are hit", 2), "Update")
    assert healths(scan_in(gm, brak, "Update"))["Brak"] == 10
    brak.press("Undo").press("Or You are hit", 5)
    assert healths(gm.restore(brak.backup(), "Yes: its figures"))["Brak"] == 7

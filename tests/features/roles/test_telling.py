"""After a correction, the GM is told what a player must do on their own phone."""

import pytest

from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.fixing import fix_adjustment
from aplomb.store import log
from tests.fights import healths
from tests.reading import notice
from tests.talking import club, link_to


def test_a_correction_says_what_to_tell_the_player(table):
    gm, _ = table
    club(gm, 9, [5, 5, 6])
    assert "Tell Brak: fix “hit for 3” to “hit for 5”, now 7/12" in notice(
        gm.press("Fix", "Set the damage", 5)
    )
    assert "Tell Brak: delete “hit for 5”, now 12/12" in notice(gm.press("Fix", "Delete"))
    assert "Tell Brak: hit for 5" in gm.press("Undo").text
    gm.press("Fighters", "Brak", "Add a condition", "Slowed")
    assert notice(gm) == "Tell Brak: Slowed."


def test_a_dying_heros_lost_point_is_told(table):
    gm, _ = table
    gm.press("New turn", 5, 4).press("Fighters", "Hurt Brak", 13, "New turn", 4)
    assert "Tell Brak: hit for 1, now −2/12, down, dying." in notice(gm)


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (("Fix", "Delete"), "delete “Legendary Hit”"),
        (("Undo",), "delete “Legendary Hit”"),
        (("Fix", "Enter again", 11), "fix “Legendary Hit” to “Hit”"),
    ],
)
def test_cp_that_were_told_go_back_with_the_players_own_card(table, slip, told):
    gm, _ = table
    gm.press("Roll Broad axe").press(19, faces=[5, 5])
    assert f"Tell Brak: {told}, for 2 CP less" in notice(gm.press(*slip))


def test_a_correction_still_counts_after_a_hero_has_arrived_in_agreement(table):
    gm, brak = table
    club(gm, 9, [5, 5, 6]).open(link_to(brak.press("Or You are hit", 3), "Brak"))
    assert "to “hit for 5”, now 7/12" in notice(gm.press("Done", "Fix", "Set the damage", 5))


def test_a_hit_that_is_moved_or_set_after_luck_is_told(woin_table):
    gm, _ = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    assert not notice(gm.press("After LUC", 2))
    assert not gm.says
    told = notice(gm.press("Fix", "Set the damage", 6))
    assert "fix “hit for 7” to “hit for 11”, now 16/22" in told
    assert "Tell Sable: delete “hit for 11”" in notice(
        gm.press("After LUC", 1, "Fix", "Change target", "Tor")
    )
    assert "3d6 cannot come to 2" in gm.press("Sable", "Roll Pistol", 17, 2).alert


def test_a_miss_from_before_a_healing_that_becomes_a_hit_is_told_as_a_figure(table):
    gm, _ = table
    miss = club(gm, 11, [5, 5]).card.id
    gm.press("Fighters", "Heal Brak", 3, "Fighters", "Hurt Brak", 2)
    gm.do(fix_adjustment, miss, 1, faces=[6])
    assert "“hit for 3” belongs before their later entries, so set to 10." in notice(gm)


def test_a_rest_is_not_told_back_but_a_correction_to_it_is(table):
    gm, _ = table
    gm.press("Fighters", "Hurt Brak", 4, "Fighters", "Brak", "Rest", 2)
    assert (healths(gm)["Brak"], "Tell Brak" in gm.text) == (10, False)
    assert "Tell Brak: delete “rest 2”, now 8/12" in notice(gm.press("Fix", "Delete"))
    assert "Tell Brak: undo deleting “rest 2”, now 10/12" in notice(gm.press("Undo"))
    assert "Tell Brak: delete “rest 2”, now 8/12" in notice(gm.press("Undo"))


def test_a_condition_that_worsens_or_comes_to_last_is_told_as_a_change(woin_table):
    gm, _ = woin_table
    gm.press("Fighters", "Sable", "Add a condition", "Sick")
    assert notice(gm) == "Tell Sable: Sick."
    assert notice(gm.press("Persistent Sick")) == "Tell Sable: Sick is now persistent Sick."
    gm.press("Add a condition", "Bleeding", "Add a condition", "Bleeding")
    assert notice(gm) == "Tell Sable: Bleeding is now Bleeding (severe)."
    assert notice(gm.press("Remove Bleeding")) == "Tell Sable: no longer Bleeding."


def test_luck_comes_off_a_corrected_hit_once(woin_table):
    gm, sable = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    sable.press("DEFENSE", 7, "LUC").press("Raise Take off it", faces=[5]).press("Done")
    told = notice(gm.press("After LUC", 2, "Fix", "Their SOAK", 2))
    assert "fix “hit for 7” to “hit for 9”, now 18/22" in told
    assert healths(sable.press("Fix", "Change the number", 9))["Sable"] == 18


def test_luck_that_stops_a_whole_hit_is_no_correction(woin_table):
    gm, _ = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    assert (notice(gm.press("After LUC", 0)), gm.says, healths(gm)["Sable"]) == ("", [], 22)


def test_a_dying_point_that_is_no_longer_lost_is_taken_back(table):
    gm, _ = table
    hurt = gm.press("New turn", 5, 4).press("Fighters", "Hurt Brak", 13).card.id
    gm.press("New turn", 4).do(delete_roll, hurt)
    assert "Tell Brak: delete “hit for 13”, delete “hit for 1”, now 12/12" in notice(gm)
    assert "undo deleting “hit for 13”, undo deleting “hit for 1”, now −2/12" in notice(
        gm.press("Undo")
    )


def test_a_figure_that_is_told_carries_first_aid_with_it(table):
    gm, _ = table
    miss = club(gm, 11, [5, 5]).card.id
    gm.press("Fighters", "Hurt Brak", 10, "Fighters", "Brak", "First aid", "Someone succeeded")
    gm.do(fix_adjustment, miss, 1, faces=[6])
    assert "so set to −1, then first aid succeeded." in notice(gm)


def test_a_hit_that_luck_stopped_is_still_theirs_to_fix_delete_and_bring_back(woin_table):
    gm, _ = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    assert "delete “hit for 7”" in notice(gm.press("After LUC", 0, "Fix", "Delete"))
    assert "undo deleting “hit for 7”, now 22/22" in notice(gm.press("Undo"))
    told = "Tell Sable: fix “hit for 7” to “hit for 9”, and say what is left after LUC."
    assert told in notice(gm.press("Fix", "Their SOAK", 2))


def test_a_condition_that_a_deleted_rest_had_ended_is_not_told_as_well(woin_table):
    gm, _ = woin_table
    gm.press("Fighters", "Sable", "Add a condition", "Sick", "Persistent Sick", "Rest", 4)
    assert "Tell Sable: delete “rest 4”, now" in notice(gm.press("Fix", "Delete"))


def test_a_correction_that_leaves_the_figure_alone_asks_for_no_new_link(table):
    gm, _ = table
    gm.press("Fighters", "Heal Brak", 3, "Fix", "Delete")
    told = "Tell Brak: delete “healed 3”, now 12/12, healthy. If theirs differs, they Set it."
    assert told in notice(gm)
    assert "Tell Brak: undo deleting “healed 3”, now 12/12, healthy." in notice(gm.press("Undo"))


@pytest.mark.parametrize("game", ["olde", "woin"])
def test_clearing_the_log_tells_nobody_anything(game, table, woin_table):
    if game == "olde":
        gm = table[0].press("Roll Broad axe").press(19, faces=[5, 5])
    else:
        gm = woin_table[0].press("Raider A", "on Sable")
        gm.press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4]).press("After LUC", 2)
    gm.press("Fighters", "End the fight", "Log", "Export or delete", "Delete", "Delete")
    assert (log.keys(gm.state.records), "Tell" in gm.text) == ([], False)
    assert "Tell" not in notice(gm.press("Undo"))


def test_a_player_can_set_a_figure_below_zero_without_a_keypad(table):
    _, brak = table
    assert healths(brak.press("Fighters", "Brak", "Set", "−4"))["Brak"] == -4

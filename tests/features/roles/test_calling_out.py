"""What one phone says to call out, the other asks for in the same words."""

from aplomb.features.rolling.state import rolls_on_card
from aplomb.games import cards
from aplomb.model import Roll
from aplomb.store import log
from tests import fights
from tests.fights import healths, who
from tests.reading import sheet
from tests.tabletop import Tab
from tests.talking import OWN_PHONE, REAL_DICE, club, link_to, seat_a_table


def title(tab):
    return sheet(tab).partition(":")[0]


def test_an_attack_takes_the_gm_three_taps_and_its_bonus_counts_once(table):
    gm, brak = table
    assert brak.press("Roll Broad axe", faces=[5, 5, 4]).says == ["Say: attack 11, damage 5"]
    assert title(gm.press("Roll Broad axe", faces=[])) == "Brak’s attack?"
    assert title(gm.press(11, faces=[5, 5])) == "Damage?"
    assert healths(gm.press(5, faces=[]).reloaded())["Orc A"] == 10 - (5 - 1)
    assert gm.says == ["Tell Brak: Hit"]


def test_a_critical_hit_is_told_and_its_cp_is_the_players_alone(table):
    gm, brak = table
    brak.press("Roll Broad axe", faces=[8, 8, 4])
    gm.press("Roll Broad axe").press(17, faces=[5, 5])
    assert gm.says == ["Tell Brak: Critical Hit, 1 CP"]
    assert "Claim" not in gm.text + gm.press("Menu", "End the evening").text
    brak = brak.press("Critical Hit").reloaded()
    assert (brak.read.headline, brak.says, who(brak, "Brak").points) == ("Critical Hit", [], 1)
    assert who(brak.press("Fix", "Outcome", "Solid Hit"), "Brak").points == 0
    assert who(gm, "Brak").points == 0


def test_damage_that_the_weapon_cannot_deal_is_refused(table):
    gm, _ = table
    gm.press("Roll Broad axe").press(11, faces=[5, 5])
    assert "1d8+1, which cannot come to 10" in gm.press(10).alert
    assert healths(gm.press("Close", "Enter damage", 9))["Orc A"] == 2
    assert healths(gm.press("Fix", "Damage", 3))["Orc A"] == 8


def test_a_fists_damage_is_halved_once(table):
    gm, brak = table
    assert brak.press("Roll Fist", faces=[6, 6, 8]).says == ["Say: attack 10, damage 4"]
    assert healths(gm.press("Roll Fist").press(10, faces=[5, 5]).press(4))["Orc A"] == 7


def test_a_stun_is_checked_by_the_player_and_then_no_defense_is_asked_for(table):
    gm, brak = table
    gm.press("Fighters", "Hurt Brak", 7)
    brak.press("Or You are hit", 7).press("Resist stun", faces=[1, 2])
    assert (brak.says, title(gm.press("Resist stun"))) == (["Say: total 3"], "Brak’s total?")
    gm.press(3, "Orc A", "on Brak").press("Roll Club", faces=[1, 2])
    assert (gm.read.target, gm.says) == (6, ["Tell Brak: a miss"])


def test_a_new_turn_asks_for_each_players_ap_and_any_can_be_rolled_here(table):
    gm, brak = table
    assert brak.press("Roll AP", faces=[5]).says == ["Say: AP 5"]
    assert "Turn" not in brak.text
    assert title(gm.press("New turn", faces=[])) == "Brak’s AP?"
    assert title(gm.press(5, faces=[])) == "Isa’s AP?"
    gm.press("Roll it here", faces=[4, 3, 2])
    assert all(map(gm.button, ("Brak 5 AP", "Isa 4 AP")))
    assert gm.press("Undo").button("New turn")


def test_closing_a_question_leaves_everything_as_it_was(table):
    gm, _ = table
    saved = dict(gm.store.texts)
    gm.press("New turn", 5, "Close", "Roll Broad axe", "Close")
    assert gm.store.texts == saved


def test_sixes_are_called_out_and_asked_for_only_where_they_can_matter(woin_table):
    gm, sable = woin_table
    sable.press("Roll Pistol", faces=[6, 6, 6, 1, 1, 6, 1, 1])
    assert sable.says == ["Say: three sixes, attack 20, damage 8, 1 six"]
    gm.press("Roll Pistol", "Three sixes", 20).press(8, faces=[1])
    assert (gm.read.headline, healths(gm)["Raider A"]) == ("Critical Hit", 14 - 5)
    gm.edit(who(gm, "Raider B"), armour=9)
    assert title(gm.press("on Raider B", "Roll Pistol", 20, 8)) == "Sixes?"
    assert healths(gm.press(1))["Raider B"] == 13
    assert "cannot come to 12" in gm.press("Roll Pistol", "Three sixes", 12).alert


def test_sixes_are_asked_for_once_a_fix_makes_them_matter(woin_table):
    gm, _ = woin_table
    gm.press("Roll Pistol", 20, 8, "Fix", "Their SOAK", 9)
    assert healths(gm.press("Enter damage", 8, 1))["Raider A"] == 13


def test_vuln_dice_are_rolled_on_the_gms_phone(woin_table):
    gm, _ = woin_table
    gm.edit(who(gm, "Raider A"), vuln="1d6 ballistic")
    assert healths(gm.press("Roll Pistol", 20).press(8, faces=[4]))["Raider A"] == 14 - (12 - 3)


def test_luck_against_a_hit_is_spent_by_the_player_and_called_back(woin_table):
    gm, sable = woin_table
    gm.press("Raider A", "on Sable").press("Roll Cleaver", faces=[5, 5, 5, 5, 5, 4])
    assert gm.says == ["Tell Sable: hit for 7"]
    sable.press("DEFENSE", 7, "LUC").press("Raise Take off it", faces=[5]).press("Done")
    assert sable.says == ["Say: damage 2, after LUC"]
    assert title(gm.press("After LUC")) == "Sable’s damage, after LUC?"
    assert healths(gm.press(2))["Sable"] == healths(sable)["Sable"] == 20
    assert [who(tab, "Sable").luck_spent for tab in (gm, sable)] == [0, 1]


def test_a_secret_check_is_called_out_told_and_claimed_by_the_player(table):
    gm, brak = table
    gm.open("#cr=9")
    brak.open(gm.press("Share", "Keep the target secret").sent())
    assert brak.press("Roll Brawn", faces=[8, 7]).says == ["Say: total 15"]
    gm.press("Grade their totals", 15, "Done")
    assert (gm.says, "Claim" in gm.text) == (["Tell Brak: Critical Success, 1 CP"], False)
    assert who(brak.press("Outcome", "Critical Success"), "Brak").points == 1


def test_opposed_rolls_and_help_say_what_to_call_out():
    first = Tab("#kind=opposed").press("Roll stat 7", faces=[4, 5])
    second = Tab("#kind=opposed").press("Their total", 9).press("Roll stat 7", faces=[5, 6])
    assert (first.says, second.says) == (["Say: total 9"], ["Say: total 11"])
    assistant = Tab("#kind=assist&cr=8").press("Roll stat 8", faces=[6, 6])
    assert assistant.says == ["Say: help +2"]
    helped = Tab("#cr=12").press("Check", "Help", "+2").press("Roll stat 8", faces=[5, 5])
    assert helped.result == ("Success", 12)


def test_the_working_copy_never_travels(table):
    gm, brak = table
    club(gm, 9, [5, 5, 6])
    assert healths(Tab(link_to(gm, "Brak")).press("Add to this phone")) == {"Brak": 12}
    brak.press("Or You are hit", 3).restore(gm.backup())
    gm.press("Fix", "Set the damage", 5)
    assert healths(brak.restore(gm.backup()))["Brak"] == 9
    assert healths(gm.restore(gm.backup()))["Brak"] == 7


def test_a_hero_who_is_scanned_in_after_a_restore_has_their_own_figures(table):
    gm, brak = table
    club(gm, 9, [5, 5, 6])
    spare = Tab(now=gm.now, seed=7).restore(gm.backup())
    spare.open(link_to(brak.press("Or You are hit", 3), "Brak"))
    spare.press(OWN_PHONE, "Update", "Fight")
    assert healths(spare)["Brak"] == 9
    assert title(spare.press("Orc A", "on Brak", "Roll Club")) == "Brak’s Defense?"


def test_the_heros_own_figures_stand_when_they_arrive_and_the_preview_shows_it(table):
    gm, brak = table
    club(gm, 9, [5, 5, 6])
    link = link_to(brak.press("Or You are hit", 5, "+1 CP"), "Brak")
    gm.open(link)
    assert (gm.questions, "9/12, bruised → 7/12" in gm.text) == ([], True)
    gm.press("Update")
    assert (healths(gm)["Brak"], who(gm, "Brak").points, gm.state.notice.text) == (
        7,
        1,
        "Brak is up to date.",
    )
    gm.open(link)
    assert "nothing new" in gm.text
    assert healths(club(gm.press("Done"), 9, [5, 5, 6]))["Brak"] == 4


def test_a_persistent_condition_that_both_phones_have_counts_once(woin_table):
    gm, sable = woin_table
    for tab in (gm, sable):
        fights.tag(tab, "Sable", "Sick").press("Fighters", "Sable", "Persistent", "Back", "Close")
    gm.open(link_to(sable, "Sable"))
    assert fights.has(gm.press("Done"), "Sable") == {"Sick": 1}


def test_the_award_and_a_rest_are_told_and_the_player_has_a_button_for_each():
    gm, players = seat_a_table("olde", (OWN_PHONE, REAL_DICE))
    brak = players["Brak"].press("Or You are hit", 4)
    gm.press("Fighters", "Hurt Brak", 4, "Menu", "End the evening", "Give each other hero")
    assert gm.says == ["Tell Brak: 1 CP for the evening"]
    brak.press("Menu", "End the evening", "Take 1 CP", "Done")
    assert [who(tab, name).points for tab, name in ((gm, "Brak"), (gm, "Isa"), (brak, "Brak"))] == [
        0,
        1,
        1,
    ]
    gm.press("Done", "Make camp", "Isa", "In comfort").press(6, faces=[])
    assert (gm.says, healths(gm)["Brak"]) == (["Tell Brak: make camp, CR 6, help +1"], 8)
    assert brak.press("Make camp", "Raise Help").press("In comfort", faces=[4, 4]).says == [
        "Say: rest 2"
    ]
    assert healths(gm.press("– Brak", 2))["Brak"] == healths(brak)["Brak"] == 10


def test_a_rest_that_has_arrived_with_its_hero_is_not_asked_for(table):
    gm, brak = table
    gm.press("Fighters", "Hurt Brak", 4, "Menu", "Make camp", "In comfort")
    brak.press("Or You are hit", 4, "Menu", "Make camp").press("In comfort", faces=[3, 3])
    assert "Tap to enter their rest" in gm.text
    gm.open(link_to(brak, "Brak"))
    assert "Tap to enter their rest" not in gm.press("Update").text


def test_another_weapon_keeps_the_total_that_was_called_out(table):
    gm, _ = table
    gm.press("Roll Broad axe").press(11, faces=[5, 5]).press(5, "Fix", "Which weapon", "Fist")
    assert (gm.read.total, gm.read.ours.addends, gm.read.awaits_damage) == (11, (), True)


def test_the_gm_can_take_a_hero_over_in_mid_fight(table):
    gm, _ = table
    club(gm, 9, [5, 5, 6]).press("Fighters", "Brak", "This phone", "Back", "Close", "Brak")
    assert (gm.press("Roll Broad axe").read.roll.real.called, healths(gm)["Brak"]) == (False, 9)


def test_an_old_link_does_not_roll_a_kept_hero_back(table):
    gm, brak = table
    old = link_to(brak, "Brak")
    gm.open(link_to(brak.press("Or You are hit", 5, "+1 CP"), "Brak"))
    gm.press("Update").open(old)
    assert (healths(gm.press("Done"))["Brak"], who(gm, "Brak").points) == (7, 1)
    assert Tab(link_to(gm, "Brak")).press("Add to this phone").state.character.points == 1


def test_each_question_of_one_action_is_asked_and_no_die_is_thrown_twice():
    gm = Tab().press("Fight", "Try a sample party", "Fighters", "Hurt Brak", 2)
    gm.press("Fighters", "Hurt Odo", 2, "Fighters", "Isa", REAL_DICE, "Back", "Make camp", "Isa")
    gm.press("In comfort", faces=[])
    assert "Care for Brak" in gm.text
    assert "Care for Odo" in gm.press(14, faces=[1, 2]).text
    gm.press(3, faces=[3, 3])
    rolls = [roll for roll in log.newest_first(gm.state.records) if isinstance(roll, Roll)]
    assert [cards.read(roll).total for roll in reversed(rolls)] == [14, 3 + 3, 3, 6]


def test_a_players_log_gives_the_damage_that_they_called_for_a_hit(table):
    _, brak = table
    log_text = brak.press("Roll Broad axe", faces=[5, 5, 4]).press("Hit", "Log").text
    assert ("5 damage before armour: [4]" in log_text, "0 damage" in log_text) == (True, False)


def test_luck_can_go_on_the_damage_once_a_player_is_told_of_the_hit(woin_table):
    _, sable = woin_table
    sable.press("Roll Pistol", faces=[4] * 5 + [2, 2, 2]).press("Hit", "LUC")
    sable.press("Raise Add to it", faces=[5])
    assert "11 before armour" in sable.press("Done").text


def test_a_party_check_asks_each_player_for_their_total(table):
    gm, _ = table
    gm.open("#cr=9&party=Brawn")
    assert title(gm.press("Everyone rolls", faces=[])) == "Brak’s total?"
    assert title(gm.press(12, faces=[])) == "Isa’s total?"
    gm.press("Roll it here", faces=[2, 3])
    assert [cards.read(roll).total for roll in rolls_on_card(gm.state)] == [12, 5]
    assert "Tell Brak: Solid Success" in gm.says


def test_cp_that_are_taken_on_the_gms_word_count_among_tonights(table):
    _, brak = table
    assert (
        "Brak 12/12 · 2 CP (+2 today)"
        in brak.press("+1 CP", "+1 CP", "Menu", "End the evening").text
    )


def test_the_evenings_end_sends_a_hero_with_real_dice_back_to_their_phone():
    gm, _ = seat_a_table("olde", ways=(REAL_DICE, OWN_PHONE))
    gm.press("Fighters", "Hurt Brak", 2, "Menu", "End the evening")
    assert "Brak 10/12 · 0 CP (+0 today)" in gm.text
    phone = Tab(gm.press("Send to their phone").sent()).press("Add to this phone")
    assert healths(phone.press("Fight"))["Brak"] == 10


def test_a_dying_player_can_take_first_aid_from_the_card(woin_table):
    _, sable = woin_table
    sable.press("DEFENSE", 25, "First aid", "Someone succeeded")
    assert "stable" in sable.text


def test_a_die_that_a_fix_adds_to_a_called_total_is_the_players(woin_table):
    gm, _ = woin_table
    gm.open("#game=woin&cr=16")
    gm.press("Roll AGI", 14, "Fix").press("+1", faces=[])
    assert gm.press(3, faces=[]).read.total == 17


def test_a_player_can_enter_any_help_and_camp_ends_their_stun_check(table):
    _, brak = table
    brak.press("Or You are hit", 8, "Menu", "Make camp").type("Help", 6)
    assert brak.press("In comfort", faces=[4, 4]).says == ["Say: rest 3"]
    assert "stun" not in brak.text

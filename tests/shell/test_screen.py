"""The screen, without a browser. Buttons are pressed by the names that a player sees."""

import re
from importlib import import_module
from importlib.util import find_spec

import pytest

from aplomb.app.asking import QUESTION_SHEET
from aplomb.app.effects import Send
from aplomb.app.sheets import COPY_SHEET, Sheet
from aplomb.features.backup.actions import back_up_to_make_room
from aplomb.features.backup.sheets import DATA_SHEET, MAKE_ROOM_SHEET, RESTORE_SHEET
from aplomb.features.characters.sheets import (
    CHARACTER_SHEET,
    CHARACTERS_SHEET,
    DELETE_CHARACTER_SHEET,
    MAKING_SHEET,
    NAMED_ROLL_SHEET,
    NUMBERS_SHEET,
    OVERVIEW_SHEET,
    SHARE_CHARACTER_SHEET,
    SKILL_LIST_SHEET,
    SPEND_SHEET,
    WEAPON_LIST_SHEET,
    WEAPON_SHEET,
)
from aplomb.features.check.sheets import (
    ADJUST_SHEET,
    ANY_SIZE_SHEET,
    CALL_SHEET,
    CHALLENGE_SHEET,
    EFFECT_SHEET,
    GAME_SHEET,
    HELP_SHEET,
    OTHER_ROLLS_SHEET,
    OTHER_SKILL_SHEET,
    PLAIN_DICE_SHEET,
    POOL_SHEET,
    RIVAL_SHEET,
    TARGET_SHEET,
)
from aplomb.features.countdowns.actions import start_dying
from aplomb.features.countdowns.sheets import (
    COUNTDOWN_SHEET,
    COUNTDOWNS_SHEET,
    RELAPSE_SHEET,
    SHARE_COUNTDOWN_SHEET,
)
from aplomb.features.creatures.sheets import (
    CREATURES_SHEET,
    DELETE_CREATURE_SHEET,
    HOW_MANY_SHEET,
    PASTE_SHEET,
)
from aplomb.features.fight.sheets import (
    ADJUST_ATTACK_SHEET,
    ANY_WEAPON_SHEET,
    AREA_TARGET_SHEET,
    ARMOUR_SHEET,
    CAMP_SHEET,
    CHOOSE_CONDITION_SHEET,
    CONDITIONS_SHEET,
    DAMAGE_DICE_SHEET,
    DAMAGE_LUCK_SHEET,
    FIGHTER_SHEET,
    FIGHTERS_SHEET,
    FIRST_AID_SHEET,
    FIX_AMOUNT_SHEET,
    HEAL_SHEET,
    HIT_LUCK_SHEET,
    HIT_SHEET,
    HURT_SHEET,
    NEXT_FIGHT_SHEET,
    ORDER_SHEET,
    REST_SHEET,
    SCORE_SHEET,
    SET_DAMAGE_SHEET,
    SET_HEALTH_SHEET,
    TARGET_NUMBER_SHEET,
    THEIR_DEFENCE_SHEET,
    TOLD_HIT_SHEET,
)
from aplomb.features.forecast.sheets import FORECAST_SHEET
from aplomb.features.links.sheets import (
    CHARACTER_ARRIVAL_SHEET,
    GM_SCENE_ARRIVAL_SHEET,
    MORE_CODES_SHEET,
    SCENE_ARRIVAL_SHEET,
    SHARE_SHEET,
    WHICH_CONTEST_SHEET,
)
from aplomb.features.log.sheets import CLEAR_LOG_SHEET, EVENING_SHEET, EXPORT_SHEET, SUMMARY_SHEET
from aplomb.features.party.sheets import (
    CALLED_TOTALS_SHEET,
    PARTY_ATTRIBUTE_SHEET,
    PARTY_FIX_SHEET,
    PARTY_SHEET,
    PARTY_TARGET_SHEET,
)
from aplomb.features.reference.sheets import ABOUT_SHEET
from aplomb.features.rolling.sheets import (
    ATTRIBUTE_SHEET,
    DETAILS_SHEET,
    FIX_CHOICE_SHEET,
    FIX_DIE_SHEET,
    FIX_OWNER_SHEET,
    FIX_SHEET,
    FIX_TARGET_SHEET,
    OUTCOME_SHEET,
    PASS_ON_SHEET,
    REAL_DICE_SHEET,
    TARGETS_SHEET,
)
from aplomb.features.scanning.sheets import SCAN_SHEET
from aplomb.features.scenes.sheets import (
    NOTE_SHEET,
    SCENE_SHEET,
    SCENES_SHEET,
    SEND_SCENE_SHEET,
    SHARE_SCENE_SHEET,
    STEP_CALL_SHEET,
    STEP_SHEET,
    STEPS_SHEET,
)
from aplomb.features.tasks.sheets import (
    CHANGED_TOTAL_SHEET,
    TASK_CALL_SHEET,
    TASK_SHEET,
    TASK_TARGET_SHEET,
)
from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import NamedRoll
from aplomb.model.countdown import Countdown
from aplomb.sharing import links, packed
from aplomb.shell.features import FEATURES
from aplomb.shell.sheets import MENU_SHEET, UPDATE_SHEET
from aplomb.ui.tree import name_of
from tests.tabletop import Tab, walk


def chances(tab):
    buttons = [each for each in walk(tab.layer) if "data-roll" in each.attrs]
    return {
        int(each.attrs["data-roll"]): name_of(each).split(", ")[1].split(" d")[0]
        for each in buttons
    }


def every_sheet():
    folders = ["app", "shell", *(f"features.{name}" for name in FEATURES)]
    names = (f"aplomb.{folder}.sheets" for folder in folders)
    modules = [import_module(name) for name in names if find_spec(name)]
    return [each for module in modules for each in vars(module).values() if isinstance(each, Sheet)]


def sent(tab, *names):
    tab.session.take_effects()
    (effect,) = tab.press(*names).session.take_effects()
    assert isinstance(effect, Send)
    return effect


def test_minus_and_plus_change_the_next_total_by_one_each():
    tab = Tab("#cr=12").press("−1", "−1", "−1", "+1")
    assert "Adjust −2" in tab.text
    tab.press("Roll stat 8", faces=[7, 6])
    assert "Failure Total 11 7 6 −2" in tab.text
    assert "Success, 12 with −1" in tab.press("Fix", "+1").text
    assert "Failure, 11 with −2" in tab.press("−1").text


def test_a_steppers_buttons_go_the_way_they_say():
    tab = Tab().press(
        "Other rolls", "Damage", "Raise Dice", "Raise Dice", "Lower Dice", "Lower Plus", "d8"
    )
    assert "Damage 2d8−1 8 3 −1 10" in tab.press("Roll 2d8−1", faces=[8, 3]).text


def test_roll_buttons_follow_each_change():
    tab = Tab("#cr=12")
    assert (list(chances(tab)), chances(tab)[8]) == (list(range(3, 13)), "32%")
    assert chances(tab.press("Adjust", "Lower Modifier", "Done"))[9] == "32%"
    assert chances(tab.press("+1", "+1", "+1"))[8] == "47%"
    tab.open("#kind=opposed&vs=6")
    assert chances(tab.press("−1", "−1", "−1"))[9] == "65%"


def test_woin_buttons_show_success_without_a_setback_and_what_is_out_of_reach():
    tab = Tab("#game=woin&cr=16&ff=1")
    assert [chances(tab)[n] for n in (2, 5, 12)] == ["can’t reach", "69%", ">99%"]
    tab.press("Add LUC")
    assert [chances(tab)[n] for n in (1, 5)] == ["4%", "91%"]
    tab.press("Adjust dice").type("Situational dice", 49).press("Done")
    assert [chances(tab)[n] for n in (11, 12)] == ["100%", "too many"]


def test_the_odds_view_tells_in_words_what_it_draws():
    said = Tab("#game=woin&cr=16").press("Odds", 2).text
    assert "It cannot reach the target" in said
    assert "Totals are from 2 to 12, with 7 in the middle. Of all rolls, 0% reach 16." in said
    assert "+1 die 5% +4.6 points" in said


@pytest.mark.parametrize(
    "row",
    ["−2 to −1 Failure", "9 or more Legendary Success", "Mythical 45", "8–10 7", "3 to 5 +2"],
)
def test_the_rules_view_holds_both_games(row):
    assert row in Tab().press("Rules").text


def test_a_secret_challenge_is_shared_without_its_target():
    tab = Tab("#cr=17&label=Gate").press("Share", "Keep the target secret")
    drawn = tab.text + str([each.attrs for each in walk(tab.layer)])
    assert "17" not in drawn.replace(tab.state.table.challenge.id, "")
    assert re.search(
        r"#v=1&game=olde&secret=1&cid=\w+&label=Gate&end$", sent(tab, "Send link").link
    )


def test_the_log_pages_and_drops_nothing():
    tab = Tab("#cr=9").press(*["Roll stat 7"] * 105, "Log")

    def entries():
        return sum("data-log-entry" in each.attrs for each in walk(tab.layer))

    assert entries() == 100
    tab.press("Show older rolls")
    assert entries() == 105


def _arrive(tab):
    tab.open(links.write(links.CharacterLink(packed.pack_character(tab.state.character))))


def _skilled(tab):
    tab.open("#game=woin")
    tab.character("Sable")
    tab.edit(tab.state.character, rolls=(NamedRoll("stealth", "", skill=3),))


def _ticking(tab):
    tab.open("#kind=countdown&dice=2&label=Flood")


def _unnamed_total(tab):
    tab.open("#kind=opposed&needs=3&label=Chase")
    tab.open("#kind=opposed&cr=11")


def _changed_total(tab):
    tab.open("#kind=opposed&needs=3&cid=chase&tid=one&cr=11")
    tab.press("Roll Brawn").open("#kind=opposed&needs=3&cid=chase&tid=one&cr=12")


def _dying_again(tab):
    _skilled(tab)
    tab.do(start_dying, tab.state.roller_id)
    tab.press("Countdowns", tab.state.records.all(Countdown)[0].name, "Stop")
    tab.do(start_dying, tab.state.roller_id)


def _with_grenade(tab):
    tab.press("Olde", "O.L.D./N.E.W.", "Fight", "Try a sample party")
    grenade = NamedRoll("Grenade", "AGI", damage=DamageFormula(2), remark="burst 1")
    tab.edit(tab.state.character, rolls=(grenade,))


def _thrown_grenade(tab):
    _with_grenade(tab)
    tab.press("Roll Grenade", "on Raider A", "on Raider B", "Roll Grenade")


def _second_fight(tab):
    tab.as_gm().press("Fight", "New foe").type("Name", "Orc").press(
        "Done", "Menu", "Scenes", "Crypt"
    )
    tab.press("Add a step", "Fight", "Creatures", "Orc", 2, "Done", "2. A fight")


def _editing_scene(tab):
    tab.press("Menu", "I am the GM", "Close", "Menu", "Scenes", "Crypt")


def _noted(tab):
    _editing_scene(tab)
    tab.press("Edit 1").type("Note", "He is bluffing.").press("Done", "1. Opposed")


def _gm_link(tab):
    gm = Tab("#scene=Crypt&1.cr=3")
    _editing_scene(gm)
    tab.open(gm.press("Send to my other phone").sent())


def _with_task(tab):
    tab.open("#cr=9&needs=3")


def _hurt(tab):
    tab.press("Fight", "Fighters", "Hurt Mirel", 3, "Fighters", "Mirel")


def _critical_hit(tab):
    tab.press("Olde", "O.L.D./N.E.W.", "Fight", "To beat", 9)
    tab.press("Roll pool 3", faces=[6, 6, 6, 1])


def _offer(tab):
    other = Tab()
    other.character("Ash")
    tab.offer(other.backup())


def _update_with_typing(tab):
    tab.session.set_device(tab.state.device._replace(update=True))
    tab.session.take_effects()
    tab.press("Menu", "Open a link").type("Paste", "#cr=9").press("Back", "Close", "Update")


def _no_clipboard(tab):
    tab.apply(lambda state: state.with_sheet(COPY_SHEET, "Hard, CR 12"))


# The way to each sheet from an evening in progress, and something that it must say.
WAYS = {
    GAME_SHEET: (["Olde"], "Exceptional outcomes"),
    CHALLENGE_SHEET: (["Opposed"], "Get help with a roll"),
    HELP_SHEET: (["Opposed", "Help"], "another phone"),
    CALL_SHEET: (["Opposed", "What to roll"], "Savvy skills Alertness"),
    STEP_CALL_SHEET: ([_editing_scene, "Edit 1", "What to roll"], "Leave it open"),
    ANY_SIZE_SHEET: (["Other rolls", "Any stat"], "2d24!"),
    EFFECT_SHEET: (["Other rolls", "Effect roll"], "4d7!"),
    MAKING_SHEET: (["Mirel", "Change character", "New character", "Make a hero"], "12/4/4/3"),
    SKILL_LIST_SHEET: (["Mirel", "Edit Mirel", "Add skills"], "Brawn or Nerve Burst"),
    WEAPON_LIST_SHEET: (["Mirel", "Edit Mirel", "Add weapons"], "Swords, untrained"),
    SPEND_SHEET: (["Mirel", "Edit Mirel", "Raise Character points", "Spend CP"], "1 CP to spend"),
    TARGET_SHEET: (["Their total"], "Another number"),
    RIVAL_SHEET: (["Their dice", 6], "Their adjustment"),
    ADJUST_SHEET: (["Adjust"], "Nerve modifier"),
    OTHER_ROLLS_SHEET: (["Other rolls"], "Another skill"),
    POOL_SHEET: (["Olde", "O.L.D./N.E.W.", "Pool", "Build a pool"], "4d6 3 attribute +1 skill"),
    PLAIN_DICE_SHEET: (["Other rolls", "Damage"], "Roll 1d6"),
    REAL_DICE_SHEET: (["Real dice", "Brawn"], "Throw 2d7!"),
    ATTRIBUTE_SHEET: ([_skilled, "Pool", "stealth"], "stealth (AGI)"),
    FIGHTERS_SHEET: (["Fight", "Fighters"], "Briven 10/10, healthy Hurt Heal"),
    CREATURES_SHEET: ([Tab.as_gm, "Fight", "Fighters", "Creatures"], "saved once"),
    HOW_MANY_SHEET: ([Tab.as_gm, "Fight", "New foe", "Add several"], "How many join"),
    SET_DAMAGE_SHEET: (["Fight", "To beat", 1, "Roll Fist", "Fix", "Set the damage"], "through"),
    SCORE_SHEET: ([Tab.as_gm, "Fight", "Surprise", "Mirel AP"], "Mirel’s AP"),
    FIGHTER_SHEET: (["Mirel", "Change character", "Edit Briven", "Health"], "10/10, healthy"),
    HURT_SHEET: (["Fight", "Fighters", "Hurt Mirel"], "for armour"),
    HEAL_SHEET: (["Fight", "Fighters", "Hurt Mirel", 3, "Fighters", "Heal Mirel"], "Heal it all"),
    SET_HEALTH_SHEET: (["Fight", "Fighters", "Mirel", "Set"], "Mirel’s hit points"),
    HIT_SHEET: (["Fight", "Roll Defense", "You are hit", "Before armour"], "as it is called out"),
    TOLD_HIT_SHEET: (["Fight", "Roll Defense", "You are hit"], "Your armour is off it"),
    OUTCOME_SHEET: (["Fight", "Roll Defense", "Outcome"], "Critical Hit"),
    QUESTION_SHEET: (
        [
            Tab.as_gm,
            "Fight",
            "Fighters",
            "Mirel",
            "Their player, with",
            "Back",
            "Close",
            "New turn",
        ],
        "Mirel’s AP?",
    ),
    FIRST_AID_SHEET: ([_hurt, "First aid"], "Briven Healing 2d7!−2 against 6"),
    FIX_AMOUNT_SHEET: (["Fight", "Fighters", "Hurt Mirel", 3, "Fix", "Change the"], "How many"),
    REST_SHEET: ([_hurt, "Rest"], "In comfort CR 6"),
    CONDITIONS_SHEET: (["Fight", "Fighters", "Mirel", "Add a condition"], "Prone"),
    CHOOSE_CONDITION_SHEET: ([_critical_hit, "Pick a condition"], "Bleeding Blind"),
    ORDER_SHEET: ([Tab.as_gm, "Fight", "Surprise"], "1 AP"),
    ADJUST_ATTACK_SHEET: (["Fight", "Adjust"], "Partial sight"),
    TARGET_NUMBER_SHEET: (["Fight", "To beat"], "or a Defense"),
    ANY_WEAPON_SHEET: (["Fight", "Fighters", "Roll for no", "Weapon"], "d12"),
    DAMAGE_DICE_SHEET: (["Fight", "To beat", 13, "Real dice", 16], "Throw 1d7"),
    ARMOUR_SHEET: (["Fight", "To beat", 1, "Roll Fist", "Armour"], "Their Armour"),
    DAMAGE_LUCK_SHEET: (
        ["Olde", "O.L.D./N.E.W.", "Fight", "To beat", 1, "Roll pool 2", "LUC"],
        "Take off it",
    ),
    WEAPON_SHEET: (["Mirel", "Edit Mirel", "Add weapons", "Type another"], "d3 d4 d6"),
    NUMBERS_SHEET: (["Mirel", "Edit Mirel", "Pick the numbers", 9], "Back 2 of 6"),
    FIX_SHEET: (["Fix"], "The same dice"),
    FIX_TARGET_SHEET: (["Fix", "Change target"], "Their total"),
    FIX_OWNER_SHEET: (["Fix", "Whose roll"], "Briven Mirel No character"),
    DELETE_CHARACTER_SHEET: (["Mirel", "Edit Mirel", "Delete"], "Their rolls stay"),
    DELETE_CREATURE_SHEET: (
        [Tab.as_gm, "Fight", "New foe", "Raise Brawn", "Delete"],
        "No scene uses it",
    ),
    RESTORE_SHEET: ([_offer], "Adds Ash, a character"),
    UPDATE_SHEET: ([_update_with_typing], "text that you typed"),
    DETAILS_SHEET: (["About this roll"], "Mirel · Brawn"),
    PASS_ON_SHEET: (["Pass on"], "Their total 9"),
    OVERVIEW_SHEET: (["Mirel"], "10/10 hit points"),
    CHARACTERS_SHEET: (["Mirel", "Change character"], "Briven Olde · 0 CP"),
    PARTY_SHEET: (["Mirel", "Change character", "Party check"], "Brawn Finesse Savvy Nerve"),
    PARTY_ATTRIBUTE_SHEET: ([_skilled, "Check", "Party check", "stealth"], "which attribute"),
    CALLED_TOTALS_SHEET: (
        ["Mirel", "Change character", "Party check", "Enter called-out"],
        "Briven’s total",
    ),
    TASK_SHEET: (["Opposed", "Several rolls"], "Wins needed"),
    TASK_TARGET_SHEET: ([_with_task, "0 of 3", "Change its difficulty"], "so far stand"),
    TASK_CALL_SHEET: ([_with_task, "0 of 3", "What to roll"], "Only this roll counts"),
    OTHER_SKILL_SHEET: (["Other rolls", "Another skill"], "for this roll"),
    WHICH_CONTEST_SHEET: ([_unnamed_total], "The next round"),
    CHANGED_TOTAL_SHEET: ([_changed_total], "gives 12"),
    RELAPSE_SHEET: ([_dying_again], "They had woken"),
    TARGETS_SHEET: ([_with_grenade, "Roll Grenade"], "Burst 1: who is in it?"),
    AREA_TARGET_SHEET: ([_thrown_grenade, "Fix", "On Raider A"], "Not in the area"),
    THEIR_DEFENCE_SHEET: (
        [_thrown_grenade, "Fix", "On Raider A", "Their DEFENSE"],
        "vital DEFENSE",
    ),
    HIT_LUCK_SHEET: ([_with_grenade, "Fighters", "Sable", "Hit, less", 9, "LUC"], "Take off it"),
    FORECAST_SHEET: ([_with_grenade, "Fighters", "Forecast"], "3 × Raider"),
    CAMP_SHEET: (["Menu", "Make camp"], "In comfort"),
    NEXT_FIGHT_SHEET: ([_second_fight], "Still standing: Orc"),
    PARTY_FIX_SHEET: (
        ["Their total", 9, "Mirel", "Change character", "Party check", "Nerve", "Fix"],
        "Their total",
    ),
    PARTY_TARGET_SHEET: (
        ["Mirel", "Change character", "Party check", "Nerve", "Add their total"],
        "whole party",
    ),
    FIX_CHOICE_SHEET: (["Fix", "Which roll"], "Finesse 2d7!. The same dice."),
    FIX_DIE_SHEET: (["Olde", "O.L.D./N.E.W.", "Real dice", 14, "Fix", "+1"], "the added die"),
    EVENING_SHEET: (["Menu", "End the evening"], "Tonight"),
    MORE_CODES_SHEET: ([lambda tab: tab.open("#v=1&kind=part&p=1-2-abcdef-x&end")], "code 2"),
    SCENE_ARRIVAL_SHEET: ([lambda tab: tab.open("#scene=Crypt&1.cr=3")], "Keep both"),
    COUNTDOWNS_SHEET: ([_skilled, "Menu", "Countdowns"], "Slow: 6 Medium: 5–6"),
    COUNTDOWN_SHEET: ([_ticking, "Countdowns", "Flood"], "Expect 8.7 more rolls; 3%"),
    SHARE_COUNTDOWN_SHEET: ([_ticking, "Countdowns", "Flood", "Share"], "2d6, slow"),
    STEPS_SHEET: (["Rolls first"], "Previous"),
    CHARACTER_SHEET: (["Mirel", "Change character", "Edit Briven"], "Character points"),
    NAMED_ROLL_SHEET: (["Mirel", "Edit Mirel", "Add skills", "Type another"], "Brawn, Apprentice"),
    SHARE_CHARACTER_SHEET: (["Mirel", "Edit Mirel", "Move to a phone"], "Mirel, a character"),
    CHARACTER_ARRIVAL_SHEET: ([_arrive], "Mirel is already here"),
    SCENES_SHEET: (["Menu", "Scenes"], "Crypt 1 step"),
    SCENE_SHEET: ([_editing_scene], "1. Opposed · Rolls first"),
    STEP_SHEET: ([_editing_scene, "Edit 1"], "Step 1"),
    SHARE_SCENE_SHEET: ([_editing_scene, "Share scene"], "Crypt: 1 step"),
    SEND_SCENE_SHEET: ([_editing_scene, "Send to my other phone"], "Not for players: Crypt"),
    NOTE_SHEET: ([_noted, "Note"], "He is bluffing."),
    GM_SCENE_ARRIVAL_SHEET: ([_gm_link], "This link is for the GM"),
    SHARE_SHEET: (["Share"], "Opposed · Rolls first"),
    COPY_SHEET: ([_no_clipboard], "Select the text"),
    PASTE_SHEET: (["Menu", "Open a link"], "Paste a link"),
    SCAN_SHEET: (["Menu", "Scan"], "Point the camera"),
    SUMMARY_SHEET: (["Log", "Summary"], "1 roll."),
    EXPORT_SHEET: (["Log", "Export"], "spreadsheet"),
    CLEAR_LOG_SHEET: (["Log", "Export", "Delete"], "Delete 1 roll?"),
    MENU_SHEET: (["Menu"], "Auto Dark Light"),
    MAKE_ROOM_SHEET: ([lambda tab: tab.do(back_up_to_make_room)], "Nothing has been cleared"),
    DATA_SHEET: (["Menu", "Your data"], "and 1 roll are kept"),
    ABOUT_SHEET: (["Menu", "About"], "Jeff George"),
}


@pytest.mark.parametrize(
    "sheet",
    every_sheet(),
    ids=lambda sheet: sheet.name,
)
def test_every_sheet_can_be_reached_and_is_drawn(sheet):
    tab = Tab("#scene=Crypt&1.kind=opposed")
    for name in ("Briven", "Mirel"):
        tab.character(name)
    tab.press("Roll Brawn", faces=[4, 5])
    steps, said = WAYS[sheet]
    for step in steps:
        step(tab) if callable(step) else tab.press(step)
    assert tab.state.sheets[-1].sheet is sheet
    assert said in tab.text

"""The screen, without a browser. Buttons are pressed by the names that a player sees."""

import pytest

from aplomb.model import NamedRoll
from aplomb.sharing import links, packed
from aplomb.table import sheets
from aplomb.table.effects import Send
from aplomb.views.tree import name_of
from tests.tabletop import Tab, walk


def chances(tab):
    buttons = [each for each in walk(tab.layer) if "data-roll" in each.attrs]
    return {
        int(each.attrs["data-roll"]): name_of(each).split(", ")[1].split(" d")[0]
        for each in buttons
    }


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
    assert "17" not in tab.text + str([each.attrs for each in walk(tab.layer)])
    assert sent(tab, "Send link").link.endswith("#v=1&game=olde&secret=1&label=Gate&end")


def test_the_log_pages_and_drops_nothing():
    tab = Tab("#cr=9").press(*["Roll stat 7"] * 105, "Log")

    def entries():
        return sum("data-log-entry" in each.attrs for each in walk(tab.layer))

    assert entries() == 100
    tab.press("Show older rolls")
    assert entries() == 105


def _arrive(tab):
    tab.open(links.write(links.Link(character=packed.pack(tab.state.character))))


def _skilled(tab):
    tab.open("#game=woin")
    tab.character("Sable")
    tab.edit(tab.state.character, rolls=(NamedRoll("stealth", "", skill=3),))


def _ticking(tab):
    tab.open("#kind=countdown&dice=2&label=Flood")


def _with_task(tab):
    tab.open("#cr=9&needs=3")


def _offer(tab):
    other = Tab()
    other.character("Ash")
    tab.offer(other.backup())


def _update_with_typing(tab):
    tab.session.learn(tab.state.device._replace(update=True))
    tab.session.take_effects()
    tab.press("Menu", "Open a link").type("Paste", "#cr=9").press("Back", "Close", "Update")


def _no_clipboard(tab):
    tab.apply(lambda state: state.opening(sheets.SELECTABLE, "Hard, CR 12"))


# The way to each sheet from an evening in progress, and something that it must say.
WAYS = {
    sheets.GAME: (["Olde"], "Exceptional outcomes"),
    sheets.CHALLENGE: (["Opposed"], "Get help"),
    sheets.TARGET: (["Their total"], "Another number"),
    sheets.RIVAL: (["Their dice", 6], "Their adjustment"),
    sheets.SETUP: (["Adjust"], "Nerve modifier"),
    sheets.SIZES: (["Other rolls"], "2d24!"),
    sheets.POOL: (["Olde", "O.L.D./N.E.W.", "Pool", "Build a pool"], "4d6 3 attribute +1 skill"),
    sheets.DAMAGE: (["Other rolls", "Damage"], "Roll 1d6"),
    sheets.REAL: (["Real dice", "Brawn"], "Throw 2d7!"),
    sheets.SKILL: ([_skilled, "Pool", "stealth"], "stealth (AGI)"),
    sheets.CAST: (["Fight", "Cast"], "Defense 2d7!+0 · armour 0"),
    sheets.DELETE_FOES: (
        ["Fight", "Cast", "New foe", "Two of these", "Foe A", "Delete foes"],
        "Delete 1 foe?",
    ),
    sheets.ORDER: (["Fight", "Surprise"], "1 AP"),
    sheets.STANCE: (["Fight", "Adjust"], "Partial sight"),
    sheets.SPOKEN: (["Fight", "A number"], "Their Defense"),
    sheets.ANY_WEAPON: (["Fight", "Cast", "Roll for no", "Weapon"], "d12"),
    sheets.WOUND: (["Fight", "A number", 13, "Real dice", 14], "Throw 1d7"),
    sheets.ARMOUR: (["Fight", "A number", 1, "Roll Fist", "Armour"], "Their Armour"),
    sheets.WOUND_LUCK: (
        ["Olde", "O.L.D./N.E.W.", "Fight", "A number", 1, "Roll pool 2", "LUC"],
        "Take off it",
    ),
    sheets.WEAPON: (["Mirel", "Edit Mirel", "Add a weapon"], "d3 d4 d6"),
    sheets.NUMBERS: (["Mirel", "Edit Mirel", "Pick the numbers", 9], "Back 2 of 6"),
    sheets.FIX: (["Fix"], "The same dice"),
    sheets.FIX_TARGET: (["Fix", "Change target"], "Their total"),
    sheets.FIX_OWNER: (["Fix", "Whose roll"], "Briven Mirel No character"),
    sheets.DELETE_CHARACTER: (["Mirel", "Edit Mirel", "Delete"], "Their rolls stay"),
    sheets.RESTORE: ([_offer], "Adds Ash, a character"),
    sheets.UPDATE: ([_update_with_typing], "text that you typed"),
    sheets.DETAILS: (["About this roll"], "Mirel · Brawn"),
    sheets.SHARE_TOTAL: (["Pass on"], "Their total 9"),
    sheets.ROSTER: (["Mirel"], "Briven Olde · 0 CP"),
    sheets.PARTY: (["Mirel", "Party check"], "Brawn Finesse Savvy Nerve"),
    sheets.PARTY_SKILL: ([_skilled, "Check", "Party check", "stealth"], "which attribute"),
    sheets.CALLED: (["Mirel", "Party check", "Enter called-out"], "Briven’s total"),
    sheets.TASK: (["Opposed", "Several rolls"], "Wins needed"),
    sheets.TASK_TARGET: ([_with_task, "0 of 3", "Change its difficulty"], "so far stand"),
    sheets.PARTY_FIX: (["Their total", 9, "Mirel", "Party check", "Nerve", "Fix"], "Their total"),
    sheets.PARTY_TARGET: (["Mirel", "Party check", "Nerve", "Add their total"], "whole party"),
    sheets.FIX_PICK: (["Fix", "Which roll"], "Finesse 2d7!. The same dice."),
    sheets.FIX_DIE: (["Olde", "O.L.D./N.E.W.", "Real dice", 14, "Fix", "+1"], "the added die"),
    sheets.EVENING: (["Menu", "End the evening"], "Tonight"),
    sheets.MORE_CODES: ([lambda tab: tab.open("#v=1&kind=part&p=1-2-abcdef-x&end")], "code 2"),
    sheets.SCENE_ARRIVAL: ([lambda tab: tab.open("#scene=Crypt&1.cr=3")], "Keep both"),
    sheets.COUNTDOWNS: ([_skilled, "Menu", "Countdowns"], "Slow: 6 Medium: 5–6"),
    sheets.COUNTDOWN: ([_ticking, "Countdowns", "Flood"], "Expect 8.7 more rolls; 3%"),
    sheets.SHARE_COUNTDOWN: ([_ticking, "Countdowns", "Flood", "Share"], "2d6, slow"),
    sheets.STEPS: (["Rolls first"], "Previous"),
    sheets.CHARACTER: (["Mirel", "Edit Briven"], "Character points"),
    sheets.NAMED_ROLL: (["Mirel", "Edit Mirel", "Add a named roll"], "Brawn, Apprentice"),
    sheets.SHARE_CHARACTER: (["Mirel", "Edit Mirel", "Move to a phone"], "Mirel, a character"),
    sheets.ARRIVAL: ([_arrive], "Mirel is already here"),
    sheets.SCENES: (["Menu", "Scenes"], "Crypt 1 step"),
    sheets.SCENE: (["Menu", "Scenes", "Crypt"], "1. Opposed · Rolls first"),
    sheets.STEP: (["Menu", "Scenes", "Crypt", "Edit 1"], "Step 1"),
    sheets.SHARE_SCENE: (["Menu", "Scenes", "Crypt", "Share scene"], "Crypt: 1 step"),
    sheets.SHARE: (["Share"], "Opposed · Rolls first"),
    sheets.SELECTABLE: ([_no_clipboard], "Select the text"),
    sheets.PASTE: (["Menu", "Open a link"], "Paste a link"),
    sheets.SUMMARY: (["Log", "Summary"], "1 roll."),
    sheets.CLEAR_LOG: (["Log", "Delete"], "Delete 1 roll?"),
    sheets.MENU: (["Menu"], "Auto Dark Light"),
    sheets.DATA: (["Menu", "Your data"], "and 1 roll are kept"),
    sheets.ABOUT: (["Menu", "About"], "Jeff George"),
}


@pytest.mark.parametrize(
    "sheet",
    [each for each in vars(sheets).values() if isinstance(each, sheets.Sheet)],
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

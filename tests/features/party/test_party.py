"""The whole party, aid, and the end of the evening."""

import pytest

from aplomb.features.characters.actions import play_as
from aplomb.features.log.actions import filter_by_day
from aplomb.features.rolling.state import rolls_on_card
from aplomb.games import card_text, cards
from aplomb.model.characters import NamedRoll
from aplomb.store import log
from tests import fights
from tests.tabletop import Tab


def party(link, **people):
    tab = Tab(link)
    for name, rolls in people.items():
        tab.character(name)
        tab.edit(tab.state.character, rolls=rolls)
    return tab


def olde():
    return party(
        "#cr=9",
        Ash=(NamedRoll("Sneak", "Finesse", 1),),
        Bo=(NamedRoll("sneak ", "Savvy", 2),),
        Cy=(),
    )


def test_one_skill_however_it_is_spelt_and_its_stat_untrained_for_the_rest():
    tab = olde().press("Check", "Party check").press("Sneak", faces=[6, 6, 6, 6, 3, 3])
    assert [card_text.describe_sum(cards.read(each)) for each in rolls_on_card(tab.state)] == [
        "[6] [6] +1 Journeyman = 13",
        "[6] [6] +2 Foreman = 14",
        "[3] [3] −2 Untrained = 4",
    ]
    assert "2 of 3 succeed Sneak · 1.6 of 3 expected" in tab.text


def test_each_claims_from_their_own_line_and_who_was_left_out_is_remembered():
    tab = olde().press("Check", "Party check", "Bo").press("Brawn", faces=[1, 1, 7, 6, 6])
    tab = tab.press("Claim 2 CP: Cy").reloaded()
    assert [character.points for character in tab.state.heroes] == [0, 0, 2]
    assert tab.button("Got 2 CP: Cy").attrs["aria-pressed"] == "true"
    assert [
        each.character_name
        for each in rolls_on_card(tab.press("Check", "Party check", "Nerve").state)
    ] == [
        "Ash",
        "Cy",
    ]


def test_all_face_one_roll_of_the_other_side():
    tab = party("#kind=opposed&vs=6", Ash=(), Bo=())
    tab.press("Opposed", "Party check").press("Savvy", faces=[4, 4, 1, 2, 6, 3])
    assert [
        (cards.read(each).total, cards.read(each).target) for each in rolls_on_card(tab.state)
    ] == [
        (3, 8),
        (9, 8),
    ]


@pytest.mark.parametrize(
    ("link", "totals", "said"),
    [
        ("", (14, 8, 15, 5), "Even split 2 of 4 succeed: the GM decides"),
        ("", (14, 8, 15, 5, 13), "The group succeeds 3 of 5"),
        ("", (14, 8, 5), "The group fails 1 of 3 succeeds"),
        ("&ff=1", (14, 8, 5), "Through, with a setback 1 of 3"),
    ],
)
def test_the_worked_examples_from_called_out_totals(link, totals, said):
    tab = Tab(f"#game=woin&cr=13{link}").press("+1", "Check", "Party check", "Enter called-out")
    assert said in tab.press(*totals, "Done").reloaded().text


def test_a_called_out_total_joins_those_rolled_here():
    tab = olde().press("Check", "Party check", "Bo").press("Brawn", faces=[5, 5, 1, 2])
    assert "A player’s total" in tab.press("Add a called-out total").text
    assert "2 of 3 succeed" in tab.press("Bo", 11, "Done").text
    assert (tab.card.character_name, tab.card.real.entered) == ("Bo", True)


def test_the_groups_chance_is_on_the_button_and_what_does_not_apply_is_said():
    tab = party("#game=woin&cr=7", Ash=(), Bo=())
    tab.do(play_as, "")
    said = tab.press("Add LUC", "Check", "Party check").text
    assert ("STR 34%" in said, "does not apply" in said) == (True, True)  # (7/12)²


def test_a_skill_with_no_attribute_asks_for_one():
    tab = party("#game=woin&cr=7", Ash=(NamedRoll("stealth", "", 3),), Bo=())
    tab.press("Check", "Party check", "stealth", "AGI")
    assert [len(each.dice) for each in rolls_on_card(tab.state)] == [4, 2]


@pytest.mark.parametrize(("ours", "theirs"), [(6, 6), (10, 3)])
def test_aid_adds_scores(ours, theirs):
    tab = Tab("#game=woin&cr=13")
    tab.character("Ash", STR=theirs)
    tab.character("Bo", STR=ours)
    tab.press("Adjust dice", "Ash", "Done", "Roll STR 4")
    assert (len(tab.card.dice), f"aid from Ash: score +{theirs}" in tab.read.note) == (4, True)
    assert tab.press("Roll STR").card.attempt.aid is None


def test_aid_is_capped_reaches_a_built_pool_and_says_where_it_cannot_apply():
    tab = Tab("#game=woin&cr=13").press("Pool", "Build a pool").type("Helpers’ scores", 30)
    assert "the cap of 5 took 4" in tab.text
    assert len(tab.press("Roll").card.dice) == 5
    tab.press("Adjust dice").type("Helpers’ scores", 6).press("Done", "Roll pool 3")
    assert (len(tab.card.dice), "aid did not apply" in tab.read.note) == (3, True)


def test_the_evenings_point_is_given_once_whichever_phones_give_it():
    gm = olde().press("Roll Brawn", faces=[1, 1]).press("Claim").press("Roll Nerve", faces=[6, 6])
    player = Tab().restore(gm.backup())
    for tab in (gm, player):
        tab.as_gm().press("Menu", "End the evening", "Give each hero 1 CP")
    assert "· 2 CP (+2 today) Best: Solid Success, 12 · Nerve Worst: Critical Failure, 2" in gm.text
    assert [character.points for character in gm.restore(player.backup()).state.heroes] == [1, 1, 2]
    assert [character.points for character in player.press("Take it back").state.heroes] == [
        0,
        0,
        1,
    ]


def test_called_out_totals_skip_whoever_was_left_out_and_nobody_gets_two_lines():
    tab = olde().press("Check", "Party check", "Bo", "Enter called-out", 10, 4, "Done")
    assert [each.character_name for each in rolls_on_card(tab.state)] == ["Ash", "Cy"]
    assert tab.press("Cy 4", "Fix", "Whose roll").text.endswith("with it. Bo Cy No character")


@pytest.mark.parametrize(
    ("link", "taps", "said"),
    [
        ("#game=olde", ("Fix", "Difficulty", "Moderate"), "1 of 2 succeeds"),
        ("#cr=15", ("Fix", "Difficulty", "Trivial"), "2 of 2 succeed"),
        ("#kind=opposed", ("Add their total", 7), "1 of 2 succeeds Savvy · Their total 7"),
    ],
)
def test_a_party_check_takes_a_target_as_a_whole(link, taps, said):
    tab = party(link, Ash=(), Bo=())
    tab.press("Bo", "Change character", "Party check").press("Savvy", faces=[1, 2, 6, 4])
    before = tab.reloaded().text
    assert said in tab.press(*taps).reloaded().text
    assert tab.press("Undo fix").reloaded().text == before


def test_a_partys_card_shows_the_guards_total_and_follows_its_correction():
    tab = party("#kind=opposed&vs=6&vsadj=1", Ash=(), Bo=())
    tab.press("Bo", "Change character", "Party check").press("Savvy", faces=[4, 4, 1, 2, 6, 3])
    assert "1 of 2 succeeds Savvy · against [4] [4] +1 = 9" in tab.text
    assert "0 of 2 succeed Savvy · Their total 12" in tab.press("Fix", "Their total", 12).text
    assert "= 9" in tab.press("Fix", "Their total", "Back to their dice").text


@pytest.mark.parametrize("filtered", [False, True])
def test_ending_the_evening_is_about_tonight(filtered):
    gm = (
        olde()
        .as_gm()
        .press("Roll Brawn", "Menu", "End the evening", "Give each hero", "Done", "Close")
    )
    last_week, gm.now = log.days(gm.state.records)[0], gm.now + 7 * 86_400_000
    if filtered:
        gm.press("Roll Brawn").do(filter_by_day, str(last_week))
    gm.press("Menu", "End the evening", "Give each hero 1 CP")
    assert [character.points for character in gm.state.heroes] == [2, 2, 2]


def test_called_out_totals_count_toward_a_task():
    tab = Tab("#cr=9&needs=3").press("Check", "Party check", "Enter called-out", 12, 4, 9, "Done")
    assert tab.button("2 of 3").attrs["data-progress"] == "2"


def test_a_link_may_name_only_the_roll_that_the_party_makes():
    assert Tab("#party=Alertness").state.table.step.party == "Alertness"


def test_a_party_step_is_still_one_at_another_difficulty_until_it_has_been_rolled():
    gm = fights.six("olde")
    gm.open("#party=Swim&cr=6&label=River")
    gm.press("Hard").press("Heroic")
    assert "River Everyone: Swim · Heroic" in gm.text
    assert "Everyone: Swim · Heroic" in Tab(gm.press("Share").sent()).text
    assert "of 6" in gm.press("Close", "Everyone rolls Swim").text
    assert "Everyone" not in gm.press("Easy").text


def test_a_party_step_that_is_over_does_not_come_back_with_its_skill():
    gm = fights.six("olde")
    gm.open("#party=Swim&cr=6")
    gm.press("Everyone rolls Swim", "Hard", "Check", "What to roll", "Swim")
    assert "Swim Hard" in gm.text and "Everyone" not in gm.text


@pytest.mark.parametrize("link", ["#game=woin&cr=13&secret=1", "#game=woin&cr=13&needs=3&secret=1"])
def test_one_called_out_total_is_not_a_verdict_on_the_group(link):
    gm = Tab(link).press("Enter their totals", 8, "Done")
    assert "0 of 1 succeed" in gm.text and "The group" not in gm.text


def test_a_party_that_rolls_for_a_task_gets_a_count_and_no_verdict():
    gm = fights.six("woin")
    gm.open("#game=woin&cr=45&needs=3")
    gm.press("Check", "Party check", "STR")
    assert "0 of 6 succeed" in gm.text and "The group" not in gm.text


def test_a_hero_who_is_down_does_not_roll_with_the_party():
    gm = fights.copy_of(fights.olde).press(
        "Fighters", "Hurt Isa", 9, "Roll", "Check", "Party check"
    )
    assert "Down, and left out: Isa" in gm.text
    assert "1 of 1 succeeds" in gm.press("Brawn", faces=[8, 8]).text
    gm.press("Fight", "Fighters", "Hurt Brak", 13)
    gm.open("#party=Swim&cr=6")
    assert "First choose who rolls" in gm.press("Everyone rolls Swim").alert

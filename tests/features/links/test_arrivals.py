"""What a phone says when a link brings a character, a scene, a total or settings."""

import pytest

from tests import fights, shareable
from tests.features.fight.health.test_health import hurt, link_of
from tests.features.scenes.test_scenes import CRYPT, crypt, facing, shared
from tests.reading import notice, sheet, undo_names
from tests.tabletop import Tab


def test_a_new_hero_is_described_before_they_are_added(olde):
    link = link_of(olde, "Brak")
    player = Tab(link)
    assert sheet(player) == (
        "Add Brak?: Olde · 0 CP Brawn 9, Finesse 6, Savvy 5, Nerve 7 "
        "[I am the GM, and this is a player’s hero] [No thanks] [Add to this phone](primary) "
        "[Add as a different character] Choose that for a copy that is never merged with the one "
        "on the other phone."
    )
    assert player.session.link == link[link.index("#") :]
    assert (notice(player.press("Add to this phone")), undo_names(player)) == (
        "Brak is on this phone now.",
        ("Undo adding", "Undo adding Brak"),
    )
    assert not Tab(link).press("No thanks").state.characters


def test_a_namesake_is_pointed_out(olde):
    player = Tab()
    player.character("Brak")
    player.open(link_of(olde, "Brak"))
    assert "You have a character of this name. Both will be kept." in sheet(player)


def test_a_hero_who_is_here_already_is_updated_if_there_is_news(olde):
    player = Tab(link_of(olde, "Brak")).press("Add to this phone")
    player.open(link_of(olde, "Brak"))
    assert sheet(player) == (
        "Brak is already here: The link holds nothing new. [Add a separate copy] [Done](primary)"
    )
    player.open(link_of(hurt(olde, "Brak", 3), "Brak"))
    assert sheet(player) == (
        "Brak is already here: Changes Brak: hit points 12/12, healthy → 9/12, bruised "
        "[No thanks] [Add a separate copy] [Update](primary)"
    )
    assert (notice(player.press("Update")), undo_names(player)) == (
        "Brak is up to date.",
        ("Undo update", "Undo updating Brak"),
    )


def test_a_separate_copy_is_chosen_and_can_be_undone(olde):
    player = Tab(link_of(hurt(olde, "Brak", 3), "Brak")).press("Add as a different character")
    assert (notice(player), undo_names(player)) == (
        "Brak is on this phone now.",
        ("Undo adding", "Undo adding Brak"),
    )
    assert (player.state.character.name, fights.healths(player)) == ("Brak", {"Brak": 9})
    assert not player.press("Undo").state.characters


@pytest.mark.parametrize("answer", ["Add to this phone", "Add as a different character"])
def test_a_creature_that_arrives_shows_its_defences_and_asks_how_many_join(woin, answer):
    woin.press("Fighters", "Goblin A", "Edit", "Edit every", "Move to a phone")
    other = Tab(woin.sent())
    assert "DEFENSE 12/15/10/11 · SOAK 9 [No thanks]" in sheet(other)
    assert "How many join" in other.press(answer).text


def test_two_versions_of_a_scene_are_compared():
    tab = Tab(CRYPT).press("Menu", "I am the GM", "Scenes", "The crypt", "Edit 1", 14, "Delete 2")
    tab.press("Add a step").type("Label", "Mine")
    tab.open(CRYPT)
    assert sheet(tab) == (
        "Two versions of a scene: “The crypt” has been changed on this phone. Which version do "
        "you want? [Keep both Play this link’s, and keep yours as a separate scene.] "
        "[Keep mine Play yours, and ignore this link’s.] "
        "[Replace mine Play this link’s in place of yours.] How they differ Step 1 is “Gate: CR "
        "14” in yours, and “Gate: Hard, CR 12” in the link Only in yours: “Mine: No target” Only "
        "in the link: “Moderate, CR 9”"
    )
    assert (notice(tab.press("Keep both")), undo_names(tab)) == (
        "Both are kept. Yours is under Scenes, in the menu.",
        ("Undo link", "Undo opening The crypt"),
    )


def test_another_scene_of_the_same_name_is_said_to_have_other_steps():
    tab = Tab(CRYPT)
    tab.open("#scene=The crypt&1.label=Bats&2.label=Altar&3.label=Well")
    assert "“The crypt” is on this phone with other steps. Which version do you want? [" in sheet(
        tab
    )


def test_an_older_link_to_a_scene_changes_nothing_and_says_so():
    gm = crypt()
    older = shared(gm)
    player = Tab(shared(gm.press("Edit 1", 14)))
    player.open(older)
    assert (notice(player), facing(player)) == (
        "You have a later version of Crypt, and keep it.",
        ("Gate", 14),
    )


def test_a_party_step_keeps_its_place_when_the_scene_is_reordered():
    gm = Tab("#scene=A&1.cr=3&2.cr=9&2.party=Brawn&3.cr=12")
    player = Tab(shared(gm.press("Menu", "I am the GM", "Scenes", "A 3"))).press("1 of 3")
    player.open(shared(gm.press("Move 2 up", "Move 3 up")))
    assert "1 of 3" in player.text and facing(player) == ("", 9)
    player.open("#scene=B&sid=b&rev=1&1.party=Brawn&1.id=7&2.cr=6&2.id=1")
    assert "1.id=7" in shared(player.press("Menu", "I am the GM", "Scenes", "B 2"))


def test_codes_that_are_still_to_come_are_listed():
    old, taps = shareable.hero("olde", claims=40)
    first, *rest = old.press(*taps).codes()
    tab = Tab("#v=1&kind=part&p=2-4-abcdef-x&end")
    assert sheet(tab) == (
        "1 of 4 codes scanned: Still to scan: code 1, 3, 4. Nothing is added until you have them "
        "all. [Scan the rest](primary) To go on with the phone’s own camera app, tap Next code "
        "on the other phone until it shows code 1, and scan that."
    )
    waiting = Tab(first)
    waiting.scan(rest)
    waiting.session.catch_up_with_other_tabs(waiting.world())
    assert (
        sheet(waiting)
        == "Every code is in: Carry on in the tab that the last one opened. [Close this]"
    )


def test_only_the_last_four_sets_of_codes_are_remembered():
    def code(number, name):
        return f"#v=1&kind=part&p={number}-3-{name * 6}-x&end"

    tab = Tab().scan([code(1, name) for name in "abcde"])
    assert "2 of 3 codes" in tab.scan([code(2, "b")]).text
    assert "1 of 3 codes" in tab.scan([code(2, "a")]).text


def test_a_total_for_an_unknown_contest_is_asked_about():
    tab = Tab("#kind=opposed&needs=3&label=Chase")
    tab.open("#kind=opposed&cr=5")
    assert sheet(tab) == (
        "A total has arrived: Opposed · Their total 5 . What is this total for? "
        "[The next round It counts toward Chase.] [Something else Chase waits.]"
    )


def test_a_link_says_which_settings_it_has_changed():
    tab = Tab()
    tab.open("#game=woin&ff=1&ex=0")
    assert (notice(tab), undo_names(tab)) == (
        "This link turned failing forward on and exceptional outcomes off.",
        ("Undo link", "Undo turning failing forward on and exceptional outcomes off"),
    )
    tab.open("#game=woin&cr=9&ff=1")
    assert notice(tab) == ""


def test_a_link_in_the_middle_of_a_scene_leaves_it_waiting_but_a_countdown_runs_beside_it():
    tab = Tab("#scene=Crypt&1.game=woin&1.cr=9&1.label=Gate&2.cr=6")
    tab.open("#kind=countdown&dice=3&label=Flood")
    assert (facing(tab), "Flood 3 left" in tab.text) == (("Gate", 9), True)
    tab.open("#cr=3")
    assert notice(tab) == "Crypt waits. Tap the challenge to resume it."


def test_the_share_sheet_offers_secrecy_only_for_a_target():
    tab = Tab("#cr=12&label=Gate").press("Share")
    assert sheet(tab) == (
        "Share the challenge: Gate: Hard, CR 12 [Copy] [Send link](primary) [Keep the target "
        "secret Players get a total, and you grade it.] Label <Gate>"
    )
    assert sheet(tab.press("Keep the target secret")) == (
        "Share the challenge: Gate: Secret target [Copy] [Send link](primary) [Keep the target "
        "secret Players get a total, and you grade it.](on) [Grade their totals] Label <Gate>"
    )
    assert sheet(Tab("#kind=opposed").press("Share")) == (
        "Share the challenge: Opposed · Rolls first [Copy] [Send link](primary) Label <Lift the "
        "gate>"
    )


def test_the_share_sheet_of_a_countdown_has_the_dice_that_are_left():
    tab = Tab("#scene=A&1.kind=countdown&1.dice=3&1.label=Flood").press("Flood 3", faces=[6, 1, 1])
    assert (
        sheet(tab.press("Share"))
        == "Share the countdown: Flood: Countdown · 2d6, slow [Copy] [Send link](primary)"
    )
    assert (
        sheet(Tab("#scene=A&1.kind=fight").press("Roll", "Share"))
        == "Share the fight: A fight [Copy] [Send link](primary)"
    )


def test_a_setting_that_a_link_has_changed_is_no_longer_sent_but_the_others_are():
    tab = Tab("#game=woin").press("O.L.D./N.E.W.", "Failing forward", "Close")
    tab.open("#kind=opposed")
    tab.press("Olde", "Exceptional outcomes", "Close").open("#game=woin&ff=0")
    assert "ff=" not in tab.press("Share").sent()
    tab.open("#kind=opposed")
    assert "ex=0" in tab.press("Share").sent()

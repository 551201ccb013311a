"""A secret target stays on the GM's phone, through links, scenes, reloads and exports."""

import csv
import io
import re

import pytest

from aplomb.features.log.export import as_csv
from aplomb.store import log
from tests.features.scenes.test_scenes import crypt, editing, facing, shared, steps
from tests.tabletop import Tab


def test_a_secret_scene_keeps_each_step_what_it_was_and_its_owners_targets():
    gm = Tab(
        "#scene=Crypt&1.cr=17&2.kind=assist&2.cr=8&3.kind=opposed&3.vs=9&4.kind=opposed&5.kind=attack&5.cr=17"
    )
    editing(gm).press("Keep the targets secret")
    gm = editing(gm.reloaded())
    before, link = steps(gm), shared(gm)
    player = Tab(link)
    assert steps(player) == [
        "Secret target",
        "Assist · Their stat 8",
        "Opposed · Secret target",
        "Opposed · Rolls first",
        "Attack · Secret target",
    ]
    player.press("1 of 5", "2 of 5").press("Roll stat 7", faces=[4, 5])
    assert (player.result, player.says) == (("Opposed", 9), ["Say: total 9"])
    gm.open(link)
    assert (steps(gm), re.findall(r"\b17\b", gm.press("Share").sent())) == (before, [])


def test_a_secret_outlasts_a_reload_and_nothing_shared_tells_it():
    gm = Tab("#cr=17&label=Gate").press("Roll stat 8", faces=[3, 3])
    gm = gm.press("Share", "Keep the target secret").reloaded(gm.session.link)
    assert facing(gm) == ("Gate", 17)
    told = [gm.session.link, gm.press("Share").sent(), gm.codes()[0]]
    gm.press("Close", "About this roll", "Share as text", "Close", "Log", "Export", "Copy", "CSV")
    told += [effect.text for effect in gm.session.take_effects()]
    assert (len(told), [text for text in told if re.search(r"\b17\b|Fail", text)]) == (6, [])
    assert "Solid Success" in gm.press("Close", "Roll", "Share", "Grade their totals", 21).text


def test_a_secret_holds_through_a_change_of_kind_and_all_through_a_secret_scene():
    gm = Tab("#cr=12").press("Share", "Keep the target secret", "Close", "Check", "Opposed")
    assert "cr=" not in gm.press("Their total", 11, "Share").sent()
    gm = crypt().press("Keep the targets secret", "2. Pit", "Roll stat 7", "Hard")
    assert "cr=" not in gm.press("Share").sent()


def test_a_gm_who_opens_their_own_secret_link_keeps_the_target():
    gm = Tab("#cr=17&label=Gate")
    gm.open(gm.press("Share", "Keep the target secret").sent())
    assert facing(gm) == ("Gate", 17)


def test_in_a_secret_scene_the_share_sheet_has_the_scenes_switch():
    gm = crypt().press("Keep the targets secret", "2. Pit", "Share", "Keep the targets secret")
    assert "cr=" in gm.sent()


def test_a_scene_edited_on_another_device_keeps_its_secrets_and_foes_on_the_first():
    laptop = crypt().press("Keep the targets secret", "Add a step", "Fight", "New foe")
    laptop.type("Name", "Ogre").press("Done", "Done")
    phone = Tab(shared(laptop), now=laptop.now)
    laptop.open(shared(editing(phone).press("Edit 1").type("Label", "Door").press("Done")))
    assert steps(laptop)[::4] == ["Door: Easy, CR 6", "A fight · 1 foe"]
    assert "cr=" not in shared(editing(laptop))
    assert steps(phone.restore(laptop.backup())) == steps(laptop)


def test_a_step_made_secret_in_share_is_secret_in_the_scene_and_when_it_is_played_again():
    gm = crypt().press("2. Pit", "Share", "Keep the target secret", "Close", "2 of 4")
    assert "cr=12" in gm.press("Share").sent()
    assert "cr=" not in gm.press("Close", "Lock", "Previous", "Share").sent()
    assert steps(Tab(shared(editing(gm.press("Close")))))[1] == "Pit: Secret target"


@pytest.mark.parametrize(
    "taps", [("Roll stat 7", "Easy"), ("More", "No target", "Easy"), ("Olde", "O.L.D.", "Routine")]
)
def test_secrecy_outlasts_picking_another_difficulty(taps):
    gm = Tab("#cr=17").press("Share", "Keep the target secret", "Close", *taps)
    assert "cr=" not in gm.session.link + gm.press("Share").sent()
    assert "cr=" in gm.press("Keep the target secret", "Close", "More", 20, "Share").sent()


@pytest.mark.parametrize(
    "taps",
    [
        ("Share", "Keep the target secret"),
        ("Menu", "I am the GM", "Scenes", "A 1", "Keep the targets secret"),
    ],
)
def test_the_csv_hides_rolls_made_before_the_switch_and_leaves_their_cp_blank(taps):
    gm = Tab("#cr=3&label=Open").press("Roll stat 7", faces=[1, 1])
    gm.open("#scene=A&1.cr=17&1.label=Gate")
    gm.press("Roll stat 7", faces=[1, 1]).press("Claim", "Roll stat 7", *taps)
    rows = csv.DictReader(io.StringIO(as_csv(log.newest_first(gm.state.records))[1:]))
    hidden = [(row["Target"], row["Outcome"], row["CP claimed"]) for row in rows]
    assert hidden == [("", "", ""), ("", "", ""), ("3", "Failure", "0")]


def test_a_gm_who_pastes_their_own_secret_link_keeps_the_target():
    gm = Tab("#cr=17&label=Gate")
    link = gm.press("Share", "Keep the target secret").sent()
    gm.press("Close", "Menu", "Open a link").type("Paste", link, enter=True)
    assert facing(gm) == facing(gm.scan([link])) == ("Gate", 17)


@pytest.mark.parametrize(
    ("game", "taps", "said"), [("olde", (21,), "Solid Hit"), ("woin", (21, "Yes"), "Critical Hit")]
)
def test_a_secret_attacks_totals_can_be_graded(game, taps, said):
    gm = Tab(f"#game={game}&kind=attack&cr=17").press("Share", "Keep the target secret")
    assert said in gm.press("Grade their totals", *taps).text


def test_a_step_that_a_player_added_leaves_the_scenes_switch_on():
    gm = crypt().press("Keep the targets secret")
    player = editing(Tab(shared(gm), now=gm.now)).press("Add a step", "Easy")
    gm.open(shared(player))
    link = shared(editing(gm).press("Add a step", "Godly"))
    assert steps(Tab(link))[3:] == ["Tomb: Secret target", "Easy, CR 6", "Secret target"]
    assert steps(Tab(shared(gm.press("Edit 5", "Hard"))))[4] == "Secret target"


def test_a_secret_target_changed_on_the_laptop_outlasts_other_edits_on_the_phone():
    laptop = crypt().press("Keep the targets secret")
    phone = Tab(now=laptop.now).restore(laptop.backup())
    phone.open(shared(laptop.press("Edit 1", "Godly")))
    phone.now = laptop.now
    editing(phone).press("Edit 2", "Heroic", "Back", "Back", "Close")
    phone.restore(laptop.backup())
    assert steps(phone)[:2] == ["Gate: Godly, CR 21", "Pit: Heroic, CR 15"]
    assert steps(laptop.restore(phone.backup())) == steps(phone)


def test_a_link_asks_before_it_replaces_a_secret_target():
    gm = crypt().press("Keep the targets secret")
    player = editing(Tab(shared(gm), now=gm.now))
    gm.open(shared(player.press("Edit 1", "Keep the target secret", "Done")))
    assert "would replace a secret target" in gm.text
    assert "“Gate: Easy, CR 6” (secret) in yours" in gm.text
    assert steps(gm.press("Keep mine"))[0] == "Gate: Easy, CR 6"


def test_a_second_tab_follows_the_switch_for_secrecy():
    first = Tab("#cr=15&label=Door")
    second = Tab(store=first.store)
    first.press("Share", "Keep the target secret")
    second.session.catch_up_with_other_tabs(second.world())
    assert "cr=" not in second.session.link
    first.press("Keep the target secret")
    assert "cr=15" in second.press("Share").sent()


@pytest.mark.parametrize("other", ["#cr=9&label=Other", "#game=woin", "#cr=12&label=Door"])
def test_a_gms_own_secret_link_keeps_its_target_after_they_have_moved_on(other):
    gm = Tab("#cr=12&label=Door")
    link = gm.press("Share", "Keep the target secret").sent()
    gm.open(other)
    gm = gm.scan([link])
    assert (facing(gm), "cr=" in gm.session.link) == (("Door", 12), False)


@pytest.mark.parametrize("game", ["olde", "woin"])
@pytest.mark.parametrize("label", ["", "&label=Gate"])
def test_a_secret_link_is_not_graded_against_the_players_last_difficulty(game, label):
    player = Tab(f"#game={game}&cr=7{label}")
    player.open(Tab(f"#game={game}&cr=16&secret=1{label}").press("Share").sent())
    assert player.state.table.challenge.target is None and "Secret target" in player.text


@pytest.mark.parametrize("step", ["1.party=Swim", "1.roll=Swim", "1.label=River"])
def test_a_step_made_secret_at_another_difficulty_is_secret_when_it_is_played_again(step):
    gm = Tab(f"#scene=Trek&{step}&1.cr=9&2.cr=6").press("Hard")
    gm.press("Share", "Keep the target secret", "Close")
    assert facing(gm)[1] == 12
    gm.press("1 of 2 Next", "Easy, CR 6", "Previous")
    assert "cr=" not in gm.press("Share").sent()


def test_a_steps_task_keeps_its_new_difficulty_and_its_secrecy_when_the_gm_comes_back():
    gm = Tab("#scene=Mine&1.label=Dig&1.cr=15&1.needs=3&2.cr=6")
    gm.press("0 of 3", "Change its difficulty", "Hard", "Share", "Keep the target secret", "Close")
    gm.press("1 of 2 Next", "Easy, CR 6", "Previous")
    assert facing(gm) == ("Dig", 12) and "cr=" not in gm.press("Share").sent()


def secret_link(tab):
    link = tab.press("Share", "Keep the target secret").sent()
    tab.press("Close")
    return link


@pytest.mark.parametrize("label", ["", "&label=Gate"])
@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("in_new_tab", [True, False])
def test_another_gms_secret_is_never_graded_against_ours(label, has_id, in_new_tab):
    ours = Tab(f"#cr=17{label}")
    secret_link(ours)
    link = secret_link(Tab(f"#cr=6{label}")) if has_id else f"#game=olde&secret=1{label}"
    if in_new_tab:
        ours = ours.scan([link])
    else:
        ours.open(link)
    ours.press("Roll stat 7", faces=[4, 5])
    assert (ours.read.target, ours.says) == (None, [f"Say: total {ours.read.total}"])


@pytest.mark.parametrize("has_id", [True, False])
def test_a_second_secret_link_makes_the_last_total_an_earlier_one(has_id):
    links = [secret_link(Tab("#cr=9")) if has_id else "#game=olde&secret=1" for _ in range(2)]
    player = Tab(links[0]).press("Roll stat 7")
    assert "Earlier" not in player.reloaded(player.session.link).text
    player.open(links[1])
    assert (player.says, "Earlier" in player.press("All controls").text) == ([], True)


def test_two_secrets_with_one_target_have_different_ids():
    assert secret_link(Tab("#cr=17&label=Gate")) != secret_link(Tab("#cr=17&label=Gate"))


def test_a_players_link_to_a_secret_step_finds_its_target_on_the_gms_phone():
    gm = crypt().press("Keep the targets secret")
    gm.open(Tab(shared(gm)).press("1 of 4", "Share").sent())
    assert facing(gm) == ("Pit", 9)

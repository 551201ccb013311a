"""One character on two phones, and backups going between them."""

import pytest

from aplomb.app.navigation import close_sheets
from aplomb.features.characters.actions import set_points
from aplomb.features.fight.state import fighters_in_order
from aplomb.games import cards
from aplomb.model.characters import Character
from aplomb.model.rolls import Roll
from aplomb.sharing import links, packed
from aplomb.store import log
from tests import fights
from tests.tabletop import EVENING, SmallStore, Tab


def link_of(tab):
    return links.write(links.CharacterLink(packed.pack_character(tab.state.character)))


def two_phones():
    one = Tab("#cr=3")
    one.character("Briven")
    two = Tab("#cr=3", now=one.now)
    two.open(link_of(one))
    return one, two.press("Add to this phone")


def claim(tab):
    return tab.press("Roll Brawn", faces=[6, 6]).press("Claim 2 CP")


def only(tab):
    (character,) = tab.state.records.all(Character)
    return character


def test_a_claim_on_one_phone_and_a_new_name_on_the_other_both_stand():
    one, two = two_phones()
    claim(one)
    two.now += 60_000
    two.edit(two.state.character, name="Brivenna")
    assert "Changes Briven: name “Briven” → “Brivenna” Keeps" in one.offer(two.backup()).text
    assert "Brivenna: CP 2, not 0" in one.text
    assert only(one).name == "Briven"
    two.restore(one.press("Restore").backup())
    assert only(one) == only(two)
    assert (only(one).name, only(one).points) == ("Brivenna", 2)
    assert only(one.press("2 CP claimed")).points == 0


def test_each_phones_claims_points_by_hand_and_named_rolls_add_up():
    one, two = two_phones()
    for tab, name in ((one, "Axe"), (two, "Bow")):
        claim(tab).press(
            "Briven", "Edit Briven", "Raise Character points", "Add skills", "Type another"
        )
        tab.type("Name", name).press("Done", "Done", "Close")
        two.now += 500
    one.press("Log", "Delete", "Delete 1 roll")
    for _ in range(2):
        one.restore(two.backup())
        two.restore(one.backup())
    assert only(one) == only(two)
    assert (only(one).points, [each.name for each in only(one).rolls]) == (6, ["Axe", "Bow"])


def test_a_deleted_roll_does_not_bring_its_points_back_from_an_older_backup():
    tab, _ = two_phones()
    older = claim(tab).backup()
    tab.press("Fix", "Delete").offer(older)
    assert "Nothing to restore" in tab.text
    assert "CP 0, not 2 1 roll deleted, as on this phone" in tab.text


def test_a_theme_never_switches_off_failing_forward():
    one, two = Tab("#game=woin&ff=1"), Tab(now=EVENING + 60_000).press("Menu", "Dark")
    settings = one.restore(two.backup()).state.settings
    assert (settings.theme, settings.fail_forward) == ("dark", True)


def test_an_edit_after_the_clock_goes_back_still_stands():
    tab, _ = two_phones()
    older = tab.backup()
    tab.now -= 86_400_000
    tab.edit(tab.state.character, name="Brivenna")
    assert only(tab.restore(older)).name == "Brivenna"


def test_a_newer_link_updates_the_character_when_asked():
    one, two = two_phones()
    claim(one).do(set_points, one.state.character, 5)
    two.open(link_of(one))
    assert ("CP 0 → 5" in two.text, only(two).points) == (True, 0)
    assert only(two.press("Update")).points == 5
    assert only(two.restore(one.backup())).points == 5


def test_undoing_a_restore_keeps_what_has_been_done_since():
    one, two = two_phones()
    claim(two).edit(two.state.character, name="Brivenna")
    one.restore(two.backup())
    other = Tab(store=one.store, now=two.now)
    other.press("Roll Brawn", faces=[5, 5]).press("Claim 1 CP")
    one.press("Undo")
    assert (only(one).name, only(one).points, len(log.keys(one.state.records))) == ("Briven", 1, 1)


def test_a_backup_too_large_for_the_phone_gives_all_but_its_oldest_rolls():
    source, _ = two_phones()
    claim(source).press(*["Roll Savvy"] * 59)
    tab = Tab(store=SmallStore())
    tab.store.room = 10_000
    numbers = [roll.number for roll in log.newest_first(tab.restore(source.backup()).state.records)]
    assert 30 < len(numbers) < 60
    assert numbers == list(range(60, 60 - len(numbers), -1))
    assert f"no room for the oldest {60 - len(numbers)}," in tab.state.notice.text
    assert (only(tab).points, tab.state.records.pending) == (2, {})


def editing(tab):
    return tab.press(only(tab).title, f"Edit {only(tab).title}")


def send(sender, receiver, way):
    """Bring the receiver's copy of the one character up to date, by one of the three ways."""
    sender.do(close_sheets)
    receiver.now = max(receiver.now, sender.now)
    if way == "backup":
        return receiver.restore(sender.backup())
    editing(sender).press("Move to a phone")
    for address in [sender.sent()] if way == "link" else sender.codes():
        receiver.open(address)
    sender.do(close_sheets)
    sender.now = receiver.now
    return receiver.press("Update" if "Update" in receiver.text else "Done")


WAYS = pytest.mark.parametrize("way", ["backup", "link", "code"])


@WAYS
def test_edits_on_both_phones_all_stand(way):
    one, two = two_phones()
    editing(two).press("Raise Brawn", "Add weapons", "Type another").type("Name", "Axe")
    one.now = two.now
    editing(one).press("Raise Armour")
    character = only(send(one, two, way))
    assert (
        character.stats[0].value,
        [each.name for each in character.rolls],
        character.armour,
    ) == (8, ["Axe"], 1)


@WAYS
def test_points_going_back_and_forth_count_once(way):
    one, two = two_phones()
    for _ in range(10):
        claim(one)
    assert only(send(one, two, way)).points == 20
    send(claim(two), one, way)
    assert only(send(one, two, way)).points == only(one).points == 22


@WAYS
def test_two_fields_of_one_thing_each_keep_their_change(way):
    one = Tab("#game=woin")
    one.character("Sable")
    editing(one).press("Add a skill").type("Name", "Climb").press("Done", "Done", "Close")
    two = Tab(link_of(one), now=one.now).press("Add to this phone")
    editing(one).type("Melee DEFENSE", 14).press("Climb", "Raise Skill score")
    two.now = one.now
    editing(two).type("Ranged DEFENSE", 18).press("Climb", "High")
    send(send(one, two, way), one, way)
    assert only(one) == only(two)
    climb = only(one).rolls[0]
    assert (only(one).defences, climb.skill, climb.bonus) == ((14, 18), 1, 1)


def test_a_stat_and_its_modifier_each_keep_their_change_and_a_clash_shows_both_values():
    one, two = two_phones()
    editing(one).type("Brawn", 9).type("Nerve", 4)
    two.now = one.now
    editing(two.press("Adjust", "Lower Brawn modifier", "Done")).type("Nerve", 11)
    assert "Nerve 4 → 11" in one.offer(two.backup()).text
    assert "Nerve 11, not 4" in two.offer(one.backup()).text
    brawn = only(one.press("Restore")).stats[0]
    assert (brawn.value, brawn.modifier) == (9, -1)


def with_twelve():
    one, two = two_phones()
    editing(one).type("Character points", 12)
    return one, send(one, two, "link")


@WAYS
@pytest.mark.parametrize("by_taps", [False, True])
def test_the_same_correction_on_both_phones_counts_once(way, by_taps):
    one, two = with_twelve()
    editing(one).type("Character points", 2)
    if by_taps:
        editing(two).press(*["Lower Character points"] * 10)
    else:
        editing(two).type("Character points", 2)
    older = one.backup()
    one.restore(two.backup())
    two.restore(older)
    assert only(send(one, two, way)).points == only(send(two, one, way)).points == 2


@pytest.mark.parametrize(
    ("taps", "total"), [((), 13), (("15 CP, with this phone’s change",), 15), (("10 CP",), 10)]
)
def test_different_corrections_on_both_phones_are_asked_about(taps, total):
    one, two = with_twelve()
    editing(one).type("Character points", 15)
    editing(two).type("Character points", 10)
    assert "+3 here, −2 there" in one.offer(two.backup()).text
    one.press(*taps, "Restore")
    assert only(one).points == only(send(one, two, "link")).points == total


@WAYS
@pytest.mark.parametrize("fix_is_later", [False, True])
def test_a_claim_on_one_phone_and_a_fix_on_the_other_both_stand(way, fix_is_later):
    one, two = two_phones()
    two.restore(one.press("Roll Brawn", faces=[6, 6]).backup())
    (one, two)[fix_is_later].now += 60_000
    one.press("Claim 2 CP")
    two.press("Log", "#1", "Fix", "−1")
    send(send(one, two, way), one, way)
    assert only(one).points == only(two).points == 1
    card = cards.read(two.state.records.all(Roll)[0])
    assert (card.total, card.points_claimed) == (11, 1)


def test_two_different_fixes_of_a_roll_both_stand_and_the_later_of_two_like_ones():
    one, two = two_phones()
    two.restore(claim(one).backup()).now = one.now + 60_000
    one.press("Fix", "−1", "Change target", 4)
    two.press("Log", "#1", "Fix", "Change target", 6)
    two.restore(one.restore(two.backup()).backup())
    for tab in (one, two):
        card = cards.read(tab.state.records.all(Roll)[0])
        assert (card.total, card.target, only(tab).points) == (11, 6, 0)


@WAYS
def test_an_undone_edit_stays_undone_whether_or_not_it_had_been_sent(way):
    one, two = two_phones()
    editing(two).press("Raise Nerve")
    one.now = two.now
    editing(one).press("Lower Nerve", "Undo", "Raise Brawn", "Done", "Close")
    claim(one).press("Menu", "Your data", "Back up")
    assert (only(send(one, two, way)).stats[0].value, only(two).points) == (8, 2)
    one.press("Undo claim", "Undo roll", "Undo edit")
    character = only(send(one, two, way))
    assert (character.stats[0].value, character.stats[3].value, character.points) == (7, 8, 0)
    assert not log.keys(two.state.records)


@WAYS
def test_an_arrival_that_is_undone_leaves_no_trace(way):
    one, two = two_phones()
    editing(claim(one)).press("Raise Brawn")
    before = dict(two.store.texts)
    send(one, two, way).do(close_sheets)
    after = two.reloaded().press("Undo").store.texts
    assert {key for key in before | after if before.get(key) != after.get(key)} <= {
        key for key in after if key.startswith("scannedcodes:")
    }


def test_a_backup_holds_the_fight_its_tasks_and_its_countdowns():
    gm = fights.woin().press(
        "Initiative", "Sable", "+1", "Adjust", "Keep for", "on Goblin B", "Roll Pistol"
    )
    gm.press("Menu", "Countdowns").type("Name", "Bomb").press(3).press("Bomb", faces=[6, 1, 1])
    gm.open("#game=woin&cr=2&needs=3&label=Hack")
    gm.press("Roll AGI", "Log", "Delete", "Delete 3 rolls")
    new = Tab("#game=woin").offer(gm.backup())
    for told in ("Bomb, a countdown", "Hack, a task", "The fight in O.L.D./N.E.W."):
        assert told in new.text
    new.press("Restore", "Fight", "Sable")
    assert fighters_in_order(new.state) == fighters_in_order(gm.state)
    for told in ("Bomb 2", "Hack 1 of 3", "Round 1", "kept +1"):
        assert told in new.text
    assert new.button("on Goblin B").attrs["aria-pressed"] == "true"


def test_a_backup_asks_before_it_replaces_a_fight_and_never_revives_one_that_is_over():
    gm = fights.olde()
    other = Tab(now=gm.now + 500).press("Fight", "Try a sample party", "New turn", "New turn")
    older = gm.press("New turn").backup()
    assert "each have a fight in progress" in other.offer(older).text
    assert "Turn 2" in other.press("Restore").text
    assert "Turn 1" in other.offer(older).press("Take the backup’s", "Restore").text
    assert [each.name for each in other.state.characters if each.foe] == ["Orc A", "Orc B"]
    assert "Turn" not in gm.press("Fighters", "End the fight").restore(older).text
    assert [each.name for each in gm.state.characters] == ["Brak", "Isa"]


def correct(tab, *totals):
    for total in totals:
        tab.do(set_points, only(tab), total)


def test_changes_by_hand_that_were_asked_about_are_not_asked_about_again():
    one, two = two_phones()
    correct(one, 12)
    two.restore(one.backup())
    correct(one, 9)
    correct(two, 11, 10, 9)
    assert only(two.restore(one.backup())).points == 9
    correct(one, 13)
    assert "Which total" not in two.offer(one.backup()).text
    assert only(two.press("Restore")).points == 13
    correct(one, 10)
    correct(two, 10)
    assert only(two.restore(one.backup())).points == 10
    assert only(one.restore(two.backup())).points == 10


def test_two_taps_of_plus_on_one_phone_and_one_on_the_other_are_asked_about():
    one, two = two_phones()
    correct(one, 1, 2)
    correct(two, 1)
    assert "+1 here, +2 there" in two.offer(one.backup()).text
    assert only(two.press("Restore")).points == 3


def claim_called_total(gm):
    gm.press("Check", "Party check", "Enter called-out totals", 12, "Done")
    return gm.press("Claim 2 CP")


@WAYS
def test_a_roll_whose_total_was_called_out_pays_its_points_once(way):
    player, gm = two_phones()
    claim(player)
    claim_called_total(gm)
    assert only(send(gm, player, way)).points == only(send(player, gm, way)).points == 2
    gm.do(close_sheets)
    assert "unclaimed" not in gm.press("Menu", "End the evening").text


@pytest.mark.parametrize("way", ["link", "code"])
def test_points_that_came_with_the_hero_are_not_claimed_again_unawares(way):
    player, gm = two_phones()
    claim(player)
    gm.press("Check", "Party check", "Enter called-out totals", 12, "Done")
    gm.now += 3_600_000
    send(player, gm, way).press("Roll Brawn", faces=[6, 6]).press("Menu", "End the evening")
    assert "2 CP unclaimed" in gm.text and "seems claimed on another phone" in gm.text
    assert only(gm.press("Claim all")).points == 4
    assert "If that was the same roll, give these back" in gm.press("Claim 2 CP").text


def test_both_claims_stand_if_they_were_for_different_rolls():
    player, gm = two_phones()
    claim(player).offer(claim_called_total(gm).backup())
    player.press("4 CP: they were different rolls", "Restore")
    assert only(player).points == only(send(player, gm, "link")).points == 4


def test_claims_that_are_an_hour_apart_are_not_asked_about():
    player, gm = two_phones()
    claim(player)
    gm.now += 3_600_000
    assert only(send(claim_called_total(gm), player, "link")).points == 4


def test_the_answer_that_they_were_different_rolls_outlasts_the_other_phones_guess():
    player, gm = two_phones()
    before = claim(player).backup()
    player.offer(claim_called_total(gm).backup()).press("4 CP", "Restore")
    gm.restore(before)
    assert only(gm).points == 2
    assert only(send(gm, player, "backup")).points == only(send(player, gm, "link")).points == 4


def test_points_that_are_given_back_by_hand_are_still_listed_as_unclaimed():
    _, gm = two_phones()
    claim_called_total(gm).press("Got 2 CP", "Menu", "End the evening")
    assert "2 CP unclaimed" in gm.text


def test_claims_for_different_totals_are_not_asked_about():
    player, gm = two_phones()
    player.press("Roll Brawn", faces=[6, 7, 1]).press("Claim 2 CP")
    assert only(send(claim_called_total(gm), player, "link")).points == 4

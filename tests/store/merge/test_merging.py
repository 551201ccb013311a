"""One character on two phones, and backups going between them."""

import csv

import pytest

from aplomb.app.navigation import close_sheets
from aplomb.app.undo import undo
from aplomb.features.characters.actions import delete_character, play_as, set_points
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.challenge import show_table
from aplomb.games import cards
from aplomb.model.characters import Character
from aplomb.model.rolls import Roll
from aplomb.sharing import links, packed
from aplomb.store import encoding, log
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import EVENING, SmallStore, Tab, walk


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
    one.press("Log", "Export", "Delete", "Delete 1 roll")
    two.restore(one.restore(two.backup(), "6 CP: everything counted").backup())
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
    tab.do(show_table, False)
    tab.do(play_as, only(tab).id)
    return tab.press(only(tab).title, f"Edit {only(tab).title}")


def send(sender, receiver, way, *answers):
    """Bring the receiver's copy of the one character up to date, by one of the three ways."""
    sender.do(close_sheets)
    receiver.now = max(receiver.now, sender.now)
    if way == "backup":
        return receiver.restore(sender.backup(), *answers)
    editing(sender).press("Move to a phone")
    for address in [sender.sent()] if way == "link" else sender.codes():
        receiver.open(address)
    sender.do(close_sheets)
    sender.now = receiver.now
    receiver.press(*answers)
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
    gm.press("Roll AGI", "Log", "Export", "Delete", "Delete 3 rolls")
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
    other.press("This phone’s: Orc A, Orc B, Orc C and Ogre, turn 2", "Restore")
    assert "Turn 2" in other.text
    assert "Turn 1" in other.restore(older, "The backup’s: Orc A and Orc B, turn 1").text
    assert [each.name for each in other.state.characters if each.foe] == ["Orc A", "Orc B"]
    assert "Turn" not in gm.press("Fighters", "End the fight").restore(older).text
    assert [each.name for each in gm.state.characters] == ["Brak", "Isa"]


def brawling(tab):
    return [named.skill for named in only(tab).rolls if named.name == "Brawling"]


@WAYS
def test_a_skill_that_is_added_on_two_phones_is_one_skill_at_its_latest_rank(way):
    one, two = two_phones()
    editing(one).type("Character points", 3).press("Add skills", "Brawling", "Done")
    two.now = one.now
    older = editing(two).press("Add skills", "Brawling").backup()
    one.now = two.now
    one.press("Spend CP", "Raise Brawling", "Raise Brawling")
    assert "Brawling skill rank Apprentice → Foreman" in two.offer(one.backup()).text
    send(send(two, one, way), two, way)
    assert (brawling(one), only(one).points) == ([2], 0)
    assert only(one).stamps == only(two).stamps and only(one) == only(two)
    editing(one).press("Brawling", "Delete")
    assert brawling(one.restore(older)) == []


@pytest.mark.parametrize("raised_last", [False, True])
def test_a_skill_that_is_tapped_off_and_on_again_is_still_one_skill(raised_last):
    one, two = two_phones()
    send(editing(one).press("Add skills", "Brawling"), two, "link")
    (one if raised_last else two).now += 60_000
    editing(one).press("Add skills", "Master +3", "Brawling")
    editing(two).press("Add skills", "Brawling", "Brawling")
    send(send(one, two, "link"), one, "link")
    assert brawling(one) == brawling(two) == [3 if raised_last else 0]


def test_a_weapon_is_known_by_its_name_and_its_skill():
    one, two = two_phones()
    for tab, count in ((one, 1), (two, 2)):
        editing(tab).press("Add weapons")
        for index in range(count):
            daggers = [each for each in walk(tab.layer) if each.on and name_of(each) == "Dagger d4"]
            tab.apply(daggers[index].on.run)
    weapons = only(send(one, two, "link")).rolls
    assert sorted(named.uses_skill for named in weapons) == ["Fencing", "Knives"]


def damage(tab, record):
    key = encoding.key_of(record)
    tab.store.texts[key] = text = tab.store.texts[key][:-9]
    return text


@pytest.mark.parametrize("damaged", ["roll", "hero"])
def test_a_good_backup_takes_the_place_of_a_damaged_record_whose_text_is_kept(damaged):
    tab, _ = two_phones()
    roll, good = claim(tab).card, tab.backup()
    claim(tab)
    text = damage(tab, roll if damaged == "roll" else only(tab))
    tab = tab.reloaded().restore(good).restore(good)
    assert (only(tab).points, len(log.keys(tab.state.records))) == (4, 2)
    assert list(tab.store.texts.values()).count(text) == 1
    assert "1 record that cannot be read" in tab.press("Menu", "Your data").text
    tab.do(close_sheets)
    assert text in tab.press("Undo").store.texts.values() and not tab.store.keys("damaged:")


@pytest.mark.parametrize("was_sent", [False, True])
def test_undo_leaves_a_damaged_record_alone_and_goes_on(was_sent):
    tab, _ = two_phones()
    claim(tab)
    if was_sent:
        tab.backup()
    text = damage(tab, only(tab))
    assert "cannot be read was left as it is" in tab.press("Undo").alert
    assert text in tab.store.texts.values() and not tab.state.records.all(Roll)[0].claimed
    assert not log.keys(tab.press("Undo").state.records)


def test_a_lone_hurt_is_no_fight_and_gives_way_to_a_backups_fight_without_a_question():
    gm = fights.copy_of(fights.olde).press("New turn")
    player = Tab(now=gm.now).press("Fight", "Fighters", "New hero").type("Name", "Odo")
    player.press(
        "Done", "Hurt Odo", 3, "Fighters", "Odo", "Add a condition", "Prone", "Back", "Close"
    )
    own = player.backup()
    assert "no fight → Orc A and Orc B, turn 1" in player.offer(gm.backup()).text
    assert fights.healths(player.press("Restore")).items() >= {"Odo": 7, "Orc B": 10}.items()
    assert "Turn 1" in player.text and player.button("Odo, 7/10, Prone")
    assert "Turn 1" in gm.restore(own).text and "Orc B" in gm.text
    assert "Prone" not in player.press("Fighters", "End the fight").restore(own).text


def attack_on_isa():
    gm = fights.copy_of(fights.olde).press("Other …", "Isa")
    return gm.press("Roll Axe", faces=[1, 1, 5, 4, 1]).press("Claim 1 CP for Isa")


def points(tab):
    return [hero.points for hero in tab.state.heroes]


def test_a_defenders_claim_never_becomes_the_attackers():
    gm = attack_on_isa()
    older = gm.backup()
    gm.press("Fix", "Change target").press("Orc A", faces=[1, 1])
    assert points(gm.restore(older)) == points(Tab().restore(gm.backup())) == [0, 0]
    gm.press("Fix", "Whose roll", "Isa").press("Dagger", faces=[7, 7, 1])
    assert points(gm.restore(older)) == points(Tab().restore(gm.backup())) == [0, 0]


def test_a_defenders_claim_is_in_the_log_the_csv_and_the_summary():
    gm = attack_on_isa().press("Log")
    assert "1 CP for Isa" in gm.text
    gm.session.take_effects()
    (row,) = csv.DictReader(gm.press("Export", "CSV").session.take_effects()[0].text.splitlines())
    assert row["CP claimed"] == "1" and "1 CP claimed for Isa" in row["Remarks"]
    assert "1 roll, 1 CP claimed" in gm.press("Close", "Summary").text
    assert "· 1 CP (+1 today)" in gm.text.partition("Isa")[2]


@pytest.mark.parametrize("deleted_first", ["hero", "roll"])
@pytest.mark.parametrize("undone_first", ["hero", "roll"])
def test_deleting_a_hero_and_their_roll_in_two_tabs_and_undoing_both(deleted_first, undone_first):
    one, _ = two_phones()
    roll, good = claim(one).card, one.backup()
    tabs = {"hero": one, "roll": Tab(store=one.store, now=one.now + 500)}
    deletions = {"hero": (delete_character, only(one)), "roll": (delete_roll, roll.id)}
    for name in sorted(tabs, key=lambda each: each != deleted_first):
        tabs[name].do(*deletions[name])
    for name in sorted(tabs, key=lambda each: each != undone_first):
        tabs[name].do(undo)
    for tab in (one.reloaded(), one.restore(good)):
        assert (only(tab).points, len(log.keys(tab.state.records))) == (2, 1)


def test_two_phones_events_in_one_millisecond_both_stand():
    one = fights.copy_of(fights.olde).press("New turn", "Brak")
    two = Tab(now=one.now).restore(one.backup()).press("Fight", "Brak")
    one.now = two.now
    two.press("Roll Axe", faces=[3, 4, 8, 7, 5]).restore(one.press("Move").backup())
    one.restore(two.backup()).restore(two.backup())
    assert current_fight(one.state) == current_fight(two.state)
    assert current_fight(one.state).this_turn.spent == {one.state.character.id: 2}
    assert current_fight(one.state).this_turn.stepped == {one.state.character.id}


@pytest.mark.parametrize(("link", "game"), [("", "woin"), ("#cr=9", "olde")])
def test_a_new_phone_opens_in_the_backups_game_unless_it_has_a_challenge(link, game):
    backup = Tab("#game=woin").press("Fight", "Try a sample party").backup()
    tab = Tab(link, seed=2).restore(backup).reloaded()
    assert tab.state.game.key == game
    assert tab.press("Undo").state.game.key == "olde"

"""One character on two phones, and backups going between them."""

from aplomb.model import Character
from aplomb.sharing import links, packed
from aplomb.table import log
from aplomb.table.actions import characters
from tests.tabletop import EVENING, SmallStore, Tab


def link_of(tab):
    return links.write(links.Link(character=packed.pack(tab.state.character)))


def two_phones():
    one = Tab("#cr=3")
    one.character("Briven")
    two = Tab("#cr=3", now=one.now)
    two.open(link_of(one))
    return one, two.press("Add to this phone")


def claim(tab):
    return tab.press("Roll Brawn", faces=[6, 6]).press("Claim 2 CP")


def only(tab):
    (who,) = tab.state.shelf.all(Character)
    return who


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
        claim(tab).press("Briven", "Edit Briven", "Raise Character points", "Add a named roll")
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
    claim(one).do(characters.set_points, one.state.character, 5)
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
    assert (only(one).name, only(one).points, len(log.keys(one.state.shelf))) == ("Briven", 1, 1)


def test_a_backup_too_large_for_the_phone_gives_all_but_its_oldest_rolls():
    source, _ = two_phones()
    claim(source).press(*["Roll Savvy"] * 59)
    tab = Tab(store=SmallStore())
    tab.store.room = 10_000
    numbers = [roll.number for roll in log.newest_first(tab.restore(source.backup()).state.shelf)]
    assert 30 < len(numbers) < 60
    assert numbers == list(range(60, 60 - len(numbers), -1))
    assert f"no room for the oldest {60 - len(numbers)}," in tab.state.notice.text
    assert (only(tab).points, tab.state.shelf.pending) == (2, {})

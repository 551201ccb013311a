"""Whatever a release stored or exported opens whole. The samples are frozen: never edit them."""

import json
from pathlib import Path

from aplomb.games import cards
from aplomb.model import Character, Scene, Setup
from aplomb.store import records
from aplomb.store.shelf import MemoryStore
from aplomb.table import log
from aplomb.table.actions import card, playing
from tests.tabletop import SmallStore, Tab

SAMPLES = Path(__file__).parents[1] / "table/samples"
STORED = json.loads((SAMPLES / "stored-v1.json").read_bytes())
BACKUP = (SAMPLES / "backup-v1.json").read_bytes()
LINKS = (SAMPLES / "links-v1.txt").read_text().split()
BRIVEN, SABLE = sorted(key for key in STORED if key.startswith("character:"))
LATER = 1_800_000_000_000
# A defender's card now speaks to the defender, and a stumble is given its true length.
REWORDED = (
    "Clean Miss (Attack 5)\n[3] [4] +2 Defense = 9\n"
    "The attacker is off balance: −2 Defense for a moment",
    "They miss (Their attack 5)\n[3] [4] +2 Defense = 9\n"
    "Their Clean Miss · the attacker stumbles: −2 Defense until the turn ends",
)


def upgraded(texts=STORED, kind=MemoryStore, **fields):
    store = kind()
    store.texts = dict(texts)
    vars(store).update(fields)
    return Tab(store=store, now=LATER)


def totals(tab):
    return [(who.name, who.points, who.luck_spent) for who in tab.state.shelf.all(Character)]


def told(tab):
    rolls = log.newest_first(tab.state.shelf)
    return "\n\n".join(cards.as_text(cards.read(each)) for each in rolls) + "\n"


def assert_whole(tab):
    state = tab.state
    assert told(tab) == (SAMPLES / "log-v1.txt").read_text("utf-8").replace(*REWORDED)
    assert totals(tab) == [("Briven", 2, 0), ("Sable", 0, 1)]
    briven, sable = state.shelf.all(Character)
    assert [(each.value, each.modifier) for each in briven.stats][::2] == [(8, 0), (7, -2)]
    sword, defense = briven.rolls
    assert (sword.name, sword.skill, sword.bonus, str(sword.damage)) == ("Longsword", 1, 1, "1d8")
    assert (defense.defends, sable.grade) == (True, 6)
    assert [each.challenge.target for each in state.shelf.all(Scene)[0].steps] == [12, None]
    settings = state.settings
    assert (settings.fail_forward, settings.exceptional, settings.theme) == (True, False, "dark")
    assert not any(map(state.shelf.fault, state.shelf.keys("")))


def test_format_1_as_stored_opens_whole_and_moves_out_of_an_old_tabs_reach():
    tab = upgraded()
    for each in (tab, tab.reloaded()):
        assert_whole(each)
        seat = each.state.seat
        assert (seat.aside.challenge.target, seat.aside.setup.skill) == (15, 2)
        assert playing.place(each.state, each.state.shelf.all(Scene)[0]) == (1, True)
    assert {key for key in tab.store.texts if key in STORED} == set(log.keys(tab.state.shelf))


def test_format_1_as_backed_up_restores_whole_and_matches_what_was_stored():
    assert_whole(Tab().restore(BACKUP))
    assert "already here" in upgraded().restore(BACKUP).state.notice.text


def test_with_no_room_to_move_format_1_opens_and_stays_where_it_is():
    tab = upgraded(kind=SmallStore, room=0)
    assert_whole(tab)
    assert_whole(Tab().restore(tab.backup()))
    assert tab.store.texts == STORED


def test_deleting_a_format_1_roll_returns_what_it_cost():
    tab = upgraded()
    for roll in list(log.newest_first(tab.state.shelf)):
        tab.do(card.delete_roll, roll.id)
    assert totals(tab) == [("Briven", 0, 0), ("Sable", 0, 0)]


def test_a_tab_that_was_open_keeps_its_own_seat_through_the_update():
    own, store = MemoryStore(), upgraded().store
    seat = {"v": 1, "id": "1", "challenge": {"game": "woin"}, "setup": {"luck": 2}}
    own.set("seat", json.dumps(seat | {"character": BRIVEN.partition(":")[2]}))
    assert Tab(store=store, own=own).state.setup == Setup(luck=2)


def test_what_an_old_tab_writes_later_is_merged_and_harms_nothing():
    tab = upgraded().press("Done helping")
    tab.edit(tab.state.character, name="Brivenna")
    tab.store.texts[BRIVEN] = STORED[BRIVEN]
    tab.store.texts["settings:1"] = json.dumps(
        {"v": 1, "id": "1", "theme": "light", "changed": 2 * LATER}
    )
    key = next(key for key in STORED if '"number":2,' in STORED[key])
    tab.store.texts[key] = json.dumps(json.loads(STORED[key]) | {"claimed": 1, "changed": LATER})
    tab.session.catch_up()
    assert totals(tab)[0] == ("Brivenna", 3, 0)
    assert (tab.state.settings.theme, tab.state.settings.fail_forward) == ("light", True)


def test_an_old_tab_that_only_claims_is_counted():
    tab = upgraded()
    key = next(key for key in STORED if '"number":2,' in STORED[key])
    claimed = json.loads(STORED[key]) | {"claimed": 1, "changed": LATER}
    tab.store.texts[key] = json.dumps(claimed, separators=(",", ":"))
    assert totals(tab.reloaded())[0] == ("Briven", 3, 0)


def test_two_format_1_phones_give_the_new_name_and_the_claim():
    whole = json.loads(BACKUP)
    del whole["records"][next(key for key in STORED if '"claimed"' in STORED[key])]
    whole["records"][BRIVEN] |= {"name": "Brivenna", "points": 0, "changed": LATER}
    files = [BACKUP, json.dumps(whole).encode()]
    for first, second in (files, files[::-1]):
        assert totals(Tab().restore(first).restore(second))[0] == ("Brivenna", 2, 0)


def test_a_format_1_link_and_the_backup_hold_one_character():
    by_link = Tab(now=LATER)
    for link in LINKS:
        by_link.open(link)
        by_link.press("Add to this phone")
    assert sorted(totals(by_link)) == [("Briven", 2, 0), ("Sable", 0, 1)]
    by_link.open("#cr=3")
    by_link.press("No character", "Briven").press("Roll Brawn", faces=[6, 6]).press("Claim")
    original = upgraded().restore(by_link.backup())
    for tab in (by_link.restore(BACKUP), original):
        assert totals(tab) == [("Briven", 4, 0), ("Sable", 0, 1)]
    by_link.press("Fix", "Delete")
    assert by_link.state.character.points == 2
    original.open(LINKS[0])
    assert "Briven is already here" in original.text


def test_whoever_rolled_first_in_format_1_is_the_target():
    attempt = {"challenge": {"game": "olde", "kind": "opposed"}}
    roll = {"v": 1, "id": f"{LATER}-a", "number": 1, "at": LATER, "attempt": attempt, "given": 5}
    tab = upgraded({f"roll:{LATER}-a": json.dumps(roll)})
    tab.do(card.fix_target, roll["id"], 5)
    assert told(tab).splitlines()[1] == "They succeed (Their total 5)"


def test_new_records_in_an_old_tabs_backup_are_read():
    tab = Tab()
    tab.character("Ash")
    key = records.key_of(tab.state.character)
    whole = {"app": "aplomb", "v": 1, "records": {}, "unreadable": {key: tab.store.get(key)}}
    assert totals(Tab().restore(json.dumps(whole).encode())) == [("Ash", 0, 0)]


def test_format_2_as_stored_and_as_backed_up_opens_whole():
    stored = json.loads((SAMPLES / "stored-v2.json").read_bytes())
    opened, restored = upgraded(stored), Tab().restore((SAMPLES / "backup-v2.json").read_bytes())
    assert {key: records.write(opened.state.shelf.read(key)) for key in stored} == stored
    for tab in (opened, restored):
        assert told(tab) == (SAMPLES / "log-v2.txt").read_text("utf-8")
        assert [each for each in totals(tab) if any(each[1:])] == [
            ("Brak", 4, 0),
            ("Isa", 1, 0),
            ("Sable 門", 0, 2),
        ]


def test_format_2_links_and_codes_open():
    scene, scene_code, hero, hero_code = (SAMPLES / "links-v2.txt").read_text().split()
    for link in (scene, scene_code):
        (found,) = Tab(link).state.shelf.all(Scene)
        assert (found.name, len(found.steps), found.steps[6].party) == (
            "The sunken crypt",
            8,
            "Nerve",
        )
    for link in (hero, hero_code):
        who = Tab(link).press("Add to this phone").state.character
        assert (who.name, len(who.rolls), who.points) == ("Mirel Oakenshield", 8, 80)

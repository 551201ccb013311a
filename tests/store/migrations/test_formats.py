"""Whatever a release stored or exported opens whole. The samples are frozen: never edit them."""

import json

import pytest

from aplomb.features.fight.state import fighters_in_order, health_now
from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.fixing import fix_target
from aplomb.features.rolling.state import current_setup, setup_of
from aplomb.features.scenes.playing import scene_position
from aplomb.games import card_text, cards
from aplomb.model.characters import Character
from aplomb.model.ledger import OPENING_TOTAL
from aplomb.model.scenes import Scene
from aplomb.model.setups import Setup
from aplomb.sharing import links, packed
from aplomb.store import encoding, log
from aplomb.store.records import MemoryStore
from tests import fights
from tests.fights import who
from tests.tabletop import SAMPLES, SmallStore, Tab

STORED = json.loads((SAMPLES / "stored-v1.json").read_bytes())
BACKUP = (SAMPLES / "backup-v1.json").read_bytes()
STORED_2 = json.loads((SAMPLES / "stored-v2.json").read_bytes())
BACKUP_2 = (SAMPLES / "backup-v2.json").read_bytes()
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
    return [
        (character.name, character.points, character.luck_spent)
        for character in tab.state.records.all(Character)
    ]


def told(tab):
    rolls = log.newest_first(tab.state.records)
    return "\n\n".join(card_text.as_text(cards.read(each)) for each in rolls) + "\n"


def assert_whole(tab):
    state = tab.state
    assert told(tab) == (SAMPLES / "log-v1.txt").read_text("utf-8").replace(*REWORDED)
    assert totals(tab) == [("Briven", 2, 0), ("Sable", 0, 1)]
    briven, sable = state.records.all(Character)
    assert [(each.value, each.modifier) for each in briven.stats][::2] == [(8, 0), (7, -2)]
    sword, defense = briven.rolls
    assert (sword.name, sword.skill, sword.bonus, str(sword.damage)) == ("Longsword", 1, 1, "1d8")
    assert (defense.defends, sable.grade) == (True, 6)
    assert [each.challenge.target for each in state.records.all(Scene)[0].steps] == [12, None]
    settings = state.settings
    assert (settings.fail_forward, settings.exceptional, settings.theme) == (True, False, "dark")
    assert not any(map(state.records.read_error, state.records.keys("")))


def test_format_1_as_stored_opens_whole_and_moves_out_of_an_old_tabs_reach():
    tab = upgraded()
    for each in (tab, tab.reloaded()):
        assert_whole(each)
        table = each.state.table
        waiting = setup_of(each.state, table.helping.character)
        assert (table.helping.challenge.target, waiting.skill) == (15, 2)
        assert scene_position(each.state, each.state.records.all(Scene)[0]) == (1, True)
    assert {key for key in tab.store.texts if key in STORED} == set(log.keys(tab.state.records))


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
    for roll in list(log.newest_first(tab.state.records)):
        tab.do(delete_roll, roll.id)
    assert totals(tab) == [("Briven", 0, 0), ("Sable", 0, 0)]


def test_a_tab_that_was_open_keeps_its_own_seat_through_the_update():
    own, store = MemoryStore(), upgraded().store
    table = {"v": 1, "id": "1", "challenge": {"game": "woin"}, "setup": {"luck": 2}}
    own.set("seat", json.dumps(table | {"character": BRIVEN.partition(":")[2]}))
    assert current_setup(Tab(store=store, own=own).state) == Setup(luck=2)


def test_what_an_old_tab_writes_later_is_merged_at_the_next_start_and_harms_nothing():
    tab = upgraded().press("Done helping")
    tab.edit(tab.state.character, name="Brivenna")
    tab.store.texts[BRIVEN] = STORED[BRIVEN]
    tab.store.texts["settings:1"] = json.dumps(
        {"v": 1, "id": "1", "theme": "light", "changed": 2 * LATER}
    )
    tab = tab.reloaded()
    assert totals(tab)[0] == ("Brivenna", 2, 0)
    assert (tab.state.settings.theme, tab.state.settings.fail_forward) == ("light", True)


def test_a_total_whose_log_was_cleared_is_asked_about_beside_an_older_backups_claims():
    cleared = {key: text for key, text in STORED.items() if not key.startswith("roll:")}
    cleared[BRIVEN] = json.dumps(json.loads(STORED[BRIVEN]) | {"points": 5, "changed": LATER})
    for answer, points in (("5 CP: as on this phone", 5), ("7 CP: everything counted", 7)):
        tab = upgraded(cleared).restore(BACKUP, answer, "1 of 2 left: as on both phones")
        assert totals(tab.restore(BACKUP)) == [("Briven", points, 0), ("Sable", 0, 1)]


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
    by_link.press("Roll Brawn", faces=[6, 6]).press("Claim")
    original = upgraded().offer(by_link.backup())
    for tab in (by_link.offer(BACKUP), original):
        tab.answer(lambda buttons: buttons[0]).press("Restore")
        assert totals(tab) == [("Briven", 4, 0), ("Sable", 0, 1)]
    by_link.press("Fix", "Delete")
    assert by_link.state.character.points == 2
    original.open(LINKS[0])
    assert "Briven is already here" in original.text


def test_whoever_rolled_first_in_format_1_is_the_target():
    attempt = {"challenge": {"game": "olde", "kind": "opposed"}}
    roll = {"v": 1, "id": f"{LATER}-a", "number": 1, "at": LATER, "attempt": attempt, "given": 5}
    tab = upgraded({f"roll:{LATER}-a": json.dumps(roll)})
    tab.do(fix_target, roll["id"], 5)
    assert told(tab).splitlines()[1] == "They succeed (Their total 5)"


def test_new_records_in_an_old_tabs_backup_are_read():
    tab = Tab()
    tab.character("Ash")
    key = encoding.key_of(tab.state.character)
    whole = {"app": "aplomb", "v": 1, "records": {}, "unreadable": {key: tab.store.get(key)}}
    assert totals(Tab().restore(json.dumps(whole).encode())) == [("Ash", 0, 0)]


def test_format_2_as_stored_and_as_backed_up_opens_whole():
    opened, restored = upgraded(STORED_2), Tab().restore(BACKUP_2)
    for tab in (opened, restored):
        assert told(tab) == (SAMPLES / "log-v2.txt").read_text("utf-8")
        assert [each for each in totals(tab) if any(each[1:])] == [
            ("Brak", 4, 0),
            ("Isa", 1, 0),
            ("Sable 門", 0, 2),
        ]
        assert not any(map(tab.state.records.read_error, tab.state.records.keys("")))
    assert opened.state.records.all(Character) == restored.state.records.all(Character)
    assert not [key for key in opened.store.texts if ":v2:" in key]
    assert "already here" in opened.restore(BACKUP_2).state.notice.text


def test_every_field_of_a_format_2_character_or_scene_is_kept():
    records = upgraded(STORED_2).state.records
    for key, text in STORED_2.items():
        if key.startswith(("character:", "scene:", "settings:")):
            renewed = ("v", "stamps", "ledger", "refilled", "source")
            was = {name: held for name, held in json.loads(text).items() if name not in renewed}
            now = encoding.to_json(records.read(key.replace(":v2:", ":v4:")))
            if "natural_soak" in now:
                now["armour"] = now["natural_soak"]
            for step in was.get("steps", ()):
                if "foes" in step:
                    step["foes"] = [records.get(Character, each).creature for each in step["foes"]]
            assert was.items() <= now.items()


@pytest.mark.parametrize("room", [10**9, 0])
def test_format_2_keeps_its_place_in_the_evening(room):
    tab = upgraded(STORED_2, kind=SmallStore, room=room)
    assert "Flood 4 2 4 3 1 Dig 1 of 3" in tab.text
    assert "Sable 門" in tab.press("Fight").text
    assert "Round 1" in tab.text
    tab.press("Roll", "O.L.D./N.E.W.", "Dungeons of Olde", "Fight")
    assert [character.name for character in fighters_in_order(tab.state)] == [
        "Orc A",
        "Isa",
        "Brak",
        "Orc B",
    ]
    assert tab.press("Brak").button("on Orc A").attrs["aria-pressed"] == "true"
    assert "kept +1" in tab.text
    tab.press("Roll", "Check", "Resume The crypt", "2 of 4")
    assert tab.state.table.fighting


def test_format_2_hand_corrections_made_on_two_phones_are_asked_about():
    phones = []
    for moment in (LATER, LATER + 5):
        whole = json.loads(BACKUP_2)
        brak = next(each for each in whole["records"].values() if each.get("name") == "Brak")
        brak["ledger"].append({"id": f"{moment}-aa", "points": -3})
        phones.append(json.dumps(whole).encode())
    assert totals(Tab().restore(phones[0]).restore(phones[1], "1 CP: as on both phones"))[0] == (
        "Brak",
        1,
        0,
    )


def old_code(record, *, points=None):
    """A QR code as format 2 made it: with one date for all, and perhaps a total for a ledger."""
    lossy = {name: value for name, value in record.items() if name != "stamps"}
    lossy["changed"] = max(stamp["at"] for stamp in record["stamps"])
    if points is not None:
        at = max(line["changed"] for line in record["ledger"])
        lossy |= {
            "copied": True,
            "ledger": [{"id": OPENING_TOTAL, "changed": at, "points": points}],
        }
    return links.write_packed(packed.pack_text(f"character={json.dumps(lossy)}"))


def brak(**changes):
    return json.loads(next(text for text in STORED_2.values() if '"name":"Brak"' in text)) | changes


def test_an_old_code_undoes_no_edit_without_asking():
    tab = Tab(now=LATER).restore(BACKUP_2).press("No character", "Edit Brak", "Raise Brawn")
    tab.press("Add weapons", "Type another").type("Name", "Bow")
    tab.open(old_code(brak(armour=5, stamps=[{"part": "armour", "at": 2 * LATER}])))
    assert "3: as on this phone 5: as there" in tab.text
    character = who(tab.press("5: as there", "10: as on this phone", "Update"), "Brak")
    assert (character.stats[0].value, character.armour) == (10, 5)
    assert [each.name for each in character.rolls] == ["Axe", "Bow"]


def test_an_old_codes_total_is_asked_about_beside_a_backups_claims():
    later_claim = {"id": f"{LATER}-a", "changed": LATER, "points": 8}
    code = old_code(brak(ledger=[*brak()["ledger"], later_claim]), points=12)
    by_code = Tab(code, now=2 * LATER).press("Add to this phone").restore(BACKUP_2, "12 CP")
    by_backup = Tab(now=2 * LATER).restore(BACKUP_2)
    by_backup.open(code)
    assert "4 CP: as on this phone 12 CP: as on the other phone 16 CP" in by_backup.text
    for tab in (by_code, by_backup.press("12 CP", "Update")):
        assert totals(tab.restore(BACKUP_2))[0] == ("Brak", 12, 0)
    assert totals(by_code.restore(by_backup.backup()))[0] == ("Brak", 12, 0)


def test_a_namesake_of_someone_who_came_by_an_old_code_is_kept_apart():
    tab, other = Tab(old_code(brak(), points=4)).press("Add to this phone"), Tab(now=LATER)
    other.character("Brak")
    tab.open(other.press("Brak", "Edit Brak", "Raise Character points", "Move to a phone").sent())
    assert "Both will be kept" in tab.text
    assert totals(tab.press("Add to this phone")) == [("Brak", 4, 0), ("Brak", 1, 0)]
    assert totals(tab.press("Undo")) == [("Brak", 4, 0)]


def test_format_2_links_and_codes_open():
    scene, scene_code, hero, hero_code = (SAMPLES / "links-v2.txt").read_text().split()
    for link in (scene, scene_code):
        (found,) = Tab(link).state.records.all(Scene)
        assert (found.name, len(found.steps), found.steps[6].party) == (
            "The sunken crypt",
            8,
            "Nerve",
        )
    for link in (hero, hero_code):
        character = Tab(link).press("Add to this phone").state.character
        assert (character.name, len(character.rolls), character.points) == (
            "Mirel Oakenshield",
            8,
            80,
        )


def test_an_attack_on_a_copy_is_on_the_original_once_the_two_are_merged():
    tab = Tab(LINKS[0], now=LATER).press("Add to this phone")
    copy_id = tab.state.character.id
    tab.as_gm().press("Fight", "Fighters", "New foe").type("Name", "Orc").press(
        "Done", "Close", "Orc"
    )
    tab.press("Roll Fist", faces=[3, 3, 1, 1]).restore(BACKUP, "They are one")
    attack = next(log.newest_first(tab.state.records)).attempt.attack
    defender = tab.state.records.need(Character, attack.defender.id)
    assert (defender.name, defender.id == copy_id) == ("Briven", False)


def test_format_3_as_stored_as_backed_up_and_as_links_opens_whole():
    stored = upgraded(json.loads((SAMPLES / "stored-v3.json").read_bytes()))
    for tab in (stored, Tab("#game=woin").restore((SAMPLES / "backup-v3.json").read_bytes())):
        assert told(tab) == (SAMPLES / "log-v3.txt").read_text("utf-8")
        assert not any(map(tab.state.records.read_error, tab.state.records.keys("")))
        assert fights.healths(tab) == {"Bog Goblin A": 16, "Bog Goblin B": 8}
        tab.open("#game=olde")
        assert fights.healths(tab) == {"Brak": 7, "Isa": -2, "Orc A": 2, "Orc B": 10}
    hero_link, creature_link = (SAMPLES / "links-v3.txt").read_text().split()
    assert totals(Tab(hero_link).press("Add to this phone")) == [("Brak", 1, 0)]
    assert fights.healths(Tab(creature_link).press("Add to this phone", 1)) == {"Bog Goblin": 16}


def test_a_format_3_claim_for_real_dice_is_still_known_as_one():
    link = (SAMPLES / "entered-claim-v3.txt").read_text().strip()
    (line,) = Tab(link).press("Add to this phone").state.character.ledger
    assert (line.counted_points, line.by_hand) == (2, True)


def test_format_3_moves_to_new_keys_and_a_tab_keeps_its_own_seat():
    texts = json.loads((SAMPLES / "stored-v3.json").read_bytes())
    own, store = MemoryStore(), MemoryStore()
    store.texts = dict(texts)
    own.set("seat", json.dumps(json.loads(texts["seat:v3:1"]) | {"fighting": False}))
    tab = Tab(store=store, own=own, now=LATER)
    assert ("Hack" in tab.text, tab.state.table.fighting) == (True, False)
    assert {key.replace(":v3:", ":v4:") for key in texts} | {"settings:v4:1"} == set(store.texts)
    assert tab.state.is_gm


# Two phones of format 3. The first has answered a merge about each hero, and the second has not.
SETTLED = json.loads((SAMPLES / "settled-v3.json").read_bytes())


def figures(tab):
    health = {each.name: health_now(each).left for each in tab.state.records.all(Character)}
    return {name: [health[name], points, luck] for name, points, luck in totals(tab)}


@pytest.mark.parametrize("phone", ["answered", "other"])
def test_what_merges_settled_in_format_3_keeps_its_result(phone):
    stored = upgraded(SETTLED[phone]["stored"])
    restored = Tab().restore(json.dumps(SETTLED[phone]["backup"]).encode())
    assert figures(stored) == figures(restored) == SETTLED[phone]["figures"]


def test_an_answer_from_format_3_travels_and_is_not_asked_again():
    answered, other = (upgraded(SETTLED[phone]["stored"]) for phone in ("answered", "other"))
    answered.restore(other.backup())
    other.restore(answered.backup())
    assert figures(answered) == figures(other) == SETTLED["answered"]["figures"]

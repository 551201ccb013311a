"""Making a backup, and merging in another phone's records once the player has seen a preview."""

from collections.abc import Mapping

from aplomb.app import Download, State, StorageUse, delete_records, go_back
from aplomb.features.backup.preview import preview_merge
from aplomb.features.backup.sheets import MAKE_ROOM_SHEET, RESTORE_SHEET
from aplomb.features.backup.state import Offer, waiting_offer, with_offer
from aplomb.features.fight import corrections
from aplomb.features.rolling.challenge import is_first_visit, set_game
from aplomb.features.rolling.following import follow_corrections
from aplomb.model import Character, LoggedRoll, Roll, plural
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing.links import Link
from aplomb.store import (
    backup,
    encoding,
    in_use,
    log,
    players,
    receiving,
    role,
    rolls,
    room,
    saving,
)
from aplomb.store.merge.arrival import Arrival
from aplomb.store.receiving import Merge
from aplomb.store.records import Changes, Records, Store
from aplomb.store.undo import history

# Of the rolls that fit in a full store, one in this many gives way, to leave room to play.
_SPARE_ONE_IN = 20


def delete_unreadable(state: State, key: str) -> State:
    return delete_records(state, [key], "a record")


def back_up(state: State) -> State:
    """Download the saved records as a backup file."""
    name = log.format_time(state.environment.now, "aplomb-backup-%Y-%m-%d.json")
    text = backup.write(state.records)
    return state.with_effect(Download(name, "application/json", text, is_backup=True))


def plan_merge(state: State, arrival: Arrival, answers: Mapping[str, str]) -> Merge:
    """Work out what merging in these records would change, without changing anything."""
    environment = state.environment
    return receiving.merge(state.records, arrival, answers, environment.now, environment.token)


def make_offer(
    state: State, arrival: Arrival, link: Link | None = None, address: str = ""
) -> State:
    """Keep records that have arrived, with a preview of their merge, until the player decides."""
    preview = preview_merge(state.records, plan_merge(state, arrival, {}))
    offer = Offer(arrival, answers={}, preview=preview, link=link, address=address)
    return with_offer(state, offer)


def need_offer(state: State) -> Offer:
    """Give the offer that is waiting, and refuse if there is none."""
    offer = waiting_offer(state)
    if offer is None:
        raise AplombError("Open it again.")
    return offer


def answer_question(state: State, question_id: str, answer: str) -> State:
    """Answer one of the waiting merge's questions, and preview the merge again."""
    offer = need_offer(state)
    answers = {**offer.answers, question_id: answer}
    preview = preview_merge(state.records, plan_merge(state, offer.arrival, answers))
    return with_offer(state, offer._replace(answers=answers, preview=preview))


def answered_merge(state: State) -> Merge:
    """Work out the waiting merge as things stand now, and refuse if a question has no answer."""
    offer = need_offer(state)
    merge = plan_merge(state, offer.arrival, offer.answers)
    if any(question.answer is None for question in merge.questions):
        raise AplombError(
            "Something has changed on this phone meanwhile. Close this, and open it again."
        )
    return merge


def _follow_renames(state: State, merge: Merge) -> State:
    """Keep the same character chosen, if the merge has given them another id."""
    chosen_id = state.table.character
    return state.with_table(character=merge.renamed.get(chosen_id, chosen_id))


def apply_merge(state: State, merge: Merge) -> State:
    """Make a merge's changes, and close the offer."""
    merged = replace(state, records=state.records.with_changes(merge.changes))
    return _follow_renames(with_offer(merged, None), merge)


def _with_corrections(before: State, state: State, merge: Merge) -> State:
    """Carry each phone's corrections on to the rolls that the other has made since."""
    corrected = rolls.corrected_between(before.records, state.records)
    if any(key.startswith(encoding.key_prefix(Fight)) for key in merge.changes):
        for theirs in (each for each in merge.incoming if isinstance(each, LoggedRoll)):
            ours = rolls.find(state.records, theirs.id)
            if ours is None or ours.stamps != theirs.stamps:
                corrected.append(theirs)
    return corrections.follow_corrections(before, follow_corrections(state, corrected), corrected)


def merge_unseen(state: State) -> State:
    """Merge a backup that changes nothing in sight. Later merges need its ids and times."""
    return apply_merge(go_back(state), answered_merge(state))


def offer_backup(state: State, arrival: Arrival) -> State:
    """Show what restoring a backup would do, or say that it holds nothing new."""
    state = make_offer(state, arrival).with_sheet(RESTORE_SHEET)
    if any(need_offer(state).preview):
        return state
    return merge_unseen(state).with_notice("Everything in that backup is already here.")


def _optional_roll_keys(state: State, changes: Changes) -> list[str]:
    """List the keys of the new rolls that nothing depends on, newest first."""
    prefix = encoding.key_prefix(Roll)
    needed_ids = in_use.roll_ids(state.records.with_changes(changes), state.table)
    needed = {prefix + roll_id for roll_id in needed_ids}
    new = [key for key in changes if key.startswith(prefix) and not state.records.text(key)]
    return sorted((key for key in new if key not in needed), reverse=True)


def _write_what_fits(state: State, changes: Changes, store: Store) -> tuple[Changes, str]:
    """Store a restore's changes, and give those that were stored and a notice that says so.

    If storage is short, the oldest rolls are left out. If even the rest do not fit, it refuses.
    """
    roll_keys = _optional_roll_keys(state, changes)
    essential = {key: changes[key] for key in changes.keys() - roll_keys}
    if not saving.write_all_or_none(store, essential):
        raise AplombError("Nothing was restored: this browser’s storage has no room for it.")
    refused = saving.write_until_full(store, {key: changes[key] for key in roll_keys})
    rolls_kept = len(roll_keys) - len(refused)
    notice = "Restored."
    if refused:
        rolls_kept -= rolls_kept // _SPARE_ONE_IN
        left_out = roll_keys[rolls_kept:]
        saving.write_until_full(store, dict.fromkeys(left_out))
        notice = (
            f"Restored, with the newest {plural(rolls_kept, 'roll')}. This browser had no room for "
            f"the oldest {len(left_out):,}, which are still in the file. All CP are counted."
        )
    return essential | {key: changes[key] for key in roll_keys[:rolls_kept]}, notice


def _needs_scanning(before: Records, records: Records, hero: Character) -> bool:
    """Say whether a backup brings a hero's latest roll, but not its effect on their figures."""
    if before.get(Character, hero.id) and not players.kept_player(records, hero.id):
        return False  # this phone keeps their figures itself
    last_roll = next(log.newest_first(records, hero.id), None)
    if last_roll is None or before.get_roll(last_roll.id):
        return False
    return hero.id in players.counted_elsewhere(records, last_roll)


def _describe_heroes_to_scan(before: Records, records: Records) -> str:
    heroes = (each for each in records.all(Character) if not each.foe)
    names = [hero.title for hero in heroes if _needs_scanning(before, records, hero)]
    return f" Scan in {', '.join(names)} again: their own phone has their figures." if names else ""


def restore_backup(state: State, store: Store) -> State:
    """Restore the backup that is waiting, straight into storage, since it may not all fit."""
    if waiting_offer(state) is None:
        return state
    records, merge = state.records, answered_merge(state)
    restored = _with_corrections(state, apply_merge(go_back(state), merge), merge)
    games = {each.game for each in merge.incoming if isinstance(each, Character)}
    if is_first_visit(state) and len(games) == 1:  # or their characters would be out of sight
        restored = set_game(restored, games.pop())
    # What follows an action never sees these records, since they go straight into storage.
    restored = replace(restored, records=role.note_role(restored.records, merge.changes))
    # Anything that this tab has yet to save goes with it, since the merge has built on that.
    changes = restored.records.pending
    old_texts = {key: records.text(key) for key in changes}
    to_scan = _describe_heroes_to_scan(records, restored.records)
    written, notice = _write_what_fits(state, changes, store)
    notice += to_scan
    if restored.notice and restored.notice is not state.notice:
        notice += f" {restored.notice.text}"
    restored = replace(restored, records=Records(records.store, {}))
    # The records are in the store already, so the session cannot see what they replaced.
    entry = history.make_entry(
        history.UndoLabel("restore", "the restore", local=True),
        state.environment.now,
        (Records(records.store, old_texts), Records(records.store, written)),
        (state.table, restored.table),
    )
    entries = history.add(state.history, entry, state.tab)
    restored = restored.with_selection(StorageUse(room.share_used(restored.records)))
    return replace(restored, history=entries, redos=()).with_notice(notice)


def back_up_to_make_room(state: State) -> State:
    """Make a backup, and then ask whether it was saved, since a page cannot see a download."""
    state = back_up(state)
    needed = {log.ROLL_PREFIX + each for each in in_use.roll_ids(state.records, state.table)}
    old_keys = [key for key in room.old_roll_keys(state.records) if key not in needed]
    return state.with_sheet(MAKE_ROOM_SHEET, tuple(filter(state.records.read, old_keys)))


def clear_old_rolls(state: State, keys: tuple[str, ...]) -> State:
    """Take rolls out of the log. The CP and wounds that they gave are in their characters."""
    records = state.records.with_changes(dict.fromkeys(keys))
    state = replace(state, records=records, sheets=()).with_selection(
        StorageUse(room.share_used(records))
    )
    count = plural(len(keys), "old roll")
    state = state.with_notice(
        f"Cleared {count}, which the backup holds. All CP and wounds are kept."
    )
    return state.undoable("delete", f"clearing {count}", local=True)

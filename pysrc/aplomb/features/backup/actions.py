"""Taking in another phone's records: say what that would do, ask what is in doubt, then do it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from aplomb.app.editing import delete_records
from aplomb.app.effects import Download
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.backup.preview import preview_merge
from aplomb.features.backup.sheets import RESTORE_SHEET
from aplomb.features.backup.state import Offer, waiting_offer, with_offer
from aplomb.model.rolls import Roll
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing.links import Link
from aplomb.store import backup, encoding, history, in_use, log, merging
from aplomb.store.merging import Arrival, Merge
from aplomb.store.records import Changes, Records


def delete_unreadable(state: State, key: str) -> State:
    return delete_records(state, [key], "a record")


def back_up(state: State) -> State:
    name = log.format_time(state.environment.now, "aplomb-backup-%Y-%m-%d.json")
    return state.with_effect(
        Download(name, "application/json", backup.write(state.records), is_backup=True)
    )


# Of the rolls that fit in a full store, one in this many gives way, to leave room to play.
_SPARE = 20


def plan_merge(state: State, arrival: Arrival, answers: Mapping[str, str]) -> Merge:
    return merging.merge(
        state.records, arrival, answers, state.environment.now, state.environment.token
    )


def make_offer(
    state: State, arrival: Arrival, link: Link | None = None, address: str = ""
) -> State:
    told = preview_merge(state.records, plan_merge(state, arrival, {}))
    return with_offer(state, Offer(arrival, {}, told, link, address))


def need_offer(state: State) -> Offer:
    offer = waiting_offer(state)
    if offer is None:
        raise AplombError("Open it again.")
    return offer


def answer_question(state: State, question_id: str, chosen: str) -> State:
    offer = need_offer(state)
    answers = {**offer.answers, question_id: chosen}
    told = preview_merge(state.records, plan_merge(state, offer.arrival, answers))
    return with_offer(state, offer._replace(answers=answers, preview=told))


def _follow_renames(state: State, merge: Merge) -> State:
    return state.with_table(
        character=merge.renamed.get(state.table.character, state.table.character)
    )


def take_merge(state: State, merge: Merge) -> State:
    state = with_offer(replace(state, records=state.records.with_changes(merge.changes)), None)
    return _follow_renames(state, merge)


def offer_backup(state: State, backup: Arrival) -> State:
    state = make_offer(state, backup)
    if any(need_offer(state).preview):
        return state.with_sheet(RESTORE_SHEET)
    # Times of change may still differ, and later merges need them.
    state = take_merge(state, plan_merge(state, backup, {}))
    return state.with_notice("Everything in that backup is already here.")


def restore_backup(state: State, write: Callable[[Changes], Changes]) -> State:
    """`write` stores changes in their order, and returns those that would not go."""
    offer = waiting_offer(state)
    if offer is None:
        return state
    records, merge = state.records, plan_merge(state, offer.arrival, offer.answers)
    before = {key: records.text(key) for key in merge.changes}
    stored = {key: records.store.get(key) for key in merge.changes}
    prefix = encoding.key_prefix(Roll)
    needed = {
        prefix + each for each in in_use.roll_ids(records.with_changes(merge.changes), state.table)
    }
    rolls = [
        key for key in before if key.startswith(prefix) and not before[key] and key not in needed
    ]
    rolls.sort(reverse=True)
    first = {key: merge.changes[key] for key in merge.changes.keys() - rolls}
    if write(first):
        write({key: stored[key] for key in first})
        raise AplombError("Nothing was restored: this browser’s storage has no room for it.")
    fit = len(rolls) - len(write({key: merge.changes[key] for key in rolls}))
    told = "Restored."
    if fit < len(rolls):
        fit -= fit // _SPARE
        write(dict.fromkeys(rolls[fit:]))
        told = (
            f"Restored, with the newest {plural(fit, 'roll')}. This browser had no room for the "
            f"oldest {len(rolls) - fit:,}, which are still in the file. All CP are counted."
        )
    pending = {key: text for key, text in records.pending.items() if key not in before}
    restored = _follow_renames(
        replace(go_back(state), records=Records(records.store, pending)), merge
    )
    # The records are in the store already, so the session cannot see what they replaced.
    entry = history.record(
        history.UndoLabel("restore", "the restore", local=True),
        state.environment.now,
        shelves=(
            Records(records.store, before),
            Records(records.store, {**first, **{key: merge.changes[key] for key in rolls[:fit]}}),
        ),
        seats=(state.table, restored.table),
    )
    entries = history.add(state.history, entry, state.tab)
    return replace(with_offer(restored, None), history=entries, redos=()).with_notice(told)

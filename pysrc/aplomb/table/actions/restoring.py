"""Taking in another phone's records: say what that would do, ask what is in doubt, then do it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from aplomb.model import Roll
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing.links import Link
from aplomb.store import history, in_use, merging, records
from aplomb.store.merging import Arrival, Merge
from aplomb.store.shelf import Changes, Shelf
from aplomb.table import sheets
from aplomb.table.actions.screen import back
from aplomb.table.preview import preview
from aplomb.table.state import Offer, State

# Of the rolls that fit in a full store, one in this many gives way, to leave room to play.
_SPARE = 20


def plan(state: State, arrival: Arrival, answers: Mapping[str, str]) -> Merge:
    return merging.merge(state.shelf, arrival, answers, state.world.now, state.world.token)


def make_offer(
    state: State, arrival: Arrival, link: Link | None = None, address: str = ""
) -> State:
    told = preview(state.shelf, plan(state, arrival, {}))
    return replace(state, offer=Offer(arrival, {}, told, link, address))


def need_offer(state: State) -> Offer:
    if state.offer is None:
        raise AplombError("Open it again.")
    return state.offer


def answer(state: State, question_id: str, chosen: str) -> State:
    offer = need_offer(state)
    answers = {**offer.answers, question_id: chosen}
    told = preview(state.shelf, plan(state, offer.arrival, answers))
    return replace(state, offer=offer._replace(answers=answers, preview=told))


def _follow_renames(state: State, merge: Merge) -> State:
    return state.seated(character=merge.renamed.get(state.seat.character, state.seat.character))


def take_merge(state: State, merge: Merge) -> State:
    state = replace(state, shelf=state.shelf.change(merge.changes), offer=None)
    return _follow_renames(state, merge)


def offer_backup(state: State, backup: Arrival) -> State:
    state = make_offer(state, backup)
    if any(need_offer(state).preview):
        return state.opening(sheets.RESTORE)
    # Times of change may still differ, and later merges need them.
    state = take_merge(state, plan(state, backup, {}))
    return state.telling("Everything in that backup is already here.")


def restore(state: State, write: Callable[[Changes], Changes]) -> State:
    """`write` stores changes in their order, and returns those that would not go."""
    if state.offer is None:
        return state
    shelf, merge = state.shelf, plan(state, state.offer.arrival, state.offer.answers)
    before = {key: shelf.text(key) for key in merge.changes}
    stored = {key: shelf.store.get(key) for key in merge.changes}
    prefix = records.prefix(Roll)
    needed = {prefix + each for each in in_use.roll_ids(shelf.change(merge.changes), state.seat)}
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
    pending = {key: text for key, text in shelf.pending.items() if key not in before}
    restored = _follow_renames(replace(back(state), shelf=Shelf(shelf.store, pending)), merge)
    # The records are in the store already, so the session cannot see what they replaced.
    entry = history.record(
        history.Label("restore", "the restore", local=True),
        state.world.now,
        shelves=(
            Shelf(shelf.store, before),
            Shelf(shelf.store, {**first, **{key: merge.changes[key] for key in rolls[:fit]}}),
        ),
        seats=(state.seat, restored.seat),
    )
    entries = history.add(state.history, entry, state.tab)
    return replace(restored, offer=None, history=entries, redos=()).telling(told)

"""Taking in a backup, or a character from a link: say what it would do, and then do it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from aplomb.model import Character, Line, Roll
from aplomb.model.stamps import Stamped, taken_back
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.store import books, merging, records
from aplomb.store.backup import Backup
from aplomb.store.shelf import Changes, Shelf
from aplomb.table import sheets
from aplomb.table.actions.characters import play_as
from aplomb.table.actions.screen import back
from aplomb.table.preview import preview
from aplomb.table.state import Offer, State
from aplomb.table.taps import do

# Of the rolls that fit in a full store, one in this many gives way, to leave room to play.
_SPARE = 20


def offer(state: State, backup: Backup) -> State:
    merge = merging.merge(state.shelf, backup)
    told = preview(state.shelf, merge)
    if not any(told):
        state = replace(state, shelf=state.shelf.change(merge.changes))
        return state.telling("Everything in that backup is already here.")
    return replace(state, offer=Offer(backup, *told)).opening(sheets.RESTORE)


def restore(state: State, write: Callable[[Changes], Changes]) -> State:
    """`write` stores changes in their order, and returns those that would not go."""
    if state.offer is None:
        return state
    shelf, merge = state.shelf, merging.merge(state.shelf, state.offer.backup)
    before = {key: shelf.text(key) for key in merge.changes}
    stored = {key: shelf.store.get(key) for key in merge.changes}
    rolls = [key for key in before if key.startswith(records.prefix(Roll)) and not before[key]]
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
    state = replace(back(state), shelf=Shelf(shelf.store, pending), offer=None)
    state = state.seated(character=merge.twins.get(state.seat.character, state.seat.character))
    return state.telling(told, undo=do(_take_back, before, merge.changes).run, of="the restore")


def _take_back(state: State, before: Changes, after: Mapping[str, str | None]) -> State:
    """What has been changed since, here or in another tab, stays changed."""
    shelf, changes = state.shelf, {}
    then, earlier = Shelf(shelf.store, after), Shelf(shelf.store, before)
    for key, text in before.items():
        if shelf.text(key) == after[key]:
            changes[key] = text
            continue
        saved, new, old = shelf.read(key), then.read(key), earlier.read(key)
        if isinstance(saved, Stamped) and isinstance(new, Stamped) and isinstance(old, Stamped):
            changes[key] = records.write(taken_back(saved, new, old))
    return replace(state, shelf=books.balanced(shelf.change(changes), before))


def known_as(state: State, arriving: Character) -> Character | None:
    """Who this is on this phone. A link of format 1 has only the name to go by."""
    if not arriving.copied or state.shelf.get(Character, arriving.id):
        return state.shelf.get(Character, arriving.id)
    same = (who for who in state.shelf.all(Character) if who.game == arriving.game)
    return next((who for who in same if who.name == arriving.name), None)


def arrival(state: State, arriving: Character) -> merging.Merge:
    return merging.merge(state.shelf, Backup((arriving,), {}))


def adopt(state: State, arriving: Character) -> State:
    merge = arrival(state, arriving)
    id, before = merge.incoming[0].id, {key: state.shelf.text(key) for key in merge.changes}
    known = known_as(state, arriving)
    state = play_as(replace(state, shelf=state.shelf.change(merge.changes)), id)
    title = state.shelf.need(Character, id).title
    if not known:
        return state.telling(f"{title} is on this phone now.")
    undo = do(_take_back, before, merge.changes).run
    return state.telling(f"{title} is up to date.", undo=undo, of=f"updating {title}")


def adopt_apart(state: State, arriving: Character) -> State:
    """As someone else, who will never be merged with the one that the link was made from."""
    who = replace(arriving, id=state.new_id(Character), copied=False)
    total = sum(line.points for line in who.ledger)
    who = replace(who, ledger=(Line(who.id, points=total),) if total else ())
    return play_as(state.saving(who), who.id).telling(f"{who.title} is on this phone now.")

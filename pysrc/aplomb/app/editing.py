"""Actions that edit or delete saved records, in a way that Undo can take back."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from aplomb.app.state import State
from aplomb.model import Character, Scene, Settings, countdown, fight, task, time_of_id
from aplomb.model.immutable import replace
from aplomb.store import log, scenes, stamps
from aplomb.store.stamps import HasStamps

T = TypeVar("T")
# In milliseconds. A correction may have to put a condition's damage between two events of a fight.
_ROOM_BETWEEN_EVENTS = 8


def edit_record(state: State, shown: HasStamps | Scene, edited: HasStamps | Scene) -> State:
    """Save the fields in which `edited` differs from `shown`.

    The other fields stay as they are saved, since another tab may have changed them meanwhile.
    """
    now, token = state.environment.now, state.environment.token
    if isinstance(shown, Scene) and isinstance(edited, Scene):
        scene = scenes.edit(state.need(Scene, shown.id), shown, edited, now=now, token=token)
        return state.with_record(scene).undoable("edit", f"the edit to {scene.title}")
    if isinstance(shown, Character) and isinstance(edited, Character):
        saved = state.need(Character, shown.id)
        if saved is state.unsaved and not saved.foe:  # a new hero is the one to roll for
            state = state.with_table(character=saved.id)
        character: Character = stamps.edit(saved, shown, edited, now)
        return state.with_record(character).undoable("edit", f"the edit to {character.title}")
    assert not (isinstance(shown, Scene) or isinstance(edited, Scene))
    current = state.records.get(type(shown), shown.id) or shown
    state = state.with_record(stamps.edit(current, shown, edited, now))
    if isinstance(shown, Settings):
        return state.undoable("setting", "the change of setting")
    return state.undoable("edit", f"the edit to the {shown.KIND}")


def choose_table_setting(state: State, name: str, on: bool) -> State:
    """Set a table setting by hand. From then on, this phone's links carry it."""
    change: dict[str, Any] = {name: on}
    state = edit_record(state, state.settings, replace(state.settings, **change))
    set_here = tuple(sorted({*state.settings.set_here, name}))
    return state.with_record(replace(state.settings, set_here=set_here))


def set_role(state: State, is_gm: bool) -> State:
    """Make this the GM's phone, or a player's."""
    if is_gm == state.is_gm:
        return state
    state = state.with_record(replace(state.settings, is_gm=is_gm))
    return state.undoable("setting", "the change of role")


def next_event_id(state: State, record: "task.Task | countdown.Countdown") -> int:
    """Give an id that sorts after every event and stamp of a record, whatever the clock says."""
    last_id = record.events[-1].id if record.events else 0
    return max(stamps.next_time(record, state.environment.now), last_id + 1)


def time_after(state: State, characters: Iterable[Character]) -> int:
    """Give the earliest time that sorts after every roll, and after these characters' ledgers."""
    newest = next(log.newest_first(state.records), None)
    ids = [each.ledger[-1].id for each in characters if each.ledger]
    return max(map(time_of_id, [*ids, newest.id] if newest else ids), default=0) + 1


def time_after_fight(state: State, *others: Character) -> int:
    """Give the earliest time that sorts after all that has happened to anyone in the fight."""
    record = state.records.single(fight.Fight, f"{state.game.key}-")
    last_event = record.events[-1].id if record.events else max(record.ended, default=0)
    after_events = stamps.next_time(record, last_event + _ROOM_BETWEEN_EVENTS)
    return max(after_events, time_after(state, (*state.fighters, *others)))


def add_fight_event(state: State, event: "fight.FightEvent") -> State:
    """Add an event to the game's fight. It is given its id here, so callers pass 0 for that."""
    record = state.records.single(fight.Fight, f"{state.game.key}-")
    # A roll's own event may have the same time as the roll.
    event = replace(event, id=max(state.environment.now, time_after_fight(state) - 1))
    # `began` identifies a fight, so it must be later than that of every fight that has ended.
    began = record.began or max([event.id, *(each + 1 for each in record.ended)])
    return state.with_record(replace(record, events=(*record.events, event), began=began))


def replace_item(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """Give a copy with the item at `index` replaced by the `new` ones, or removed if none."""
    return (*items[:index], *new, *items[index + 1 :])


def delete_records(state: State, keys: Sequence[str], what: str) -> State:
    """Delete the records at these keys. `what` names them in the notice, and for Undo."""
    state = replace(state, records=state.records.with_changes(dict.fromkeys(keys)))
    return state.with_notice(f"Deleted: {what}.").undoable("delete", f"deleting {what}", local=True)

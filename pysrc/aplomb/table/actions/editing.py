"""Changing and deleting saved things, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from aplomb.model import Character, Scene, Settings
from aplomb.model.changes import rebased
from aplomb.store import records
from aplomb.table.state import State

Editable = Character | Scene | Settings
T = TypeVar("T")


def edit(state: State, shown: Editable, edited: Editable) -> State:
    """Save what differs between two records. The rest stays as it is saved, not as it was shown."""
    if isinstance(shown, Settings):
        saved: Editable = state.settings
    elif isinstance(shown, Scene):
        saved = state.need(Scene, shown.id)
    else:
        saved = state.need(Character, shown.id)
        if saved is state.blank:  # whoever has just been made is the one to roll for
            state = state.seated(character=saved.id, setup=replace(state.seat.setup, luck=0))
    return state.saving(replace(rebased(saved, shown, edited), changed=state.world.now))


def swapped(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With the item at `index` replaced by these, or by none."""
    return (*items[:index], *new, *items[index + 1 :])


def deleting(state: State, keys: Sequence[str], told: str) -> State:
    undo = {key: state.shelf.text(key) for key in keys}
    return replace(state, shelf=state.shelf.change(dict.fromkeys(keys))).telling(told, undo=undo)


def undoably(state: State, shown: Editable, edited: Editable, told: str) -> State:
    key = records.key_of(shown)
    return edit(state, shown, edited).telling(told, undo={key: state.shelf.text(key)})


def undo(state: State) -> State:
    if not (state.notice and state.notice.undo):
        return state
    return replace(state, shelf=state.shelf.change(state.notice.undo)).telling("Undone.")

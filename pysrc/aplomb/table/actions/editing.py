"""Changing and deleting saved things, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from aplomb.model import Character, Roll, Scene, Settings
from aplomb.model.stamps import Stamped, revised
from aplomb.store import books, records
from aplomb.store.shelf import Changes
from aplomb.table.state import State, Undo
from aplomb.table.taps import do

T = TypeVar("T")


def edit(state: State, shown: Stamped, edited: Stamped) -> State:
    """Save what differs between two records. The rest stays as it is saved, not as it was shown."""
    if isinstance(shown, Settings):
        saved: Stamped = state.settings
    elif isinstance(shown, Scene):
        saved = state.need(Scene, shown.id)
    else:
        saved = state.need(Character, shown.id)
        if saved is state.blank and not saved.foe:  # a new hero is the one to roll for
            state = state.seated(character=saved.id)
    return state.saving(revised(saved, shown, edited, state.world.now))


def swapped(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With the item at `index` replaced by these, or by none."""
    return (*items[:index], *new, *items[index + 1 :])


def deleting(state: State, keys: Sequence[str], what: str, told: str = "") -> State:
    undo = do(_put_back, {key: state.shelf.text(key) for key in keys}).run
    state = replace(state, shelf=state.shelf.change(dict.fromkeys(keys)))
    return state.telling(told or f"Deleted: {what}.", undo=undo, of=f"deleting {what}")


def _put_back(state: State, texts: Changes) -> State:
    shelf = state.shelf.change({k: text for k, text in texts.items() if not state.shelf.text(k)})
    return replace(state, shelf=books.balanced(shelf, shelf.keys(records.prefix(Roll))))


def undoably(state: State, shown: Stamped, edited: Stamped, told: str, of: str) -> State:
    return edit(state, shown, edited).telling(told, undo=do(edit, edited, shown).run, of=of)


def undo(state: State, which: Undo) -> State:
    others = tuple(each for each in state.undos if each is not which)
    if others == state.undos:
        return state
    return which.reverse(replace(state, undos=others)).telling(f"Undone: {which.of}.")

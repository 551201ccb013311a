"""Typing: what a field shows is in use, or else is marked wrong and stops the roll."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from aplomb.model import Seat
from aplomb.rules import AplombError
from aplomb.store.shelf import Changes
from aplomb.table.state import Draft, State
from aplomb.table.taps import Tap


class Field(NamedTuple):
    """`value` is what is in use. Each keystroke goes to `take`; Enter or a button, to `submit`.

    A field that `keeps` holds on to submitted text for as long as its sheet is open. An
    `eager` one is submitted by any other tap as well, so that its text is never left behind.
    """

    title: str
    value: str = ""
    take: Callable[[str], Tap] | None = None
    submit: Callable[[str], Tap] | None = None
    whole: bool = False
    keeps: bool = False
    eager: bool = False


class Typing(NamedTuple):
    """A number part way through being typed: the seat and records from before its first digit.

    Each digit takes effect, but starts again from here, so a refused 500 leaves no 50 behind.
    """

    field: Field
    seat: Seat
    was: Changes


def showing(state: State) -> dict[str, Draft]:
    """The drafts in the open sheet, by their field's title."""
    top = state.sheets[-1:]
    return {title: draft for (sheet, title), draft in state.drafts.items() if (sheet,) == top}


def _drafting(state: State, field: Field, draft: Draft) -> State:
    return replace(state, drafts={**state.drafts, (state.sheets[-1], field.title): draft})


def _tried(state: State, tap: Tap) -> State:
    """The seat's limits are checked at once, so that a refusal is shown beside the field."""
    after = tap.run(state)
    after.shelf.put(after.seat)
    return after


def typed(
    state: State, field: Field, text: str, typing: Typing | None
) -> tuple[State, Typing | None]:
    if field.whole:
        typing = typing or Typing(field, state.seat, {})
        field = typing.field
        state = replace(state, seat=typing.seat, shelf=state.shelf.change(typing.was))
    draft = Draft(
        text,
        field.value,
        whole=field.whole,
        live=field.take is not None,
        waits=field.submit is not None,
        eager=field if field.eager else None,
    )
    # A field with its own button is optional, so it may be left empty.
    if field.take is None or (field.submit and not text.strip()):
        return _drafting(state, field, draft), typing
    try:
        after = _tried(state, field.take(text))
    except AplombError as error:
        return _drafting(state, field, draft._replace(why=str(error))), typing
    if typing:
        was = {key: state.shelf.text(key) for key in after.shelf.changed_since(state.shelf)}
        typing = typing._replace(was={**was, **typing.was})
    return _drafting(after, field, draft), typing


def settled(state: State) -> State:
    """Once a field is left, text that is in use gives way to the value, which others may change."""
    kept = {key: each for key, each in state.drafts.items() if each.why or each.waits}
    return state if kept == state.drafts else replace(state, drafts=kept)


def submitted(state: State, field: Field, text: str) -> State:
    draft = showing(state).get(field.title)
    if field.submit is None or (draft and draft.why and draft.live):
        return state
    try:
        after = _tried(state, field.submit(text))
    except AplombError as error:
        return _drafting(
            state, field, Draft(text, field.value, str(error), field.whole, waits=True)
        )
    if field.keeps and after.sheets == state.sheets:
        return _drafting(after, field, Draft(text, field.value, waits=True))
    done = (state.sheets[-1], field.title)
    return replace(after, drafts={key: each for key, each in after.drafts.items() if key != done})


def flushed(state: State) -> State:
    for draft in showing(state).values():
        if draft.eager and draft.text.strip() and not draft.why:
            state = submitted(state, draft.eager, draft.text)
            if refused := showing(state).get(draft.eager.title):
                state = _drafting(state, draft.eager, refused._replace(live=True))
    return state


def tapped(before: State, after: State, values: Callable[[State], Mapping[str, str]]) -> State:
    """What an action leaves of the drafts. `values` gives what the open sheet's fields hold."""
    wrong = {title: each for title, each in showing(before).items() if each.why and each.live}
    if wrong and after.effects:  # it would roll, or send, something other than what is shown
        return before.causing("mend")
    left = after.sheets[-1:] != before.sheets[-1:]
    now = {} if left or not wrong else values(after)
    kept = dict(after.drafts)
    for title, draft in showing(before).items():
        if title in wrong:
            # A refused number goes with its sheet. Refused words wait, to be cut shorter.
            stale = draft.whole if left else now.get(title) != draft.over
        else:
            stale = draft.live or (left and bool(after.effects or (draft.why and draft.whole)))
        if stale:
            kept.pop((before.sheets[-1], title), None)
    after = replace(after, drafts=kept)
    if left and wrong and after.notice is before.notice and after.seat == before.seat:
        title, draft = next(iter(wrong.items()))
        still = f"is still {draft.over}" if draft.whole and draft.over else "was not changed"
        return after.telling(f"{title} {still}. {draft.why}", alert=True)
    return after

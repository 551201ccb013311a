"""Typing: what a field shows is in use, or else is marked wrong and stops the roll."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from aplomb.app.sheets import OpenSheet
from aplomb.app.state import State
from aplomb.app.taps import Tap
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store.records import Changes


class Draft(NamedTuple):
    """Text in a field whose value was `over`. If `live`, it is in use, unless there is a `why`."""

    text: str
    original_value: str
    error: str = ""
    is_number: bool = False
    is_in_use: bool = False
    waits_for_submit: bool = False  # for its form's button
    auto_submit_field: "TextField | None" = None


class TextField(NamedTuple):
    """`value` is what is in use. Each keystroke goes to `take`; Enter or a button, to `submit`.

    A field that `keeps` holds on to submitted text for as long as its sheet is open. An
    `eager` one is submitted by any other tap as well, so that its text is never left behind.
    """

    title: str
    value: str = ""
    on_type: Callable[[str], Tap] | None = None
    on_submit: Callable[[str], Tap] | None = None
    is_number: bool = False
    keeps_text: bool = False
    auto_submits: bool = False


class Typing(NamedTuple):
    """A number part way through being typed: the seat and records from before its first digit.

    Each digit takes effect, but starts again from here, so a refused 500 leaves no 50 behind.
    """

    field: TextField
    table: TableState
    earlier_records: Changes


class Drafts(NamedTuple):
    """Every draft in the tab, by its sheet and the title of its field."""

    by_field: Mapping[tuple[OpenSheet, str], Draft] = {}


def all_drafts(state: State) -> Mapping[tuple[OpenSheet, str], Draft]:
    return state.selection(Drafts).by_field


def drafts_in_open_sheet(state: State) -> dict[str, Draft]:
    """Give the drafts in the top sheet, by the title of their field."""
    top = state.sheets[-1] if state.sheets else None
    return {title: draft for (sheet, title), draft in all_drafts(state).items() if sheet == top}


def _with_draft(state: State, field: TextField, draft: Draft) -> State:
    return state.with_selection(
        Drafts({**all_drafts(state), (state.sheets[-1], field.title): draft})
    )


def _run_and_check(state: State, tap: Tap) -> State:
    """The seat's limits are checked at once, so that a refusal is shown beside the field."""
    after = tap.run(state)
    after.records.with_record(after.table)
    return after


def handle_keystroke(
    state: State, field: TextField, text: str, typing: Typing | None
) -> tuple[State, Typing | None]:
    if field.is_number:
        typing = typing or Typing(field, state.table, {})
        field = typing.field
        state = replace(
            state, table=typing.table, records=state.records.with_changes(typing.earlier_records)
        )
    draft = Draft(
        text,
        field.value,
        is_number=field.is_number,
        is_in_use=field.on_type is not None,
        waits_for_submit=field.on_submit is not None,
        auto_submit_field=field if field.auto_submits else None,
    )
    # A field with its own button is optional, so it may be left empty.
    if field.on_type is None or (field.on_submit and not text.strip()):
        return _with_draft(state, field, draft), typing
    try:
        after = _run_and_check(state, field.on_type(text))
    except AplombError as error:
        return _with_draft(state, field, draft._replace(error=str(error))), typing
    if typing:
        was = {key: state.records.text(key) for key in after.records.changed_since(state.records)}
        typing = typing._replace(earlier_records={**was, **typing.earlier_records})
    return _with_draft(after, field, draft), typing


def drop_finished_drafts(state: State) -> State:
    """Once a field is left, text that is in use gives way to the value, which others may change."""
    kept = {
        key: each for key, each in all_drafts(state).items() if each.error or each.waits_for_submit
    }
    return state if kept == all_drafts(state) else state.with_selection(Drafts(kept))


def submit_text(state: State, field: TextField, text: str) -> State:
    draft = drafts_in_open_sheet(state).get(field.title)
    if field.on_submit is None or (draft and draft.error and draft.is_in_use):
        return state
    try:
        after = _run_and_check(state, field.on_submit(text))
    except AplombError as error:
        return _with_draft(
            state,
            field,
            Draft(text, field.value, str(error), field.is_number, waits_for_submit=True),
        )
    if field.keeps_text and after.sheets == state.sheets:
        return _with_draft(after, field, Draft(text, field.value, waits_for_submit=True))
    done = (state.sheets[-1], field.title)
    others = {key: each for key, each in all_drafts(after).items() if key != done}
    return after.with_selection(Drafts(others))


def submit_waiting_text(state: State) -> State:
    for draft in drafts_in_open_sheet(state).values():
        if draft.auto_submit_field and draft.text.strip() and not draft.error:
            state = submit_text(state, draft.auto_submit_field, draft.text)
            if refused := drafts_in_open_sheet(state).get(draft.auto_submit_field.title):
                state = _with_draft(
                    state, draft.auto_submit_field, refused._replace(is_in_use=True)
                )
    return state


def update_drafts_after_tap(
    before: State, after: State, values: Callable[[State], Mapping[str, str]]
) -> State:
    """What an action leaves of the drafts. `values` gives what the open sheet's fields hold."""
    wrong = {
        title: each
        for title, each in drafts_in_open_sheet(before).items()
        if each.error and each.is_in_use
    }
    if wrong and after.effects:  # it would roll, or send, something other than what is shown
        return before.with_effect("focus_error")
    left = after.sheets[-1:] != before.sheets[-1:]
    now = {} if left or not wrong else values(after)
    kept = dict(all_drafts(after))
    for title, draft in drafts_in_open_sheet(before).items():
        if title in wrong:
            # A refused number goes with its sheet. Refused words wait, to be cut shorter.
            stale = draft.is_number if left else now.get(title) != draft.original_value
        else:
            stale = draft.is_in_use or (
                left and bool(after.effects or (draft.error and draft.is_number))
            )
        if stale:
            kept.pop((before.sheets[-1], title), None)
    after = after.with_selection(Drafts(kept))
    if left and wrong and after.notice is before.notice and after.table == before.table:
        title, draft = next(iter(wrong.items()))
        still = (
            f"is still {draft.original_value}"
            if draft.is_number and draft.original_value
            else "was not changed"
        )
        return after.with_notice(f"{title} {still}. {draft.error}", alert=True)
    return after

"""Handling text as it is typed into fields.

What a field shows either takes effect, or is marked as wrong and stops any roll until it is mended.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from aplomb.app.effects import Announce
from aplomb.app.sheets import OpenSheet
from aplomb.app.state import State
from aplomb.app.taps import Tap
from aplomb.model import TableState
from aplomb.model.immutable import immutable, replace
from aplomb.rules import AplombError
from aplomb.store.records import Changes


@immutable()
class TextField:
    """A field to type in, and the actions that its text is given to."""

    title: str  # it also tells the field from the others in its sheet
    value: str = ""  # the value that is in use
    on_type: Callable[[str], Tap] | None = None  # runs at each keystroke
    on_submit: Callable[[str], Tap] | None = None  # runs on Enter, or the field's button
    is_number: bool = False
    keeps_text: bool = False  # whether submitted text stays for as long as its sheet is open
    auto_submits: bool = False  # whether any other tap submits it, so that no text is left behind


class Draft(NamedTuple):
    """What someone has typed into a field, kept so that a redraw does not lose it."""

    text: str
    original_value: str  # the field's value when the text was typed
    error: str = ""  # why the text cannot be used; empty if it can
    is_number: bool = False
    applies_at_once: bool = False  # whether the text is meant to be in effect already
    waits_for_submit: bool = False  # whether the text is for Enter or the field's button
    auto_submit_field: TextField | None = None  # its field, if any other tap should submit it


class NumberInProgress(NamedTuple):
    """A number that is being typed, with the table and the records from before its first digit.

    Each digit takes effect, but starts again from here, so a refused 500 leaves no 50 behind.
    """

    field: TextField
    table: TableState
    original_texts: Changes  # what was saved under each key that the digits have changed


@immutable()
class Drafts:
    """Every draft in the tab, by its sheet and the title of its field."""

    by_field: Mapping[tuple[OpenSheet, str], Draft] = {}


def all_drafts(state: State) -> Mapping[tuple[OpenSheet, str], Draft]:
    return state.selection(Drafts).by_field


def drafts_in_open_sheet(state: State) -> dict[str, Draft]:
    """Give the drafts in the top sheet, by the title of their field."""
    top = state.sheets[-1] if state.sheets else None
    return {title: draft for (sheet, title), draft in all_drafts(state).items() if sheet == top}


def _with_draft(state: State, field: TextField, draft: Draft) -> State:
    key = (state.sheets[-1], field.title)
    return state.with_selection(Drafts({**all_drafts(state), key: draft}))


def _run_and_check(state: State, tap: Tap) -> State:
    """Run a tap and check the table's limits at once, so that a refusal shows beside the field."""
    after = tap.run(state)
    after.records.with_record(after.table)
    return after


def handle_keystroke(
    state: State, field: TextField, text: str, number: NumberInProgress | None
) -> tuple[State, NumberInProgress | None]:
    """Keep a field's text as a draft, and put it into effect if the field acts on each keystroke.

    `number` is what the previous keystroke in this field gave back, if there was one.
    """
    if field.is_number:
        number = number or NumberInProgress(field, state.table, {})
        field = number.field
        original_records = state.records.with_changes(number.original_texts)
        state = replace(state, table=number.table, records=original_records)
    draft = Draft(
        text,
        field.value,
        is_number=field.is_number,
        applies_at_once=field.on_type is not None,
        waits_for_submit=field.on_submit is not None,
        auto_submit_field=field if field.auto_submits else None,
    )
    # A field with its own button is optional, so it may be left empty.
    if field.on_type is None or (field.on_submit and not text.strip()):
        return _with_draft(state, field, draft), number
    try:
        after = _run_and_check(state, field.on_type(text))
    except AplombError as error:
        return _with_draft(state, field, draft._replace(error=str(error))), number
    if number:
        changed_keys = after.records.changed_since(state.records)
        replaced_texts = {key: state.records.text(key) for key in changed_keys}
        number = number._replace(original_texts={**replaced_texts, **number.original_texts})
    return _with_draft(after, field, draft), number


def drop_finished_drafts(state: State) -> State:
    """Drop the drafts that have taken effect, so that their fields show the saved value again."""
    drafts = all_drafts(state)
    kept = {key: draft for key, draft in drafts.items() if draft.error or draft.waits_for_submit}
    return state if kept == drafts else state.with_selection(Drafts(kept))


def submit_text(state: State, field: TextField, text: str) -> State:
    """Run a field's `on_submit` action. If it refuses, keep the text and the reason as a draft."""
    draft = drafts_in_open_sheet(state).get(field.title)
    if field.on_submit is None or (draft and draft.error and draft.applies_at_once):
        return state
    try:
        after = _run_and_check(state, field.on_submit(text))
    except AplombError as error:
        refused = Draft(
            text, field.value, error=str(error), is_number=field.is_number, waits_for_submit=True
        )
        if field.keeps_text:  # what was announced of its last text is no longer true
            state = state.with_effect(Announce(""))
        return _with_draft(state, field, refused)
    if field.keeps_text and after.sheets == state.sheets:
        return _with_draft(after, field, Draft(text, field.value, waits_for_submit=True))
    remaining = dict(all_drafts(after))
    remaining.pop((state.sheets[-1], field.title), None)
    return after.with_selection(Drafts(remaining))


def submit_waiting_text(state: State) -> State:
    """Submit the text in each field of the open sheet that `auto_submits`."""
    for draft in drafts_in_open_sheet(state).values():
        field = draft.auto_submit_field
        if field and draft.text.strip() and not draft.error:
            state = submit_text(state, field, draft.text)
            if refused := drafts_in_open_sheet(state).get(field.title):
                state = _with_draft(state, field, refused._replace(applies_at_once=True))
    return state


def _report_unused_text(state: State, title: str, draft: Draft) -> State:
    """Say in a notice that a field's text was refused, since its sheet is not there to show it."""
    if draft.is_number and draft.original_value:
        outcome = f"is still {draft.original_value}"
    else:
        outcome = "was not changed"
    return state.with_notice(f"{title} {outcome}. {draft.error}", alert=True)


def update_drafts_after_tap(
    before: State, after: State, field_values: Callable[[State], Mapping[str, str]]
) -> State:
    """Drop the drafts that a tap has made stale, or cancel the tap if refused text must stop it.

    `field_values` gives the value behind each field of the open sheet, by the field's title.
    """
    drafts = drafts_in_open_sheet(before)
    refused = {
        title: draft for title, draft in drafts.items() if draft.error and draft.applies_at_once
    }
    if refused and after.effects:  # it would roll, or send, something other than what is shown
        return before.with_effect("focus_error")

    has_left_sheet = after.sheets[-1:] != before.sheets[-1:]
    values = field_values(after) if refused and not has_left_sheet else {}
    kept = dict(all_drafts(after))
    for title, draft in drafts.items():
        if title in refused and has_left_sheet:
            is_stale = draft.is_number  # refused words are kept, so that they can be shortened
        elif title in refused:
            is_stale = values.get(title) != draft.original_value
        elif has_left_sheet and (after.effects or (draft.error and draft.is_number)):
            is_stale = True
        else:
            is_stale = draft.applies_at_once
        if is_stale:
            kept.pop((before.sheets[-1], title), None)
    after = after.with_selection(Drafts(kept))

    if has_left_sheet and refused and after.notice is before.notice and after.table == before.table:
        title, draft = next(iter(refused.items()))
        return _report_unused_text(after, title, draft)
    return after

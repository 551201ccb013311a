"""The sheets that make and restore backups, and the drawing of a merge's preview."""

from collections.abc import Sequence

from aplomb.app import State, StorageUse, Tap, WriteDirectly, do, do_with, go_back, request_effect
from aplomb.features.backup.actions import (
    answer_question,
    back_up,
    back_up_to_make_room,
    clear_old_rolls,
    delete_unreadable,
    merge_unseen,
    need_offer,
    restore_backup,
)
from aplomb.features.backup.preview import Preview
from aplomb.features.backup.sheets import DATA_SHEET, MAKE_ROOM_SHEET, RESTORE_SHEET
from aplomb.model import plural, quoted
from aplomb.store import log, room
from aplomb.store.merge.questions import Question
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    option_buttons,
    row,
    user_text,
)

_UNREADABLE_LISTED = 20


def titled_list(title: str, lines: Sequence[str]) -> Child:
    """Draw lines under a heading, or nothing if there are none."""
    if not lines:
        return None
    return [h("h3", title), h("ul.changes", [h("li", user_text(line)) for line in lines])]


def _draw_question(question: Question, count: str) -> Child:
    choose = do_with(answer_question, question.id)
    return h(
        "div.stack.question",
        h("p", h("small", count) if count else None, h("b", user_text(question.text))),
        option_buttons(question.text, question.options, question.answer or "", choose),
        h("div.sides", [h("div", titled_list(*each)) for each in question.details.items()])
        if question.details
        else None,
        data_question=True,
    )


def main_button(preview: Preview, text: str, action: Tap) -> Element:
    """Draw the button that makes a merge. It waits until every question has an answer."""
    return button("primary", None if preview.unanswered else action, text)


def draw_preview(preview: Preview) -> Child:
    """Draw a merge's questions, and then what it would add, change and keep."""
    total = len(preview.questions)
    return [
        [
            _draw_question(question, f"Question {place} of {total}. " if total > 1 else "")
            for place, question in enumerate(preview.questions, 1)
        ],
        titled_list("Adds", preview.adds),
        titled_list("Changes", preview.changes),
        titled_list("Keeps what is on this phone", preview.keeps),
    ]


@draws(RESTORE_SHEET)
def _restore_sheet(state: State) -> SheetContent:
    preview = need_offer(state).preview
    if not (preview.adds or preview.changes or preview.questions):
        done = button("", do(merge_unseen), "Done")
        return SheetContent("Nothing to restore", draw_preview(preview), done)
    answers = h(
        "div.row.built",
        button("", do(go_back), "Cancel"),
        main_button(preview, "Restore", do(request_effect, WriteDirectly(restore_backup))),
    )
    return SheetContent("Restore this backup?", draw_preview(preview), answers)


def _unreadable_section(state: State) -> Child:
    """Draw the saved records that cannot be read, each with the reason and a Delete button."""
    records = state.records
    errors = [(key, error) for key in records.keys("") if (error := records.read_error(key))]
    if not errors:
        return None
    rows = [
        row(
            h("p", h("b", quoted(key)), " ", h("small", error)),
            button("narrow.danger", do(delete_unreadable, key), "Delete"),
        )
        for key, error in errors[:_UNREADABLE_LISTED]
    ]
    return [
        h("h3", f"{plural(len(errors), 'record')} that cannot be read"),
        hint("These are kept untouched, and go into a backup as they are."),
        rows,
    ]


def room_section(state: State) -> Child:
    """Draw the warning that storage is filling up or is full, with the way to make room."""
    use = state.selection(StorageUse)
    if not (use.is_high or state.records.pending):
        return None
    warning = f"Storage is about {min(100, round(100 * use.share))}% full." if use.is_high else ""
    if not room.old_roll_keys(state.records):
        return hint(f"{warning} Delete creatures or scenes to make room.") if warning else None
    return [
        h("p.tip.warn", f"{warning} Clearing old rolls makes room, and keeps all CP and wounds."),
        button("primary", do(back_up_to_make_room), "Back up, then clear old rolls"),
    ]


@draws(MAKE_ROOM_SHEET)
def _make_room_sheet(state: State, keys: tuple[str, ...]) -> SheetContent:
    count = plural(len(keys), "old roll")
    text = (
        "Look for the file in your downloads, or wherever you sent it. Nothing has been cleared "
        f"yet. The newest {room.ROLLS_KEPT} rolls stay in the log."
    )
    return SheetContent(
        "Is the backup saved?",
        h("p", text),
        button("", do(go_back), "It was not saved: clear nothing"),
        button("danger", do(clear_old_rolls, keys), f"It is saved: clear {count}"),
    )


@draws(DATA_SHEET)
def _data_sheet(state: State) -> SheetContent:
    rolls = plural(len(log.keys(state.records)), "roll")
    file_input = h(
        "input.unseen", type="file", accept=".json,application/json,text/plain", data_restore=True
    )
    return SheetContent(
        "Your data",
        h("p", f"Your characters, scenes, settings and {rolls} are kept on this phone only."),
        row(
            button("primary", do(back_up), "Back up"),
            h("label.button", "Restore a backup", file_input),
        ),
        hint(
            "A backup holds the fight in progress, tasks and countdowns too. Restoring first "
            "says what it would add, change and keep. Where two phones have changed the same "
            "thing, the later change stands. If that is a hero’s health, CP or LUC, it asks."
        ),
        room_section(state),
        _unreadable_section(state),
    )

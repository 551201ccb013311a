from collections.abc import Sequence

from aplomb.app.navigation import go_back, request_effect
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.backup.actions import answer_question, back_up, delete_unreadable, need_offer
from aplomb.features.backup.preview import Preview
from aplomb.features.backup.sheets import DATA_SHEET, RESTORE_SHEET
from aplomb.model.words import plural, quoted
from aplomb.store import log
from aplomb.store.questions import Question
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, option_buttons, row, user_text


def titled_list(title: str, lines: Sequence[str]) -> Child:
    if not lines:
        return None
    return [h("h3", title), h("ul.changes", [h("li", user_text(line)) for line in lines])]


def _question(question: Question) -> Child:
    choose = do_with(answer_question, question.id)
    return h(
        "div.stack.question",
        h("p", user_text(question.text)),
        option_buttons(question.text, question.options, question.answer, choose),
    )


def draw_preview(preview: Preview) -> Child:
    return [
        [_question(question) for question in preview.questions],
        titled_list("Adds", preview.adds),
        titled_list("Changes", preview.changes),
        titled_list("Keeps what is on this phone", preview.keeps),
    ]


@draws(RESTORE_SHEET)
def _restore(state: State) -> SheetContent:
    preview = need_offer(state).preview
    if not (preview.adds or preview.changes or preview.questions):
        return SheetContent(
            "Nothing to restore", [draw_preview(preview), button("", do(go_back), "Done")]
        )
    cancel, restore = do(go_back), do(request_effect, "restore")
    answers = h(
        "div.row.built", button("", cancel, "Cancel"), button("primary", restore, "Restore")
    )
    return SheetContent("Restore this backup?", [draw_preview(preview), answers])


def _unreadable(state: State) -> Child:
    faults = [
        (key, why) for key in state.records.keys("") if (why := state.records.read_error(key))
    ]
    if not faults:
        return None
    rows = [
        row(
            h("p", h("b", quoted(key)), " ", h("small", why)),
            button("narrow.danger", do(delete_unreadable, key), "Delete"),
        )
        for key, why in faults[:20]
    ]
    return [
        h("h3", f"{plural(len(faults), 'record')} that cannot be read"),
        hint("These are kept untouched, and go into a backup as they are."),
        rows,
    ]


@draws(DATA_SHEET)
def _data(state: State) -> SheetContent:
    rolls = plural(len(log.keys(state.records)), "roll")
    chooser = h(
        "input.unseen", type="file", accept=".json,application/json,text/plain", data_restore=True
    )
    return SheetContent(
        "Your data",
        [
            h("p", f"Your characters, scenes, settings and {rolls} are kept on this phone only."),
            row(
                button("primary", do(back_up), "Back up"),
                h("label.button", "Restore a backup", chooser),
            ),
            hint(
                "A backup holds the fight in progress, tasks and countdowns too. Restoring first "
                "says what it would add, change and keep. Where two phones have changed the same "
                "thing, the later change stands."
            ),
            _unreadable(state),
        ],
    )

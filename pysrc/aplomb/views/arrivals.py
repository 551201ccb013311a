"""Sheets that ask before taking in a backup, a character or a scene."""

from collections.abc import Sequence

from aplomb.model import Character, Scene
from aplomb.model.codes import ScannedCodes
from aplomb.store import scenes
from aplomb.store.describing import NONE, Difference
from aplomb.store.questions import Question
from aplomb.table import sheets
from aplomb.table.actions import receiving
from aplomb.table.actions.restoring import answer, need_offer
from aplomb.table.actions.screen import ask_page, back
from aplomb.table.preview import Preview, scene_differences
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.characters import outline
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, item, options, own_words, row

_SCENE_CHOICES = {
    "both": "Play this link’s, and keep yours as a separate scene.",
    "ours": "Play yours, and ignore this link’s.",
    "theirs": "Play this link’s in place of yours.",
}


def _list(title: str, lines: Sequence[str]) -> Child:
    if not lines:
        return None
    return [h("h3", title), h("ul.changes", [h("li", own_words(line)) for line in lines])]


def _question(question: Question) -> Child:
    choose = asking(answer, question.id)
    return h(
        "div.stack.question",
        h("p", own_words(question.text)),
        options(question.text, question.options, question.answer, choose),
    )


def _preview(preview: Preview) -> Child:
    return [
        [_question(question) for question in preview.questions],
        _list("Adds", preview.adds),
        _list("Changes", preview.changes),
        _list("Keeps what is on this phone", preview.keeps),
    ]


@draws(sheets.RESTORE)
def _restore(state: State) -> Panel:
    preview = need_offer(state).preview
    if not (preview.adds or preview.changes or preview.questions):
        return Panel("Nothing to restore", [_preview(preview), button("", do(back), "Done")])
    cancel, restore = do(back), do(ask_page, "restore")
    answers = h(
        "div.row.built", button("", cancel, "Cancel"), button("primary", restore, "Restore")
    )
    return Panel("Restore this backup?", [_preview(preview), answers])


def _new_character(state: State, who: Character) -> Panel:
    stats = ", ".join(f"{stat.name} {stat.value}" for stat in who.stats if stat.value)
    has_namesake = any(each.name == who.name for each in state.shelf.all(Character))
    return Panel(
        f"Add {who.title}?",
        [
            h("p", outline(who)),
            h("p", stats),
            hint("You have a character of this name. Both will be kept." if has_namesake else ""),
            row(
                button("", do(back), "No thanks"),
                button("primary", do(receiving.accept_character), "Add to this phone"),
            ),
            button("quiet", do(receiving.accept_as_another), "Add as a different character"),
            hint("Choose that for a copy that is never merged with the one on the other phone."),
        ],
    )


@draws(sheets.ARRIVAL)
def _arrival(state: State) -> Panel:
    who, preview = receiving.arriving_character(state), need_offer(state).preview
    if preview.adds:
        return _new_character(state, who)
    known = state.shelf.get(Character, who.id) or who
    has_news = preview.changes or preview.questions
    # With nothing new to see, its times of change may still be news, which later merges need.
    accept = button("primary", do(receiving.accept_character), "Update" if has_news else "Done")
    return Panel(
        f"{known.title} is already here",
        [
            None if has_news else h("p", "The link holds nothing new."),
            _preview(preview),
            h(
                "div.row.built",
                button("", do(back), "No thanks") if has_news else None,
                button("", do(receiving.accept_as_another), "Add a separate copy"),
                accept,
            ),
        ],
    )


def _difference(difference: Difference) -> str:
    name, ours, theirs, _ = difference
    if theirs == NONE:
        return f"Only in yours: {ours}"
    if ours == NONE:
        return f"Only in the link: {theirs}"
    return f"{name.capitalize()} is {ours} in yours, and {theirs} in the link"


@draws(sheets.SCENE_ARRIVAL)
def _scene_arrival(state: State) -> Panel:
    offer = need_offer(state)
    (theirs,), (question,) = offer.arrival.records, offer.preview.questions
    assert isinstance(theirs, Scene)
    ours = scenes.find_match(state.shelf.all(Scene), theirs) or theirs
    differences = [
        _difference(each)
        for each in scene_differences(*scenes.as_compared(ours, theirs))
        if each.old != each.new
    ]
    choices = [
        item(words, _SCENE_CHOICES[key], do(receiving.choose_scene, question.id, key))
        for key, words in question.options.items()
    ]
    body = [h("p", own_words(question.text)), choices, _list("How they differ", differences)]
    return Panel("Two versions of a scene", body)


@draws(sheets.MORE_CODES)
def _more_codes(state: State, checksum: str) -> Panel:
    scanned = state.shelf.get(ScannedCodes, checksum)
    texts = scanned.texts if scanned else ("",)
    missing = [str(number) for number, text in enumerate(texts, 1) if not text]
    done = button("", do(back), "Close this")
    if not missing:
        return Panel(
            "Every code is in", [h("p", "Carry on in the tab that the last one opened."), done]
        )
    return Panel(
        f"{len(texts) - len(missing)} of {len(texts)} codes scanned",
        [
            h("p", f"On the other phone, tap Next code, and scan code {missing[0]} the same way."),
            hint(f"Still to come: {', '.join(missing)}. Nothing is added until you have them all."),
        ],
    )

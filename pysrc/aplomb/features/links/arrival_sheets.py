"""Sheets that ask before taking in a backup, a character or a scene."""

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.backup.actions import need_offer
from aplomb.features.backup.preview import scene_differences
from aplomb.features.backup.views import draw_preview, titled_list
from aplomb.features.characters.list_sheets import describe_character
from aplomb.features.links.receiving import (
    accept_as_another,
    accept_character,
    arriving_character,
    choose_scene,
)
from aplomb.features.links.sheets import (
    CHARACTER_ARRIVAL_SHEET,
    MORE_CODES_SHEET,
    SCENE_ARRIVAL_SHEET,
)
from aplomb.model.characters import Character
from aplomb.model.codes import ScannedCodes
from aplomb.model.scenes import Scene
from aplomb.store import scenes
from aplomb.store.describing import NONE, Difference
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import h
from aplomb.ui.widgets import button, hint, list_button, row, user_text

_SCENE_CHOICES = {
    "both": "Play this link’s, and keep yours as a separate scene.",
    "ours": "Play yours, and ignore this link’s.",
    "theirs": "Play this link’s in place of yours.",
}


def _new_character(state: State, character: Character) -> SheetContent:
    stats = ", ".join(f"{stat.name} {stat.value}" for stat in character.stats if stat.value)
    has_namesake = any(each.name == character.name for each in state.records.all(Character))
    return SheetContent(
        f"Add {character.title}?",
        [
            h("p", describe_character(character)),
            h("p", stats),
            hint("You have a character of this name. Both will be kept." if has_namesake else ""),
            row(
                button("", do(go_back), "No thanks"),
                button("primary", do(accept_character), "Add to this phone"),
            ),
            button("quiet", do(accept_as_another), "Add as a different character"),
            hint("Choose that for a copy that is never merged with the one on the other phone."),
        ],
    )


@draws(CHARACTER_ARRIVAL_SHEET)
def _arrival(state: State) -> SheetContent:
    character, preview = arriving_character(state), need_offer(state).preview
    if preview.adds:
        return _new_character(state, character)
    known = state.records.get(Character, character.id) or character
    has_news = preview.changes or preview.questions
    # With nothing new to see, its times of change may still be news, which later merges need.
    accept = button("primary", do(accept_character), "Update" if has_news else "Done")
    return SheetContent(
        f"{known.title} is already here",
        [
            None if has_news else h("p", "The link holds nothing new."),
            draw_preview(preview),
            h(
                "div.row.built",
                button("", do(go_back), "No thanks") if has_news else None,
                button("", do(accept_as_another), "Add a separate copy"),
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


@draws(SCENE_ARRIVAL_SHEET)
def _scene_arrival(state: State) -> SheetContent:
    offer = need_offer(state)
    (theirs,), (question,) = offer.arrival.records, offer.preview.questions
    assert isinstance(theirs, Scene)
    ours = scenes.find_match(state.records.all(Scene), theirs) or theirs
    differences = [
        _difference(each)
        for each in scene_differences(*scenes.as_compared(ours, theirs))
        if each.old != each.new
    ]
    choices = [
        list_button(words, _SCENE_CHOICES[key], do(choose_scene, question.id, key))
        for key, words in question.options.items()
    ]
    body = [h("p", user_text(question.text)), choices, titled_list("How they differ", differences)]
    return SheetContent("Two versions of a scene", body)


@draws(MORE_CODES_SHEET)
def _more_codes(state: State, checksum: str) -> SheetContent:
    scanned = state.records.get(ScannedCodes, checksum)
    texts = scanned.texts if scanned else ("",)
    missing = [str(number) for number, text in enumerate(texts, 1) if not text]
    done = button("", do(go_back), "Close this")
    if not missing:
        return SheetContent(
            "Every code is in", [h("p", "Carry on in the tab that the last one opened."), done]
        )
    return SheetContent(
        f"{len(texts) - len(missing)} of {len(texts)} codes scanned",
        [
            h("p", f"On the other phone, tap Next code, and scan code {missing[0]} the same way."),
            hint(f"Still to come: {', '.join(missing)}. Nothing is added until you have them all."),
        ],
    )

"""Sheets for a scene or a total that arrives by link, and for a set of QR codes."""

from aplomb.app import State, do, go_back
from aplomb.features.backup.actions import need_offer
from aplomb.features.backup.preview import STEPS_AHEAD, scene_differences
from aplomb.features.backup.views import titled_list
from aplomb.features.links.opening import begin_link_step
from aplomb.features.links.receiving import choose_scene_version
from aplomb.features.links.sheets import (
    MORE_CODES_SHEET,
    SCENE_ARRIVAL_SHEET,
    WHICH_CONTEST_SHEET,
)
from aplomb.features.scanning.sheets import SCAN_SHEET
from aplomb.features.tasks.actions import take_total
from aplomb.features.tasks.state import task_title
from aplomb.games.catalogue import describe_step
from aplomb.model import Scene, Step
from aplomb.model.codes import ScannedCodes
from aplomb.model.task import Task
from aplomb.store import scenes
from aplomb.store.merge.describing import NONE, Difference
from aplomb.ui import SheetContent, button, draws, h, hint, list_button, opens, user_text

# What each answer means, when a link's scene and this phone's version of it cannot be merged.
_SCENE_CHOICES = {
    "both": "Play this link’s, and keep yours as a separate scene.",
    "ours": "Play yours, and ignore this link’s.",
    "theirs": "Play this link’s in place of yours.",
}


def _describe_difference(difference: Difference) -> str:
    name, ours, theirs, _ = difference
    if name == STEPS_AHEAD:
        return f"They differ in {name}."
    if theirs == NONE:
        return f"Only in yours: {ours}"
    if ours == NONE:
        return f"Only in the link: {theirs}"
    return f"{name.capitalize()} is {ours} in yours, and {theirs} in the link"


@draws(SCENE_ARRIVAL_SHEET)
def _scene_arrival_sheet(state: State) -> SheetContent:
    """Ask which of two versions of a scene to play, and show how they differ."""
    offer = need_offer(state)
    (theirs,) = offer.arrival.records
    (question,) = offer.preview.questions
    assert isinstance(theirs, Scene)
    ours = scenes.find_match(state.records.all(Scene), theirs) or theirs
    differences = [
        _describe_difference(each)
        for each in scene_differences(*scenes.align_for_comparison(ours, theirs), state.records)
        if each.old != each.new
    ]
    choices = [
        list_button(label, _SCENE_CHOICES[answer], do(choose_scene_version, question.id, answer))
        for answer, label in question.options.items()
    ]
    asked = h("div.stack", h("p", user_text(question.text)), choices, data_question=True)
    return SheetContent(
        "Two versions of a scene", asked, titled_list("How they differ", differences)
    )


@draws(MORE_CODES_SHEET)
def _more_codes_sheet(state: State, checksum: str) -> SheetContent:
    """Say which QR codes of a set are still to be scanned. `checksum` identifies the set."""
    scanned = state.records.get(ScannedCodes, checksum)
    texts = scanned.texts if scanned else ("",)
    missing = [str(number) for number, text in enumerate(texts, 1) if not text]
    if not missing:
        advice = h("p", "Carry on in the tab that the last one opened.")
        return SheetContent("Every code is in", advice, button("", do(go_back), "Close this"))
    return SheetContent(
        f"{len(texts) - len(missing)} of {len(texts)} codes scanned",
        h("p", f"Still to scan: code {', '.join(missing)}."),
        hint("Nothing is added until you have them all."),
        button("primary", opens(SCAN_SHEET), "Scan the rest") if state.device.secure else None,
        hint(
            "To go on with the phone’s own camera app, tap Next code on the other phone until it "
            f"shows code {missing[0]}, and scan that."
        ),
    )


@draws(WHICH_CONTEST_SHEET)
def _which_contest_sheet(state: State, step: Step) -> SheetContent:
    """Ask about a total whose link does not name the contest that is on the table."""
    contest = state.records.need(Task, state.table.task)
    title, challenge = task_title(contest), step.challenge
    answers = [
        list_button(
            "The next round", f"It counts toward {title}.", do(take_total, contest, challenge)
        ),
        list_button("Something else", f"{title} waits.", do(begin_link_step, step)),
    ]
    question = h("p", user_text(describe_step(step)), ". What is this total for?")
    return SheetContent(
        "A total has arrived", h("div.stack", question, answers, data_question=True)
    )

"""Extended tasks and contests: their buttons above the card, and the sheets behind them."""

from contextlib import suppress

from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.check.planning import CheckPlanner, likely_choice
from aplomb.features.check.target_sheets import target_chooser
from aplomb.features.tasks.actions import (
    change_task_target,
    dismiss_task,
    resume_task,
    set_needs,
    set_task_aside,
    start_task_again,
    task_title,
)
from aplomb.features.tasks.sheets import TASK_SHEET, TASK_TARGET_SHEET
from aplomb.features.tasks.state import (
    current_score,
    describe_outlook,
    is_task_over,
    task_on_table,
    tasks_set_aside,
)
from aplomb.games.catalogue import describe_target
from aplomb.games.progress import is_contest
from aplomb.model.task import Task
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.rules.tasks import Score
from aplomb.ui.fields import number_form
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, hint, number_grid, user_text

_MOST_PIPS = 8


def _pips(count: int, needs: int, look: str) -> Element | None:
    pips = [h("i.won" if index < count else "i") for index in range(needs)]
    return h(f"span.pips.{look}", pips, aria_hidden=True) if needs <= _MOST_PIPS else None


def _count(task: Task, score: Score) -> str:
    if is_contest(task.challenge):
        return f"{score.ours}–{score.theirs}"
    return f"{score.ours} of {task.challenge.needs}"


def _status(state: State, task: Task, score: Score) -> str:
    needs, contest = task.challenge.needs, is_contest(task.challenge)
    if score.theirs >= needs:
        return "They win"
    if score.ours >= needs:
        return "You win" if contest else f"Done, in {plural(score.rolls, 'roll')}"
    if choice := likely_choice(state):
        with suppress(AplombError):  # a pool that is too large
            if outlook := describe_outlook(CheckPlanner.of(state).attempt(choice), score):
                return f"{choice.name or state.game.describe_size(choice.size)}: {outlook}"
    return f"first to {needs}" if contest else ""


def _on_table(state: State, task: Task) -> Element:
    score, needs = current_score(state, task), task.challenge.needs
    count, status = _count(task, score), _status(state, task, score)
    return button(
        "task.progress.done" if score.is_over(needs) else "task.progress",
        opens(TASK_SHEET),
        h(
            "span.task-top",
            _pips(score.ours, needs, "ours"),
            h("b", count),
            _pips(score.theirs, needs, "theirs") if is_contest(task.challenge) else None,
        ),
        " ",
        h("small", user_text(status)),
        aria_live="polite",
        data_progress=score.ours,
    )


def _set_aside(state: State, task: Task) -> Element:
    score, challenge = current_score(state, task), task.challenge
    name, count = task_title(task), _count(task, score)
    target = f"first to {challenge.needs}" if is_contest(challenge) else describe_target(challenge)
    return button(
        "task.aside",
        do(resume_task, task.id),
        h("span.task-top", h("bdi.task-name", name, data_cut=True), h("b", f" {count}")),
        " ",
        h("small", f"{target} · tap to go back"),
        aria_label=f"{name} {count} {target} · tap to go back",
        data_progress=score.ours,
    )


def task_buttons(state: State) -> list[Element]:
    """Give the task on the table, and then those that are set aside."""
    found = [_set_aside(state, task) for task in tasks_set_aside(state)]
    task = task_on_table(state)
    if task and not state.table.fighting:
        found.insert(0, _on_table(state, task))
    elif task and not is_task_over(state, task):
        found.insert(0, _set_aside(state, task))
    return found


@draws(TASK_SHEET)
def _task(state: State) -> SheetContent:
    challenge, task = state.table.challenge, task_on_table(state)
    contest = is_contest(challenge)
    why = "The first side to win this many rounds wins; 6 is usual. A tie goes to nobody."
    if not contest:
        why = "3 is usual. Failures cost only time. For a contest, choose Opposed first."
    choices = None
    if task:
        score = current_score(state, task)
        choices = h(
            "div.tiles",
            None if score.is_over(challenge.needs) else button("", do(set_task_aside), "Set aside"),
            button("", do(start_task_again), "Start again") if score.rolls else None,
            None if contest else button("", opens(TASK_TARGET_SHEET), "Change its difficulty"),
            button("danger", do(dismiss_task), "Dismiss"),
        )
    needed = "Wins needed" if contest else "Successes needed"
    return SheetContent(
        task_title(task) if task else needed,
        [
            [choices, h("h3", needed)] if task else None,
            hint(why),
            number_grid(range(2, 10), do_with(set_needs), challenge.needs),
            number_form("Another number", "Set", do_with(set_needs)),
        ],
    )


@draws(TASK_TARGET_SHEET)
def _task_target(state: State) -> SheetContent:
    chooser = target_chooser(state.table.challenge, do_with(change_task_target))
    return SheetContent(
        "The task’s difficulty", [hint("The rolls so far stand as they are."), chooser]
    )

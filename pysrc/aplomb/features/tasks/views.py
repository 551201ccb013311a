"""Extended tasks and contests: their buttons above the card, and the sheets behind them."""

from contextlib import suppress

from aplomb.app import State, do, do_with
from aplomb.features.rolling.choices import likely_choice
from aplomb.features.rolling.planning import plan_check
from aplomb.features.rolling.targets import target_chooser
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
from aplomb.games.catalogue import describe_needs, describe_target, is_contest, kind_of
from aplomb.model import Challenge, plural
from aplomb.model.task import Task
from aplomb.rules import AplombError
from aplomb.rules.tasks import Score
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    number_form,
    number_grid,
    opens,
    user_text,
)

_MOST_PIPS = 8


def _pips(successes: int, needs: int, css_class: str) -> Element | None:
    """Draw a dot for each success that is needed, and mark those that have been won."""
    if needs > _MOST_PIPS:
        return None
    pips = [h("i.won" if index < successes else "i") for index in range(needs)]
    return h(f"span.pips.{css_class}", pips, aria_hidden=True)


def _describe_score(task: Task, score: Score) -> str:
    if is_contest(task.challenge):
        return f"{score.ours}–{score.theirs}"
    return f"{score.ours} of {task.challenge.needs}"


def _describe_status(state: State, task: Task, score: Score) -> str:
    """Say how a task ended, or else what to expect of the roll button most likely to be used."""
    needs = task.challenge.needs
    contest = is_contest(task.challenge)
    if score.theirs >= needs:
        return "They win"
    if score.ours >= needs:
        return "You win" if contest else f"Done, in {plural(score.rolls, 'roll')}"
    if task.challenge.secret and not task.challenge.has_target:
        return "The GM keeps the count"
    if choice := likely_choice(state):
        with suppress(AplombError):  # the pool of dice may be too large
            if outlook := describe_outlook(plan_check(state).attempt(choice), score):
                return f"{choice.name or state.game.describe_size(choice.size)}: {outlook}"
    return f"first to {needs}" if contest else ""


def _progress_button(state: State, task: Task) -> Element:
    """Draw the task that is on the table. A tap opens its sheet."""
    score = current_score(state, task)
    needs = task.challenge.needs
    top_line = h(
        "span.task-top",
        _pips(score.ours, needs, "ours"),
        h("b", _describe_score(task, score)),
        _pips(score.theirs, needs, "theirs") if is_contest(task.challenge) else None,
    )
    return button(
        "task.progress.done" if score.is_over(needs) else "task.progress",
        opens(TASK_SHEET),
        top_line,
        " ",
        h("small", user_text(_describe_status(state, task, score))),
        aria_live="polite",
        data_progress=score.ours,
    )


def _resume_button(state: State, task: Task) -> Element:
    """Draw a task that has been set aside. A tap puts it back on the table."""
    challenge = task.challenge
    name = task_title(task)
    score = current_score(state, task)
    score_text = _describe_score(task, score)
    goal = f"first to {challenge.needs}" if is_contest(challenge) else describe_target(challenge)
    return button(
        "task.aside",
        do(resume_task, task.id),
        h("span.task-top", h("bdi.task-name", name, data_cut=True), h("b", f" {score_text}")),
        " ",
        h("small", f"{goal} · tap to go back"),
        aria_label=f"{name} {score_text} {goal} · tap to go back",
        data_progress=score.ours,
    )


def task_buttons(state: State, *, in_play: bool) -> list[Element]:
    """Draw the task that the Roll tab is rolling for, or else those to go back to."""
    task, is_fighting = task_on_table(state), state.table.fighting
    if in_play:
        return [_progress_button(state, task)] if task and not is_fighting else []
    waiting = [task] if task and is_fighting and not is_task_over(state, task) else []
    return [_resume_button(state, each) for each in (*waiting, *tasks_set_aside(state))]


def several_rolls_button(challenge: Challenge) -> Child:
    """Draw the button that makes a challenge a task or a contest, if its kind can be one."""
    if not kind_of(challenge).series:
        return None
    needs = describe_needs(challenge).capitalize() or "A long task, or a contest."
    return list_button("Several rolls", needs, opens(TASK_SHEET), bool(challenge.needs))


@draws(TASK_SHEET)
def _task_sheet(state: State) -> SheetContent:
    """Ask how many successes the challenge needs, and offer what can be done with its task."""
    challenge = state.table.challenge
    contest = is_contest(challenge)
    if contest:
        heading = "Wins needed"
        advice = "The first side to win this many rounds wins; 6 is usual. A tie goes to nobody."
    else:
        heading = "Successes needed"
        advice = "3 is usual. Failures cost only time. For a contest, choose Opposed first."
    needs_chooser = [
        hint(advice),
        number_grid(range(2, 10), do_with(set_needs), challenge.needs),
        number_form("Another number", "Set", do_with(set_needs)),
    ]
    task = task_on_table(state)
    if task is None:
        return SheetContent(heading, needs_chooser)
    score = current_score(state, task)
    buttons = h(
        "div.tiles",
        None if score.is_over(challenge.needs) else button("", do(set_task_aside), "Set aside"),
        button("", do(start_task_again), "Start again") if score.rolls else None,
        None if contest else button("", opens(TASK_TARGET_SHEET), "Change its difficulty"),
        button("danger", do(dismiss_task), "Dismiss"),
    )
    return SheetContent(task_title(task), buttons, h("h3", heading), needs_chooser)


@draws(TASK_TARGET_SHEET)
def _task_target_sheet(state: State) -> SheetContent:
    return SheetContent(
        "The task’s difficulty",
        hint("The rolls so far stand as they are."),
        target_chooser(state.table.challenge, do_with(change_task_target)),
    )

"""A task's own sheets, which are the only place where it is changed."""

from aplomb.app import State, close_sheets, do, do_with
from aplomb.features.check.call_sheet import call_chooser
from aplomb.features.rolling.fixing import fix_target
from aplomb.features.rolling.targets import label_field, target_chooser
from aplomb.features.tasks.actions import (
    change_task_challenge,
    change_task_target,
    dismiss_task,
    edit_task,
    set_needs,
    set_task_aside,
    start_task_again,
)
from aplomb.features.tasks.sheets import (
    CHANGED_TOTAL_SHEET,
    TASK_CALL_SHEET,
    TASK_SHEET,
    TASK_TARGET_SHEET,
)
from aplomb.features.tasks.state import (
    current_score,
    task_on_table,
    task_title,
)
from aplomb.games.catalogue import is_contest
from aplomb.model import Challenge, Roll, number
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    number_form,
    number_grid,
    opens,
    row,
    text_field,
)


def _side_fields(task: Task) -> Child:
    """Draw the fields that name a contest's sides. Without them, a side goes by its rollers."""
    one, other = task.sides or ("", "")
    return [
        text_field(
            "Your side",
            one,
            "The party",
            lambda name: do(edit_task, task, replace(task, sides=(name, other))),
        ),
        text_field(
            "The other side",
            other,
            "The guards",
            lambda name: do(edit_task, task, replace(task, sides=(one, name))),
        ),
    ]


@draws(TASK_SHEET)
def _task_sheet(state: State) -> SheetContent:
    """Ask how many successes the challenge needs, and offer what can be done with its task."""
    task = task_on_table(state)
    challenge = task.challenge if task else state.table.challenge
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
    if task is None:
        return SheetContent(heading, needs_chooser)
    score = current_score(state, task)
    buttons = h(
        "div.tiles",
        None if score.is_over(challenge.needs) else button("", do(set_task_aside), "Set aside"),
        button("", do(start_task_again), "Start again") if score.rolls else None,
        None if contest else button("", opens(TASK_TARGET_SHEET), "Change its difficulty"),
        button("", opens(TASK_CALL_SHEET), "What to roll"),
        button("danger", do(dismiss_task), "Dismiss"),
    )
    return SheetContent(
        task_title(task),
        buttons,
        label_field(challenge, do_with(change_task_challenge)),
        _side_fields(task) if contest else None,
        h("h3", heading),
        needs_chooser,
    )


@draws(TASK_TARGET_SHEET)
def _task_target_sheet(state: State) -> SheetContent:
    return SheetContent(
        "The task’s difficulty",
        hint("The rolls so far stand as they are."),
        target_chooser(state.table.challenge, do_with(change_task_target)),
    )


def _finish_call(state: State, challenge: Challenge) -> State:
    return change_task_challenge(state, challenge).back_at_table()


@draws(TASK_CALL_SHEET)
def _task_call_sheet(state: State) -> SheetContent:
    challenge = state.records.need(Task, state.table.task).challenge
    chooser = call_chooser(
        state,
        state.game,
        challenge.called_roll,
        lambda name: do(change_task_challenge, replace(challenge, called_roll=name)),
        lambda name: do(_finish_call, replace(challenge, called_roll=name)),
    )
    return SheetContent("The task’s roll", hint("Only this roll counts toward it."), chooser)


@draws(CHANGED_TOTAL_SHEET)
def _changed_total_sheet(state: State, roll_id: str, total: int) -> SheetContent:
    roll = state.records.need(Roll, roll_id)
    old, new = number(roll.attempt.challenge.target or 0), number(total)
    question = h("p", f"Roll {roll.number} answered it as {old}, and this link gives {new}.")
    answers = row(
        button("", do(fix_target, roll_id, total), f"{new} is right"),
        button("", do(close_sheets), f"{old} is right"),
    )
    return SheetContent(
        "Their total has changed", h("div.stack", question, answers, data_question=True)
    )

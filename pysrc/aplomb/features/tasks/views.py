"""The buttons above the card for extended tasks and contests."""

from contextlib import suppress

from aplomb.app import State, do
from aplomb.features.rolling.choices import (
    called_choice,
    number_choice,
    roll_choices,
)
from aplomb.features.rolling.planning import plan_check
from aplomb.features.rolling.state import current_setup
from aplomb.features.tasks.actions import (
    choose_side,
    resume_task,
)
from aplomb.features.tasks.sheets import TASK_SHEET
from aplomb.features.tasks.state import (
    Standing,
    current_score,
    describe_outlook,
    is_task_over,
    known_side,
    side_names,
    standing_of,
    task_on_table,
    task_title,
    tasks_set_aside,
)
from aplomb.games.catalogue import describe_needs, describe_target, is_contest, kind_of
from aplomb.games.mechanics import RollChoice
from aplomb.model import Challenge, ContestInPlay, plural
from aplomb.model.task import Task
from aplomb.rules import AplombError
from aplomb.rules.tasks import Score
from aplomb.ui import (
    Child,
    Element,
    button,
    h,
    list_button,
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


def _roll_being_made(state: State, standing: Standing) -> RollChoice | None:
    """Give the roll that the task calls for, or else the chosen roller's last one in it."""
    called = called_choice(state)
    if called and not (called.attribute_choices or current_setup(state).call):
        return called
    last = next(
        (each for each in reversed(standing.rolls) if each.character == state.roller_id), None
    )
    if last and not last.roll_name and last.attempt.size:
        return number_choice(state, last.attempt.size)
    return next(
        (each for each in roll_choices(state) if last and each.name == last.roll_name != ""), None
    )


def _describe_status(state: State, task: Task, standing: Standing) -> str:
    """Say how a task ended, or else what to expect of the roll that is being made for it."""
    needs, score = task.challenge.needs, standing.score
    contest = is_contest(task.challenge)
    if score.is_over(needs) and contest:
        name = side_names(task, standing)[score.theirs >= needs]
        return f"Won by {name}" if name else ("They win" if score.theirs >= needs else "You win")
    if score.is_over(needs):
        return f"Done, in {plural(score.rolls, 'roll')}"
    if task.challenge.secret and not state.table.challenge.has_target:
        return "The GM keeps the count"
    if standing.sides.get(state.roller_id):  # the outlook is from the roller's point of view
        score = score._replace(ours=score.theirs, theirs=score.ours)
    if choice := _roll_being_made(state, standing):
        with suppress(AplombError):  # the pool of dice may be too large
            if outlook := describe_outlook(plan_check(state).attempt(choice), score):
                return f"{choice.name or state.game.describe_size(choice.size)}: {outlook}"
    return f"first to {needs}" if contest else ""


def _side_button(state: State, task: Task, standing: Standing) -> Element | None:
    """Draw the button that says, and changes, which side the next roll is for, if that is open."""
    contest = state.table.on_table
    if not (isinstance(contest, ContestInPlay) and state.table.challenge.needs):
        return None
    if (
        state.table.challenge.rival is not None
        or known_side(contest, standing, state.roller_id) is not None
    ):
        return None
    side = contest.side or 0
    name = side_names(task, standing)[side] or ("The other side" if side else "Your side")
    return button(
        "chip.for-side",
        do(choose_side, 1 - side),
        h("small", "Rolling for"),
        " ",
        h("b", user_text(name), data_cut=True),
    )


def _progress_button(state: State, task: Task, standing: Standing) -> Element:
    """Draw the task that is on the table. A tap opens its sheet."""
    needs, score = task.challenge.needs, standing.score
    ours: Child = _pips(score.ours, needs, "ours")
    theirs: Child = None
    if is_contest(task.challenge):
        names = [
            h("bdi.task-name", name, data_cut=True) if name else None
            for name in side_names(task, standing)
        ]
        ours, theirs = names[0] or ours, names[1] or _pips(score.theirs, needs, "theirs")
    top_line = h("span.task-top", ours, " ", h("b", _describe_score(task, score)), " ", theirs)
    return button(
        "task.progress.done" if score.is_over(needs) else "task.progress",
        opens(TASK_SHEET),
        top_line,
        " ",
        h("small", user_text(_describe_status(state, task, standing))),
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


def in_play_buttons(state: State) -> list[Element]:
    """Draw the task that the Roll tab is rolling for."""
    task = task_on_table(state)
    if task is None or state.table.fighting:
        return []
    standing = standing_of(task, state.records)
    buttons = (_progress_button(state, task, standing), _side_button(state, task, standing))
    return [each for each in buttons if each]


def resume_buttons(state: State) -> list[Element]:
    """Draw the tasks to go back to. From the Fight tab, the one on the table is among them."""
    task = task_on_table(state)
    waiting = [task] if task and state.table.fighting and not is_task_over(state, task) else []
    return [_resume_button(state, each) for each in (*waiting, *tasks_set_aside(state))]


def several_rolls_button(challenge: Challenge) -> Child:
    """Draw the button that makes a challenge a task or a contest, if its kind can be one."""
    if not kind_of(challenge).series:
        return None
    needs = describe_needs(challenge).capitalize() or "A long task, or a contest."
    return list_button("Several rolls", needs, opens(TASK_SHEET), bool(challenge.needs))

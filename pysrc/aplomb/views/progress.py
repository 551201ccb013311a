"""Extended tasks and contests: their buttons above the card, and the sheets behind them."""

from contextlib import suppress

from aplomb.games.catalogue import describe_target
from aplomb.games.progress import is_contest
from aplomb.model.task import Task
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.rules.tasks import Score
from aplomb.table import progress, sheets
from aplomb.table.actions import tasks as act
from aplomb.table.attempts import Planner, likely_pick
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.challenge import target_chooser
from aplomb.views.fields import number_form
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, number_grid, own_words

_MOST_PIPS = 8


def _pips(count: int, needs: int, look: str) -> El | None:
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
    if pick := likely_pick(state):
        with suppress(AplombError):  # a pool that is too large
            if outlook := progress.outlook(Planner.of(state).attempt(pick), score):
                return f"{pick.name or state.game.sized(pick.size)}: {outlook}"
    return f"first to {needs}" if contest else ""


def _on_table(state: State, task: Task) -> El:
    score, needs = progress.score(state, task), task.challenge.needs
    count, status = _count(task, score), _status(state, task, score)
    return button(
        "task.progress.done" if score.is_over(needs) else "task.progress",
        sheet(sheets.TASK),
        h(
            "span.task-top",
            _pips(score.ours, needs, "ours"),
            h("b", count),
            _pips(score.theirs, needs, "theirs") if is_contest(task.challenge) else None,
        ),
        " ",
        h("small", own_words(status)),
        aria_live="polite",
        data_progress=score.ours,
    )


def _set_aside(state: State, task: Task) -> El:
    score, challenge = progress.score(state, task), task.challenge
    name, count = act.title(task), _count(task, score)
    target = f"first to {challenge.needs}" if is_contest(challenge) else describe_target(challenge)
    return button(
        "task.aside",
        do(act.go_back_to, task.id),
        h("span.task-top", h("bdi.task-name", name, data_cut=True), h("b", f" {count}")),
        " ",
        h("small", f"{target} · tap to go back"),
        aria_label=f"{name} {count} {target} · tap to go back",
        data_progress=score.ours,
    )


def buttons(state: State) -> list[El]:
    """Give the task on the table, and then those that are set aside."""
    found = [_set_aside(state, task) for task in progress.set_aside(state)]
    task = progress.on_table(state)
    if task and not state.seat.fighting:
        found.insert(0, _on_table(state, task))
    elif task and not progress.is_over(state, task):
        found.insert(0, _set_aside(state, task))
    return found


@draws(sheets.TASK)
def _task(state: State) -> Panel:
    challenge, task = state.seat.challenge, progress.on_table(state)
    contest = is_contest(challenge)
    why = "The first side to win this many rounds wins; 6 is usual. A tie goes to nobody."
    if not contest:
        why = "3 is usual. Failures cost only time. For a contest, choose Opposed first."
    choices = None
    if task:
        score = progress.score(state, task)
        choices = h(
            "div.tiles",
            None if score.is_over(challenge.needs) else button("", do(act.set_aside), "Set aside"),
            button("", do(act.start_again), "Start again") if score.rolls else None,
            None if contest else button("", sheet(sheets.TASK_TARGET), "Change its difficulty"),
            button("danger", do(act.dismiss), "Dismiss"),
        )
    needed = "Wins needed" if contest else "Successes needed"
    return Panel(
        act.title(task) if task else needed,
        [
            [choices, h("h3", needed)] if task else None,
            hint(why),
            number_grid(range(2, 10), asking(act.set_needs), challenge.needs),
            number_form("Another number", "Set", asking(act.set_needs)),
        ],
    )


@draws(sheets.TASK_TARGET)
def _task_target(state: State) -> Panel:
    chooser = target_chooser(state.seat.challenge, asking(act.change_target))
    return Panel("The task’s difficulty", [hint("The rolls so far stand as they are."), chooser])

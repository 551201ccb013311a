"""Starting, changing, setting aside and ending extended tasks and contests."""

from aplomb.app import State, edit_record, next_event_id
from aplomb.features.rolling.challenge import (
    as_picked,
    mark_card_earlier,
    show_challenge,
)
from aplomb.features.tasks.sheets import CHANGED_TOTAL_SHEET, TASK_TARGET_SHEET
from aplomb.features.tasks.state import (
    is_task_over,
    standing_of,
    task_on_table,
    task_title,
    tasks_set_aside,
)
from aplomb.games.catalogue import challenge_for_task, is_contest
from aplomb.model import (
    Challenge,
    ContestInPlay,
    StartedAgain,
    TaskInPlay,
    short_id,
)
from aplomb.model.immutable import replace
from aplomb.model.task import TASKS, Task
from aplomb.rules import AplombError
from aplomb.store import stamps

# Finished tasks are kept for a while, since Fix can reopen one, and a scene can come back to it.
_FINISHED_KEPT = 10


def _need_task(state: State) -> Task:
    """Give the task on the table, or refuse the action if there is none."""
    task = task_on_table(state)
    if task is None:
        raise AplombError("There is no task on the table.")
    return task


def apply_linked_challenge(state: State, task: Task, challenge: Challenge) -> State:
    """Give a task another challenge. One of another game or kind starts the count again."""
    challenge = replace(challenge_for_task(challenge), id=task.challenge.id)
    edited = replace(task, challenge=challenge)
    if (challenge.game, challenge.kind) != (task.challenge.game, task.challenge.kind):
        edited = replace(edited, events=(*task.events, StartedAgain(next_event_id(state, task))))
    return state.with_record(stamps.edit(task, task, edited, state.environment.now))


def set_task_aside(state: State) -> State:
    """Put a blank challenge on the table. The task is kept, and can be resumed."""
    return show_challenge(state, Challenge(state.table.challenge.game))


def forget_tasks(state: State, sources: set[str]) -> State:
    """Remove the tasks that these steps started, before their scene is played again."""
    return state.without_records(each for each in state.records.all(Task) if each.source in sources)


def _new_task(
    state: State, challenge: Challenge, source: str, for_party: bool
) -> tuple[State, Task]:
    """Save a new task, and drop the oldest that are no longer shown."""
    shown = tasks_set_aside(state)
    TASKS.check(len(shown) + 1)
    not_shown = [task for task in state.records.all(Task) if task not in shown]
    # A typed link makes the same contest on each phone. A task's link would give away its target.
    new_id = short_id(source) if source and is_contest(challenge) else state.environment.token
    challenge = replace(challenge_for_task(challenge), id=challenge.id or new_id)
    task = Task(state.new_id(Task), challenge, source, for_party)
    return state.without_records(not_shown[:-_FINISHED_KEPT]).with_record(task), task


def _put_on_table(state: State, task: Task, this_round: Challenge | None = None) -> State:
    """Put a task on the table. For a contest, `this_round` has the total or the dice to beat."""
    if not is_contest(task.challenge):
        return show_challenge(state, task.challenge, TaskInPlay(task.id, task.for_party))
    if this_round is None:  # the other side's dice are as in the last round
        last = standing_of(task, state.records).rolls[-1:]
        this_round = replace(last[0].attempt.challenge if last else task.challenge, target=None)
        for waiting in state.table.waiting_totals:
            if waiting.task == task.id and task.id != state.table.task:
                this_round = replace(
                    this_round.with_target(waiting.total), total_id=waiting.total_id
                )
    total = this_round.target
    total_id = "" if total is None else this_round.total_id or state.environment.token
    challenge = replace(
        task.challenge, rival=this_round.rival, rival_adjustment=this_round.rival_adjustment
    )
    return show_challenge(state, challenge, ContestInPlay(task.id, task.for_party, total, total_id))


def resume_task(state: State, task_id: str) -> State:
    """Put a task that was set aside back on the table."""
    return mark_card_earlier(_put_on_table(state, state.records.need(Task, task_id)))


def task_with_id(state: State, shared_id: str) -> Task | None:
    """Find the latest task that links know by this id."""
    found = (task for task in reversed(state.records.all(Task)) if task.challenge.id == shared_id)
    return next(found, None) if shared_id else None


def begin_task(state: State, challenge: Challenge, source: str, *, for_party: bool) -> State:
    """Put the task of a link or of a scene's step on the table, and start it if it is new.

    A link that has no id is known by its `source`, but only until its task is over.
    """
    task = task_with_id(state, challenge.id)
    if not challenge.id:
        same = (each for each in state.records.all(Task) if each.source == source)
        task = next((each for each in same if not is_task_over(state, each)), None)
    if task is None or task.challenge.game != challenge.game:
        state, task = _new_task(state, challenge, source, for_party)
        return _put_on_table(state, task, challenge)
    if (
        challenge.id
        and source.startswith("link-")
        and (challenge.has_target or not task.challenge.secret)
    ):
        state = apply_linked_challenge(state, task, challenge)  # the sender has changed it
    task = state.records.need(Task, task.id)
    return (
        state.with_table(fighting=False).back_at_table()
        if task.id == state.table.task
        else _put_on_table(state, task)
    )


def take_total(state: State, task: Task, challenge: Challenge) -> State:
    """Make the other side's total the target of a contest's next round.

    If it has been answered already, say so; or ask, if it has changed since.
    """
    if challenge.id and challenge.id != task.challenge.id:  # both phones now know it by one id
        renamed = replace(task.challenge, id=challenge.id)
        former_ids = (*task.former_ids, task.challenge.id)
        state = edit_task(state, task, replace(task, challenge=renamed, former_ids=former_ids))
    standing = standing_of(task, state.records)
    state = mark_card_earlier(_put_on_table(state, state.records.need(Task, task.id), challenge))
    for roll in standing.rolls if challenge.total_id else ():
        answered = roll.attempt.challenge
        if answered.total_id == challenge.total_id and answered.target != challenge.target:
            return state.with_sheet(CHANGED_TOTAL_SHEET, roll.id, challenge.target or 0)
    if challenge.total_id in standing.answered:
        return state.with_notice("That total has had its round. To correct the round, use Fix.")
    return state


def edit_task(state: State, shown: Task, edited: Task) -> State:
    """Save a change to a task, in a way that Undo can take back."""
    return edit_record(state, shown, edited).undoable("change", f"changing {task_title(shown)}")


def set_needs(state: State, needs: int) -> State:
    """Make the challenge a task, or change how many successes its task needs."""
    if needs <= 1:  # that is a single roll, and no task
        return dismiss_task(state) if state.table.task else state.back_at_table()
    if task := task_on_table(state):
        return change_task_challenge(state, replace(task.challenge, needs=needs)).back_at_table()
    challenge, was_on_step = replace(state.table.challenge, needs=needs), state.table.is_on_step
    state, task = _new_task(state, challenge, "", state.table.is_for_party)
    state = _put_on_table(state, task, challenge).with_table(is_on_step=was_on_step)
    if not (challenge.has_target or challenge.secret or is_contest(challenge)):
        state = state.with_sheet(TASK_TARGET_SHEET)
    return state.undoable("new task", "starting the task")


def change_task_challenge(state: State, challenge: Challenge) -> State:
    """Change the task that is on the table, from here on. Its rolls so far stand."""
    task = _need_task(state)
    return mark_card_earlier(edit_task(state, task, replace(task, challenge=challenge)))


def change_task_target(state: State, target: int | None) -> State:
    challenge = as_picked(state, _need_task(state).challenge.with_target(target))
    return change_task_challenge(state, challenge).back_at_table()


def choose_side(state: State, side: int) -> State:
    """Say which side of the contest the next roll is for."""
    contest = state.table.on_table
    return (
        state.with_table(on_table=replace(contest, side=side))
        if isinstance(contest, ContestInPlay)
        else state
    )


def start_task_again(state: State) -> State:
    task = _need_task(state)
    task = replace(task, events=(*task.events, StartedAgain(next_event_id(state, task))))
    state = _put_on_table(
        state.with_record(task), task, replace(state.table.challenge, target=None)
    )
    return mark_card_earlier(state).undoable("restart", f"starting {task_title(task)} again")


def dismiss_task(state: State) -> State:
    """Forget the task, and leave its challenge on the table as a single roll."""
    task = _need_task(state)
    state = state.without_records([task]).back_at_table()
    state = state.with_notice(f"Dismissed: {task_title(task)}.")
    return state.undoable("dismiss", f"dismissing {task_title(task)}", local=True)

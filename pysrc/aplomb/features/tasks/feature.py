"""What tasks and contests add to the app."""

from functools import partial

from aplomb.app import AFTER_ACTION, Feature, State, do
from aplomb.features.check.places import CHALLENGE_TILES
from aplomb.features.rolling.places import FIX_BUTTONS
from aplomb.features.tasks import actions, views
from aplomb.games.catalogue import check_challenge
from aplomb.model import Roll, task
from aplomb.rules.limits import AplombError
from aplomb.store.kinds import RecordKind
from aplomb.ui import ONGOING, Child, Element, button


def _check_task(saved: "task.Task") -> None:
    if not check_challenge(saved.challenge).needs:
        raise AplombError("It is a task that needs no successes.")


def _follow(state: State, before: State) -> State:
    has_task = state.table.challenge.needs or state.table.task
    return actions.sync_task(state, before) if has_task else state


def _buttons(state: State, *, in_play: bool) -> list[Element]:
    has_tasks = state.table.task if in_play else state.records.keys("task:")
    return views.task_buttons(state, in_play=in_play) if has_tasks else []


def _fix_button(state: State, roll: Roll) -> Child:
    if not roll.attempt.challenge.needs:
        return None
    return button("", do(actions.take_out_of_task, roll.id), "Not part of the task")


FEATURE = Feature(
    records=[RecordKind("task", lambda: task.Task, _check_task)],
    adds=[
        AFTER_ACTION.add(_follow),
        ONGOING.add(partial(_buttons, in_play=True), position=-1),
        ONGOING.add(partial(_buttons, in_play=False)),
        CHALLENGE_TILES.add(lambda state: views.several_rolls_button(state.table.challenge)),
        FIX_BUTTONS.add(_fix_button),
    ],
)

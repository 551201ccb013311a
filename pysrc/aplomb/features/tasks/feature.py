"""What tasks and contests add to the app."""

from aplomb.app import AFTER_ACTION, Feature, State
from aplomb.features.check.places import CHALLENGE_TILES, TITLE_TAP
from aplomb.features.rolling.places import AFTER_NEW_CHOICE, ANSWER_HERE, CARD_BUTTONS, FIX_BUTTONS
from aplomb.features.tasks import actions, counting, sheets, views
from aplomb.features.tasks import state as task_state
from aplomb.games.catalogue import check_challenge
from aplomb.model import Challenge, LoggedRoll, Roll, task
from aplomb.model.immutable import replace
from aplomb.rules.limits import AplombError
from aplomb.store.kinds import RecordKind
from aplomb.ui import ONGOING, opens


def _check_task(saved: "task.Task") -> None:
    if len(saved.sides) == 1:
        raise AplombError("It is a contest with one side.")
    if not check_challenge(saved.challenge).needs:
        raise AplombError("It is a task that needs no successes.")


def _answer_here(state: State, roll: Roll, challenge: Challenge) -> State | None:
    contest = task_state.task_with_roll(state, roll.id) if challenge.needs else None
    return actions.take_total(state, contest, replace(challenge, id="")) if contest else None


def _recount(state: State, roll: LoggedRoll) -> LoggedRoll:
    return (
        counting.recount(state, roll)
        if isinstance(roll, Roll) and roll.attempt.challenge.id
        else roll
    )


FEATURE = Feature(
    records=[RecordKind("task", lambda: task.Task, _check_task)],
    adds=[
        AFTER_ACTION.add(
            lambda state, _: counting.follow_task(state) if state.table.task else state
        ),
        ONGOING.add(
            lambda state: views.in_play_buttons(state) if state.table.task else [], position=-1
        ),
        ONGOING.add(
            lambda state: views.resume_buttons(state) if state.records.keys("task:") else []
        ),
        CHALLENGE_TILES.add(lambda state: views.several_rolls_button(state.table.challenge)),
        TITLE_TAP.add(
            lambda state: opens(sheets.TASK_SHEET) if state.table.challenge.needs else None
        ),
        CARD_BUTTONS.add(
            lambda state, roll: (
                counting.count_button(state, roll) if roll.attempt.challenge.id else None
            )
        ),
        FIX_BUTTONS.add(lambda state, roll: counting.fix_buttons(state, roll)),
        ANSWER_HERE.add(_answer_here),
        AFTER_NEW_CHOICE.add(_recount),
    ],
)

"""Asking, in the middle of an action, for a number that a player calls out.

The action stops, and a sheet asks. The answer then runs the action again from its start, with the
same dice and the same earlier answers, so that it comes back to where it stopped.
"""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple, cast

from aplomb.app.sheets import Sheet
from aplomb.app.state import State
from aplomb.model import Character
from aplomb.model.immutable import immutable, replace
from aplomb.rules.limits import AplombError


class NumberQuestion(NamedTuple):
    """What to ask a player for, in the words that their own card uses."""

    hero: str  # the id of their hero
    title: str
    advice: str
    numbers: range  # those that get a button
    has_three_sixes: bool = False  # whether they may call out three sixes as well
    can_roll_here: bool = True


@immutable()
class Answer:
    number: int
    three_sixes: bool = False


class Waiting(NamedTuple):
    """An action that has stopped for an answer, and all that it has been given so far."""

    action: Callable[[State], State]
    throws: tuple[tuple[int, int], ...] = ()  # the sides and the face of each die
    answers: tuple[tuple[NumberQuestion, Answer | None], ...] = ()


QUESTION_SHEET: Sheet[[NumberQuestion, Waiting]] = Sheet("called", "ui.asking")


class _UnansweredError(AplombError):
    """It stops an action that needs an answer."""

    def __init__(self, question: NumberQuestion, *, is_stale: bool) -> None:
        super().__init__(question.title)
        self.question = question
        self.is_stale = is_stale  # whether another tab has changed what is asked, so it starts over


def ask(state: State, question: NumberQuestion) -> Answer | None:
    """Give the answer to a question, or None if the roll is to be made on this phone after all."""
    asked, answer = next(state.environment.answers, (None, None))
    if asked != question:
        raise _UnansweredError(question, is_stale=asked is not None)
    return cast(Answer | None, answer)


def ask_number(state: State, question: NumberQuestion) -> int:
    """Give the answer to a question that this phone has no dice for."""
    answer = ask(state, question._replace(can_roll_here=False))
    assert answer
    return answer.number


def ask_player(
    state: State, hero: Character, name: str, numbers: range, advice: str = ""
) -> Answer | None:
    """Ask for a roll's result, if the hero's player makes it. Give None if this phone is to."""
    if not state.is_rolled_by_player(hero.id):
        return None
    return ask(state, NumberQuestion(hero.id, f"{hero.title}’s {name}?", advice, numbers))


def with_answers_so_far(state: State, action: Callable[[State], State]) -> Callable[[State], State]:
    """Hand the running action's unread answers to a part of it that is run more than once."""
    given = tuple(state.environment.answers)

    def run(later: State) -> State:
        answers = chain(given, later.environment.answers)
        return action(replace(later, environment=later.environment._replace(answers=answers)))

    return run


def run_asking(state: State, waiting: Waiting) -> State:
    """Run an action, or else open the sheet for the first answer that it lacks."""
    outside, earlier = state.environment, iter(waiting.throws)
    throws: list[tuple[int, int]] = []

    def throw(sides: int) -> int:
        old_sides, face = next(earlier, (0, 0))
        throws.append((sides, face if old_sides == sides else outside.throw(sides)))
        return throws[-1][1]

    answers = iter(waiting.answers)
    try:
        after = waiting.action(
            replace(state, environment=outside._replace(throw=throw, answers=answers))
        )
    except _UnansweredError as error:
        given = () if error.is_stale else waiting.answers
        return state.with_sheet(
            QUESTION_SHEET, error.question, Waiting(waiting.action, tuple(throws), given)
        )
    return replace(after, environment=outside)


def give_answer(
    state: State, question: NumberQuestion, waiting: Waiting, answer: Answer | None
) -> State:
    """Close a question's sheet, and run again the action that asked it."""
    answers = (*waiting.answers, (question, answer))
    return run_asking(replace(state, sheets=state.sheets[:-1]), waiting._replace(answers=answers))

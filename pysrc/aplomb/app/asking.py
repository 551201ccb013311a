"""Asking, in the middle of an action, for a number that a player calls out.

The action stops, and a sheet asks. The answer then runs the action again from its start, so it must
ask before it throws any dice.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, cast

from aplomb.app.sheets import Sheet
from aplomb.app.state import State
from aplomb.model import Character
from aplomb.rules.limits import AplombError


class NumberQuestion(NamedTuple):
    """What to ask a player for, in the words that their own card uses."""

    hero: str  # the id of their hero
    title: str
    advice: str
    numbers: range  # those that get a button
    has_three_sixes: bool = False  # whether they may call out three sixes as well
    can_roll_here: bool = True


class Answer(NamedTuple):
    number: int
    three_sixes: bool = False


Action = Callable[[State], State]
# This takes a question, and the action that waits for its answer.
QUESTION_SHEET: Sheet[[NumberQuestion, Action]] = Sheet("called", "ui.asking")


class _UnansweredError(AplombError):
    """It stops an action that needs an answer."""

    def __init__(self, question: NumberQuestion) -> None:
        super().__init__(question.title)
        self.question = question


def ask(state: State, question: NumberQuestion) -> Answer | None:
    """Give the answer to a question, or None if the roll is to be made on this phone after all."""
    if question not in state.environment.answers:
        raise _UnansweredError(question)
    return cast(Answer | None, state.environment.answers[question])


def ask_player(
    state: State, hero: Character, name: str, numbers: range, advice: str = ""
) -> Answer | None:
    """Ask for a roll's result, if the hero's player makes it. Give None if this phone is to."""
    if not state.is_rolled_by_player(hero.id):
        return None
    return ask(state, NumberQuestion(hero.id, f"{hero.title}’s {name}?", advice, numbers))


def _without_question(state: State) -> State:
    is_asking = state.sheets and state.sheets[-1].sheet is QUESTION_SHEET
    return replace(state, sheets=state.sheets[:-1]) if is_asking else state


def run_asking(state: State, action: Action) -> State:
    """Run an action, or else open the sheet for the first answer that it lacks."""
    try:
        return action(state)
    except _UnansweredError as error:
        return _without_question(state).with_sheet(QUESTION_SHEET, error.question, action)


def give_answer(
    state: State, question: NumberQuestion, action: Action, answer: Answer | None
) -> State:
    """Run again the action that asked a question."""
    answers = {**state.environment.answers, question: answer}
    state = replace(state, environment=state.environment._replace(answers=answers))
    return action(_without_question(state))

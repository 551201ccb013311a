"""The sheet that asks for a number that a player calls out."""

from typing import NamedTuple

from aplomb.app import State, Tap, do, set_sheet_input
from aplomb.app.asking import QUESTION_SHEET, Answer, NumberQuestion, Waiting, give_answer
from aplomb.ui.fields import number_form
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import h
from aplomb.ui.widgets import button, number_grid, row, user_text


class ThreeSixes(NamedTuple):
    """Whether the player has called out three sixes, which they do before their total."""

    are_called: bool = False


@draws(QUESTION_SHEET)
def _draw_question_sheet(state: State, question: NumberQuestion, waiting: Waiting) -> SheetContent:
    three_sixes = state.sheet_input(ThreeSixes).are_called

    def choose(number: int) -> Tap:
        return do(give_answer, question, waiting, Answer(number, three_sixes))

    switch = do(set_sheet_input, ThreeSixes(not three_sixes))
    buttons = [
        button("", switch, "Three sixes", aria_pressed=three_sixes)
        if question.has_three_sixes
        else None,
        button("", do(give_answer, question, waiting, None), "Roll it here")
        if question.can_roll_here
        else None,
    ]
    return SheetContent(
        question.title,
        h("p.hint", user_text(question.advice)) if question.advice else None,
        number_grid(question.numbers, choose),
        row(buttons) if any(buttons) else None,
        number_form("Another number", "Set", choose),
    )

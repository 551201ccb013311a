"""Questions that a merge cannot decide alone. It assumes a likely answer, and its preview asks."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    """One choice to put to the person who is merging."""

    id: str
    text: str
    options: Mapping[str, str]  # the words for each answer
    answer: str  # the one that the merge has used


class Questions:
    """Gives a merge the answers that have been chosen, and collects what it has asked."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(self, question_id: str, text: str, options: Mapping[str, str], likely: str) -> str:
        """Note a question, and give the answer that was chosen for it, or else the likely one."""
        answer = self._answers.get(question_id, likely)
        if answer not in options:
            answer = likely
        self.asked.append(Question(question_id, text, options, answer))
        return answer

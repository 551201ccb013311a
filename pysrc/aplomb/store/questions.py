"""What a merge cannot decide alone. It goes on with a likely answer, and the preview asks."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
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
        chosen = self._answers.get(question_id)
        answer = chosen if chosen is not None and chosen in options else likely
        self.asked.append(Question(question_id, text, options, answer))
        return answer

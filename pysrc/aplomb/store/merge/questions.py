"""Questions that a merge cannot decide alone. Its preview asks them, and suggests no answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Question(NamedTuple):
    """One choice to put to the person who is merging."""

    id: str
    text: str
    options: Mapping[str, str]  # the words for each answer
    # The answer that discards the least. It stands in until one is chosen.
    stand_in: str
    details: Mapping[str, Sequence[str]] = {}  # lists that help to decide, by their headings
    answer: str | None = None


def question_id(record_id: str, about: str) -> str:
    """Make the id of a question about a record. `about` is the name of a `Difference` in it."""
    return f"{record_id} {about}"


class Questions:
    """Gives a merge the answers that have been chosen, and collects what it has asked."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(self, question: Question) -> str:
        """Note a question, and give the answer that was chosen for it, or else its stand-in."""
        answer = self._answers.get(question.id)
        if answer not in question.options:
            answer = None
        self.asked.append(question._replace(answer=answer))
        return answer or question.stand_in

"""How a game leads a player through making a hero by its book, one question at a time."""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import NamedTuple

from aplomb.rules.olde_lists import Skill, Weapon


class Question(NamedTuple):
    """One choice that a player makes."""

    title: str
    advice: str
    options: Mapping[str, str]  # each answer, with a few words on what it gives


class Finishing(NamedTuple):
    """What a player adds once every question has its answer."""

    weapons: tuple[Weapon, ...] = ()  # in the order in which they were chosen
    fields: str = ""  # the fields of a skill that has several, as they were typed


class MadeHero(NamedTuple):
    """The numbers that a player's choices come to."""

    stats: Mapping[str, int]
    ranks: Mapping[Skill, int]
    armour: int
    defence: int
    summary: str  # the choices in a line
    defence_sum: str  # how the Defense adds up
    notes: Sequence[str]  # what the book gives that the app has no numbers for
    fields_title: str  # what asks for `Finishing.fields`; empty if the hero has no such skill
    own_notes: str  # what their sheet has no other place for, such as Faith or their shield's name


# It yields each question and is sent its answer. It returns the function that finishes the hero.
Questions = Generator[Question, str, Callable[[Finishing], MadeHero]]


class HeroMaking(NamedTuple):
    """A game's own way to make a starting hero."""

    outline: str  # its steps, in a few words
    ask: Callable[[], Questions]

    def after(self, answers: Sequence[str]) -> Question | Callable[[Finishing], MadeHero]:
        """Give the question that follows these answers, or else what finishes the hero."""
        questions = self.ask()
        question = next(questions)
        try:
            for answer in answers:
                question = questions.send(answer)
        except StopIteration as end:
            finish: Callable[[Finishing], MadeHero] = end.value
            return finish
        return question

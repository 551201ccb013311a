"""A character's three totals: health, CP and LUC. A merge treats them alike, through `Total`."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Generic, TypeVar

from aplomb.games.catalogue import GAMES
from aplomb.games.health import as_figure
from aplomb.games.mechanics import CharacterPoints, Luck
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.health import Health
from aplomb.model.words import number, plural, signed

V = TypeVar("V")


class Total(ABC, Generic[V]):
    """One of the things that a ledger adds up to."""

    name: str  # what it is called on the screen
    figure_field: str  # the field of `LedgerLine` that sets it

    @abstractmethod
    def value(self, character: Character) -> V: ...

    @abstractmethod
    def change(self, line: LedgerLine) -> object:
        """Give what a line does to this total, other than set it. It is false if nothing."""

    @abstractmethod
    def describe(self, value: V) -> str:
        """Write a value, starting with its figure."""

    @abstractmethod
    def describe_change(self, line: LedgerLine) -> str: ...

    def figure(self, line: LedgerLine) -> V | None:
        """Give what a line sets this total to, if it does."""
        figure: V | None = getattr(line, self.figure_field)
        return figure

    def with_figure(self, line: LedgerLine, value: V) -> LedgerLine:
        fields: dict[str, Any] = {self.figure_field: value}
        return replace(line, **fields)

    def is_reset(self, line: LedgerLine) -> bool:
        """Say whether a line marks a fresh start: full LUC, or no wounds."""
        return self.figure(line) is not None and not line.is_answer

    def adds_up(self, line: LedgerLine) -> bool:
        """Say whether a line surely adds to another phone's, and cannot repeat one of them."""
        return not line.by_hand and self.figure(line) is None


class HealthTotal(Total[Health]):
    figure_field = "health_set"

    def __init__(self, character: Character) -> None:
        self._rules = GAMES[character.game].combat.health
        self.name = self._rules.name

    def value(self, character: Character) -> Health:
        return self._rules.health_of(character)

    def change(self, line: LedgerLine) -> object:
        return line.health

    def describe(self, value: Health) -> str:
        return ", ".join(filter(None, (as_figure(value) or "0 taken", self._rules.status(value))))

    def describe_change(self, line: LedgerLine) -> str:
        return line.health.WORDS.format(number(line.health.amount)) if line.health else ""

    def adds_up(self, line: LedgerLine) -> bool:
        """Both phones may have counted one hit, even if each threw dice for it."""
        return False


class PointsTotal(Total[int]):
    name = "CP"
    figure_field = "points_set"

    def value(self, character: Character) -> int:
        return character.points

    def change(self, line: LedgerLine) -> object:
        return line.counted_points

    def describe(self, value: int) -> str:
        return f"{number(value)} CP"

    def describe_change(self, line: LedgerLine) -> str:
        if line.points and not line.is_given:
            return f"{signed(-line.points)}, taken back"
        if line.id.endswith(ledger.AWARD):
            why = "for the evening"
        elif line.id.startswith(ledger.PURCHASE):
            why = "spent"
        elif line.id.startswith(ledger.BY_HAND):
            why = "by hand"
        elif line.id == ledger.OPENING_TOTAL:
            why = "a total from an earlier version"
        else:
            why = "claimed for real dice" if line.by_hand else "claimed"
        return f"{signed(line.points)}, {why}" if line.points else ""

    def is_reset(self, line: LedgerLine) -> bool:
        return False


class LuckTotal(Total[int]):
    """Its value is the LUC dice that have been spent."""

    name = "LUC"
    figure_field = "luck_set"

    def __init__(self, pool: int) -> None:
        self._pool = pool

    def value(self, character: Character) -> int:
        return character.luck_spent

    def change(self, line: LedgerLine) -> object:
        return line.luck

    def describe(self, value: int) -> str:
        return f"{max(0, self._pool - value)} of {self._pool} left"

    def describe_change(self, line: LedgerLine) -> str:
        dice = plural(abs(line.luck), "die", "dice")
        return f"{dice} {'spent' if line.luck > 0 else 'given back'}" if line.luck else ""


def totals_of(character: Character) -> list[Total[Any]]:
    """List the totals that a character's game has."""
    game = GAMES[character.game]
    totals: list[Total[Any]] = [HealthTotal(character)] if game.has_fights else []
    if game.mechanic(CharacterPoints):
        totals.append(PointsTotal())
    if luck := game.mechanic(Luck):
        totals.append(LuckTotal(luck.pool(character)))
    return totals

"""A character's three totals: health, CP and LUC. A merge treats them alike, through `Total`."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints, Luck
from aplomb.model import Character, LedgerLine, number
from aplomb.model.immutable import replace

HEALTH_SET, POINTS_SET, LUCK_SET = "health_set", "points_set", "luck_set"


class Total(NamedTuple):
    """One of the things that a ledger adds up to."""

    name: str  # what it is called on the screen
    field: str  # the field of `LedgerLine` that sets it: `HEALTH_SET`, `POINTS_SET` or `LUCK_SET`
    value: Callable[[Character], Any]
    change: Callable[[LedgerLine], object]  # what a line does to it otherwise; false if nothing
    describe: Callable[[Any], str]  # it writes a value, starting with its figure

    def figure(self, line: LedgerLine) -> Any:
        """Give what a line sets this total to, or None if it does not."""
        return getattr(line, self.field)

    def with_figure(self, line: LedgerLine, value: Any) -> LedgerLine:
        return replace(line, **{self.field: value})

    def is_touched_by(self, line: LedgerLine) -> bool:
        return bool(self.change(line)) or self.figure(line) is not None

    def is_reset(self, line: LedgerLine) -> bool:
        """Say whether a line marks a fresh start: full LUC, or no wounds."""
        return self.field != POINTS_SET and self.figure(line) is not None and not line.is_answer


def _describe_luck(pool: int, spent: int) -> str:
    left = f"{max(0, pool - spent)} of {pool} left"
    return f"{left}, {spent - pool} overspent" if spent > pool else left


def totals_of(character: Character) -> list[Total]:
    """List the totals that a character's game has."""
    game = GAMES[character.game]
    totals = []
    if game.has_fights:
        rules = game.combat.health
        change = attrgetter("health")
        totals.append(
            Total(
                rules.name,
                HEALTH_SET,
                rules.health_of,
                change,
                lambda now: rules.describe(now) or "0 taken",
            )
        )
    if game.mechanic(CharacterPoints):
        points, change = attrgetter("points"), attrgetter("counted_points")
        totals.append(Total("CP", POINTS_SET, points, change, lambda value: f"{number(value)} CP"))
    if luck := game.mechanic(Luck):
        spent, change = attrgetter("luck_spent"), attrgetter("luck")
        totals.append(
            Total("LUC", LUCK_SET, spent, change, partial(_describe_luck, luck.pool(character)))
        )
    return totals

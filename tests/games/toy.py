"""A third game, made by the steps in docs/architecture.md and no others.

One die, of the size on the button. Each point of adjustment counts twice, so a card or odds that
added up for themselves would disagree with it.
"""

from fractions import Fraction

from aplomb.games.game import Chart, Field, Game, Sizes
from aplomb.games.kind import Kind, Verdict
from aplomb.games.measures import Points
from aplomb.games.mechanics import Pick
from aplomb.model import Part
from aplomb.rules import Rung, dice
from aplomb.rules.limits import Limit
from aplomb.rules.odds import Handful

SIDES = Limit("A die’s size", 2, 20)
TIERS = {"Flop": -2, "Pass": 1, "Triumph": 4}


def grade(total, target):
    return list(TIERS)[(total >= target) + (total >= target + 4)]


def odds(sides, target, adjustment):
    names = [grade(face + adjustment, target) for face in range(1, sides + 1)]
    return {name: Fraction(names.count(name), sides) for name in TIERS}


class Feat(Kind):
    key, name, target_name, hint, aim = "check", "Feat", "Bar", "One die over the bar.", "ladder"

    def judge(self, roll, total, target):
        name = grade(total, target)
        return Verdict(name, TIERS[name])

    def odds(self, attempt, points):
        return odds(attempt.size, attempt.challenge.target, points)

    def outcomes(self, attempt, target):
        return list(TIERS)

    def tier(self, outcome):
        return TIERS[outcome]


class Doubled(Points):
    def addends(self, attempt):
        return tuple(Part(part.name, 2 * part.value) for part in attempt.adjustments)


class Toy(Game):
    key = "toy"
    name = short_name = "Toy"
    ladder = usual = (Rung("Low", 3), Rung("High", 6))
    sizes = Sizes(range(2, 12), SIDES, "Die", "die", "a die")
    measure = Doubled()
    kinds = (Feat(),)
    stats = {"Vim": 6}  # noqa: RUF012
    stat_limit = SIDES
    skill_field = bonus_field = Field("Knack", Limit("A knack", 0, 3))

    def handful(self, attempt):
        return Handful(SIDES.check(attempt.size), plain=1)

    def throw(self, attempt, throw):
        return dice.plain(1, attempt.size, throw=throw)

    def picks(self, character):
        return [Pick(stat.name, stat.name, stat.value) for stat in character.stats]

    def describe(self, character, named):
        return named.stat

    def charts(self):
        return [Chart("A feat", "Clear the bar by 4 for a Triumph.")]

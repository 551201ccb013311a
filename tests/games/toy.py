"""A third game, made by the steps in docs/architecture.md and no others.

A roll is one die, of the size on the button. Each point of adjustment counts twice, which catches
any card or odds that add up a total for themselves instead of asking the game.
"""

from fractions import Fraction

from aplomb.games.adjustments import PointAdjustments
from aplomb.games.game import ButtonSizes, Chart, Game, NumberField
from aplomb.games.kind import AttemptKind, Verdict
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import NamedAdjustment
from aplomb.rules import Rung, dice
from aplomb.rules.limits import Limit
from aplomb.rules.odds import DiceSet

SIDES = Limit("A die’s size", 2, 20)
TIERS = {"Flop": -2, "Pass": 1, "Triumph": 4}


def grade(total, target):
    """Name the outcome of a total."""
    if total >= target + 4:
        return "Triumph"
    return "Pass" if total >= target else "Flop"


def odds(sides, target, adjustment):
    """Give the chance of each outcome, by trying every face."""
    names = [grade(face + adjustment, target) for face in range(1, sides + 1)]
    return {name: Fraction(names.count(name), sides) for name in TIERS}


class Feat(AttemptKind):
    """The game's only kind of attempt."""

    key = "check"
    name = "Feat"
    target_name = "Bar"
    hint = "One die over the bar."
    target_type = "ladder"

    def judge(self, roll, total, target):
        name = grade(total, target)
        return Verdict(name, TIERS[name])

    def odds(self, attempt, points):
        return odds(attempt.size, attempt.challenge.target, points)

    def outcomes(self, attempt, target):
        return list(TIERS)

    def tier(self, outcome):
        return TIERS[outcome]


class Doubled(PointAdjustments):
    """Adjustments of which each point counts twice."""

    def addends(self, attempt):
        return tuple(NamedAdjustment(part.name, 2 * part.value) for part in attempt.adjustments)


class Toy(Game):
    key = "toy"
    name = short_name = "Toy"
    tagline = "One die"
    ladder = usual_ladder = (Rung("Low", 3), Rung("High", 6))
    sizes = ButtonSizes(range(2, 12), SIDES, "Die", "die", "a die")
    adjustments = Doubled()
    kinds = (Feat(),)
    stats = {"Vim": 6}  # noqa: RUF012
    stat_limit = SIDES
    skill_field = bonus_field = NumberField("Knack", Limit("A knack", 0, 3))

    def dice_set(self, attempt):
        return DiceSet(SIDES.check(attempt.size), plain=1)

    def throw(self, attempt, throw):
        return dice.plain(1, attempt.size, throw=throw)

    def roll_choices(self, character):
        return [RollChoice(stat.name, stat.name, stat.value) for stat in character.stats]

    def describe(self, character, named):
        return named.stat

    def charts(self):
        return [Chart("A feat", "Clear the bar by 4 for a Triumph.")]


class SmallToy(Toy):
    """The same game with only three roll buttons, and a narrow range of sizes."""

    sizes = ButtonSizes(range(4, 7), Limit("A die’s size", 4, 8), "Die", "die", "a die")

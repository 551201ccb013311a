"""What the odds of a check and of an attack are both drawn with: two charts and a chooser."""

from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise

from aplomb.app import State, do_with
from aplomb.features.rolling.state import ChosenRoll
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, number, percent
from aplomb.rules.odds import DiceSet
from aplomb.ui import Child, Element, h, option_buttons, outcome_mark

_MOST_COLUMNS = 36
# Exploding dice have no highest total, so the chart stops where higher ones are this rare.
_RAREST_SHOWN = Fraction(1, 300)


def choose_roll(state: State, ref: int | str) -> State:
    return state.with_selection(state.selection(ChosenRoll)._replace(ref=ref))


def roll_chooser(choices: list[RollChoice], chosen: RollChoice) -> Element:
    """Draw the buttons that choose which roll the odds are for."""
    names = {each.ref: each.name or str(each.size) for each in (*choices, chosen)}
    buttons = option_buttons("Odds for", names, chosen.ref, do_with(choose_roll))
    return h("div.strip", buttons)


@lru_cache(maxsize=16)
def outcome_bar(attempt: Attempt) -> Child:
    """Draw a bar that is divided by the chance of each outcome, with its legend."""
    game = GAMES[attempt.challenge.game]
    chances = game.odds(attempt)
    tier_of = partial(game.tier, attempt.challenge)
    segments = [
        h("i", data_tier=tier_of(outcome), style=f"flex-grow:{float(chance):.4f}")
        for outcome, chance in chances.items()
        if chance
    ]
    legend = [
        h("li", outcome_mark(tier_of(outcome)), f"{outcome} ", h("b", percent(chance)))
        for outcome, chance in reversed(chances.items())
    ]
    return h("div.bar", segments, aria_hidden=True), h("ul.legend", legend)


def _columns(dice: DiceSet, bonus: int, target: int | None, highest: int) -> list[Element]:
    """Draw a column for each sum of the dice up to `highest`, or for each equal range of sums."""
    width = (highest - dice.least) // _MOST_COLUMNS + 1  # how many sums share a column
    first = dice.least
    if target is not None:  # so that the target falls between two columns
        first -= (first + bonus - target) % width
    starts = range(first, highest + 1, width)
    at_least = [float(dice.at_least(start)) for start in (*starts, starts[-1] + width)]
    chances = [this - above for this, above in pairwise(at_least)]
    tallest = max(chances)
    return [
        h(
            "i.meets" if target is None or start + bonus >= target else "i",
            style=f"height:{100 * chance / tallest:.0f}%",
            data_target_mark=number(start + bonus) if start + bonus == target else None,
        )
        for start, chance in zip(starts, chances, strict=True)
    ]


@lru_cache(maxsize=16)
def totals_chart(dice: DiceSet, bonus: int, target: int | None) -> Element:
    """Draw a histogram of the totals of these dice plus `bonus`, with a caption in words."""
    highest = dice.ceiling(_RAREST_SHOWN)
    low, high = number(dice.least + bonus), number(highest + bonus)
    median = number(dice.ceiling(Fraction(1, 2)) + bonus)
    can_go_higher = bool(dice.at_least(highest + 1))
    subject = "Nearly all totals" if can_go_higher else "Totals"
    caption = f"{subject} are from {low} to {high}, with {median} in the middle."
    if target is not None:
        chance = percent(dice.at_least(target - bonus))
        caption += f" Of all rolls, {chance} reach {number(target)}."
    return h(
        "figure",
        h("div.spread", _columns(dice, bonus, target, highest), aria_hidden=True),
        h("div.axis", low, f"{high}+" if can_go_higher else high, aria_hidden=True),
        h("figcaption", caption),
    )

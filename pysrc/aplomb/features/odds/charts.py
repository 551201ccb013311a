from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise

from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import Attempt
from aplomb.model.words import number, percent
from aplomb.rules.odds import DiceSet
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import outcome_mark

_MOST_COLUMNS = 36


@lru_cache(maxsize=16)
def outcome_bar(attempt: Attempt) -> Child:
    game = GAMES[attempt.challenge.game]
    shares, tier = game.odds(attempt), partial(game.tier, attempt.challenge)
    bar = [
        h("i", data_tier=tier(name), style=f"flex-grow:{float(share):.4f}")
        for name, share in shares.items()
        if share
    ]
    legend = [
        h("li", outcome_mark(tier(name)), f"{name} ", h("b", percent(share)))
        for name, share in reversed(shares.items())
    ]
    return h("div.bar", bar, aria_hidden=True), h("ul.legend", legend)


@lru_cache(maxsize=16)
def totals_chart(dice: DiceSet, points: int, target: int | None) -> Element:
    last = dice.ceiling(Fraction(1, 300))
    width = -(-(last - dice.least + 1) // _MOST_COLUMNS)
    first = dice.least
    if target is not None:  # so that the target falls between two columns
        first -= (first + points - target) % width
    starts = range(first, last + 1, width)
    tails = [float(dice.at_least(start)) for start in (*starts, starts[-1] + width)]
    shares = [this - above for this, above in pairwise(tails)]
    tallest = max(shares)
    columns = [
        h(
            "i.meets" if target is None or start + points >= target else "i",
            style=f"height:{100 * share / tallest:.0f}%",
            data_target_mark=number(start + points) if start + points == target else None,
        )
        for start, share in zip(starts, shares, strict=True)
    ]
    low, high = number(dice.least + points), number(last + points)
    goes_on = bool(dice.at_least(last + 1))
    middle = number(dice.ceiling(Fraction(1, 2)) + points)
    text = f"{'Nearly all totals' if goes_on else 'Totals'} are from {low} to {high}"
    text += f", with {middle} in the middle."
    if target is not None:
        text += f" Of all rolls, {percent(dice.at_least(target - points))} reach {number(target)}."
    axis = h("div.axis", low, high + "+" * goes_on, aria_hidden=True)
    return h("figure", h("div.spread", columns, aria_hidden=True), axis, h("figcaption", text))

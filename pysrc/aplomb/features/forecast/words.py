"""A forecast's figures in words, each rounded to what the number of fights supports."""

from math import sqrt

from aplomb.model import plural
from aplomb.rules.forecast import Forecast

WAITING = "…"  # in place of a figure, until a fight has been played


def describe_share(count: int, fights: int) -> str:
    """Write a share as a percentage, in steps that are no finer than two standard errors.

    A sample never proves that something is impossible, so it is never 0% or 100%.
    """
    if not fights:
        return WAITING
    # With two more of each result, a sample that has had only one still has an error.
    eased = (count + 2) / (fights + 4)
    error = 200 * sqrt(eased * (1 - eased) / (fights + 4))
    step = next((step for step in (1, 5, 10) if error <= step), 25)
    rounded = step * round(100 * count / fights / step)
    if rounded == 0:
        return f"<{step}%"
    return f">{100 - step}%" if rounded == 100 else f"{rounded}%"


def _in_ten(count: int, fights: int) -> int:
    return (20 * count + fights) // (2 * fights)


def describe_forecast(forecast: Forecast, turn_name: str, *, is_anyone_down: bool) -> str:
    """Sum a forecast up in two sentences. `is_anyone_down` is whether a hero is down already."""
    if not forecast.fights:
        return "Playing the fight…"
    wins = _in_ten(forecast.wins, forecast.fights)
    usually = f"usually in {plural(forecast.usual_turns or 0, turn_name)}"
    if wins == 10:
        first = f"The party wins almost every fight, {usually}."
    elif wins:
        first = f"The party wins {plural(wins, 'fight')} in 10, {usually}."
    elif 2 * forecast.endings["Stalemate"] > forecast.fights:
        first = "The party almost never wins, and it is usually a stalemate."
    else:
        first = "The party almost never wins."
    downs = _in_ten(forecast.someone_down, forecast.fights)
    someone = "someone else" if is_anyone_down else "someone"
    if not downs:
        return f"{first} It is rare that {someone} goes down."
    how_often = "almost every fight" if downs == 10 else f"{downs} of 10"
    return f"{first} In {how_often}, {someone} goes down."

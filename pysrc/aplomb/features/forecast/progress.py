"""Playing the fights of the open sheet, a slice at a time."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from aplomb.app import State, do
from aplomb.features.forecast.sides import Member, as_fighter
from aplomb.rules.forecast import Fighter, Forecast, Simulation
from aplomb.ui import Timer

FIGHTS = 2000  # for each forecast, which puts a chance within about 2 points
_PAUSE = 0.004  # seconds between slices, in which the page can paint and take a tap


class Matchup(NamedTuple):
    """A fight as the simulation takes it. Any change to a fighter makes it another."""

    heroes: tuple[Fighter, ...]
    foes: tuple[Fighter, ...]

    @staticmethod
    def of(heroes: list[Member], foes: list[Member]) -> "Matchup":
        return Matchup(tuple(map(as_fighter, heroes)), tuple(map(as_fighter, foes)))


class Progress(NamedTuple):
    """What has been played since the sheet was opened. It is kept as the sheet's input."""

    forecasts: Mapping[Matchup, Forecast] = {}


@lru_cache(maxsize=4)
def _simulation(matchup: Matchup) -> Simulation:
    return Simulation(*matchup)


def forecast_so_far(state: State, matchup: Matchup) -> Forecast:
    return state.sheet_input(Progress).forecasts.get(matchup) or Forecast()


def _play_slice(state: State, matchup: Matchup) -> State:
    forecast = _simulation(matchup).play_slice(forecast_so_far(state, matchup), FIGHTS)
    forecasts = {**state.sheet_input(Progress).forecasts, matchup: forecast}
    return state.with_sheet_input(Progress(forecasts))


def timer_for(state: State, matchups: list[Matchup]) -> Timer | None:
    """Give the timer that plays the first of these that is unfinished, if any is."""
    for matchup in matchups:
        if forecast_so_far(state, matchup).fights < FIGHTS:
            _simulation(matchup)  # a number past its limit is refused here, where it can be shown
            return Timer(_PAUSE, do(_play_slice, matchup))
    return None

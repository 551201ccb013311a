"""Forecasting a fight, by playing it many times with plain tactics.

Everyone attacks whenever they can, with the weapon that has the highest mean damage against their
target. The heroes all attack the standing foe who has the least health, and each foe's attack goes
to a standing hero at random. Nobody moves, heals, flees, spends LUC, makes a power attack or shakes
off a condition, and a choice that is the GM's has no effect.
"""

from aplomb.rules.forecast.fighters import Fighter, OldeFighter, OldeWeapon, WoinFighter, WoinWeapon
from aplomb.rules.forecast.simulation import ENDINGS, Forecast, Simulation, play

__all__ = [
    "ENDINGS",
    "Fighter",
    "Forecast",
    "OldeFighter",
    "OldeWeapon",
    "Simulation",
    "WoinFighter",
    "WoinWeapon",
    "play",
]

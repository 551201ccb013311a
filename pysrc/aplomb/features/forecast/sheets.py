"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet
from aplomb.features.creatures.sheets import Destination

FORECAST_SHEET: Sheet[[Destination]] = Sheet("forecast", "features.forecast.forecast_sheet")

"""What rolling adds to the app."""

from aplomb.app import AFTER_ACTION, Feature
from aplomb.features.rolling.challenge import forget_rank_for_other_call

FEATURE = Feature(adds=[AFTER_ACTION.add(forget_rank_for_other_call)])

"""What rolling adds to the app."""

from aplomb.app import AFTER_ACTION, Feature, State
from aplomb.features.rolling import following
from aplomb.features.rolling.challenge import forget_rank_for_other_call
from aplomb.store import rolls


def _follow(state: State, before: State) -> State:
    corrected = rolls.corrected_between(before.records, state.records)
    if len(corrected) == 1:
        state = following.mention_points_that_stand(before, state, corrected[0])
    return following.follow_corrections(state, corrected) if corrected else state


FEATURE = Feature(adds=[AFTER_ACTION.add(forget_rank_for_other_call), AFTER_ACTION.add(_follow)])

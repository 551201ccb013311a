"""All that follows from a change to the past: a Fix, a Delete, an Undo or a merge."""

from collections.abc import Sequence

from aplomb.app import State
from aplomb.features.fight import regrading
from aplomb.features.fight.state import fight_record, index_of_roll
from aplomb.features.rolling.following import SET_SINCE
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.health import as_figure
from aplomb.model import Character, LoggedRoll, SetTo
from aplomb.model.immutable import replace
from aplomb.store import players, refreshing, rolls
from aplomb.ui import Child, hint


def _describe_figure_that_stands(before: State, state: State, old: LoggedRoll) -> str:
    """Say so if a correction to someone's health makes no difference, and say why."""
    new = rolls.find(state.records, old.id)
    patient = state.records.get(Character, old.patient.id) if old.patient else None
    old_patient = before.records.get(Character, patient.id) if patient else None
    old_change = cards.read(old).health_change if rolls.find(before.records, old.id) else None
    if not (patient and old_patient) or old_change == (new and cards.read(new).health_change):
        return ""
    rules = GAMES[patient.game].combat.health
    later = (line for line, _, _ in rules.history(patient) if line.id > old.id)
    health = rules.health_of(patient)
    if health != rules.health_of(old_patient):
        return ""
    stays = f"{patient.title} stays at {as_figure(health) or 'unhurt'}"
    if patient.id in players.counted_elsewhere(state.records, old):
        advice = "If it is wrong, set it."
        if state.is_kept_elsewhere(patient.id):
            advice = "Have their player correct it, and scan them in again."
        return f"{stays}: another phone counted this roll. {advice}"
    if any(line.health_set or isinstance(line.health, SetTo) for line in later):
        return f"{stays}: {SET_SINCE}"
    return ""


def follow_corrections(before: State, state: State, corrected: Sequence[LoggedRoll]) -> State:
    """Regrade the rolls after these corrected ones, and refresh the health on every card."""
    state = regrading.regrade_later_rolls(before, state, corrected)
    state = replace(state, records=refreshing.refresh_health(before.records, state.records))
    stands = (
        _describe_figure_that_stands(before, state, corrected[0]) if len(corrected) == 1 else ""
    )
    return state.adding_notice(stands) if stands else state


def ended_fight_hint(state: State, roll: LoggedRoll) -> Child:
    """Say how far a correction reaches, if this roll is from a fight that has ended."""
    if index_of_roll(fight_record(state, cards.read(roll).game).events, roll.id) is not None:
        return None
    return hint(
        "That fight has ended. Health follows a correction, but later rolls keep their outcomes."
    )

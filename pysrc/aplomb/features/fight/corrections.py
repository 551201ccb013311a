"""All that follows from a change to the past: a Fix, a Delete, an Undo or a merge."""

from collections.abc import Sequence

from aplomb.app import State
from aplomb.features.fight import regrading
from aplomb.features.fight.state import fight_record, index_of_roll
from aplomb.features.rolling.following import SET_SINCE
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.health import as_figure
from aplomb.model import Character, HealthChange, LoggedRoll, SetTo
from aplomb.model.immutable import replace
from aplomb.store import players, refreshing, rolls
from aplomb.ui import Child, hint

_COUNTED_ELSEWHERE = "another phone counted this roll. If their player corrects it, scan them in."


def _change_to(state: State, roll_id: str, patient_id: str) -> HealthChange | None:
    """Give what a roll does to someone's health, if it is in the log."""
    roll = rolls.find(state.records, roll_id)
    return rolls.ledger_line_for(roll, patient_id).health if roll else None


def _describe_figure_that_stands(before: State, state: State, part: LoggedRoll) -> str:
    """Say so if a correction to someone's health makes no difference, and say why."""
    patient = state.records.get(Character, part.patient.id) if part.patient else None
    old_patient = before.records.get(Character, patient.id) if patient else None
    if not (patient and old_patient):
        return ""
    rules = GAMES[patient.game].combat.health
    health = rules.health_of(patient)
    is_changed = _change_to(before, part.id, patient.id) != _change_to(state, part.id, patient.id)
    if not is_changed or health != rules.health_of(old_patient):
        return ""
    stays = f"{patient.title} stays at {as_figure(health) or 'unhurt'}"
    if patient.id in players.counted_elsewhere(state.records, part):
        return f"{stays}: {_COUNTED_ELSEWHERE}"
    later = (line for line, _, _ in rules.history(patient) if line.id > part.id)
    if any(line.health_set or isinstance(line.health, SetTo) for line in later):
        return f"{stays}: {SET_SINCE}"
    return ""


def follow_corrections(before: State, state: State, corrected: Sequence[LoggedRoll]) -> State:
    """Regrade the rolls after these corrected ones, and refresh the health on every card."""
    state = regrading.regrade_later_rolls(before, state, corrected)
    state = replace(state, records=refreshing.refresh_health(before.records, state.records))
    if len(corrected) != 1:
        return state
    new = rolls.find(state.records, corrected[0].id)
    parts = (*(new.parts if new else ()), *corrected[0].parts)
    part_by_patient = {part.patient.id: part for part in parts if part.patient}
    for part in part_by_patient.values():
        if stands := _describe_figure_that_stands(before, state, part):
            state = state.adding_notice(stands)
    return state


def ended_fight_hint(state: State, roll: LoggedRoll) -> Child:
    """Say how far a correction reaches, if this roll is from a fight that has ended."""
    if index_of_roll(fight_record(state, cards.read(roll).game).events, roll.id) is not None:
        return None
    return hint(
        "That fight has ended. Health follows a correction, but later rolls keep their outcomes."
    )

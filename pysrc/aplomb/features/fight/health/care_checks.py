"""The checks that injury calls for, and first aid."""

from aplomb.app import State, time_after_fight
from aplomb.features.fight.health.care import (
    conditions_ended,
    health_roll,
    show_in_fight,
)
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import Hindrances, current_fight, fight_record
from aplomb.features.rolling.making import new_roll, with_dice
from aplomb.features.rolling.planning import Plan
from aplomb.games import calls
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import RollChoice
from aplomb.model import (
    Attempt,
    Binding,
    Care,
    Challenge,
    Character,
    HealthChange,
    Purpose,
    Stabilised,
    Stabilising,
    WoundsBound,
)
from aplomb.model.immutable import replace
from aplomb.rules import AplombError


def check_for(
    state: State, roller: Character, call: str, label: str, target: int
) -> tuple[Attempt, RollChoice]:
    """Give the check that a character makes when the rules call for a stat or a skill."""
    game = state.game
    choice = calls.choice_for(game, roller, calls.read_call(game, call))
    challenge = Challenge(game.key, target=target, label=label[:120])
    hindrances = Hindrances.of(current_fight(state), roller)
    return Plan(challenge, state.settings, circumstances=(hindrances,)).attempt(choice), choice


def roll_for_purpose(
    state: State, roller: Character, check: tuple[Attempt, RollChoice], purpose: Purpose
) -> State:
    attempt, choice = check
    patient = (
        state.records.need(Character, purpose.patient) if isinstance(purpose, Care) else roller
    )
    roll = new_roll(state, attempt, choice, roller, time_after_fight(state, roller, patient))
    return show_in_fight(state, with_dice(state, replace(roll, purpose=purpose)))


def first_aid_target(
    fight: FightState, patient: Character, before: str = "", *, on_oneself: bool = False
) -> int | None:
    """Give the number that first aid must meet, or None if it can do nothing.

    Someone who is bleeding but has lost nothing yet counts as barely hurt.
    """
    rules = GAMES[patient.game].combat.health
    health = rules.health_of(patient, before)
    if not health.damage and conditions_ended(fight, patient, Stabilised(), before):
        health = replace(health, damage=1)
    return rules.first_aid_target(health, on_oneself=on_oneself)


def first_aid_purpose(
    state: State, fight: FightState, patient: Character, before: str = ""
) -> Stabilising | Binding:
    """Give what first aid does for a patient now, or did just before the roll with an id.

    It stops them dying or bleeding. Otherwise it binds the wounds of the last fight.
    """
    rules = GAMES[patient.game].combat.health
    health = rules.health_of(patient, before)
    ends = conditions_ended(fight, patient, Stabilised(), before)
    if rules.is_dying(health) or ends:
        return Stabilising(patient.id, patient.name, health, ends=ends)
    saved = fight_record(state, patient.game)
    starts = sorted({*saved.ended, saved.began, saved.fighting_started})
    restores = min(
        rules.binding_restores(health), rules.taken_in_last_fight(patient, starts, before)
    )
    return Binding(patient.id, patient.name, health, restores)


def first_aid_change(purpose: Stabilising | Binding) -> HealthChange:
    """Give what first aid that has succeeded does."""
    return Stabilised() if isinstance(purpose, Stabilising) else WoundsBound(purpose.restores)


def first_aid_check(
    state: State, patient: Character, healer: Character
) -> tuple[Attempt, RollChoice] | None:
    """Give the check that one character would make to help another, if they can."""
    rules = state.game.combat.health
    target = first_aid_target(current_fight(state), patient, on_oneself=healer.id == patient.id)
    if target is None:
        return None
    label = f"First aid for {patient.title}"
    return check_for(state, healer, rules.first_aid_roll(healer), label, target)


def give_first_aid(state: State, patient_id: str, healer_id: str) -> State:
    """Roll to stop someone dying; or if they are not, to bind their wounds."""
    patient = state.records.need(Character, patient_id)
    healer = state.records.need(Character, healer_id)
    check = first_aid_check(state, patient, healer)
    if check is None:
        raise AplombError(f"First aid can do nothing for {patient.title} now.")
    purpose = first_aid_purpose(state, current_fight(state), patient)
    state = roll_for_purpose(state, healer, check, purpose)
    return state.undoable("first aid", f"first aid for {patient.title}")


def accept_first_aid(state: State, patient_id: str) -> State:
    """Apply first aid that succeeded with real dice, or on another phone."""
    patient = state.records.need(Character, patient_id)
    change = first_aid_change(first_aid_purpose(state, current_fight(state), patient))
    state = show_in_fight(
        state, replace(health_roll(state, patient, "First aid", change), working="rolled elsewhere")
    )
    return state.undoable("first aid", f"first aid for {patient.title}")

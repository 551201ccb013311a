"""The rolls that injury calls for: against a stun, for first aid, and for a rest."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.features.check.rolling import new_roll
from aplomb.features.fight.care import (
    check_can_heal,
    endurance_dice,
    forget_old_wounds,
    health_now,
    health_roll,
    show_in_fight,
)
from aplomb.features.fight.state import current_fight, fight_record
from aplomb.games import calls
from aplomb.games.catalogue import GAMES
from aplomb.games.health import health_lines
from aplomb.games.mechanics import RollChoice, RollRequest
from aplomb.model.attempts import Attempt, Challenge
from aplomb.model.characters import Character
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.health import (
    Binding,
    HealthChange,
    Injury,
    Purpose,
    RecoveryCheck,
    Rested,
    Resting,
    Stabilised,
    Stabilising,
    StunCheck,
    WoundsBound,
)
from aplomb.model.setups import Setup
from aplomb.rules import AplombError, dice


def check_for(
    state: State, roller: Character, call: str, label: str, target: int
) -> tuple[Attempt, RollChoice]:
    """Give the check that a character makes when the rules call for a stat or a skill."""
    game = state.game
    choice = calls.choice_for(game, roller, calls.read_call(game, call))
    challenge = Challenge(game.key, target=target, label=label[:120])
    attempt = game.attempt(challenge, RollRequest(choice, Setup(), state.settings, ()))
    return game.combat.with_conditions(
        attempt, current_fight(state).conditions_of(roller.id)
    ), choice


def _roll_check(
    state: State, roller: Character, check: tuple[Attempt, RollChoice], purpose: Purpose
) -> State:
    attempt, choice = check
    thrown = state.game.throw(attempt, state.environment.throw)
    roll = replace(new_roll(state, attempt, choice, roller), dice=thrown, purpose=purpose)
    return show_in_fight(state, roll)


def resist_stun(state: State, cause: str) -> State:
    """Roll the check that the injury in one entry of the log calls for."""
    checks = current_fight(state).stun_checks
    if cause not in checks:
        raise AplombError("That check is no longer called for.")
    fighter_id, target = checks[cause]
    fighter = state.records.need(Character, fighter_id)
    stat = state.game.combat.health.endurance_roll(fighter)
    check = check_for(state, fighter, stat, "Resist stun", target)
    return _roll_check(state, fighter, check, StunCheck(cause))


def recover_from_stun(state: State, fighter_id: str, target: int) -> State:
    fighter = state.records.need(Character, fighter_id)
    stat = state.game.combat.health.endurance_roll(fighter)
    return _roll_check(
        state, fighter, check_for(state, fighter, stat, "Recover", target), RecoveryCheck()
    )


def taken_in_last_fight(state: State, patient: Character) -> int:
    """Give what the last fight in which a character was hurt took from them."""
    lines = health_lines(patient)
    injuries = [line for line in lines if isinstance(line.health, Injury)]
    if not injuries:
        return 0
    fight = fight_record(state, patient.game)
    starts = (*fight.ended, fight.began)
    began = max((each for each in starts if each <= time_of_id(injuries[-1].id)), default=0)
    before = GAMES[patient.game].combat.health.health_of(patient, new_id(began, ""))
    return max(0, health_now(patient).damage - before.damage)


def first_aid_check(
    state: State, patient: Character, healer: Character
) -> tuple[Attempt, RollChoice] | None:
    """Give the check that one character would make to help another, if they can."""
    rules = state.game.combat.health
    target = rules.first_aid_target(health_now(patient), on_oneself=healer.id == patient.id)
    if target is None:
        return None
    label = f"First aid for {patient.title}"
    return check_for(state, healer, rules.first_aid_roll(healer), label, target)


def give_first_aid(state: State, patient_id: str, healer_id: str) -> State:
    """Roll to stop someone dying; or if they are not, to bind their wounds."""
    patient = state.records.need(Character, patient_id)
    healer = state.records.need(Character, healer_id)
    check, health = first_aid_check(state, patient, healer), health_now(patient)
    if check is None:
        raise AplombError(f"First aid can do nothing for {patient.title} now.")
    purpose: Purpose = Stabilising(patient.id, patient.name, health)
    if not state.game.combat.health.is_dying(health):
        purpose = Binding(patient.id, patient.name, health, taken_in_last_fight(state, patient))
    return _roll_check(state, healer, check, purpose).undoable(
        "first aid", f"first aid for {patient.title}"
    )


def accept_first_aid(state: State, patient_id: str) -> State:
    """Apply first aid that succeeded with real dice, or on another phone."""
    patient = state.records.need(Character, patient_id)
    rules, health = state.game.combat.health, health_now(patient)
    change: HealthChange = Stabilised()
    if not rules.is_dying(health):
        change = WoundsBound(
            min(rules.binding_restores(health), taken_in_last_fight(state, patient))
        )
    state = show_in_fight(
        state, replace(health_roll(state, patient, "First aid", change), working="rolled elsewhere")
    )
    return state.undoable("first aid", f"first aid for {patient.title}")


def rest(state: State, character_id: str, target: int | None) -> State:
    """Take a day's rest: a check against this target, or with none, a roll of the END dice."""
    character = state.records.need(Character, character_id)
    check_can_heal(state, character)
    if target is None:
        thrown = dice.plain(
            max(1, endurance_dice(state, character)), 6, throw=state.environment.throw
        )
        roll = health_roll(state, character, "Rest", Rested(dice.total(thrown)), thrown)
        state = show_in_fight(state, replace(roll, working=f"END {len(thrown)}d6"))
    else:
        stat = state.game.combat.health.endurance_roll(character)
        purpose = Resting(character.id, character.name, health_now(character))
        state = _roll_check(
            state, character, check_for(state, character, stat, "Rest", target), purpose
        )
    return forget_old_wounds(state).undoable("rest", f"{character.title}’s rest")

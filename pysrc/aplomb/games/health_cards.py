"""What an entry of the log does to its patient's health, and the words for it on the card."""

from collections.abc import Sequence

from aplomb.games.catalogue import GAMES
from aplomb.games.kind import DamageResult, Verdict
from aplomb.model import (
    Binding,
    Care,
    ConditionCheck,
    HealthChange,
    Injury,
    Knockout,
    LoggedRoll,
    RecoveryCheck,
    Relapse,
    Rested,
    Resting,
    Roll,
    ShakeOffRoll,
    Stabilised,
    Stabilising,
    StunCheck,
    StunInjury,
    WoundsBound,
)


def change_from_attack(roll: Roll, damage: DamageResult | None) -> HealthChange | None:
    attack = roll.attempt.attack
    if not (attack and attack.defender.health and damage and damage.amount):
        return None
    if attack.rulings.knocks_out:
        return Knockout(damage.amount)
    if attack.traits.stuns:
        return StunInjury(damage.amount)
    return Relapse(damage.amount) if attack.rulings.is_relapse else Injury(damage.amount)


def change_from_care(roll: Roll, verdict: Verdict, total: int, target: int) -> HealthChange | None:
    """Give what first aid or a rest has done. Failing forward counts as getting it done."""
    rules = GAMES[roll.attempt.challenge.game].combat.health
    succeeded = verdict.tier >= 0
    match roll.purpose:
        case Care(void=True):
            return None
        case Stabilising() if succeeded:
            return Stabilised()
        case Binding(restores=restores):
            return WoundsBound(restores if succeeded else 0)
        case Resting():
            return Rested(rules.restored_by_rest(total, target))
    return None


def describe_effect(
    roll: LoggedRoll, game: str, change: HealthChange | None, ends: Sequence[str]
) -> str:
    """Say what an entry did to its patient, such as "Orc A: 10 → 2, wounded"."""
    patient = roll.patient
    if not (patient and change):
        return ""
    if patient.left_out:
        return f"{patient.name or 'Unnamed'}: overruled in a merge"
    words = GAMES[game].combat.health.describe_change(patient.name, patient.health, change)
    return f"{words}, no longer {' or '.join(ends)}" if ends else words


def describe_check(roll: Roll, verdict: Verdict) -> str:
    """Say what came of a check that changes nobody's health."""
    name = roll.character_name or "Unnamed"
    match roll.purpose:
        case StunCheck(void=True) | Care(void=True) | ConditionCheck(void=True):
            return "It no longer counts, after a correction"
        case RecoveryCheck():
            return f"{name} recovers" if verdict.tier > 0 else f"{name} is still stunned"
        case StunCheck():
            return f"{name} is not stunned" if verdict.tier > 0 else f"{name} is stunned"
        case ConditionCheck(condition=condition):
            return f"{name} is {'no longer' if verdict.tier > 0 else 'still'} {condition}"
        case Stabilising(patient_name=patient, health=health, ends=ends):
            is_dying = GAMES[roll.attempt.challenge.game].combat.health.is_dying(health)
            return f"{patient} is still {'dying' if is_dying else ' and '.join(ends)}"
    return ""


def is_shaken_off(roll: ShakeOffRoll) -> bool:
    return roll.dice[0].total >= roll.lowest_face

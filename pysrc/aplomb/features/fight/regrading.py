"""Carrying a correction on to the rest of the fight.

A roll keeps how things stood when it was made: the defender's health, a stun, a stumble, a
condition. When an earlier roll is fixed or deleted, the fight is gone through again as it was and
as it now is, and each later roll takes on whatever has changed for it. A fight that has ended is
not gone through again: a correction there changes only that roll's own damage.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.check.cards import roll_damage
from aplomb.features.fight.care import dice_that_leave, pass_turn_for_the_dying
from aplomb.features.fight.planning import Defender
from aplomb.features.fight.replaying import state_after
from aplomb.features.fight.state import fight_record, index_of_roll
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.fight import FightState, apply_event
from aplomb.games.mechanics import Countdowns
from aplomb.model.attempts import AttackSpec
from aplomb.model.characters import Character
from aplomb.model.events import Rolled
from aplomb.model.fight import TurnStarted
from aplomb.model.health import (
    Binding,
    Care,
    Correction,
    DiceLost,
    Health,
    RecoveryCheck,
    Resting,
    Stabilising,
    StunCheck,
)
from aplomb.model.rolls import HealthRoll, LoggedRoll, Roll
from aplomb.store import rolls


class _Moment(NamedTuple):
    """The fight just before a roll, without the correction and with it."""

    uncorrected: FightState
    corrected: FightState


def _with_target(roll: Roll, target: int | None) -> Roll:
    challenge = roll.attempt.challenge.with_target(target)
    return replace(roll, attempt=replace(roll.attempt, challenge=challenge))


def _update_defence(
    state: State, roll: Roll, attack: AttackSpec, moment: _Moment, health: Health | None
) -> Roll:
    """Give an attack its defender's health and defence as they now stood."""
    defender = state.records.get(Character, attack.defender_id)
    if defender is None:
        return roll
    game, challenge = GAMES[defender.game], roll.attempt.challenge
    old_challenge, old = Defender.of(defender, moment.uncorrected, attack.health).aim(game, attack)
    new_challenge, new = Defender.of(defender, moment.corrected, health).aim(game, attack)
    attack = replace(attack, health=health)
    if old_challenge != new_challenge and not attack.defence_given:
        attack = replace(attack, stunned=new.stunned, stumble=new.stumble)
        if challenge.rival is not None and new_challenge.rival is not None:
            adjustment = challenge.rival_adjustment - old.stumble + new.stumble
            challenge = replace(challenge, rival_adjustment=adjustment)
        else:
            challenge = replace(new_challenge, label=challenge.label, secret=challenge.secret)
    roll = replace(roll, attempt=replace(roll.attempt, challenge=challenge, attack=attack))
    if challenge.rival is not None and not roll.their_dice and roll.their_entered_sum is None:
        their_dice = game.throw(roll.attempt.rival_attempt, state.environment.throw)
        return replace(roll, their_dice=their_dice)
    return roll


def _update_roller(state: State, roll: Roll, moment: _Moment) -> Roll:
    """Give a roll its own maker's stumble and conditions as they now stood."""
    game = GAMES[roll.attempt.challenge.game]
    if roll.attempt.size is None:  # a total that was called out has had them applied already
        return roll
    attempt = game.combat.with_stumble(roll.attempt, moment.corrected.stumble(roll.character))
    roll = replace(roll, attempt=attempt)
    conditions = moment.corrected.conditions_of(roll.character)
    attempt = game.combat.with_conditions(attempt, conditions)
    if conditions == moment.uncorrected.conditions_of(roll.character) or attempt == roll.attempt:
        return roll
    return game.with_fixed_adjustment(roll, attempt, state.environment.throw) or roll


def _stun_target(fight: FightState, roll: Roll, check: StunCheck) -> int:
    if isinstance(check, RecoveryCheck):
        return fight.stunned.get(roll.character, 0)
    fighter_id, target = fight.stun_checks.get(check.cause, ("", 0))
    return target if fighter_id == roll.character else 0


def _update_care(roll: Roll, care: Stabilising | Binding | Resting, health: Health) -> Roll:
    """Give first aid or a rest the patient's health, and the target that follows from it."""
    rules = GAMES[roll.attempt.challenge.game].combat.health
    most = care.restores_at_most
    if isinstance(care, Binding):
        most = max(0, most + health.damage - care.health.damage)
    roll = replace(roll, purpose=replace(care, health=health, restores_at_most=most))
    old_target, new_target = (
        rules.first_aid_target(each, on_oneself=roll.character == care.patient)
        for each in (care.health, health)
    )
    if isinstance(care, Resting) or new_target in (None, old_target):
        return roll
    return _with_target(roll, new_target)


def _still_has_a_reason(roll: HealthRoll, fight: FightState, health: Health) -> bool:
    if roll.condition:
        return roll.condition in fight.conditions_of(roll.character)
    if roll.cause:
        return fight.damage_back.get(roll.cause) == roll.character
    if isinstance(roll.change, DiceLost):
        return GAMES[roll.game].combat.health.is_dying(health)
    return True


def _update_health_roll(roll: HealthRoll, fight: FightState, health: Health) -> HealthRoll:
    """Give an entry its patient's health. One that set it to a number still does."""
    change = roll.change
    if isinstance(change, Correction):
        change = Correction(roll.health.left + change.amount - health.left)
    countdowns = GAMES[roll.game].mechanic(Countdowns)
    if isinstance(change, DiceLost) and countdowns and roll.dice:
        change = DiceLost(dice_that_leave(countdowns, roll.dice[: health.dice_left]))
    return replace(
        roll, change=change, health=health, void=not _still_has_a_reason(roll, fight, health)
    )


def _update(state: State, roll: LoggedRoll, moment: _Moment) -> LoggedRoll:
    """Give a roll as it would have been, had things stood as they now did."""
    patient = state.records.get(Character, roll.patient.id) if roll.patient else None
    health = GAMES[patient.game].combat.health.health_of(patient, roll.id) if patient else None
    if isinstance(roll, HealthRoll) and health:
        return _update_health_roll(roll, moment.corrected, health)
    if not isinstance(roll, Roll):
        return roll
    if attack := roll.attempt.attack:
        roll = _update_defence(state, roll, attack, moment, health)
    if isinstance(roll.purpose, Care) and health:
        roll = _update_care(roll, roll.purpose, health)
    if isinstance(roll.purpose, StunCheck):
        old_target, new_target = (_stun_target(each, roll, roll.purpose) for each in moment)
        roll = replace(roll, purpose=replace(roll.purpose, void=not new_target))
        if new_target not in (0, old_target):
            roll = _with_target(roll, new_target)
    return _update_roller(state, roll, moment)


def _is_void(roll: LoggedRoll) -> bool:
    if isinstance(roll, Roll) and isinstance(roll.purpose, StunCheck):
        return roll.purpose.void
    return isinstance(roll, HealthRoll) and roll.void


def _describe_change(old: LoggedRoll, new: LoggedRoll) -> str:
    if _is_void(old) != _is_void(new):
        return f"roll {new.number} {'no longer counts' if _is_void(new) else 'counts again'}"
    headline = cards.read(new).headline
    return f"roll {new.number} is now {headline}" if headline != cards.read(old).headline else ""


def regrade_later_rolls(before: State, state: State, corrected: LoggedRoll) -> State:
    """Bring the fight's rolls up to date, from one that has been fixed or deleted onward.

    `before` is the state, and `corrected` the roll, as they were before the correction.
    """
    game_key = cards.read(corrected).game
    events = fight_record(state, game_key).events
    # A roll from an earlier fight may have changed the health with which this one began.
    first = index_of_roll(events, corrected.id) or 0
    unchanged = state_after(state.records, events[:first])
    moment = _Moment(unchanged.copy(), unchanged.copy())
    changes = []
    for event in events[first:]:
        if isinstance(event, TurnStarted) and moment.corrected.turn:
            state = pass_turn_for_the_dying(state, game_key, event.id, before)
        if isinstance(event, Rolled):
            roll = state.records.get_roll(event.roll)
            if roll and (updated := _update(state, roll, moment)) != roll:
                if isinstance(updated, Roll):
                    updated = roll_damage(updated, state.environment.throw)
                state = replace(
                    state, records=rolls.change(state.records, updated, state.environment.now)
                )
                changes.append(_describe_change(roll, updated))
        apply_event(moment.uncorrected, event, partial(rolls.find, before.records))
        apply_event(moment.corrected, event, partial(rolls.find, state.records))
    if not any(changes):
        return state
    return state.with_notice(f"With that changed, {', and '.join(filter(None, changes))}.")

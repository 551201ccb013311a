"""Fixing an attack after its dice have fallen: moving it to another target."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade
from aplomb.features.check.setup import check_luck
from aplomb.features.fight.attack.damage import attack_of
from aplomb.features.fight.attack.planning import Defender
from aplomb.features.fight.state import current_fight
from aplomb.games import real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.model.rolls import EarlierTarget, Roll


def _aim_again(state: State, roll: Roll, defender: Character) -> Roll:
    """Aim an attack's dice at this defender. A defence that was entered or called out stands."""
    game = GAMES[defender.game]
    old_challenge, old_attack = roll.attempt.challenge, attack_of(roll)
    target = Defender.at_roll(state, defender, roll)
    was_stunned = target.stunned
    if defender.id == old_attack.defender_id:
        target = target._replace(stunned=defender.id in current_fight(state).stunned)
    challenge, attack = target.aim(game, old_attack)
    # A stun that is overruled here must not come back with a correction to an earlier roll.
    attack = replace(attack, defence_given=target.stunned != was_stunned)
    challenge = replace(challenge, label=old_challenge.label, secret=old_challenge.secret)

    was_called_out = (
        old_attack.defence_given and not old_attack.stunned
    ) or not old_attack.defender_id
    if was_called_out and old_challenge.target is not None and challenge.target is None:
        challenge = challenge.with_target(old_challenge.target)
        attack = replace(attack, defence_given=True)
    attempt = replace(roll.attempt, challenge=challenge, attack=attack)

    their_dice = roll.their_dice
    if challenge.rival is None or roll.their_entered_sum is not None:
        their_dice = ()
    elif challenge.rival != old_challenge.rival or not their_dice:
        throw = real_dice.for_purpose(state.environment.throw, f"{defender.title}’s Defense")
        their_dice = game.throw(attempt.rival_attempt, throw)
    return replace(roll, attempt=attempt, their_dice=their_dice)


def _move_attack(state: State, roll_id: str, target_id: str) -> State:
    """Regrade an attack against this fighter, and remember how it stood against the last."""
    roll = state.records.need(Roll, roll_id)
    defender = state.records.need(Character, target_id)
    attack, challenge = attack_of(roll), roll.attempt.challenge
    earlier_targets = {each.attack.defender_id: each for each in roll.earlier_targets}
    if target_id == attack.defender_id:
        # Choosing the same fighter puts their own defence in place of a number or a mistaken stun.
        attempt = replace(roll.attempt, attack=replace(attack, defence_given=False))
        moved = _aim_again(state, replace(roll, attempt=attempt), defender)
        if moved.attempt.challenge == challenge or not moved.attempt.challenge.has_target:
            return replace(state, sheets=())
    elif earlier := earlier_targets.pop(target_id, None):
        restored = replace(earlier.attack, power=attack.power, damage_luck=attack.damage_luck)
        check_luck(defender, restored.defender_luck)
        attempt = replace(roll.attempt, challenge=earlier.challenge, attack=restored)
        moved = replace(roll, attempt=attempt, their_dice=earlier.their_dice)
    else:
        moved = _aim_again(state, roll, defender)
    if attack.defender_id not in ("", target_id):
        earlier_targets[attack.defender_id] = EarlierTarget(challenge, attack, roll.their_dice)
    moved = replace(moved, earlier_targets=tuple(earlier_targets.values()), edited=True)
    return save_and_regrade(replace(state, sheets=()), moved)


def fix_attack_target(state: State, roll_id: str, target_id: str) -> State:
    """Move an attack to another fighter. Moving it back restores the first result."""
    return run_fix(state, roll_id, do(_move_attack, roll_id, target_id))

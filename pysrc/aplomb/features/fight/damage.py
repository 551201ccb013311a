"""The damage on an attack's card: real dice for it, LUC on either side, and the armour."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade
from aplomb.features.check.setup import check_luck
from aplomb.features.check.state import dice_entry
from aplomb.games import real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import AttackSpec
from aplomb.model.characters import Character
from aplomb.model.rolls import DamageDice, Roll
from aplomb.rules import AplombError, Die, limits
from aplomb.rules.dice import Throw


def attack_of(roll: Roll) -> AttackSpec:
    if roll.attempt.attack is None:
        raise AplombError(f"Roll {roll.number} is no attack.")
    return roll.attempt.attack


def replay_damage(roll: Roll, faces: tuple[int, ...]) -> tuple[Die, ...] | real_dice.NextDie:
    """The weapon's dice and then the attacker's LUC dice, or the next throw that they need."""
    combat, attack = GAMES[roll.attempt.challenge.game].combat, attack_of(roll)

    def thrown(throw: Throw) -> tuple[Die, ...]:
        bare = replace(roll, damage_dice=DamageDice())
        own = combat.throw_damage(attack, throw)
        return (
            own
            + combat.throw_extra_dice(bare, replace(attack, defender_luck=0), 1, throw).luck_dice
        )

    return real_dice.replay(thrown, faces)


def enter_damage(state: State, roll_id: str, face: int) -> State:
    roll, faces = state.records.need(Roll, roll_id), (*dice_entry(state).faces, face)
    dice = replay_damage(roll, faces)
    if isinstance(dice, real_dice.NextDie):
        return state.with_sheet_input(dice_entry(state)._replace(faces=faces))
    own, lucky = (tuple(die for die in dice if die.luck == luck) for luck in (False, True))
    damage_dice, again = (
        replace(roll.damage_dice, dice=own, luck_dice=lucky),
        bool(roll.damage_dice.dice),
    )
    entered = replace(roll, damage_dice=damage_dice, edited=roll.edited or again)
    state = replace(state, sheets=())
    state = (
        run_fix(state, roll_id, do(save_and_regrade, entered))
        if roll.edited
        else save_and_regrade(state, entered)
    )
    return state.undoable("damage", f"entering roll {roll.number}’s damage")


def roll_damage_here(state: State, roll_id: str) -> State:
    return save_and_regrade(replace(state, sheets=()), state.records.need(Roll, roll_id), True)


def _change_attack(state: State, roll: Roll, attack: AttackSpec) -> State:
    changed = replace(roll, attempt=replace(roll.attempt, attack=attack))
    return run_fix(state, roll.id, do(save_and_regrade, changed))


def set_armour(state: State, roll_id: str, armour: int) -> State:
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(roll)
    roll = replace(roll, edited=roll.edited or attack.armour not in (None, armour))
    return _change_attack(replace(state, sheets=()), roll, replace(attack, armour=armour))


def set_damage_luck(state: State, roll_id: str, by_target: bool, dice: int) -> State:
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(roll)
    owner, before = (
        (attack.defender_id, attack.defender_luck)
        if by_target
        else (roll.character, attack.damage_luck)
    )
    if character := state.records.get(Character, owner):
        check_luck(character, dice - before)
    limits.LUCK.check(dice)
    return _change_attack(
        state,
        roll,
        replace(attack, defender_luck=dice) if by_target else replace(attack, damage_luck=dice),
    )

"""Rolling plain dice against no target, as for damage or an effect."""

from aplomb.app import State
from aplomb.features.rolling.making import announce_rolls, next_log_entry, save_roll
from aplomb.features.rolling.state import with_check
from aplomb.model import DamageFormula, DamageRoll, EffectRoll
from aplomb.model.immutable import replace
from aplomb.rules import dice


def _finish_plain_roll(state: State, roll: DamageRoll | EffectRoll) -> State:
    """Save a roll of plain dice as the chosen character's, and show it beneath the card."""
    if character := state.character:
        roll = replace(roll, character=character.id, character_name=character.name)
    state = with_check(save_roll(state, roll), plain_roll=roll.id)
    return announce_rolls(state, [roll])


def roll_plain_dice(state: State, damage: DamageFormula) -> State:
    """Roll dice that are simply added up, against no target."""
    thrown = dice.plain(damage.count, damage.sides, throw=state.environment.throw)
    log_entry = next_log_entry(state)
    roll = DamageRoll(*log_entry, game=state.game.key, dice=thrown, bonus=damage.bonus)
    return _finish_plain_roll(state, roll)


def roll_effect(state: State, name: str, count: int, sides: int, bonus: int) -> State:
    """Roll dice that explode and are added up, to measure an effect."""
    thrown = dice.exploding(count, sides, throw=state.environment.throw)
    log_entry = next_log_entry(state)
    roll = EffectRoll(*log_entry, game=state.game.key, dice=thrown, bonus=bonus, name=name)
    return _finish_plain_roll(state, roll)

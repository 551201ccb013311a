"""The damage on an attack's card: real dice for it, LUC on either side, and the armour."""

from dataclasses import replace

from aplomb.app import State, do
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.setup import check_luck
from aplomb.features.rolling.state import dice_entry
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model import AttackSpec, Character, DamageDice, Roll
from aplomb.rules import AplombError, Die, limits
from aplomb.rules.dice import Throw


def attack_of(roll: Roll) -> AttackSpec:
    """Give a roll's attack, and refuse a roll that is not one."""
    if roll.attempt.attack is None:
        raise AplombError(f"Roll {roll.number} is no attack.")
    return roll.attempt.attack


def replay_damage(roll: Roll, faces: tuple[int, ...]) -> tuple[Die, ...] | real_dice.NextDie:
    """Turn entered faces into the weapon's dice, any VULN dice, and the attacker's LUC dice.

    If the faces run out, give the die that is to be thrown next.
    """
    combat = GAMES[roll.attempt.challenge.game].combat
    attack = attack_of(roll)

    def throw_dice(throw: Throw) -> tuple[Die, ...]:
        weapon_dice = combat.damage.throw_damage(attack, throw)
        without_dice = replace(roll, damage_dice=DamageDice())
        # A plain hit (tier 1) that the defender spends nothing on needs only the attacker's LUC.
        extra = combat.damage.throw_extra_dice(
            without_dice, replace(attack, defender_luck=0), 1, throw
        )
        return weapon_dice + extra.vuln_dice + extra.luck_dice

    return real_dice.replay(throw_dice, faces)


def enter_damage(state: State, roll_id: str, face: int) -> State:
    """Take one more face of a hit's real damage dice. After the last, save the damage."""
    roll = state.records.need(Roll, roll_id)
    faces = (*dice_entry(state).faces, face)
    dice = replay_damage(roll, faces)
    if isinstance(dice, real_dice.NextDie):
        return state.with_sheet_input(dice_entry(state)._replace(faces=faces))
    count, _ = GAMES[roll.attempt.challenge.game].combat.damage.dice_size(attack_of(roll))
    damage_dice = replace(
        roll.damage_dice,
        dice=dice[:count],
        vuln_dice=tuple(die for die in dice[count:] if not die.luck),
        luck_dice=tuple(die for die in dice if die.luck),
    )
    had_damage = bool(roll.damage_dice.dice)
    entered = replace(roll, damage_dice=damage_dice, edited=roll.edited or had_damage)
    state = replace(state, sheets=())
    if roll.edited:
        state = run_fix(state, roll_id, do(save_and_regrade, entered))
    else:
        state = save_and_regrade(state, entered)
    return state.undoable("damage", f"entering roll {roll.number}’s damage")


def roll_damage_here(state: State, roll_id: str) -> State:
    """Let the phone throw the damage for a hit that was made with real dice."""
    roll = state.records.need(Roll, roll_id)
    return save_and_regrade(replace(state, sheets=()), roll, throw_all=True)


def change_attack(state: State, roll: Roll, attack: AttackSpec) -> State:
    """Save a change to what an attack does, as a fix."""
    return run_fix(state, roll.id, do(save_and_regrade, roll.with_attack(attack)))


def set_armour(state: State, roll_id: str, armour: int) -> State:
    """Set the defender's armour on a card. Only changing a known value marks the roll as edited."""
    roll = state.records.need(Roll, roll_id)
    combat, attack = GAMES[roll.attempt.challenge.game].combat, attack_of(roll)
    is_change = combat.damage.armour_that_counts(attack) not in (None, armour)
    roll = replace(roll, edited=roll.edited or is_change)
    return change_attack(replace(state, sheets=()), roll, combat.damage.with_armour(attack, armour))


def set_damage(state: State, roll_id: str, damage: int | None) -> State:
    """Overrule a hit's damage. None goes back to what the dice give."""
    roll = replace(state.records.need(Roll, roll_id), edited=True)
    attack = attack_of(roll).with_rulings(damage=damage)
    return change_attack(replace(state, sheets=()), roll, attack)


def set_damage_luck(state: State, roll_id: str, by_defender: bool, dice: int) -> State:
    """Set how many LUC dice the attacker adds to a hit's damage, or the defender takes off it."""
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(roll)
    if by_defender:
        spender_id, already_spent = attack.defender.id, attack.defender_luck
        attack = replace(attack, defender_luck=dice)
    else:
        spender_id, already_spent = roll.character, attack.damage_luck
        attack = replace(attack, damage_luck=dice)
    if spender := state.records.get(Character, spender_id):
        check_luck(spender, dice - already_spent)
    limits.LUCK.check(dice)
    return change_attack(state, roll, attack)


def knock_out(state: State, roll_id: str) -> State:
    """Rule that a hit brings down a defender whose health is not known."""
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(roll).with_rulings(knocks_out=True)
    return change_attack(state, roll, attack).undoable(
        "take out", f"taking out {attack.defender.name}"
    )


def roll_damage(roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
    """Throw whatever damage dice an attack's outcome needs and does not have yet.

    If the attack was made with real dice, the weapon's dice are left to be entered, unless
    `throw_all` is set. A roll that is not an attack is given back as it is.
    """
    attack = roll.attempt.attack
    if attack is None:
        return roll
    lacks_luck_dice = (
        len(roll.damage_dice.luck_dice) < attack.damage_luck
        or len(roll.damage_dice.defender_luck_dice) < attack.defender_luck
    )
    combat = GAMES[roll.attempt.challenge.game].combat
    purpose = "LUC" if lacks_luck_dice else "the Critical Hit’s condition"
    if len(roll.damage_dice.vuln_dice) < combat.damage.vuln_dice(attack):
        purpose = "their VULN"
    throw = real_dice.for_purpose(throw, purpose)
    tier = cards.read(roll).tier
    return combat.damage.roll_damage(roll, tier, throw, wait=roll.real.entered and not throw_all)

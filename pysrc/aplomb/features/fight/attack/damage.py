"""The damage on an attack's card: real dice for it, LUC on either side, and the armour."""

from aplomb.app import State, close_sheets, do
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.setup import check_luck
from aplomb.features.rolling.state import dice_entry
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model import AttackSpec, Character, DamageDice, Roll
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, Die, limits
from aplomb.rules.dice import Throw


def attack_of(roll: Roll) -> AttackSpec:
    """Give a roll's attack, and refuse a roll that is not one."""
    if roll.attempt.attack is None:
        raise AplombError(f"Roll {roll.number} is no attack.")
    return roll.attempt.attack


def part_of(state: State, roll_id: str, target_id: str) -> Roll:
    """Give a saved attack as it is on one of its targets."""
    return state.records.need(Roll, roll_id).part_on(target_id)


def with_most_dice(roll: Roll) -> Roll:
    """Give the part of an attack whose hit needs the most dice, since a VULN adds some."""
    damage = GAMES[roll.attempt.challenge.game].combat.damage
    hits = [part for part in roll.parts if (cards.read(part).tier or 0) > 0]
    return max(hits or roll.parts, key=lambda part: damage.vuln_dice(attack_of(part)))


def replay_damage(roll: Roll, faces: tuple[int, ...]) -> tuple[Die, ...] | real_dice.NextDie:
    """Turn entered faces into the weapon's dice, any VULN dice, and the attacker's LUC dice.

    If the faces run out, give the die that is to be thrown next.
    """
    combat = GAMES[roll.attempt.challenge.game].combat
    attack = attack_of(with_most_dice(roll))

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


def change_attack(state: State, part: Roll, attack: AttackSpec) -> State:
    """Save a change to what an attack does to one of its targets, as a fix."""
    roll = state.records.need(Roll, part.id).with_part(part.with_attack(attack))
    return run_fix(state, roll.id, do(save_and_regrade, roll))


def set_armour(state: State, roll_id: str, target_id: str, armour: int) -> State:
    """Set the defender's armour on a card. Only changing a known value marks the roll as edited."""
    part = part_of(state, roll_id, target_id)
    combat, attack = GAMES[part.attempt.challenge.game].combat, attack_of(part)
    is_change = combat.damage.armour_that_counts(attack) not in (None, armour)
    part = replace(part, edited=part.edited or is_change)
    return change_attack(close_sheets(state), part, combat.damage.with_armour(attack, armour))


def set_damage(state: State, roll_id: str, target_id: str, damage: int | None) -> State:
    """Overrule a hit's damage. None goes back to what the dice give."""
    part = replace(part_of(state, roll_id, target_id), edited=True)
    if damage:  # it is final, and LUC that a player has called out will still come off
        damage += attack_of(part).rulings.luck_called
    attack = attack_of(part).with_rulings(damage=damage, awaits_judgement=False)
    return change_attack(close_sheets(state), part, attack)


def allow_hit(state: State, roll_id: str, target_id: str) -> State:
    """Apply a hit that has waited for the GM, just as the app worked it out."""
    part = part_of(state, roll_id, target_id)
    state = change_attack(
        close_sheets(state), part, attack_of(part).with_rulings(awaits_judgement=False)
    )
    return state.undoable("damage", f"applying roll {part.number}’s damage")


def set_damage_luck(
    state: State, roll_id: str, target_id: str, by_defender: bool, dice: int
) -> State:
    """Set how many LUC dice the attacker adds to a hit's damage, or the defender takes off it."""
    part = part_of(state, roll_id, target_id)
    attack = attack_of(part)
    if by_defender:
        spender_id, already_spent = target_id, attack.defender_luck
        attack = replace(attack, defender_luck=dice)
    else:
        spender_id, already_spent = part.character, attack.damage_luck
        attack = replace(attack, damage_luck=dice)
    if spender := state.records.get(Character, spender_id):
        check_luck(state, spender, dice - already_spent)
    limits.LUCK.check(dice)
    return change_attack(state, part, attack)


def knock_out(state: State, roll_id: str, target_id: str) -> State:
    """Rule that a hit brings down a defender whose health is not known."""
    part = part_of(state, roll_id, target_id)
    attack = attack_of(part).with_rulings(knocks_out=True)
    state = change_attack(close_sheets(state), part, attack)
    return state.undoable("take out", f"taking out {attack.defender.name}")


def _roll_damage_on_one(part: Roll, throw: Throw, *, wait: bool) -> Roll:
    attack, thrown = attack_of(part), part.damage_dice
    lacks_luck_dice = (
        len(thrown.luck_dice) < attack.damage_luck
        or len(thrown.defender_luck_dice) < attack.defender_luck
    )
    combat = GAMES[part.attempt.challenge.game].combat
    purpose = "LUC" if lacks_luck_dice else "the Critical Hit’s condition"
    if len(thrown.vuln_dice) < combat.damage.vuln_dice(attack):
        purpose = "their VULN"
    throw = real_dice.for_purpose(throw, purpose)
    return combat.damage.roll_damage(part, cards.read(part).tier, throw, wait=wait)


def roll_damage(roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
    """Throw whatever damage dice an attack's outcome needs and does not have yet.

    If the attack was made with real dice, the weapon's dice are left to be entered, unless
    `throw_all` is set. A roll that is not an attack is given back as it is.
    """
    wait = roll.real.entered and not throw_all
    for target_id in [part.target_id for part in roll.parts if part.attempt.attack]:
        roll = roll.with_part(_roll_damage_on_one(roll.part_on(target_id), throw, wait=wait))
    return roll


def choose_condition(state: State, roll_id: str, target_id: str, condition: str) -> State:
    """Choose what a Critical Hit inflicts. An empty name goes back to what was rolled."""
    roll = part_of(state, roll_id, target_id)
    attack = attack_of(roll).with_rulings(condition=condition)
    state = change_attack(replace(state, sheets=()), roll, attack)
    return state.undoable("condition", f"choosing roll {roll.number}’s condition")

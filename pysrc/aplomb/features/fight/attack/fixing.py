"""Fixing an attack after its dice have fallen: its target, its weapon and its damage."""

from aplomb.app import State, do, do_with
from aplomb.features.fight.attack.called_damage import ask_for_damage
from aplomb.features.fight.attack.damage import attack_of
from aplomb.features.fight.attack.planning import Defender
from aplomb.features.fight.attack.real_defence import with_called_defence, with_defence
from aplomb.features.fight.prompts import mishap_buttons
from aplomb.features.fight.sheets import (
    AREA_TARGET_SHEET,
    ARMOUR_SHEET,
    CHOOSE_CONDITION_SHEET,
    SET_DAMAGE_SHEET,
)
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.setup import check_luck
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model import AttackSpec, Character, EarlierTarget, Roll
from aplomb.model.immutable import replace
from aplomb.ui import Child, button, h, opens, option_buttons, row, user_text


def aim_again(state: State, roll: Roll, defender: Character) -> Roll:
    """Aim an attack's dice at this defender. A defence that was entered or called out stands."""
    game = GAMES[defender.game]
    old_challenge, old_attack = roll.attempt.challenge, attack_of(roll)
    target = Defender.at_roll(state, defender, roll)
    was_stunned = target.stunned
    if defender.id == old_attack.defender.id:
        target = target._replace(stunned=defender.id in current_fight(state).stunned)
    challenge, attack = target.aim(game, old_attack)
    # A stun that is overruled here must not come back with a correction to an earlier roll.
    attack = attack.with_rulings(defence_given=target.stunned != was_stunned)
    challenge = replace(challenge, label=old_challenge.label, secret=old_challenge.secret)

    was_called_out = (
        old_attack.rulings.defence_given and not old_attack.defender.stunned
    ) or not old_attack.defender.id
    if was_called_out and old_challenge.target is not None and challenge.target is None:
        challenge = challenge.with_target(old_challenge.target)
        attack = attack.with_rulings(defence_given=True)
    attempt = replace(roll.attempt, challenge=challenge, attack=attack)

    roll = with_called_defence(state, replace(roll, attempt=attempt))
    their_dice = roll.their_dice
    if challenge.rival is None or roll.real.their_total is not None:
        their_dice = ()
    elif challenge.rival != old_challenge.rival or not their_dice:
        throw = real_dice.for_purpose(state.environment.throw, f"{defender.title}’s Defense")
        their_dice = game.throw(attempt.rival_attempt, throw)
    return replace(roll, their_dice=their_dice)


def _move_attack(state: State, roll_id: str, target_id: str) -> State:
    """Regrade an attack against this fighter, and remember how it stood against the last."""
    roll = state.records.need(Roll, roll_id)
    defender = state.records.need(Character, target_id)
    attack, challenge = attack_of(roll), roll.attempt.challenge
    earlier_targets = {each.attack.defender.id: each for each in roll.earlier_targets}
    was_called = roll.real.their_called
    if was_called and target_id != attack.defender.id:
        roll = with_defence(roll, None)  # one player's Defense is never another fighter's
    if target_id == attack.defender.id:
        # Choosing the same fighter puts their own defence in place of a number or a mistaken stun.
        moved = aim_again(
            state, roll.with_attack(attack.with_rulings(defence_given=False)), defender
        )
        is_same = (moved.attempt.challenge, moved.real) == (challenge, roll.real)
        if is_same or not moved.attempt.challenge.has_target:
            return replace(state, sheets=())
    elif earlier := earlier_targets.pop(target_id, None):
        restored = replace(earlier.attack, power=attack.power, damage_luck=attack.damage_luck)
        check_luck(state, defender, restored.defender_luck)
        attempt = replace(roll.attempt, challenge=earlier.challenge, attack=restored)
        moved = replace(roll, attempt=attempt, their_dice=earlier.their_dice)
    else:
        moved = aim_again(state, roll, defender)
    if attack.defender.id not in ("", target_id) and not was_called:
        earlier_targets[attack.defender.id] = EarlierTarget(challenge, attack, roll.their_dice)
    moved = replace(moved, earlier_targets=tuple(earlier_targets.values()), edited=True)
    return save_and_regrade(replace(state, sheets=()), moved)


def fix_attack_target(state: State, roll_id: str, target_id: str) -> State:
    """Move an attack to another fighter. Moving it back restores the first result."""
    return run_fix(state, roll_id, do(_move_attack, roll_id, target_id))


def _with_weapon_on_one(state: State, old: Roll, new: Roll, weapon: AttackSpec) -> Roll:
    was, challenge = attack_of(old), new.attempt.challenge
    game = GAMES[challenge.game]
    power = max(0, was.power - old.attempt.kept.power) + new.attempt.kept.power
    attack = replace(
        was,
        damage=weapon.damage,
        style=weapon.style,
        defence_name=weapon.defence_name,
        remark=weapon.remark,
        traits=weapon.traits,
        rulings=replace(was.rulings, damage=None),
        power=power if weapon.damage else 0,
        damage_luck=was.damage_luck if weapon.damage else 0,
    )
    defender = state.records.get(Character, attack.defender.id)
    if defender and attack.defence_name != was.defence_name:
        challenge, attack = Defender.at_roll(state, defender, old).aim(game, attack)
        attack = replace(attack, defender_luck=was.defender_luck)
    elif attack.defender.id:
        attack = game.combat.damage.with_what_follows(attack)
    new = replace(new, attempt=replace(new.attempt, challenge=challenge, attack=attack))
    if old.damage_dice.called is not None and (was.damage, was.style) != (
        attack.damage,
        attack.style,
    ):
        return replace(new, damage_dice=replace(old.damage_dice, called=None, called_sixes=None))
    if game.combat.damage.dice_size(was) == game.combat.damage.dice_size(attack):
        return new
    # Only the weapon's own dice go. Those for LUC and for a condition do not depend on it.
    return replace(new, damage_dice=replace(old.damage_dice, dice=(), landed=False))


def with_weapon(state: State, old: Roll, new: Roll, weapon: AttackSpec) -> Roll:
    """Give an attack another weapon, and the power that its new maker was keeping.

    A weapon with no area keeps only the first target.
    """
    pairs = zip(old.parts, new.parts, strict=True)
    parts = [_with_weapon_on_one(state, was, now, weapon) for was, now in pairs]
    return parts[0].with_parts(parts if weapon.traits.area else parts[:1])


def defence_fix_button(state: State, roll: Roll) -> Child:
    """Draw the Fix sheet's button that asks a player for their Defense again."""
    if not (roll.attempt.challenge.rival and state.is_rolled_by_player(roll.target_id)):
        return None
    return button("", do(fix_attack_target, roll.id, roll.target_id), "Their Defense")


def damage_fix_buttons(roll: Roll) -> Child:
    """Draw the Fix sheet's buttons for a hit's damage and condition, or for a miss's mishap."""
    card, ids = cards.read(roll), (roll.id, roll.target_id)
    real_dice = button(
        "", do(ask_for_damage, roll.id), "Damage" if roll.real.called else "Damage dice"
    )
    if card.others:
        has_damage_dice = roll.real.called or (roll.real.entered and roll.damage_dice.dice)
        targets = [
            button("", opens(AREA_TARGET_SHEET, roll.id, part.target_id), "On ", user_text(name))
            for part, name in zip(roll.parts, cards.target_names(roll), strict=True)
        ]
        return h("div.options", targets, real_dice if has_damage_dice else None)
    if not (card.damage_result or card.awaits_damage):
        return row(mishap_buttons(roll))
    buttons = [button("", opens(SET_DAMAGE_SHEET, *ids), "Set the damage")]
    if card.damage_result and attack_of(roll).damage:
        armour = GAMES[card.game].combat.fighters.armour.title
        buttons.append(button("", opens(ARMOUR_SHEET, *ids), f"Their {armour}"))
        if roll.real.entered:
            buttons.append(real_dice)
    if card.damage_result and card.damage_result.is_critical:
        buttons.append(button("", opens(CHOOSE_CONDITION_SHEET, *ids), "Condition"))
    return row(buttons)


def target_fix_buttons(state: State, roll: Roll) -> Child:
    """Draw the buttons that move an attack to another fighter."""
    names = {
        character.id: character.title
        for character in fighters_in_order(state)
        if character.id != roll.character
    }
    challenge = roll.attempt.challenge
    if not (names and challenge.has_target and challenge.game == state.game.key):
        return None
    chosen = attack_of(roll).defender.id
    return [
        option_buttons("On", names, chosen, do_with(fix_attack_target, roll.id)),
        h("h3", "Or a number"),
    ]

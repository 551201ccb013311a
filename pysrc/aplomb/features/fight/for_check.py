"""What the fight does for the code that rolls, enters and fixes both checks and attacks."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do_with
from aplomb.features.check.hooks import Planner
from aplomb.features.fight.attack import planning
from aplomb.features.fight.attack.damage import attack_of
from aplomb.features.fight.attack.fixing import fix_attack_target
from aplomb.features.fight.prompts import mishap_buttons
from aplomb.features.fight.sheets import (
    ARMOUR_SHEET,
    CHOOSE_CONDITION_SHEET,
    DAMAGE_DICE_SHEET,
    FIX_AMOUNT_SHEET,
    SET_DAMAGE_SHEET,
)
from aplomb.features.fight.state import (
    current_fight,
    fight_before,
    fight_record,
    fighters_in_order,
    index_of_roll,
)
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import AttackAdjustments, AttackSpec, Attempt
from aplomb.model.characters import Character
from aplomb.model.health import DiceLost, Healing, Injury, Rested
from aplomb.model.rolls import HealthRoll, LoggedRoll, Roll
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, option_buttons, row


def weapon_choices(state: State) -> list[RollChoice]:
    """List the roll buttons of the fighter who is acting."""
    return planning.weapon_choices(state)


def attack_planner(state: State) -> Planner:
    """Give what works out the attempt for each of the Fight tab's roll buttons."""
    return planning.AttackPlanner.of(state)


def stumble_of(state: State, character: Character) -> int:
    """Give what a stumble in this turn adds to a fighter's Defense: 0, or a penalty."""
    return current_fight(state).stumble(character.id)


def conditions_of(state: State, character: Character) -> tuple[tuple[str, int], ...]:
    """List the conditions that a character has in the fight, each with its level."""
    return tuple(current_fight(state).conditions_of(character.id).items())


def is_latest_roll(state: State, roll: LoggedRoll) -> bool:
    """Say whether this is the roll that the Fight tab shows."""
    return current_fight(state).latest_roll == roll


def _with_weapon(roll: Roll, weapon: AttackSpec, kept: AttackAdjustments) -> AttackSpec:
    """Give an attack another weapon, and the power that its new maker was keeping."""
    old = attack_of(roll)
    attack = replace(
        old,
        damage=weapon.damage,
        style=weapon.style,
        defence_name=weapon.defence_name,
        remark=weapon.remark,
        damage_given=None,
    )
    if not attack.damage:
        return replace(attack, power=0, damage_luck=0)
    return replace(attack, power=max(0, old.power - roll.attempt.kept.power) + kept.power)


def as_made_in_fight(
    state: State, roll: Roll, attempt: Attempt, character: Character, choice: RollChoice
) -> Attempt:
    """Finish the attempt that another fighter or weapon would have made in place of `roll`.

    It gets that fighter's kept adjustments and stumble, as they stood when the roll was made.
    """
    old, game = roll.attempt, GAMES[character.game]
    fight = fight_before(state, roll)
    kept = fight.kept.get(character.id, AttackAdjustments())
    adjustment = old.adjustment - old.kept.adjustment + kept.adjustment
    attempt = replace(attempt, parts=attempt.parts + kept.parts, adjustment=adjustment, kept=kept)
    if old.attack and choice.attack:
        attack = _with_weapon(roll, choice.attack, kept)
        attempt = replace(attempt, attack=attack)
        defender = state.records.get(Character, attack.defender_id)
        if defender and attack.defence_name != old.attack.defence_name:
            challenge, aimed = planning.Defender.at_roll(state, defender, roll).aim(game, attack)
            aimed = replace(aimed, defender_luck=attack.defender_luck)
            attempt = replace(attempt, challenge=challenge, attack=aimed)
    attempt = game.combat.conditions.with_conditions(attempt, fight.conditions_of(character.id))
    return game.combat.attacks.with_stumble(attempt, fight.stumble(character.id))


def ask_for_damage(state: State, roll: Roll) -> State:
    """Open the sheet that takes the real dice for a hit's damage."""
    return state.with_sheet(DAMAGE_DICE_SHEET, roll.id)


def damage_fix_buttons(roll: Roll) -> Child:
    """Draw the Fix sheet's buttons for a hit's damage and condition, or for a miss's mishap."""
    card = cards.read(roll)
    if not (card.damage_result or card.awaits_damage):
        return row(mishap_buttons(roll))
    buttons = [button("", opens(SET_DAMAGE_SHEET, roll.id), "Set the damage")]
    if card.damage_result and attack_of(roll).damage:
        armour = GAMES[card.game].combat.fighters.armour.title
        buttons.append(button("", opens(ARMOUR_SHEET, roll.id), f"Their {armour}"))
        if roll.entered:
            buttons.append(button("", opens(DAMAGE_DICE_SHEET, roll.id), "Damage dice"))
    if card.damage_result and card.damage_result.condition:
        buttons.append(button("", opens(CHOOSE_CONDITION_SHEET, roll.id), "Condition"))
    return row(buttons)


def target_fix_buttons(state: State, roll: Roll) -> Child:
    """Draw the buttons that move an attack to another fighter."""
    names = {
        character.id: character.title
        for character in fighters_in_order(state)
        if character.id != roll.character
    }
    if not (names and roll.attempt.challenge.has_target):
        return None
    chosen = attack_of(roll).defender_id
    return [
        option_buttons("On", names, chosen, do_with(fix_attack_target, roll.id)),
        h("h3", "Or a number"),
    ]


def amount_fix_button(roll: HealthRoll) -> Child:
    """Draw the button that changes how much an entry hurt or healed."""
    if not (roll.character and isinstance(roll.change, Injury | Healing | Rested | DiceLost)):
        return None
    return button("", opens(FIX_AMOUNT_SHEET, roll.id), "Change the number")


def ended_fight_hint(state: State, roll: LoggedRoll) -> Child:
    """Say how far a correction reaches, if this roll is from a fight that has ended."""
    if index_of_roll(fight_record(state, cards.read(roll).game).events, roll.id) is not None:
        return None
    return hint(
        "That fight has ended. Health follows a correction, but later rolls keep their outcomes."
    )

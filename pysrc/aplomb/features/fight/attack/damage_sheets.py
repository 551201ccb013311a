"""Sheets that an attack's card opens: real damage dice, the defender's armour, and LUC."""

from aplomb.app import State, close_sheets, do, do_with
from aplomb.features.fight.attack.card import allow_button
from aplomb.features.fight.attack.damage import (
    attack_of,
    choose_condition,
    enter_damage,
    part_of,
    replay_damage,
    roll_damage_here,
    set_armour,
    set_damage,
    set_damage_luck,
    with_most_dice,
)
from aplomb.features.fight.sheets import (
    ARMOUR_SHEET,
    CHOOSE_CONDITION_SHEET,
    DAMAGE_DICE_SHEET,
    DAMAGE_LUCK_SHEET,
    SET_DAMAGE_SHEET,
)
from aplomb.features.rolling.real_dice import take_back_face
from aplomb.features.rolling.state import dice_entry
from aplomb.games import calling, cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import Character, Roll
from aplomb.ui import (
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    join_with_dots,
    number_form,
    number_grid,
    option_buttons,
    row,
    stepper,
)


@draws(DAMAGE_DICE_SHEET)
def _damage_dice_sheet(state: State, roll_id: str) -> SheetContent:
    """Ask for the faces of a hit's real damage dice, one at a time."""
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(with_most_dice(roll))
    faces = dice_entry(state).faces
    next_die = replay_damage(roll, faces)
    if not (attack.damage and isinstance(next_die, real_dice.NextDie)):
        return SheetContent("Damage", hint("This attack deals none."))
    dice = f"{attack.damage.count}d{attack.damage.sides}"
    if attack.power:
        dice += f" and {attack.power}d6"
    if vuln_dice := GAMES[roll.attempt.challenge.game].combat.damage.vuln_dice(attack):
        dice += f" and {vuln_dice}d6 for their VULN"
    if attack.damage_luck:
        dice += f" and {attack.damage_luck} LUC"
    side_button = None
    if faces:
        side_button = button("narrow", do(take_back_face), "Take back")
    elif not roll.damage_dice.dice:
        side_button = button("", do(roll_damage_here, roll_id), "Roll it here")
    advice = real_dice.advice(next_die.sides, explodes=False)
    so_far = ", ".join(map(str, faces)) or "nothing"
    return SheetContent(
        f"{cards.read(roll).headline}: its damage",
        hint(f"Throw {dice}, and tap each face. {advice}"),
        number_grid(range(1, next_die.sides + 1), do_with(enter_damage, roll_id)),
        row(h("p", f"So far: {so_far}", aria_live="polite"), side_button),
    )


@draws(ARMOUR_SHEET)
def _armour_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    roll = part_of(state, roll_id, target_id)
    combat = GAMES[roll.attempt.challenge.game].combat
    armour = combat.fighters.armour
    change = do_with(set_armour, roll_id, target_id)
    grid = number_grid(armour.usual, change, combat.damage.armour_that_counts(attack_of(roll)))
    other_number = number_form("Another number", "Set", change)
    return SheetContent(f"Their {armour.title}", grid, other_number)


@draws(DAMAGE_LUCK_SHEET)
def _damage_luck_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    """Let the attacker spend LUC dice to add to a hit's damage, and the defender to reduce it."""
    roll = part_of(state, roll_id, target_id)
    attack, card = attack_of(roll), cards.read(roll)
    luck = GAMES[card.game].mechanic(Luck)

    def luck_stepper(title: str, spender_id: str, dice: int, *, by_defender: bool) -> Element:
        spender = state.records.get(Character, spender_id)
        left = f"{spender.title} has {luck.left(spender)} left" if spender and luck else ""
        change = do_with(set_damage_luck, roll_id, target_id, by_defender)
        return stepper(title, left, dice, change, "lucky")

    return SheetContent(
        "LUC on this damage",
        h("p", h("b", card.damage_words or calling.damage_to_say(roll)), aria_live="polite"),
        hint("LUC that they add is in the damage that they call out. To change it: Fix, Damage.")
        if state.is_kept_elsewhere(roll.character)
        else luck_stepper("Add to it", roll.character, attack.damage_luck, by_defender=False),
        luck_stepper("Take off it", attack.defender.id, attack.defender_luck, by_defender=True)
        if card.damage_result
        else None,
        button("primary", do(close_sheets), "Done"),
    )


@draws(SET_DAMAGE_SHEET)
def _set_damage_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    roll = part_of(state, roll_id, target_id)
    card, change = cards.read(roll), do_with(set_damage, roll_id, target_id)
    is_overruled = attack_of(roll).rulings.damage is not None
    amount = card.damage_result.amount if card.damage_result else None
    return SheetContent(
        "Set the damage",
        h("p", join_with_dots((f"#{roll.number}", *card.subject))),
        hint(card.left_to_the_gm or "Give the damage that gets through."),
        allow_button(roll) if card.awaits_judgement else None,
        number_grid(range(36), change, amount),
        number_form("Another number", "Set", change),
        button("", change(None), "Back to what the dice give") if is_overruled else None,
    )


@draws(CHOOSE_CONDITION_SHEET)
def _choose_condition_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    roll = part_of(state, roll_id, target_id)
    chosen, choose = (
        attack_of(roll).rulings.condition,
        do_with(choose_condition, roll_id, target_id),
    )
    names = {name: name for name in GAMES[roll.attempt.challenge.game].combat.conditions.table}
    return SheetContent(
        "The Critical Hit’s condition",
        option_buttons("Conditions", names, chosen, choose),
        button("", choose(""), "Back to what was rolled") if chosen else None,
    )

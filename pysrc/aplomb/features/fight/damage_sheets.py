from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.check.real_dice import take_back_face
from aplomb.features.check.state import dice_entry
from aplomb.features.fight.damage import (
    attack_of,
    enter_damage,
    replay_damage,
    roll_damage_here,
    set_armour,
    set_damage_luck,
)
from aplomb.features.fight.sheets import ARMOUR_SHEET, DAMAGE_DICE_SHEET, DAMAGE_LUCK_SHEET
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model.characters import Character
from aplomb.model.rolls import Roll
from aplomb.ui.fields import number_form, stepper
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, hint, number_grid, row


@draws(DAMAGE_DICE_SHEET)
def _damage_dice(state: State, record_id: str) -> SheetContent:
    roll, faces = state.records.need(Roll, record_id), dice_entry(state).faces
    attack, wanted = attack_of(roll), replay_damage(roll, faces)
    if not (attack.damage and isinstance(wanted, real_dice.NextDie)):
        return SheetContent("Damage", hint("This attack deals none."))
    dice = [
        f"{attack.damage.count}d{attack.damage.sides}",
        *[f"{attack.power}d6"] * bool(attack.power),
    ]
    dice += [f"{attack.damage_luck} LUC"] * bool(attack.damage_luck)
    here = (
        None
        if roll.damage_dice.dice
        else button("", do(roll_damage_here, record_id), "Roll it here")
    )
    return SheetContent(
        f"{cards.read(roll).headline}: its damage",
        [
            hint(
                f"Throw {' and '.join(dice)}, and tap each face. {real_dice.advice(wanted.sides)}"
            ),
            number_grid(range(1, wanted.sides + 1), do_with(enter_damage, record_id)),
            row(
                h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
                button("narrow", do(take_back_face), "Take back") if faces else here,
            ),
        ],
    )


@draws(ARMOUR_SHEET)
def _armour(state: State, record_id: str) -> SheetContent:
    roll, change = state.records.need(Roll, record_id), do_with(set_armour, record_id)
    title, _, usual = GAMES[roll.attempt.challenge.game].combat.armour
    grid = number_grid(usual, change, attack_of(roll).armour)
    return SheetContent(f"Their {title}", [grid, number_form("Another number", "Set", change)])


@draws(DAMAGE_LUCK_SHEET)
def _luck(state: State, record_id: str) -> SheetContent:
    roll = state.records.need(Roll, record_id)
    attack, read = attack_of(roll), cards.read(roll)
    luck = GAMES[read.game].mechanic(Luck)

    def side(title: str, owner: str, by_target: bool, dice: int) -> Element:
        character = state.records.get(Character, owner)
        left = f"{character.title} has {luck.left(character)} left" if character and luck else ""
        return stepper(title, left, dice, do_with(set_damage_luck, record_id, by_target), "lucky")

    return SheetContent(
        "LUC on this damage",
        [
            h("p", h("b", read.damage_words), aria_live="polite"),
            side("Add to it", roll.character, False, attack.damage_luck),
            side("Take off it", attack.defender_id, True, attack.defender_luck),
            button("primary", do(close_sheets), "Done"),
        ],
    )

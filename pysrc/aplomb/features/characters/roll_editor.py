"""Sheets for editing one of a character's named rolls: a skill, or a weapon with its damage."""

from collections import Counter
from collections.abc import Callable, Iterable

from aplomb.app import State, Tap, do, do_with, go_back
from aplomb.features.characters.actions import delete_named_roll, make_weapon, set_named_roll
from aplomb.features.characters.sheets import NAMED_ROLL_SHEET, WEAPON_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.conditions import condition_title
from aplomb.games.game import Game, NumberField
from aplomb.games.mechanics import Pools
from aplomb.model import AttackSpec, Character, DamageFormula, NamedRoll
from aplomb.model.immutable import replace
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    option_buttons,
    stepper,
    text_field,
    toggle,
    with_signed_values,
)

# Gives the tap that saves an edited roll.
SetRoll = Callable[[NamedRoll], Tap]


def _describe_traits(attack: AttackSpec) -> str:
    """Say what the app makes of the rest of a weapon's line."""
    traits = attack.traits
    inflicts = [condition_title(name, min(3, n)) for name, n in Counter(traits.inflicts).items()]
    inflicts += [f"persistent {name}" for name in dict.fromkeys(traits.persistent)]
    phrases = (
        f"area: {traits.area}" if traits.area else "",
        "stun weapon" if traits.stuns else "",
        f"inflicts {', '.join(inflicts)}" if inflicts else "",
        f"GM to judge: {attack.remark}" if attack.remark else "",
    )
    return " · ".join(filter(None, phrases))


def describe_damage(game: Game, weapon: NamedRoll) -> str:
    """Say what a weapon does, and which DEFENSE it is aimed at if the game has several."""
    damage = f"{weapon.damage} {weapon.damage_type}".strip() if weapon.damage else "no damage"
    attack = game.combat.attacks.attack_spec(weapon)
    aim = f"on {attack.defence_name} DEFENSE" if attack.defence_name else ""
    return " · ".join(filter(None, (damage, aim, attack.traits.distance, _describe_traits(attack))))


def _number_field(field: NumberField, value: int, change: Callable[[int], Tap]) -> Child:
    """Draw a button for each value that the game names, or else a stepper and the usual values."""
    if field.names is None:
        usual = {number: str(number) for number in field.usual}
        return [
            stepper(field.title, "", value, change),
            option_buttons(field.title, usual, value, change),
        ]
    return [
        h("h3", field.title),
        option_buttons(field.title, with_signed_values(field.names), value, change),
    ]


def _dice_fields(
    character: Character, named: NamedRoll, stats: Iterable[str], change: SetRoll
) -> Child:
    """Draw what decides a roll's dice: a stat block's number, or a stat, a skill and a bonus."""
    if named.printed_dice is not None:
        return stepper(
            "Pool",
            "dice, as printed",
            named.printed_dice,
            lambda n: change(replace(named, printed_dice=n)),
        )
    game = GAMES[character.game]
    no_stat = "Any" if game.mechanic(Pools) else "The better"
    stat_names = {stat: stat or no_stat for stat in (*stats, named.stat)}
    skill = _number_field(game.skill_field, named.skill, lambda n: change(replace(named, skill=n)))
    if named.uses_skill:
        own_rank = change(replace(named, uses_skill=""))
        skill = toggle(f"Uses the rank in {named.uses_skill}", "", True, lambda _: own_rank)
    return [
        option_buttons(
            "Rolled with", stat_names, named.stat, lambda stat: change(replace(named, stat=stat))
        ),
        skill,
        _number_field(game.bonus_field, named.bonus, lambda n: change(replace(named, bonus=n))),
        hint(game.describe(character, named)),
    ]


def _delete_and_done_buttons(character: Character, index: int) -> Element:
    return h(
        "div.row.built",
        button("danger", do(delete_named_roll, character, index), "Delete"),
        button("primary", do(go_back), "Done"),
    )


@draws(NAMED_ROLL_SHEET)
def _named_roll_sheet(state: State, character_id: str, index: int) -> SheetContent:
    """Draw the editor for a roll that is no weapon. An index past the last shows a new one."""
    character = state.need(Character, character_id)
    game = GAMES[character.game]
    change = do_with(set_named_roll, character, index)
    if index < len(character.rolls):
        named = character.rolls[index]
    else:
        named = NamedRoll("", character.stats[0].name)
    body = [
        text_field("Name", named.name, "Sneak", lambda name: change(replace(named, name=name))),
        _dice_fields(character, named, game.stats, change),
    ]
    if named.defends:  # this can be switched off, but not on
        switch_off = change(replace(named, defends=False))
        body.append(
            toggle("A Defense", "It always rolls first.", named.defends, lambda _: switch_off)
        )
    if game.has_fights:
        body.append(button("", do(make_weapon, character, index, named), "Make it a weapon"))
    body.append(_delete_and_done_buttons(character, index))
    return SheetContent("Skill", body)


def weapon_damage_fields(game: Game, weapon: NamedRoll, change: SetRoll) -> Child:
    """Draw the fields for a weapon's damage, and for its DEFENSE and type in a game with those."""
    combat = game.combat
    damage = weapon.damage or DamageFormula()
    defence_name = combat.attacks.attack_spec(weapon).defence_name

    def set_damage(formula: DamageFormula | None) -> Tap:
        edited = replace(weapon, damage=formula)
        if formula is None:  # with no damage, only its DEFENSE marks it as a weapon
            edited = replace(edited, defence_name=weapon.defence_name or defence_name)
        return change(edited)

    usual = combat.attacks.usual_damage
    usual_dice = {dice and replace(dice, bonus=damage.bonus): name for dice, name in usual.items()}
    fields: list[Child] = [
        h("h3", "Damage"),
        option_buttons("Damage dice", usual_dice, weapon.damage, set_damage),
    ]
    if any(dice and dice.count > 1 for dice in (damage, *usual)):
        fields.append(
            stepper("Dice", "", damage.count, lambda n: set_damage(replace(damage, count=n)))
        )
    fields.append(stepper("Plus", "", damage.bonus, lambda n: set_damage(replace(damage, bonus=n))))
    if game.defence_names:
        fields.append(_defence_and_type_fields(game, weapon, defence_name, change))
    return fields


def _defence_and_type_fields(
    game: Game, weapon: NamedRoll, defence_name: str, change: SetRoll
) -> Child:
    """Draw the choice of the DEFENSE that a weapon is aimed at, and of its type of damage."""

    def set_defence(name: str) -> Tap:
        return change(replace(weapon, defence_name=name))

    def set_type(name: str) -> Tap:
        return change(replace(weapon, damage_type=name))

    defences = {name: name.title() for name in game.defence_names}
    types = {name: name.title() for name in game.combat.attacks.damage_types} | {"": "None"}
    return [
        h("h3", "Aimed at"),
        option_buttons("Aimed at", defences, defence_name, set_defence),
        h("h3", "Type of damage"),
        option_buttons("Type", types, weapon.damage_type, set_type),
        text_field("Or several, or another", weapon.damage_type, "slashing/cold iron", set_type),
        text_field(
            "Traits",
            weapon.remark,
            "burst 2; stun; afraid",
            lambda text: change(replace(weapon, remark=text)),
        ),
        hint(_describe_traits(game.combat.attacks.attack_spec(weapon))),
    ]


@draws(WEAPON_SHEET)
def _weapon_sheet(state: State, character_id: str, index: int) -> SheetContent:
    """Draw the editor for a weapon. An index past the last shows a new one."""
    character = state.need(Character, character_id)
    game = GAMES[character.game]
    change = do_with(set_named_roll, character, index)
    weapon = (
        character.rolls[index] if index < len(character.rolls) else game.combat.attacks.new_weapon()
    )
    return SheetContent(
        "Weapon",
        text_field("Name", weapon.name, "Axe", lambda name: change(replace(weapon, name=name))),
        _dice_fields(character, weapon, game.combat.attacks.weapon_stats, change),
        weapon_damage_fields(game, weapon, change),
        _delete_and_done_buttons(character, index),
    )

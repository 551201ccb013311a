from collections.abc import Callable, Iterable
from dataclasses import replace

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.characters.actions import delete_named_roll, make_weapon, set_named_roll
from aplomb.features.characters.sheets import NAMED_ROLL_SHEET, WEAPON_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game, NumberField
from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.ui.fields import stepper, text_field
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, option_buttons, toggle, with_signed_values

SetRoll = Callable[[NamedRoll], Tap]


def describe_damage(game: Game, named: NamedRoll) -> str:
    attack = game.combat.attack_spec(named)
    damage = f"{named.damage} {named.damage_type}".strip() if named.damage else "no damage"
    return f"{damage} · on {attack.defence_name} DEFENSE" if attack.defence_name else damage


def _field(field: NumberField, value: int, change: Callable[[int], Tap]) -> Child:
    if field.names is None:
        quick = {each: str(each) for each in field.usual}
        return [
            stepper(field.title, "", value, change),
            option_buttons(field.title, quick, value, change),
        ]
    return [
        h("h3", field.title),
        option_buttons(field.title, with_signed_values(field.names), value, change),
    ]


def _stat_choice(stats: Iterable[str], named: NamedRoll, change: SetRoll) -> Element:
    names = {name: name or "Any" for name in (*stats, named.stat)}
    return option_buttons(
        "Rolled with", names, named.stat, lambda stat: change(replace(named, stat=stat))
    )


def _dice(character: Character, named: NamedRoll, stats: Iterable[str], change: SetRoll) -> Child:
    game = GAMES[character.game]
    if named.printed_dice is not None:
        return stepper(
            "Pool",
            "dice, as printed",
            named.printed_dice,
            lambda n: change(replace(named, printed_dice=n)),
        )
    return [
        _stat_choice(stats, named, change),
        _field(game.skill_field, named.skill, lambda n: change(replace(named, skill=n))),
        _field(game.bonus_field, named.bonus, lambda n: change(replace(named, bonus=n))),
        hint(game.describe(character, named)),
    ]


def _ending(character: Character, index: int) -> Element:
    return h(
        "div.row.built",
        button("danger", do(delete_named_roll, character, index), "Delete"),
        button("primary", do(go_back), "Done"),
    )


@draws(NAMED_ROLL_SHEET)
def _named_roll(state: State, record_id: str, index: int) -> SheetContent:
    character = state.need(Character, record_id)
    game, change = GAMES[character.game], do_with(set_named_roll, character, index)
    named = (
        character.rolls[index]
        if index < len(character.rolls)
        else NamedRoll("", character.stats[0].name)
    )
    return SheetContent(
        "Named roll",
        [
            text_field("Name", named.name, "Sneak", lambda name: change(replace(named, name=name))),
            _dice(character, named, game.stats, change),
            toggle(
                "A Defense",
                "It always rolls first.",
                True,
                lambda _: change(replace(named, defends=False)),
            )
            if named.defends
            else None,
            button("", do(make_weapon, character, index, named), "Make it a weapon")
            if game.has_fights
            else None,
            _ending(character, index),
        ],
    )


def damage_choices(game: Game, named: NamedRoll, change: SetRoll) -> Child:
    combat, damage = game.combat, named.damage or DamageFormula()
    usual = {replace(each, bonus=damage.bonus): str(each) for each in combat.weapon_dice}
    names: dict[DamageFormula | None, str] = {
        each: name.removeprefix("1") if combat.weapons_have_one_die else name
        for each, name in usual.items()
    }
    if combat.damage_is_optional:
        names[None] = "None"
    aim = combat.attack_spec(named).defence_name

    def dealing(changed: DamageFormula | None) -> Tap:
        return change(
            replace(
                named, damage=changed, defence_name=named.defence_name or aim * (changed is None)
            )
        )

    harms = {each: each.title() for each in (*combat.damage_types, named.damage_type) if each} | {
        "": "Other"
    }
    aims = {each: each.title() for each in game.defence_names}
    return [
        h("h3", "Damage"),
        option_buttons("Damage dice", names, named.damage, dealing),
        stepper("Dice", "", damage.count, lambda n: dealing(replace(damage, count=n)))
        if not combat.weapons_have_one_die or damage.count > 1
        else None,
        stepper("Plus", "", damage.bonus, lambda n: dealing(replace(damage, bonus=n))),
        [
            h("h3", "Aimed at"),
            option_buttons(
                "Aimed at", aims, aim, lambda each: change(replace(named, defence_name=each))
            ),
            h("h3", "Type, for a Critical Hit"),
            option_buttons(
                "Type",
                harms,
                named.damage_type,
                lambda each: change(replace(named, damage_type=each)),
            ),
        ]
        if aims
        else None,
    ]


@draws(WEAPON_SHEET)
def _weapon(state: State, record_id: str, index: int) -> SheetContent:
    character = state.need(Character, record_id)
    game, change = GAMES[character.game], do_with(set_named_roll, character, index)
    named = character.rolls[index] if index < len(character.rolls) else game.combat.new_weapon()
    return SheetContent(
        "Weapon",
        [
            text_field("Name", named.name, "Axe", lambda name: change(replace(named, name=name))),
            _dice(character, named, game.combat.weapon_stats, change),
            damage_choices(game, named, change),
            _ending(character, index),
        ],
    )

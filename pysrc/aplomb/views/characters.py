"""Sheets for choosing and editing characters."""

from aplomb.table import cards, records
from aplomb.table.actions import characters as act
from aplomb.table.actions import do
from aplomb.table.actions.rolling import group as rolling_group
from aplomb.table.actions.rolling import roll_group
from aplomb.table.actions.screen import back
from aplomb.table.game import Field
from aplomb.table.games import GAMES, describe
from aplomb.table.model import Character
from aplomb.table.packed import unpack
from aplomb.table.state import Arg, State
from aplomb.table.words import signed
from aplomb.views.menu import fault_hint, install_hint
from aplomb.views.setup import damage_fields, grade_fields
from aplomb.views.tree import Child, h
from aplomb.views.widgets import (
    Panel,
    button,
    hint,
    item,
    named_values,
    options,
    own_words,
    row,
    sheet,
    stepper,
    text_field,
    toggle,
)


def _outline(character: Character) -> str:
    game = GAMES[character.game]
    facts = [game.short_name]
    if game.has_points:
        facts.append(f"{character.points} CP")
    if game.has_luck:
        facts.append(f"LUC {game.luck_left(character)} left")
    return " · ".join(facts)


def roster(state: State) -> Panel:
    everyone, chosen = state.shelf.all(Character), state.character
    rows = [
        row(
            item(act.name_of(each), _outline(each), do(act.play_as, each.id), each == chosen),
            button(
                "narrow",
                sheet("character", each.id),
                "Edit",
                aria_label=f"Edit {act.name_of(each)}",
            ),
        )
        for each in everyone
    ]
    several = sum(each.game == state.game.key for each in everyone) > 1
    return Panel(
        "Characters",
        [
            item("No character", "Tap a number to roll.", do(act.play_as, ""), not chosen),
            rows,
            row(
                button("primary", do(act.new_character), "New character"),
                button("", sheet("group"), "Roll for several") if several else None,
            ),
            fault_hint(state, state.shelf.keys(records.prefix(Character))),
            install_hint(state)
            if everyone
            else hint("A character makes your usual rolls one tap."),
        ],
    )


def character(state: State, id: str) -> Panel:
    who = state.shelf.need(Character, id)
    game = GAMES[who.game]
    stats = [
        stepper(
            stat.name,
            f"modifier {signed(stat.modifier)}" if stat.modifier else "",
            stat.value,
            act.edit_stat,
            *(id, stat.name, "value"),
        )
        for stat in who.stats
    ]
    extras: list[Child] = []
    if game.has_points:
        extras.append(stepper("Character points", "", who.points, act.edit_character, id, "points"))
    if game.has_pools:
        extras.append(grade_fields(who.grade, who.foe, act.edit_character, id))
    if game.has_luck:
        left = f"LUC dice: {game.luck_left(who)} of {game.luck(who)} left"
        refill = do(act.edit_character, id, "luck_spent", 0)
        extras.append(row(h("p", left), button("narrow", refill, "Refill")))
    rolls = [
        item(
            named.name or named.stat,
            game.describe(who, named)
            + (f" · damage {cards.damage_name(named.damage)}" if named.damage else ""),
            sheet("named-roll", id, index),
        )
        for index, named in enumerate(who.rolls)
    ]
    return Panel(
        "Character",
        [
            text_field("Name", who.name, "Briven", act.edit_character, id, "name"),
            stats,
            extras,
            h("h3", "Named rolls"),
            h("div.stack", rolls),
            button("", do(act.new_named_roll, id), "Add a named roll"),
            row(
                button("danger", do(act.delete_character, id), "Delete"),
                button("", sheet("share-character", id), "Move to a phone"),
                button("primary", do(back), "Done"),
            ),
        ],
    )


def _field(field: Field, value: int, *args: Arg) -> Child:
    if field.names is None:
        return stepper(field.title, "", value, act.edit_named_roll, *args)
    names = named_values(field.names)
    return [h("h3", field.title), options(field.title, names, value, act.edit_named_roll, *args)]


def named_roll(state: State, id: str, index: int) -> Panel:
    who = state.shelf.need(Character, id)
    game, named, edit = GAMES[who.game], act.named_roll(who, index), act.edit_named_roll
    stats: dict[Arg, str] = {name: name for name in game.stats}
    why = "Always rolls first, whatever the challenge is."
    defends = toggle("A Defense", why, named.defends, edit, id, index, "defends")
    damage = damage_fields(named.damage, act.edit_damage, id, index) if named.damage else None
    return Panel(
        "Named roll",
        [
            text_field("Name", named.name, "Sneak", edit, id, index, "name"),
            options("Rolled with", stats, named.stat, edit, id, index, "stat"),
            _field(game.skill_field, named.skill, id, index, "skill"),
            _field(game.bonus_field, named.bonus, id, index, "bonus"),
            hint(game.describe(who, named)),
            defends if "defend" in game.kinds else None,
            toggle(
                "Damage dice",
                "Offered on its card.",
                bool(named.damage),
                act.carry_damage,
                id,
                index,
            ),
            h(
                "div.stack",
                damage,
            ),
            row(
                button("danger", do(act.delete_named_roll, id, index), "Delete"),
                button("primary", do(back), "Done"),
            ),
        ],
    )


def arrival(state: State, packed: str) -> Panel:
    who = unpack(packed)
    twin = any(each.name == who.name for each in state.shelf.all(Character))
    return Panel(
        f"Add {act.name_of(who)}?",
        [
            h("p", _outline(who)),
            h("p", ", ".join(f"{stat.name} {stat.value}" for stat in who.stats if stat.value)),
            hint("You have a character of this name. Both will be kept." if twin else ""),
            row(
                button("", do(back), "No thanks"),
                button("primary", do(act.adopt, packed), "Add to this phone"),
            ),
        ],
    )


def group(state: State) -> Panel:
    game, taking_part = state.game, rolling_group(state)
    switches = [
        toggle(act.name_of(each), "", each in taking_part, act.take_part, each.id)
        for each in state.shelf.all(Character)
        if each.game == game.key
    ]
    names = [[pick.name for pick in game.picks(each)] for each in taking_part]
    shared = [name for name in (names[0] if names else []) if all(name in each for each in names)]
    buttons = [
        button("primary", do(roll_group, name), own_words(name)) for name in dict.fromkeys(shared)
    ]
    return Panel(
        "Roll for several",
        [
            h("p", own_words(describe(state.seat.challenge))),
            switches,
            hint("Tap what they all roll." if shared else "Choose characters who share a roll."),
            h("div.tiles", buttons),
        ],
    )

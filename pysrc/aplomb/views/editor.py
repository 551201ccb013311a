"""Sheets for editing a character: their numbers, named rolls and weapons."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from aplomb.games.catalogue import GAMES
from aplomb.games.game import Field, Game
from aplomb.model import Character, Damage, NamedRoll
from aplomb.rules import AplombError
from aplomb.table import numbers, sheets
from aplomb.table.actions import cast
from aplomb.table.actions import characters as act
from aplomb.table.actions.editing import edit
from aplomb.table.actions.screen import back
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.fields import line_form, number_form, stepper, text_field
from aplomb.views.mechanics import views_of
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, item, named_values, number_grid, options, toggle

Set = Callable[[NamedRoll], Tap]


def _stepper(who: Character, slot: numbers.Slot) -> El:
    title, detail, _ = slot.number
    return stepper(title, detail, slot.value, asking(numbers.set_number, who, slot))


def weapon_words(game: Game, named: NamedRoll) -> str:
    blow = game.combat.blow(named)
    damage = f"{named.damage} {named.harm}".strip() if named.damage else "no damage"
    return f"{damage} · on {blow.aim} DEFENSE" if blow.aim else damage


def _rolls(who: Character, weapons: bool) -> El:
    game = GAMES[who.game]
    items = [
        item(
            named.title,
            game.describe(who, named) + (f" · {weapon_words(game, named)}" if weapons else ""),
            sheet(sheets.WEAPON if weapons else sheets.NAMED_ROLL, who.id, index),
        )
        for index, named in enumerate(who.rolls)
        if named.is_weapon == weapons
    ]
    return h("div.stack", items)


def _weapons(who: Character) -> Child:
    add = button("", sheet(sheets.WEAPON, who.id, len(who.rolls)), "Add a weapon")
    if who.foe and (printed := GAMES[who.game].combat.printed):
        add = line_form("An attack, as printed", printed, "Add", asking(cast.add_printed, who))
    return [h("h3", "Weapons"), _rolls(who, weapons=True), add]


def _copies(who: Character) -> El:
    names = {1: "One more"} if cast.kin(who) else {2: "Two", 3: "Three", 4: "Four", 6: "Six"}
    buttons = [
        button("", do(cast.multiply, who.id, many), f"{name} of these")
        for many, name in names.items()
    ]
    return h("div.tiles", buttons)


@draws(sheets.CHARACTER)
def _character(state: State, id: str) -> Panel:
    who = state.need(Character, id)
    game, end = GAMES[who.game], len(who.rolls)
    rest = [
        [view.in_character(who) for view in views_of(game)],
        h("h3", "Named rolls"),
        _rolls(who, weapons=False),
        button("", sheet(sheets.NAMED_ROLL, id, end), "Add a named roll"),
    ]
    slots = numbers.slots(who)
    first = [_stepper(who, slot) for slot in slots if not (who.foe and slot.minor)]
    later = [_stepper(who, slot) for slot in slots if who.foe and slot.minor]
    why, example = "Foes earn no CP, and stay out of party rolls.", "Orc" if who.foe else "Briven"
    return Panel(
        "Foe" if who.foe else "Character",
        [
            text_field(
                "Name", who.name, example, lambda name: do(edit, who, replace(who, name=name))
            ),
            button("", sheet(sheets.NUMBERS, id, 0), "Pick the numbers from a grid"),
            first,
            _weapons(who) if game.fights else None,
            [_copies(who), h("h3", "The rest, if you need it"), later] if who.foe else None,
            rest,
            toggle("A foe", why, who.foe, lambda on: do(edit, who, replace(who, foe=on))),
            h(
                "div.row.built",
                button("danger", do(act.ask_to_delete, who), "Delete"),
                button("", sheet(sheets.SHARE_CHARACTER, id), "Move to a phone"),
                button("primary", do(back), "Done"),
            ),
        ],
    )


@draws(sheets.NUMBERS)
def _numbers(state: State, id: str, step: int) -> Panel:
    wanted = numbers.asked(state.need(Character, id))
    if step >= len(wanted):
        raise AplombError("That number is no longer one of this character’s.")
    (title, detail, usual), value, *_ = wanted[step]
    pick = asking(numbers.pick_number, id, step)
    place = " · ".join(filter(None, (f"{step + 1} of {len(wanted)}", detail)))
    return Panel(
        title,
        [hint(place), number_grid(usual, pick, value), number_form("Another number", "Set", pick)],
    )


def _field(field: Field, value: int, set: Callable[[int], Tap]) -> Child:
    if field.names is None:
        quick = {each: str(each) for each in field.usual}
        return [stepper(field.title, "", value, set), options(field.title, quick, value, set)]
    return [h("h3", field.title), options(field.title, named_values(field.names), value, set)]


def _stat_choice(stats: Iterable[str], named: NamedRoll, set: Set) -> El:
    names = {name: name or "Any" for name in (*stats, named.stat)}
    return options("Rolled with", names, named.stat, lambda stat: set(replace(named, stat=stat)))


def _dice(who: Character, named: NamedRoll, stats: Iterable[str], set: Set) -> Child:
    game = GAMES[who.game]
    if named.printed is not None:
        return stepper(
            "Pool", "dice, as printed", named.printed, lambda n: set(replace(named, printed=n))
        )
    return [
        _stat_choice(stats, named, set),
        _field(game.skill_field, named.skill, lambda n: set(replace(named, skill=n))),
        _field(game.bonus_field, named.bonus, lambda n: set(replace(named, bonus=n))),
        hint(game.describe(who, named)),
    ]


def _ending(who: Character, index: int) -> El:
    return h(
        "div.row.built",
        button("danger", do(act.delete_named_roll, who, index), "Delete"),
        button("primary", do(back), "Done"),
    )


@draws(sheets.NAMED_ROLL)
def _named_roll(state: State, id: str, index: int) -> Panel:
    who = state.need(Character, id)
    game, set = GAMES[who.game], asking(act.set_named_roll, who, index)
    named = who.rolls[index] if index < len(who.rolls) else NamedRoll("", who.stats[0].name)
    return Panel(
        "Named roll",
        [
            text_field("Name", named.name, "Sneak", lambda name: set(replace(named, name=name))),
            _dice(who, named, game.stats, set),
            toggle(
                "A Defense",
                "It always rolls first.",
                True,
                lambda _: set(replace(named, defends=False)),
            )
            if named.defends
            else None,
            button("", do(act.arm, who, index, named), "Make it a weapon") if game.fights else None,
            _ending(who, index),
        ],
    )


def damage_choices(game: Game, named: NamedRoll, set: Set) -> Child:
    combat, damage = game.combat, named.damage or Damage()
    usual = {replace(each, bonus=damage.bonus): str(each) for each in combat.weapon_dice}
    names: dict[Damage | None, str] = {
        each: name.removeprefix("1" * (not combat.aims)) for each, name in usual.items()
    }
    names |= {None: "None"} if combat.aims else {}
    aim = combat.blow(named).aim

    def dealing(changed: Damage | None) -> Tap:
        return set(replace(named, damage=changed, aim=named.aim or aim * (changed is None)))

    harms = {each: each.title() for each in (*combat.harms, named.harm) if each} | {"": "Other"}
    aims = {each: each.title() for each in combat.aims}
    return [
        h("h3", "Damage"),
        options("Damage dice", names, named.damage, dealing),
        stepper("Dice", "", damage.count, lambda n: dealing(replace(damage, count=n)))
        if combat.aims or damage.count > 1
        else None,
        stepper("Plus", "", damage.bonus, lambda n: dealing(replace(damage, bonus=n))),
        [
            h("h3", "Aimed at"),
            options("Aimed at", aims, aim, lambda each: set(replace(named, aim=each))),
            h("h3", "Type, for a Critical Hit"),
            options("Type", harms, named.harm, lambda each: set(replace(named, harm=each))),
        ]
        if aims
        else None,
    ]


@draws(sheets.WEAPON)
def _weapon(state: State, id: str, index: int) -> Panel:
    who = state.need(Character, id)
    game, set = GAMES[who.game], asking(act.set_named_roll, who, index)
    named = who.rolls[index] if index < len(who.rolls) else game.combat.new_weapon()
    return Panel(
        "Weapon",
        [
            text_field("Name", named.name, "Axe", lambda name: set(replace(named, name=name))),
            _dice(who, named, game.combat.weapon_stats, set),
            damage_choices(game, named, set),
            _ending(who, index),
        ],
    )

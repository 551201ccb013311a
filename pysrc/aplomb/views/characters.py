"""Sheets for choosing and editing characters."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.catalogue import GAMES, describe
from aplomb.games.game import Field
from aplomb.model import Character, Damage, NamedRoll, Stat
from aplomb.model.words import signed
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions import characters as act
from aplomb.table.actions.editing import edit
from aplomb.table.actions.rolling import group, roll_group
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import adjust_everyone
from aplomb.table.attempts import Planner
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.fields import stepper, text_field
from aplomb.views.mechanics import views_of
from aplomb.views.menu import fault_hint, install_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.setup import damage_fields
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, item, named_values, options, own_words, row, toggle


def outline(who: Character) -> str:
    game = GAMES[who.game]
    facts = [game.short_name, *(view.outline(who) for view in views_of(game))]
    return " · ".join(filter(None, facts))


@draws(sheets.ROSTER)
def _roster(state: State) -> Panel:
    everyone, chosen = state.shelf.all(Character), state.character
    rows = [
        row(
            item(who.title, outline(who), do(act.play_as, who.id), who == chosen),
            button(
                "narrow", sheet(sheets.CHARACTER, who.id), "Edit", aria_label=f"Edit {who.title}"
            ),
        )
        for who in everyone
    ]
    several = sum(each.game == state.game.key for each in everyone) > 1
    why = hint("A character makes your usual rolls one tap.")
    return Panel(
        "Characters",
        [
            item("No character", "Tap a number to roll.", do(act.play_as, ""), not chosen),
            rows,
            row(
                button("primary", do(act.new_character), "New character"),
                button("", sheet(sheets.GROUP), "Roll for several") if several else None,
            ),
            fault_hint(state, state.shelf.keys(records.family(Character))),
            install_hint(state) if everyone else why,
        ],
    )


def _stat(who: Character, stat: Stat) -> El:
    detail = f"modifier {signed(stat.modifier)}" if stat.modifier else ""
    return stepper(
        stat.name, detail, stat.value, lambda n: do(act.set_stat, who, replace(stat, value=n))
    )


@draws(sheets.CHARACTER)
def _character(state: State, id: str) -> Panel:
    who = state.need(Character, id)
    game = GAMES[who.game]
    rolls = [
        item(
            named.title,
            game.describe(who, named) + (f" · damage {named.damage}" if named.damage else ""),
            sheet(sheets.NAMED_ROLL, id, index),
        )
        for index, named in enumerate(who.rolls)
    ]
    return Panel(
        "Character",
        [
            text_field(
                "Name", who.name, "Briven", lambda name: do(edit, who, replace(who, name=name))
            ),
            [_stat(who, stat) for stat in who.stats],
            [view.in_character(who) for view in views_of(game)],
            h("h3", "Named rolls"),
            h("div.stack", rolls),
            button("", sheet(sheets.NAMED_ROLL, id, len(rolls)), "Add a named roll"),
            row(
                button("danger", do(act.ask_to_delete, who), "Delete"),
                button("", sheet(sheets.SHARE_CHARACTER, id), "Move to a phone"),
                button("primary", do(back), "Done"),
            ),
        ],
    )


def _field(field: Field, value: int, set: Callable[[int], Tap]) -> Child:
    if field.names is None:
        return stepper(field.title, "", value, set)
    return [h("h3", field.title), options(field.title, named_values(field.names), value, set)]


@draws(sheets.NAMED_ROLL)
def _named_roll(state: State, id: str, index: int) -> Panel:
    who = state.need(Character, id)
    game = GAMES[who.game]
    named = who.rolls[index] if index < len(who.rolls) else NamedRoll("", who.stats[0].name)
    stats = {name: name for name in game.stats}

    def set(edited: NamedRoll) -> Tap:
        return do(act.set_named_roll, who, index, edited)

    def carry(damage: Damage | None) -> Tap:
        return set(replace(named, damage=damage))

    return Panel(
        "Named roll",
        [
            text_field("Name", named.name, "Sneak", lambda name: set(replace(named, name=name))),
            options("Rolled with", stats, named.stat, lambda stat: set(replace(named, stat=stat))),
            _field(game.skill_field, named.skill, lambda n: set(replace(named, skill=n))),
            _field(game.bonus_field, named.bonus, lambda n: set(replace(named, bonus=n))),
            hint(game.describe(who, named)),
            [view.in_named_roll(named, set) for view in views_of(game)],
            toggle(
                "Damage dice",
                "Offered on its card.",
                bool(named.damage),
                lambda on: carry(Damage() if on else None),
            ),
            h("div.stack", damage_fields(named.damage, carry) if named.damage else None),
            row(
                button("danger", do(act.delete_named_roll, who, index), "Delete"),
                button("primary", do(back), "Done"),
            ),
        ],
    )


@draws(sheets.DELETE_CHARACTER)
def _delete(state: State, id: str) -> Panel:
    who = state.shelf.need(Character, id)
    return Panel(
        f"Delete {who.title}?",
        [
            h("p", f"{outline(who)}. Their rolls stay in the log."),
            row(
                button("", do(back), "Keep them"),
                button("danger", do(act.delete_character, who), "Delete the character"),
            ),
        ],
    )


def _waiting(state: State, who: Character) -> str:
    """What has been set up for them, which a group roll uses."""
    setup = state.setup_of(who.id)
    attempt = Planner.of(state, setup).attempt(None)
    told = [f"{signed(attempt.added)}{state.game.measure.suffix}"] if attempt.added else []
    told += [f"{attempt.luck} LUC"] * bool(attempt.luck) + ["exploding"] * attempt.explode
    return f"with their {', '.join(told)}" if told else ""


@draws(sheets.GROUP)
def _group(state: State) -> Panel:
    game, taking_part = state.game, group(state)
    switches = [
        toggle(
            each.title, _waiting(state, each), each in taking_part, asking(act.take_part, each.id)
        )
        for each in state.shelf.all(Character)
        if each.game == game.key
    ]
    calls = [{pick.call: pick.name for pick in game.picks(each)} for each in taking_part]
    shared = {
        call: f"{name} (named)" if call != name and name in game.stats else name
        for call, name in (calls[0].items() if calls else ())
        if all(call in each for each in calls)
    }
    buttons = [
        button("primary", do(roll_group, call), own_words(name)) for call, name in shared.items()
    ]
    everyone = state.setup_of("").adjustment
    return Panel(
        "Roll for several",
        [
            h("p", own_words(describe(state.seat.challenge))),
            switches,
            stepper("Everyone", game.measure.many, everyone, asking(adjust_everyone)),
            hint("Tap what they all roll." if shared else "Choose characters who share a roll."),
            h("div.tiles", buttons),
        ],
    )

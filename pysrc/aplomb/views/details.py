"""Sheets about a roll that has been made: fixing it, and all that its card has no room for."""

from collections.abc import Callable

from aplomb.games import cards, real
from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.model import Character, Logged, Roll
from aplomb.model.words import number, signed
from aplomb.table import sheets
from aplomb.table.actions import card as card_actions
from aplomb.table.actions import fixing
from aplomb.table.actions.card import delete_roll
from aplomb.table.actions.entering import enter_again
from aplomb.table.actions.fixing import fix_adjustment, fix_owner, fix_target
from aplomb.table.actions.screen import ask_page
from aplomb.table.actions.setup import keep_help
from aplomb.table.effects import Send
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.card import claim_button
from aplomb.views.challenge import target_chooser
from aplomb.views.dice import hand
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import (
    button,
    data_table,
    dotted,
    hint,
    item,
    mark,
    number_grid,
    options,
    row,
)


def _whose(state: State, roll: Logged) -> Child:
    if not (roll.character or fixing.possible_owners(state, roll)):
        return None
    return button("", sheet(sheets.FIX_OWNER, roll.id), "Whose roll")


def _which(state: State, roll: Roll) -> Child:
    who = state.shelf.get(Character, roll.character)
    if not who or all(pick.name == roll.what for pick in fixing.possible_picks(roll, who)):
        return None
    name = "Which weapon" if roll.attempt.blow else "Which roll"
    return button("", sheet(sheets.FIX_PICK, roll.id, who.id), name)


@draws(sheets.FIX_OWNER)
def _fix_owner(state: State, id: str) -> Panel:
    roll = state.shelf.logged(id)
    names = {who.id: who.title for who in fixing.possible_owners(state, roll)}
    is_attack = isinstance(roll, Roll) and roll.attempt.blow
    dice = "Next, you choose their weapon." if is_attack else "The dice stay as they fell."
    return Panel(
        f"Whose is roll {roll.number}?",
        [
            hint(f"{dice} Its CP and LUC go with it."),
            options("Whose", names | {"": "No character"}, roll.character, asking(fix_owner, id)),
        ],
    )


def _what_happens_to_the_dice(roll: Roll, moved: Roll) -> str:
    again = "entered again" if roll.entered else "thrown again"
    if fixing.needs_new_dice(moved):
        return f"The dice must be {again}."
    if roll.wound.landed and roll.wound.dice and not moved.wound.dice:
        return f"The same dice, but the damage must be {again}."
    return "The same dice."


@draws(sheets.FIX_PICK)
def _fix_pick(state: State, id: str, owner_id: str) -> Panel:
    roll, who = state.shelf.need(Roll, id), state.shelf.need(Character, owner_id)
    items = []
    for pick in fixing.possible_picks(roll, who):
        moved = fixing.as_rolled_with(state, roll, who, pick)
        damage = f", {pick.blow.damage} damage" if pick.blow and pick.blow.damage else ""
        detail = f"{notation(moved.attempt)}{damage}. {_what_happens_to_the_dice(roll, moved)}"
        is_current = (owner_id, pick.name) == (roll.character, roll.what)
        items.append(
            item(pick.name, detail, do(fixing.fix_pick, id, owner_id, pick.ref), is_current)
        )
    if owner_id != roll.character and not (items and roll.what):
        keep = do(fixing.move_as_it_is, id, owner_id)
        items.append(item("As it was rolled", "The same dice, and the same damage.", keep))
    return Panel(f"Which of {who.title}’s {'weapons' if roll.attempt.blow else 'rolls'}?", items)


@draws(sheets.FIX_DIE)
def _fix_die(state: State, change: Tap, faces: tuple[int, ...]) -> Panel:
    wanted = card_actions.with_real_dice(state, change, faces, finish=False)
    if not isinstance(wanted, real.Wanted):
        return Panel("Real dice", hint("No die is needed now."))
    return Panel(
        f"A d{wanted.sides} for {wanted.purpose}",
        [
            hint(f"Throw a real d{wanted.sides}, and tap its face. {real.advice(wanted.sides)}"),
            number_grid(
                range(1, wanted.sides + 1), asking(card_actions.enter_fix_die, change, faces)
            ),
            row(
                h("p", f"So far: {', '.join(map(str, faces))}") if faces else None,
                button("", do(card_actions.throw_fix_dice, change, faces), "Roll it here"),
            ),
        ],
    )


def _blow_fixes(roll: Roll) -> Child:
    card = cards.read(roll)
    if not (card.hurt and card.hurt.amount is not None):
        return None
    armour = GAMES[card.game].combat.armour.title
    return row(
        button("", sheet(sheets.ARMOUR, roll.id), f"Their {armour}"),
        button("", sheet(sheets.WOUND, roll.id), "Damage dice") if roll.entered else None,
    )


@draws(sheets.FIX)
def _fix(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    card = cards.read(roll)
    measure, now = GAMES[card.game].measure, f"{card.headline}, {number(card.total)}"
    damage = f"{card.damage_words}. " if card.damage_words else ""
    return Panel(
        f"Fix roll {roll.number}",
        [
            h(
                "p",
                h("b", now),
                f" with {signed(roll.attempt.added)}. {damage}",
                h("small", measure.fixing),
            ),
            row(
                button("", do(fix_adjustment, id, -1), f"−1{measure.suffix}", data_steps=True),
                button("", do(fix_adjustment, id, 1), f"+1{measure.suffix}", data_steps=True),
                button("", sheet(sheets.FIX_TARGET, id), "Change target"),
            ),
            _blow_fixes(roll),
            button("", do(fixing.take_out_of_task, id), "Not part of the task")
            if roll.attempt.challenge.needs
            else None,
            row(
                button("", do(enter_again, roll), "Enter again") if roll.entered else None,
                _whose(state, roll),
                _which(state, roll),
                button("danger", do(delete_roll, id), "Delete"),
            ),
        ],
    )


def target_fixer(roll: Roll, choose: Callable[[int | None], Tap]) -> Child:
    """Offer every target; and the other side's own dice, if a number has overruled them."""
    challenge = roll.attempt.challenge
    is_overruled = challenge.rival is not None and challenge.target is not None
    as_rolled = button("", choose(None), "Back to their dice") if is_overruled else None
    return [target_chooser(challenge, choose), as_rolled]


@draws(sheets.FIX_TARGET)
def _fix_target(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    challenge = roll.attempt.challenge
    after = kind_of(challenge).aim == "none"
    title = kind_of(challenge).target_name if after else f"Target of roll {roll.number}"
    others = None
    if roll.attempt.blow and challenge.game == state.game.key:
        from aplomb.views.blow import other_targets  # not needed for a check

        others = other_targets(state, roll)
    return Panel(title, [others, target_fixer(roll, asking(fix_target, id))])


def _reading(roll: Roll) -> Child:
    judged = cards.read(roll).verdict
    if judged and judged.ideas:
        ideas = [h("li", idea) for idea in judged.ideas.ideas]
        return [h("h3", f"Ideas for a {judged.ideas.of}"), h("ul", ideas)]
    rows = [
        (f"{rung.name} {rung.target}", [mark(verdict.tier), verdict.name])
        for rung, verdict in cards.whole_ladder(roll)
    ]
    return data_table(("Against", "It is"), rows) if rows else None


def _sequels(state: State, roll: Roll) -> Child:
    """What can be done with an attempt, though not with plain dice."""
    id, challenge, help = roll.id, roll.attempt.challenge, None
    if kind_of(challenge).aim == "stat" and challenge.game == state.game.key:
        used = any(help.roll == id for help in (state.seat.aside or state).setup.help)
        text = "In the next roll" if used else "Add to the next roll"
        help = button("", None if used else do(keep_help, id), text)
    pass_on = button("", sheet(sheets.SHARE_TOTAL, id), "Pass on the total")
    fix = button("", sheet(sheets.FIX, id), "Fix")
    return [pass_on if cards.passed_on(roll) else None, help, fix]


@draws(sheets.DETAILS)
def _details(state: State, id: str) -> Panel:
    roll = state.shelf.logged(id)
    card = cards.read(roll)
    return Panel(
        f"#{roll.number} {card.headline}, {number(card.total)}",
        [
            h("p", dotted([*card.subject, card.against, *card.marks])),
            hand(card),
            hint(". ".join(filter(None, (card.remarks, cards.rarity(roll))))),
            _reading(roll) if isinstance(roll, Roll) else None,
            h(
                "div.tiles",
                claim_button(card),
                button("", do(ask_page, Send(cards.as_text(card))), "Share as text"),
                _sequels(state, roll) if isinstance(roll, Roll) else _whose(state, roll),
                button("danger", do(delete_roll, id), "Delete"),
            ),
        ],
    )

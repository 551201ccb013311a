"""Sheets about a roll that has been made: fixing it, and all that its card has no room for."""

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Character, Logged, Roll
from aplomb.model.words import number, signed
from aplomb.table import sheets
from aplomb.table.actions.card import delete_roll, fix_adjustment, fix_owner, fix_target
from aplomb.table.actions.entering import enter_again
from aplomb.table.actions.screen import ask_page
from aplomb.table.actions.setup import keep_help
from aplomb.table.effects import Send
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.card import claim_button
from aplomb.views.challenge import target_chooser
from aplomb.views.dice import hand
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, data_table, dotted, hint, mark, options, row


def _owners(state: State, roll: Logged) -> list[Character]:
    return [who for who in state.shelf.all(Character) if who.game == cards.read(roll).game]


def _whose(state: State, roll: Logged) -> Child:
    if not (roll.character or _owners(state, roll)):
        return None
    return button("", sheet(sheets.FIX_OWNER, roll.id), "Whose roll")


@draws(sheets.FIX_OWNER)
def _fix_owner(state: State, id: str) -> Panel:
    roll = state.shelf.logged(id)
    names = {who.id: who.title for who in _owners(state, roll)} | {"": "No character"}
    return Panel(
        f"Whose is roll {roll.number}?",
        [
            hint("The dice stay as they fell. Its CP and LUC go with it."),
            options("Whose", names, roll.character, asking(fix_owner, id)),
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
            row(
                button("", do(enter_again, id), "Enter again") if roll.entered else None,
                _whose(state, roll),
                button("danger", do(delete_roll, id), "Delete"),
            ),
        ],
    )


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
    return Panel(title, [others, target_chooser(challenge, asking(fix_target, id))])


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
        used = id in (state.seat.aside or state).setup.help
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

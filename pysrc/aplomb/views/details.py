"""Sheets about a roll that has been made: fixing it, and all that its card has no room for."""

from aplomb.table import cards
from aplomb.table.actions import do
from aplomb.table.actions.card import fix_adjustment
from aplomb.table.actions.card import fix_target as set_fixed_target
from aplomb.table.actions.data import delete_roll
from aplomb.table.actions.screen import ask_page
from aplomb.table.actions.setup import keep_help
from aplomb.table.model import Roll
from aplomb.table.state import State
from aplomb.table.words import number, signed
from aplomb.views.card import claim_button
from aplomb.views.challenge import target_chooser
from aplomb.views.dice import hand
from aplomb.views.tree import Child, h
from aplomb.views.widgets import Panel, button, data_table, dotted, hint, mark, row, sheet


def fix(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    dice = cards.game_of(roll).adjusts_dice
    unit = " die" if dice else ""
    how = (
        "+1 throws one more die; −1 drops the last." if dice else "The same dice are graded again."
    )
    now = f"{cards.headline(roll)}, {number(cards.total(roll))}"
    return Panel(
        f"Fix roll {roll.number}",
        [
            h("p", h("b", now), f" with {signed(roll.attempt.added)}. ", h("small", how)),
            row(
                button("", do(fix_adjustment, id, -1), f"−1{unit}"),
                button("", do(fix_adjustment, id, 1), f"+1{unit}"),
                button("", sheet("fix-target", id), "Change target"),
            ),
        ],
    )


def fix_target(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    challenge = roll.attempt.challenge
    title = "Attacker’s total" if challenge.kind == "defend" else f"Target of roll {roll.number}"
    return Panel(title, target_chooser(challenge, set_fixed_target, id))


def _reading(roll: Roll) -> Child:
    judged, ideas = cards.verdict(roll), cards.game_of(roll).ideas
    if judged and judged.ideas and ideas:
        return [
            h("h3", f"Ideas for a {judged.ideas}"),
            h("ul", [h("li", idea) for idea in ideas[judged.ideas]]),
        ]
    if not judged and roll.attempt.challenge.kind == "check":
        rows = [
            (f"{rung.name} {rung.target}", [mark(verdict.tier), verdict.name])
            for rung, verdict in cards.whole_ladder(roll)
        ]
        return data_table(("Against", "It is"), rows)
    return None


def details(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    kind = roll.attempt.challenge.kind
    first = kind in ("opposed", "defend") and cards.target(roll) is None
    help_button = None
    if kind == "assist" and state.game is cards.game_of(roll):
        used = id in (state.seat.aside or state.seat).setup.help
        text = "In the next roll" if used else "Add to the next roll"
        help_button = button("", None if used else do(keep_help, id), text)
    facts = [*cards.subject(roll), cards.against(roll), *cards.marks(roll)]
    return Panel(
        f"#{roll.number} {cards.headline(roll)}, {number(cards.total(roll))}",
        [
            h("p", dotted(facts)),
            hand(roll),
            hint(". ".join(filter(None, (cards.note(roll), cards.rarity(roll))))),
            _reading(roll),
            h(
                "div.tiles",
                claim_button(roll),
                button("", do(ask_page, "share", cards.as_text(roll), ""), "Share as text"),
                button("", sheet("share-total", id), "Pass on the total") if first else None,
                help_button,
                None if cards.is_damage(roll) else button("", sheet("fix", id), "Fix"),
                button("danger", do(delete_roll, id), "Delete"),
            ),
        ],
    )

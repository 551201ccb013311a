"""The sheet for real dice: their total, or each face in turn."""

from collections.abc import Callable

from aplomb.games import cards
from aplomb.games import real as real_dice
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.model import Attempt, Roll
from aplomb.model.words import plural, signed
from aplomb.table import sheets
from aplomb.table.actions.entering import (
    enter_defence,
    enter_defence_again,
    enter_face,
    enter_sixes,
    enter_total,
    planned,
    set_entry,
    take_back_face,
)
from aplomb.table.attempts import picks
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.challenge import GRID
from aplomb.views.fields import number_form
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, number_grid, options, row


def _pick(state: State) -> Callable[[int | str | None], Tap]:
    return lambda ref: do(set_entry, state.entry._replace(pick=ref))


def _which(state: State) -> Child:
    planned_pick, armed = planned(state)[0], state.seat.fighting and picks(state)[0].name
    chosen = planned_pick.ref if planned_pick else None
    names: dict[int | str | None, str] = {} if state.entry.by_faces or armed else {None: "Any"}
    for pick in picks(state):
        for each in pick.choices or [pick]:
            names[each.ref] = each.name or str(each.size)
    if chosen is not None:
        names.setdefault(chosen, str(chosen))
    title = "Roll" if state.character else state.game.sizes.title
    return h("div.strip", h("b", title), options(title, names, chosen, _pick(state)))


def _what_to_throw(attempt: Attempt) -> str:
    game = GAMES[attempt.challenge.game]
    if attempt.size is not None:
        dice = game.handful(attempt)
        return f"Throw {dice_notation(dice)}. {real_dice.advice(dice.sides)}"
    extras = list(filter(None, [game.measure.remark(attempt)]))
    extras += [plural(attempt.luck, "LUC die", "LUC dice")] if attempt.luck else []
    return (
        f"Throw with {' and '.join(extras)}, then tap the total."
        if extras
        else game.measure.entering
    )


def _total(state: State, attempt: Attempt) -> Child:
    points, included = GAMES[attempt.challenge.game].total(attempt), None
    if points:
        names = {
            False: f"Dice only: add {signed(points)}",
            True: f"{signed(points)} is already in",
        }
        included = options(
            "Adjustment",
            names,
            state.entry.included,
            lambda on: do(set_entry, state.entry._replace(included=on)),
        )
    return [
        included,
        hint(_what_to_throw(attempt)),
        number_grid(GRID, asking(enter_total)),
        number_form("Another total", "Grade", asking(enter_total)),
    ]


def _faces(state: State, attempt: Attempt) -> Child:
    if attempt.size is None:
        return [
            hint(f"First pick the {state.game.sizes.title.lower()}."),
            number_form("Another number", "Pick", _pick(state)),
        ]
    faces = state.entry.faces
    wanted = real_dice.replay(attempt, faces)
    if not isinstance(wanted, real_dice.Wanted):
        return hint("There are no dice to throw.")
    order = "Tap each face. When a die explodes, its next throw comes first."
    return [
        hint(_what_to_throw(attempt)),
        hint(order + " LUC dice come last." * bool(attempt.luck)),
        number_grid(range(1, wanted.sides + 1), asking(enter_face)),
        row(
            h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
            button("narrow", do(take_back_face) if faces else None, "Take back"),
        ),
    ]


def _defence(state: State, attempt: Attempt, whom: str) -> Panel:
    theirs = GAMES[attempt.challenge.game].handful(attempt.theirs)
    added = f" The {signed(attempt.theirs.added)} is added here." * bool(attempt.theirs.added)
    return Panel(
        f"First, {whom}’s Defense",
        [
            hint(f"Throw {dice_notation(theirs)}, and tap what the dice come to.{added}"),
            number_grid(GRID, asking(enter_defence)),
            number_form("Another total", "Set", asking(enter_defence)),
            None if state.entry.fixing else button("", do(enter_defence, None), "Roll it here"),
        ],
    )


@draws(sheets.REAL)
def _real(state: State) -> Panel:
    entry, attempt = state.entry, planned(state)[1]
    sixes = kind_of(attempt.challenge).sixes
    if sixes and entry.total is not None:
        answers = row(
            button("", do(enter_sixes, False), "No"), button("", do(enter_sixes, True), "Yes")
        )
        return Panel(f"Total {entry.total}", [h("p", sixes.question), answers])
    rolled = attempt.challenge.rival is not None and not entry.defended
    if rolled and attempt.blow and attempt.blow.whom:
        return _defence(state, attempt, attempt.blow.whom)
    ways = {False: "The total", True: "Each face"}
    body = (_faces if entry.by_faces else _total)(state, attempt)
    way = options(
        "Enter", ways, entry.by_faces, lambda on: do(set_entry, entry._replace(by_faces=on))
    )
    if entry.fixing:
        card = cards.read(state.shelf.need(Roll, entry.fixing.id))
        was, way_on = h("p", f"Entered as {cards.working(card)}"), attempt.size is not None
        theirs = None
        if attempt.challenge.rival is not None and attempt.blow and attempt.blow.whom:
            theirs = button("", do(enter_defence_again), "Enter their Defense again")
        title = f"Enter roll {card.roll.number} again"
        return Panel(title, [way if way_on else None, was, theirs, body])
    return Panel("Real dice", [way, _which(state), body])

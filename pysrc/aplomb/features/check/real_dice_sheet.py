"""The sheet for real dice: their total, or each face in turn."""

from collections.abc import Callable

from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.planning import roll_choices
from aplomb.features.check.real_dice import (
    attempt_being_entered,
    enter_defence,
    enter_defence_again,
    enter_face,
    enter_sixes,
    enter_total,
    set_entry,
    take_back_face,
)
from aplomb.features.check.sheets import REAL_DICE_SHEET
from aplomb.features.check.state import dice_entry
from aplomb.features.check.target_sheets import NUMBER_GRID
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.model.words import plural, signed
from aplomb.ui.fields import number_form
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, number_grid, option_buttons, row


def _pick(state: State) -> Callable[[int | str | None], Tap]:
    return lambda ref: do(set_entry, dice_entry(state)._replace(choice=ref))


def _which(state: State) -> Child:
    planned_pick, armed = (
        attempt_being_entered(state)[0],
        state.table.fighting and roll_choices(state)[0].name,
    )
    chosen = planned_pick.ref if planned_pick else None
    names: dict[int | str | None, str] = (
        {} if dice_entry(state).by_faces or armed else {None: "Any"}
    )
    for choice in roll_choices(state):
        for each in choice.attribute_choices or [choice]:
            names[each.ref] = each.name or str(each.size)
    if chosen is not None:
        names.setdefault(chosen, str(chosen))
    title = "Roll" if state.character else state.game.sizes.title
    return h("div.strip", h("b", title), option_buttons(title, names, chosen, _pick(state)))


def _what_to_throw(attempt: Attempt) -> str:
    game = GAMES[attempt.challenge.game]
    if attempt.size is not None:
        dice = game.dice_set(attempt)
        return f"Throw {dice_notation(dice)}. {real_dice.advice(dice.sides)}"
    extras = list(filter(None, [game.adjustments.remark(attempt)]))
    extras += [plural(attempt.luck, "LUC die", "LUC dice")] if attempt.luck else []
    return (
        f"Throw with {' and '.join(extras)}, then tap the total."
        if extras
        else game.adjustments.entering
    )


def _total(state: State, attempt: Attempt) -> Child:
    points, included = GAMES[attempt.challenge.game].total(attempt), None
    if points:
        names = {
            False: f"Dice only: add {signed(points)}",
            True: f"{signed(points)} is already in",
        }
        included = option_buttons(
            "Adjustment",
            names,
            dice_entry(state).includes_adjustment,
            lambda on: do(set_entry, dice_entry(state)._replace(includes_adjustment=on)),
        )
    return [
        included,
        hint(_what_to_throw(attempt)),
        number_grid(NUMBER_GRID, do_with(enter_total)),
        number_form("Another total", "Grade", do_with(enter_total)),
    ]


def _faces(state: State, attempt: Attempt) -> Child:
    if attempt.size is None:
        return [
            hint(f"First pick the {state.game.sizes.title.lower()}."),
            number_form("Another number", "Pick", _pick(state)),
        ]
    faces = dice_entry(state).faces
    wanted = real_dice.replay_attempt(attempt, faces)
    if not isinstance(wanted, real_dice.NextDie):
        return hint("There are no dice to throw.")
    order = "Tap each face. When a die explodes, its next throw comes first."
    return [
        hint(_what_to_throw(attempt)),
        hint(order + " LUC dice come last." * bool(attempt.luck)),
        number_grid(range(1, wanted.sides + 1), do_with(enter_face)),
        row(
            h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
            button("narrow", do(take_back_face) if faces else None, "Take back"),
        ),
    ]


def _defence(state: State, attempt: Attempt, defender: str) -> SheetContent:
    theirs = GAMES[attempt.challenge.game].dice_set(attempt.rival_attempt)
    added = f" The {signed(attempt.rival_attempt.added)} is added here." * bool(
        attempt.rival_attempt.added
    )
    return SheetContent(
        f"First, {defender}’s Defense",
        [
            hint(f"Throw {dice_notation(theirs)}, and tap what the dice come to.{added}"),
            number_grid(NUMBER_GRID, do_with(enter_defence)),
            number_form("Another total", "Set", do_with(enter_defence)),
            None
            if dice_entry(state).fixing
            else button("", do(enter_defence, None), "Roll it here"),
        ],
    )


@draws(REAL_DICE_SHEET)
def _real(state: State) -> SheetContent:
    entry, attempt = dice_entry(state), attempt_being_entered(state)[1]
    sixes = kind_of(attempt.challenge).sixes_question
    if sixes and entry.total is not None:
        answers = row(
            button("", do(enter_sixes, False), "No"), button("", do(enter_sixes, True), "Yes")
        )
        return SheetContent(f"Total {entry.total}", [h("p", sixes.question), answers])
    rolled = attempt.challenge.rival is not None and not entry.asked_for_defence
    if rolled and attempt.attack and attempt.attack.defender_name:
        return _defence(state, attempt, attempt.attack.defender_name)
    ways = {False: "The total", True: "Each face"}
    body = (_faces if entry.by_faces else _total)(state, attempt)
    way = option_buttons(
        "Enter", ways, entry.by_faces, lambda on: do(set_entry, entry._replace(by_faces=on))
    )
    if entry.fixing:
        card = cards.read(state.records.need(Roll, entry.fixing.id))
        was, way_on = h("p", f"Entered as {cards.describe_sum(card)}"), attempt.size is not None
        theirs = None
        if attempt.challenge.rival is not None and attempt.attack and attempt.attack.defender_name:
            theirs = button("", do(enter_defence_again), "Enter their Defense again")
        title = f"Enter roll {card.roll.number} again"
        return SheetContent(title, [way if way_on else None, was, theirs, body])
    return SheetContent("Real dice", [way, _which(state), body])

"""The sheet that takes real dice, as their total or as each face in turn."""

from collections.abc import Callable

from aplomb.app import State, Tap, do, do_with
from aplomb.features.rolling.choices import called_choice, roll_choices
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.planning import ROLLING_TAB
from aplomb.features.rolling.real_dice import (
    attempt_being_entered,
    enter_face,
    enter_sixes,
    enter_total,
    set_entry,
    take_back_face,
)
from aplomb.features.rolling.sheets import REAL_DICE_SHEET
from aplomb.features.rolling.state import ANY_ROLL, dice_entry
from aplomb.features.rolling.targets import NUMBER_GRID
from aplomb.games import card_text, cards, real_dice
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.games.kind import SixesQuestion
from aplomb.model import Attempt, Roll, plural, signed
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    number_form,
    number_grid,
    option_buttons,
    row,
    user_text,
)


def _choice_setter(state: State) -> Callable[[int | str], Tap]:
    """Make the handler that picks which roll button the dice were thrown for."""
    return lambda ref: do(set_entry, dice_entry(state)._replace(choice=ref))


def _choice_strip(state: State) -> Child:
    """Draw the roll choices that the dice may have been thrown for."""
    choices = roll_choices(state)
    names: dict[int | str, str] = {}
    # A total can be graded without knowing the dice, unless a named roll is what was asked for.
    needs_choice = (ROLLING_TAB.first(state) and choices[0].name) or called_choice(state)
    if not (dice_entry(state).by_faces or needs_choice):
        names[ANY_ROLL] = "Any"
    for listed in choices:
        for choice in listed.attribute_choices or [listed]:
            if choice.name not in names.values():
                names[choice.ref] = choice.name or str(choice.size)
    chosen, _ = attempt_being_entered(state)
    chosen_ref: int | str = ANY_ROLL
    if chosen:
        chosen_ref = chosen.ref
        names.setdefault(chosen_ref, str(chosen_ref))  # a typed number has no button yet
    title = "Roll" if state.character else state.game.sizes.title
    options = option_buttons(title, names, chosen_ref, _choice_setter(state))
    return h("div.strip", h("b", title), options)


def _describe_what_to_throw(attempt: Attempt) -> str:
    game = GAMES[attempt.challenge.game]
    if attempt.size is not None:
        dice = game.dice_set(attempt)
        return f"Throw {dice_notation(dice)}. {real_dice.advice(dice.sides, explodes=True)}"
    extras = []
    if remark := game.adjustments.remark(attempt):
        extras.append(remark)
    if attempt.luck:
        extras.append(plural(attempt.luck, "LUC die", "LUC dice"))
    if extras:
        return f"Throw with {' and '.join(extras)}, then tap the total."
    return game.adjustments.real_dice_hint


def _describe_what_is_added(state: State, attempt: Attempt) -> Child:
    """Name what the app adds to the dice, unless the total will have it in already."""
    parts = GAMES[attempt.challenge.game].adjustments.addends(attempt)
    if not any(part.name for part in parts) or dice_entry(state).includes_adjustment:
        return None
    added = ", ".join(f"{signed(part.value)} {part.name}".strip() for part in parts)
    return h("p.hint", "Added here: ", user_text(added), ".")


def _ask_for_total(state: State, attempt: Attempt) -> Child:
    entry, called = dice_entry(state), called_choice(state)
    if called and called.attribute_choices and entry.choice is None and not entry.fixing:
        return hint(f"First pick what {called.name} is rolled with.")
    adjustment_options = None
    if points := GAMES[attempt.challenge.game].total(attempt):
        adjustment_options = option_buttons(
            "Adjustment",
            {False: f"Dice only: add {signed(points)}", True: f"{signed(points)} is already in"},
            entry.includes_adjustment,
            lambda included: do(set_entry, entry._replace(includes_adjustment=included)),
        )
    return [
        adjustment_options,
        hint(_describe_what_to_throw(attempt)),
        _describe_what_is_added(state, attempt),
        number_grid(NUMBER_GRID, do_with(enter_total)),
        number_form("Another total", "Grade", do_with(enter_total)),
    ]


def _ask_for_face(state: State, attempt: Attempt) -> Child:
    if attempt.size is None:
        return [
            hint(f"First pick the {state.game.sizes.title.lower()}."),
            number_form("Another number", "Pick", _choice_setter(state)),
        ]
    faces = dice_entry(state).faces
    next_die = real_dice.replay_attempt(attempt, faces)
    if not isinstance(next_die, real_dice.NextDie):
        return hint("There are no dice to throw.")
    advice = "Tap each face."
    if GAMES[attempt.challenge.game].dice_set(attempt).exploding:
        advice += " When a die explodes, its next throw comes first."
    if attempt.luck:
        advice += " LUC dice come last."
    return [
        hint(_describe_what_to_throw(attempt)),
        _describe_what_is_added(state, attempt),
        hint(advice),
        number_grid(range(1, next_die.sides + 1), do_with(enter_face)),
        row(
            h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
            button("narrow", do(take_back_face) if faces else None, "Take back"),
        ),
    ]


@draws(REAL_DICE_SHEET)
def _draw_real_dice_sheet(state: State) -> SheetContent:
    """Ask for whatever comes next: the other side's dice, the roller's, or about sixes."""
    entry = dice_entry(state)
    _, attempt = attempt_being_entered(state)
    sixes = kind_of(attempt.challenge).sixes_question
    if sixes and entry.total is not None:
        return ask_about_sixes(sixes, entry.total, do_with(enter_sixes))
    kind = roll_kind(state, attempt)
    if not entry.asked_for_theirs and (question := kind.ask_first(state, attempt)):
        return question
    inputs = _ask_for_face(state, attempt) if entry.by_faces else _ask_for_total(state, attempt)
    total_or_faces = option_buttons(
        "Enter",
        {False: "The total", True: "Each face"},
        entry.by_faces,
        lambda by_faces: do(set_entry, entry._replace(by_faces=by_faces)),
    )
    if not entry.fixing:
        if targets := kind.ask_for_targets(state, attempt):
            inputs = [
                h("h3", targets.title),
                targets.fields,
                inputs if targets.is_answered else None,
            ]
        return SheetContent("Real dice", total_or_faces, _choice_strip(state), inputs)
    card = cards.read(state.records.need(Roll, entry.fixing.id))
    return SheetContent(
        f"Enter roll {card.roll.number} again",
        total_or_faces if attempt.size is not None else None,
        h("p", f"Entered as {card_text.describe_sum(card)}"),
        kind.reentry_buttons(attempt),
        inputs,
    )


def ask_about_sixes(
    question: SixesQuestion, total: int, answer: Callable[[bool], Tap]
) -> SheetContent:
    """Ask whether real dice that came to this total showed three sixes."""
    answers = row(button("", answer(False), "No"), button("", answer(True), "Yes"))
    return SheetContent(f"Total {total}", h("p", question.question), answers)

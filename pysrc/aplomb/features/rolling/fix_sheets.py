"""The sheets that fix a roll: its adjustment, its target, whose it was, and what was rolled."""

from collections.abc import Callable

from aplomb.app import State, Tap, do, do_with
from aplomb.features.rolling.cards import (
    delete_roll,
    enter_fix_die,
    throw_fix_dice,
    try_with_real_dice,
)
from aplomb.features.rolling.fixing import fix_adjustment, fix_target
from aplomb.features.rolling.fixing_owner import (
    as_rolled_with,
    fix_choice,
    fix_owner,
    give_roll_to,
    needs_new_dice,
    possible_owners,
)
from aplomb.features.rolling.kinds import RollKind, roll_kind
from aplomb.features.rolling.places import FIX_BUTTONS, FIX_HINTS
from aplomb.features.rolling.real_dice import enter_again
from aplomb.features.rolling.sheets import (
    FIX_CHOICE_SHEET,
    FIX_DIE_SHEET,
    FIX_OWNER_SHEET,
    FIX_SHEET,
    FIX_TARGET_SHEET,
    OUTCOME_SHEET,
)
from aplomb.features.rolling.targets import target_chooser
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.games.mechanics import RollChoice
from aplomb.model import Challenge, Character, LoggedRoll, Roll, number, signed
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    number_grid,
    opens,
    option_buttons,
    row,
)


def whose_roll_button(state: State, roll: LoggedRoll) -> Child:
    """Draw the button that changes a roll's owner, unless it has none and could have none."""
    if not (roll.character or possible_owners(state, roll)):
        return None
    return button("", opens(FIX_OWNER_SHEET, roll.id), "Whose roll")


def _which_roll_button(state: State, roll: Roll) -> Child:
    """Draw the button that changes which of their buttons was used, if the roller has another."""
    character = state.records.get(Character, roll.character)
    if not character:
        return None
    kind = roll_kind(state, roll.attempt)
    if all(choice.name == roll.roll_name for choice in kind.possible_choices(roll, character)):
        return None
    return button("", opens(FIX_CHOICE_SHEET, roll.id, character.id), f"Which {kind.choice_noun}")


@draws(FIX_SHEET)
def _draw_fix_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need(Roll, roll_id)
    card = cards.read(roll)
    adjustments = GAMES[card.game].adjustments
    damage = f"{card.damage_words}. " if card.damage_words and not card.others else ""
    summary = h(
        "p",
        h("b", f"{card.headline}, {number(card.total)}"),
        f" with {signed(roll.attempt.added)}. {damage}",
        h("small", adjustments.fix_hint),
    )
    usual_fixes = row(
        button("", do(fix_adjustment, roll_id, -1), f"−1{adjustments.suffix}", data_steps=True),
        button("", do(fix_adjustment, roll_id, 1), f"+1{adjustments.suffix}", data_steps=True),
        button("", opens(FIX_TARGET_SHEET, roll_id), "Change target"),
    )
    other_fixes = row(
        button("", do(enter_again, roll), "Enter again") if roll.real.entered else None,
        button("", opens(OUTCOME_SHEET, roll_id), "Outcome")
        if roll.told and card.target is None
        else None,
        whose_roll_button(state, roll),
        _which_roll_button(state, roll),
        button("danger", do(delete_roll, roll_id), "Delete"),
    )
    return SheetContent(
        f"Fix roll {roll.number}",
        summary,
        usual_fixes,
        FIX_BUTTONS.ask(state, roll),
        other_fixes,
        FIX_HINTS.ask(state, roll),
    )


def fix_target_chooser(challenge: Challenge, choose: Callable[[int | None], Tap]) -> Child:
    """Offer every target; and the other side's own dice, if a number has overruled them."""
    is_overruled = challenge.rival is not None and challenge.target is not None
    back_to_dice = button("", choose(None), "Back to their dice") if is_overruled else None
    return [target_chooser(challenge, choose), back_to_dice]


@draws(FIX_TARGET_SHEET)
def _draw_fix_target_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need(Roll, roll_id)
    challenge = roll.attempt.challenge
    kind = kind_of(challenge)
    # A kind that is rolled with no target is being given one here, not having one corrected.
    title = kind.target_name if kind.target_type == "none" else f"Target of roll {roll.number}"
    numbers = fix_target_chooser(challenge, do_with(fix_target, roll_id))
    return SheetContent(title, roll_kind(state, roll.attempt).target_buttons(state, roll, numbers))


@draws(FIX_OWNER_SHEET)
def _draw_fix_owner_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need_roll(roll_id)
    names = {character.id: character.title for character in possible_owners(state, roll)}
    names[""] = "No character"
    advice = "The dice stay as they fell."
    if isinstance(roll, Roll) and (kind := roll_kind(state, roll.attempt)).has_own_choices:
        advice = f"Next, you choose their {kind.choice_noun}."
    return SheetContent(
        f"Whose is roll {roll.number}?",
        hint(f"{advice} Its CP and LUC go with it."),
        option_buttons("Whose", names, roll.character, do_with(fix_owner, roll_id)),
    )


def _describe_choice(kind: RollKind, roll: Roll, changed: Roll, choice: RollChoice) -> str:
    """Give a button's dice, and say which would be thrown again if a roll became `changed`."""
    extra, thrown_again = kind.describe_choice(roll, changed, choice)
    if roll.real.called:
        return f"The same total{extra}."
    dice = notation(changed.attempt) + extra
    again = "entered again" if roll.real.entered else "thrown again"
    if needs_new_dice(changed):
        return f"{dice}. The dice must be {again}."
    if thrown_again:
        return f"{dice}. The same dice, but {thrown_again} must be {again}."
    return f"{dice}. The same dice."


@draws(FIX_CHOICE_SHEET)
def _draw_fix_choice_sheet(state: State, roll_id: str, owner_id: str) -> SheetContent:
    """Ask which of a character's buttons this was. They may be a new owner."""
    roll = state.records.need(Roll, roll_id)
    owner = state.records.need(Character, owner_id)
    buttons = []
    kind = roll_kind(state, roll.attempt)
    for choice in kind.possible_choices(roll, owner):
        detail = _describe_choice(kind, roll, as_rolled_with(state, roll, owner, choice), choice)
        choose = do(fix_choice, roll_id, owner_id, choice.ref)
        is_current = owner_id == roll.character and choice.name == roll.roll_name
        buttons.append(list_button(choice.name, detail, choose, is_current))
    if owner_id != roll.character and not (buttons and roll.roll_name):
        keep = do(give_roll_to, roll_id, owner_id)
        buttons.append(list_button("As it was rolled", "The same dice, and the same damage.", keep))
    return SheetContent(f"Which of {owner.title}’s {kind.choice_noun}s?", buttons)


@draws(FIX_DIE_SHEET)
def _draw_fix_die_sheet(state: State, fix: Tap, faces: tuple[int, ...]) -> SheetContent:
    """Ask for the next real die that a fix needs, after the faces that have been entered."""
    die = try_with_real_dice(state, fix, faces, throw_rest=False)
    if not isinstance(die, real_dice.NextDie):
        return SheetContent("Real dice", hint("No die is needed now."))
    advice = real_dice.advice(die.sides, explodes=True)
    return SheetContent(
        f"A d{die.sides} for {die.purpose}",
        hint(f"Throw a real d{die.sides}, and tap its face. {advice}"),
        number_grid(range(1, die.sides + 1), do_with(enter_fix_die, fix, faces)),
        row(
            h("p", f"So far: {', '.join(map(str, faces))}") if faces else None,
            button("", do(throw_fix_dice, fix, faces), "Roll it here"),
        ),
    )

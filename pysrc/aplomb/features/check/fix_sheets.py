"""Sheets about a roll that has been made: fixing it, and all that its card has no room for."""

from collections.abc import Callable

from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.cards import (
    delete_roll,
    enter_fix_die,
    throw_fix_dice,
    try_with_real_dice,
)
from aplomb.features.check.fixing import fix_adjustment, fix_target, take_out_of_task
from aplomb.features.check.fixing_owner import (
    as_rolled_with,
    fix_choice,
    fix_owner,
    move_as_it_is,
    needs_new_dice,
    possible_choices,
    possible_owners,
)
from aplomb.features.check.hooks import fight_hooks
from aplomb.features.check.real_dice import enter_again
from aplomb.features.check.sheets import (
    FIX_CHOICE_SHEET,
    FIX_DIE_SHEET,
    FIX_OWNER_SHEET,
    FIX_SHEET,
    FIX_TARGET_SHEET,
)
from aplomb.features.check.target_sheets import target_chooser
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.model.characters import Character
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.model.words import number, signed
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, list_button, number_grid, option_buttons, row


def whose_roll_button(state: State, roll: LoggedRoll) -> Child:
    if not (roll.character or possible_owners(state, roll)):
        return None
    return button("", opens(FIX_OWNER_SHEET, roll.id), "Whose roll")


def _which(state: State, roll: Roll) -> Child:
    character = state.records.get(Character, roll.character)
    if not character or all(
        choice.name == roll.roll_name for choice in possible_choices(roll, character)
    ):
        return None
    name = "Which weapon" if roll.attempt.attack else "Which roll"
    return button("", opens(FIX_CHOICE_SHEET, roll.id, character.id), name)


@draws(FIX_OWNER_SHEET)
def _fix_owner(state: State, record_id: str) -> SheetContent:
    roll = state.records.need_roll(record_id)
    names = {character.id: character.title for character in possible_owners(state, roll)}
    is_attack = isinstance(roll, Roll) and roll.attempt.attack
    dice = "Next, you choose their weapon." if is_attack else "The dice stay as they fell."
    return SheetContent(
        f"Whose is roll {roll.number}?",
        [
            hint(f"{dice} Its CP and LUC go with it."),
            option_buttons(
                "Whose", names | {"": "No character"}, roll.character, do_with(fix_owner, record_id)
            ),
        ],
    )


def _what_happens_to_the_dice(roll: Roll, moved: Roll) -> str:
    again = "entered again" if roll.entered else "thrown again"
    if needs_new_dice(moved):
        return f"The dice must be {again}."
    if roll.damage_dice.landed and roll.damage_dice.dice and not moved.damage_dice.dice:
        return f"The same dice, but the damage must be {again}."
    return "The same dice."


@draws(FIX_CHOICE_SHEET)
def _fix_choice(state: State, record_id: str, owner_id: str) -> SheetContent:
    roll, character = state.records.need(Roll, record_id), state.records.need(Character, owner_id)
    items = []
    for choice in possible_choices(roll, character):
        moved = as_rolled_with(state, roll, character, choice)
        damage = (
            f", {choice.attack.damage} damage" if choice.attack and choice.attack.damage else ""
        )
        detail = f"{notation(moved.attempt)}{damage}. {_what_happens_to_the_dice(roll, moved)}"
        is_current = (owner_id, choice.name) == (roll.character, roll.roll_name)
        items.append(
            list_button(
                choice.name, detail, do(fix_choice, record_id, owner_id, choice.ref), is_current
            )
        )
    if owner_id != roll.character and not (items and roll.roll_name):
        keep = do(move_as_it_is, record_id, owner_id)
        items.append(list_button("As it was rolled", "The same dice, and the same damage.", keep))
    return SheetContent(
        f"Which of {character.title}’s {'weapons' if roll.attempt.attack else 'rolls'}?", items
    )


@draws(FIX_DIE_SHEET)
def _fix_die(state: State, change: Tap, faces: tuple[int, ...]) -> SheetContent:
    wanted = try_with_real_dice(state, change, faces, finish=False)
    if not isinstance(wanted, real_dice.NextDie):
        return SheetContent("Real dice", hint("No die is needed now."))
    return SheetContent(
        f"A d{wanted.sides} for {wanted.purpose}",
        [
            hint(
                f"Throw a real d{wanted.sides}, and tap its face. {real_dice.advice(wanted.sides)}"
            ),
            number_grid(range(1, wanted.sides + 1), do_with(enter_fix_die, change, faces)),
            row(
                h("p", f"So far: {', '.join(map(str, faces))}") if faces else None,
                button("", do(throw_fix_dice, change, faces), "Roll it here"),
            ),
        ],
    )


@draws(FIX_SHEET)
def _fix(state: State, record_id: str) -> SheetContent:
    roll = state.records.need(Roll, record_id)
    card = cards.read(roll)
    measure, now = GAMES[card.game].adjustments, f"{card.headline}, {number(card.total)}"
    damage = f"{card.damage_words}. " if card.damage_words else ""
    return SheetContent(
        f"Fix roll {roll.number}",
        [
            h(
                "p",
                h("b", now),
                f" with {signed(roll.attempt.added)}. {damage}",
                h("small", measure.fixing),
            ),
            row(
                button(
                    "", do(fix_adjustment, record_id, -1), f"−1{measure.suffix}", data_steps=True
                ),
                button(
                    "", do(fix_adjustment, record_id, 1), f"+1{measure.suffix}", data_steps=True
                ),
                button("", opens(FIX_TARGET_SHEET, record_id), "Change target"),
            ),
            fight_hooks(state).damage_fix_buttons(roll) if roll.attempt.attack else None,
            button("", do(take_out_of_task, record_id), "Not part of the task")
            if roll.attempt.challenge.needs
            else None,
            row(
                button("", do(enter_again, roll), "Enter again") if roll.entered else None,
                whose_roll_button(state, roll),
                _which(state, roll),
                button("danger", do(delete_roll, record_id), "Delete"),
            ),
        ],
    )


def target_fixer(roll: Roll, choose: Callable[[int | None], Tap]) -> Child:
    """Offer every target; and the other side's own dice, if a number has overruled them."""
    challenge = roll.attempt.challenge
    is_overruled = challenge.rival is not None and challenge.target is not None
    as_rolled = button("", choose(None), "Back to their dice") if is_overruled else None
    return [target_chooser(challenge, choose), as_rolled]


@draws(FIX_TARGET_SHEET)
def _fix_target(state: State, record_id: str) -> SheetContent:
    roll = state.records.need(Roll, record_id)
    challenge = roll.attempt.challenge
    after = kind_of(challenge).target_type == "none"
    title = kind_of(challenge).target_name if after else f"Target of roll {roll.number}"
    others = None
    if roll.attempt.attack and challenge.game == state.game.key:
        others = fight_hooks(state).other_targets(state, roll)
    return SheetContent(title, [others, target_fixer(roll, do_with(fix_target, record_id))])

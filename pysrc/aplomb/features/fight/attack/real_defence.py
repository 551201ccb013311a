"""A Defense that is not thrown here: one that a player calls out, or real dice."""

from aplomb.app import State, do, do_with
from aplomb.app.asking import ask_player
from aplomb.features.rolling.real_dice import attempt_being_entered, save_reentered
from aplomb.features.rolling.state import dice_entry
from aplomb.features.rolling.targets import NUMBER_GRID
from aplomb.games.catalogue import GAMES, dice_notation, notation
from aplomb.model import Attempt, Character, Roll, number, signed
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, limits
from aplomb.ui import SheetContent, button, hint, number_form, number_grid


def _is_called(state: State, attempt: Attempt) -> bool:
    """Say whether the defender's player calls their Defense out, with their bonus in it."""
    return bool(attempt.attack and state.is_rolled_by_player(attempt.attack.defender.id))


def _calling_advice(attempt: Attempt) -> str:
    defence = attempt.rival_attempt
    stumble = attempt.attack.defender.stumble if attempt.attack else 0
    own_roll = replace(defence, adjustment=defence.adjustment - stumble)
    advice = f"{notation(own_roll)}. Tap the total, with everything added."
    if stumble:
        advice += f" The {signed(stumble)} for their stumble comes off here."
    return advice


def enter_defence(state: State, total: int | None) -> State:
    """Take the defender's call, or the sum of their real dice. With None, the phone throws them."""
    entry = dice_entry(state)
    _, attempt = attempt_being_entered(state)
    is_called = total is not None and _is_called(state, attempt)
    if total is not None:
        limits.TOTAL.check(total)
        their_dice = GAMES[attempt.challenge.game].dice_set(attempt.rival_attempt)
        if not (is_called or their_dice.exactly(total)):
            raise AplombError(f"{dice_notation(their_dice)} cannot come to {number(total)}.")
    entry = entry._replace(their_total=total, their_called=is_called, asked_for_theirs=True)
    if not entry.fixing:
        return state.with_sheet_input(entry)
    # A target that an earlier fix set would overrule this Defense.
    attempt = replace(attempt, challenge=replace(attempt.challenge, target=None))
    roll = replace(entry.fixing, attempt=attempt, their_dice=())
    roll = with_defence(roll, total, is_called=is_called)
    if not roll.dice and roll.real.total is None:  # the attacker's dice are still to come
        return state.with_sheet_input(entry._replace(fixing=roll))
    return save_reentered(state, roll)


def enter_defence_again(state: State) -> State:
    """Go back to asking for the defender's real dice."""
    return state.with_sheet_input(dice_entry(state)._replace(asked_for_theirs=False))


def ask_for_defence(state: State, attempt: Attempt, defender: str) -> SheetContent:
    defence = attempt.rival_attempt
    dice = dice_notation(GAMES[attempt.challenge.game].dice_set(defence))
    advice = f"Throw {dice}, and tap what the dice come to."
    if _is_called(state, attempt):
        advice = _calling_advice(attempt)
    elif defence.added:
        advice += f" The {signed(defence.added)} is added here."
    body = [
        hint(advice),
        number_grid(NUMBER_GRID, do_with(enter_defence)),
        number_form("Another total", "Set", do_with(enter_defence)),
    ]
    if not dice_entry(state).fixing:
        body.append(button("", do(enter_defence, None), "Roll it here"))
    return SheetContent(f"First, {defender}’s Defense", body)


def rolling_defender(attempt: Attempt) -> str:
    """Give the name of the fighter who rolls a Defense against this attempt, or else nothing."""
    if attempt.attack and attempt.challenge.rival is not None:
        return attempt.attack.defender.name
    return ""


def with_defence(roll: Roll, total: int | None, *, is_called: bool = False) -> Roll:
    """Give an attack a Defense that was not thrown here, or with None take one away."""
    return replace(roll, real=replace(roll.real, their_total=total, their_called=is_called))


def with_called_defence(state: State, roll: Roll) -> Roll:
    """Give an attack the Defense that its target's player calls out, if they roll their own."""
    defender = state.records.get(Character, roll.target_id)
    if not (defender and rolling_defender(roll.attempt) and _is_called(state, roll.attempt)):
        return roll
    answer = ask_player(state, defender, "Defense", NUMBER_GRID, _calling_advice(roll.attempt))
    if answer is None:
        return with_defence(roll, None)
    total = limits.TOTAL.check(answer.number)
    return with_defence(replace(roll, their_dice=()), total, is_called=True)

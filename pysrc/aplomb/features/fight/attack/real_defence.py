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


def enter_defence(state: State, thrown: int | None) -> State:
    """Take what the defender's real dice came to; or with None, leave the phone to throw them."""
    entry = dice_entry(state)
    _, attempt = attempt_being_entered(state)
    their_dice = GAMES[attempt.challenge.game].dice_set(attempt.rival_attempt)
    if thrown is not None and not their_dice.exactly(limits.TOTAL.check(thrown)):
        raise AplombError(f"{dice_notation(their_dice)} cannot come to {number(thrown)}.")
    if entry.fixing:
        # A target that an earlier fix set would overrule these dice.
        attempt = replace(attempt, challenge=replace(attempt.challenge, target=None))
        real = replace(entry.fixing.real, their_total=thrown, their_called=False)
        roll = replace(entry.fixing, attempt=attempt, their_dice=(), real=real)
        if not roll.dice and roll.real.total is None:  # the attacker's dice are still to come
            return state.with_sheet_input(entry._replace(fixing=roll, asked_for_theirs=True))
        return save_reentered(state, roll)
    return state.with_sheet_input(entry._replace(their_entered_sum=thrown, asked_for_theirs=True))


def enter_defence_again(state: State) -> State:
    """Go back to asking for the defender's real dice."""
    return state.with_sheet_input(dice_entry(state)._replace(asked_for_theirs=False))


def ask_for_defence(state: State, attempt: Attempt, defender: str) -> SheetContent:
    defence = attempt.rival_attempt
    dice = dice_notation(GAMES[attempt.challenge.game].dice_set(defence))
    advice = f"Throw {dice}, and tap what the dice come to."
    if defence.added:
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


def with_called_defence(state: State, roll: Roll) -> Roll:
    """Give an attack the Defense that its target's player calls out, if they roll their own.

    The player's total has their bonus in it. A stumble is known only here, and is added here.
    """
    attack, challenge = roll.attempt.attack, roll.attempt.challenge
    defender = state.records.get(Character, roll.target_id)
    if not (attack and defender and challenge.rival is not None):
        return roll
    stumble = attack.defender.stumble
    bonus = challenge.rival_adjustment - stumble
    own_roll = replace(roll.attempt.rival_attempt, adjustment=bonus)
    advice = f"{notation(own_roll)}. Tap the total, with everything added."
    if stumble:
        advice += f" The {signed(stumble)} for their stumble comes off here."
    answer = ask_player(state, defender, "Defense", NUMBER_GRID, advice)
    if answer is None:
        return replace(roll, real=replace(roll.real, their_total=None, their_called=False))
    thrown = limits.TOTAL.check(answer.number) - bonus
    challenge = replace(challenge, rival_adjustment=challenge.rival_adjustment + min(0, thrown))
    real = replace(roll.real, their_total=max(0, thrown), their_called=True)
    return replace(
        roll, attempt=replace(roll.attempt, challenge=challenge), real=real, their_dice=()
    )

"""Fixing whose a roll was, and which of their buttons made it."""

from typing import TypeVar, cast

from aplomb.app import State, do
from aplomb.features.rolling.cards import run_fix, save_and_regrade, save_change
from aplomb.features.rolling.help import help_results, read_help
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.places import AFTER_NEW_CHOICE
from aplomb.features.rolling.planning import CIRCUMSTANCES, ROLLING_TAB, Plan
from aplomb.features.rolling.real_dice import enter_again
from aplomb.features.rolling.setup import check_luck
from aplomb.features.rolling.sheets import FIX_CHOICE_SHEET
from aplomb.features.rolling.state import setup_of
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice, SkillRanks
from aplomb.model import Attempt, Character, LoggedRoll, NamedAdjustment, Roll, plural
from aplomb.model.immutable import replace
from aplomb.rules import AplombError

R = TypeVar("R", bound=LoggedRoll)


def possible_owners(state: State, roll: LoggedRoll) -> list[Character]:
    """List who may have made a roll: not its target, a foe who is out, or another on its card."""
    excluded = {part.target_id for part in roll.parts} if isinstance(roll, Roll) else set()
    for shown in state.table.check.shown:
        if roll.id in shown.rolls:
            others = (state.records.get(Roll, each) for each in shown.rolls if each != roll.id)
            excluded |= {other.character for other in others if other}
    game = cards.read(roll).game
    return [
        character
        for character in state.records.all(Character)
        if character.game == game
        and character.id not in excluded
        and not (character.foe and character.out_of_fight)
    ]


def _situational_parts(roll: Roll) -> list[NamedAdjustment]:
    """List the named adjustments that belong to neither the roller nor what they rolled."""
    own_names = {roll.roll_name}
    ranks = GAMES[roll.attempt.challenge.game].mechanic(SkillRanks)
    if ranks and roll.roll_name:
        own_names.update(ranks.names.values())
    parts = [part for part in roll.attempt.parts if part.name not in own_names]
    for kept in roll.attempt.kept.parts:
        if kept in parts:
            parts.remove(kept)
    return parts


def _still_applies(
    state: State, part: NamedAdjustment, roll: Roll, character: Character, choice: RollChoice
) -> bool:
    """Say whether an adjustment stays on a roll that becomes this character's, with this choice.

    Only an assistant's help may not: it was for one character, and perhaps one of their stats.
    """
    if not part.help:
        return True
    result = read_help(state.records, part.help)
    return roll.character in ("", character.id) and (result is None or result.applies_to(choice))


def _attempt_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Attempt:
    """Work out the attempt that this character would have made with this button."""
    old = roll.attempt
    unadjusted = Plan(old.challenge, state.settings).attempt(choice)
    carried_over = [
        part
        for part in _situational_parts(roll)
        if _still_applies(state, part, roll, character, choice)
    ]
    waiting = help_results(state, setup_of(state, character.id))
    carried_over += [
        each.adjustment
        for each in waiting
        if each.assistant_roll.roll < roll.id and each.applies_to(choice) and not choice.kind
    ]
    attempt = replace(
        old,
        size=unadjusted.size,
        modifier=unadjusted.modifier,
        parts=(*unadjusted.parts, *carried_over),
        aid=None,
    )
    if character.id != roll.character and character.game == state.game.key:
        for circumstance in filter(None, CIRCUMSTANCES.ask(state, character)):
            attempt = circumstance.apply(attempt, choice)
    return attempt


def _with_owner(roll: LoggedRoll, owner: Character | None) -> LoggedRoll:
    """Put another character's name on a roll, or nobody's."""
    roll = replace(
        roll, character=owner.id if owner else "", character_name=owner.name if owner else ""
    )
    if isinstance(roll, Roll):
        return replace(roll, foe=bool(owner and owner.foe), edited=True)
    return roll


def _follow_new_choice(state: State, roll: R) -> R:
    for follow_up in AFTER_NEW_CHOICE.parts:
        roll = cast(R, follow_up(state, roll))
    return roll


def _entered_sum_for(roll: Roll, entered_sum: int, attempt: Attempt, game: Game) -> int | None:
    """Carry the sum of a roll's real dice over to another attempt, if its dice can come to that."""
    if (
        roll.real.includes_adjustment
    ):  # the total that was entered stands, so the dice's share changes
        entered_sum += game.total(roll.attempt) - game.total(attempt)
    if entered_sum >= 0 and game.dice_set(attempt).exactly(entered_sum):
        return entered_sum
    return None


def as_rolled_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Roll:
    """Give a roll another owner or button. Dice that it would not have thrown are taken away."""
    game = GAMES[character.game]
    old = roll.attempt
    changed = _with_owner(roll, character)
    assert isinstance(changed, Roll)
    changed = replace(changed, attempt=_attempt_with(state, roll, character, choice))
    changed = replace(changed, roll_name=choice.name, earlier_targets=())
    changed = _follow_new_choice(
        state, roll_kind(state, old).as_made_by(state, roll, changed, choice)
    )
    new = changed.attempt
    if roll.real.called:  # the total that was called out had everything in it
        final = replace(new, size=None, modifier=0, parts=(), adjustment=old.adjustment)
        return replace(changed, attempt=final)
    if roll.real.total is not None and not roll.dice:
        total = _entered_sum_for(roll, roll.real.total, new, game)
        changed = replace(changed, real=replace(roll.real, total=total))
    elif old.size is None or game.dice_set(old) != game.dice_set(new):
        real = replace(roll.real, total=None, three_sixes=False)
        changed = replace(changed, dice=(), dropped=(), real=real)
    return changed


def needs_new_dice(roll: Roll) -> bool:
    """Say whether a roll has lost its dice to a fix, and must have them thrown or entered again."""
    if roll.dice or roll.real.total is not None:
        return False
    return GAMES[roll.attempt.challenge.game].dice_set(roll.attempt).least > 0


def _prepare_for_owner(
    state: State, roll: LoggedRoll, changed: LoggedRoll, owner: Character | None
) -> State:
    """Do all that goes with changing a roll's owner or button, short of saving it.

    Refuse if a new owner lacks the LUC that it spent. If it is on another tab's card, its new
    owner becomes the one who is acting.
    """
    if owner and owner.id != roll.character:
        check_luck(state, owner, changed.luck_spent.get(owner.id, 0))
    tab = ROLLING_TAB.first(state)
    if tab and state.roller_id == roll.character and tab.latest_roll(state) == roll:
        return state.with_table(character=changed.character)
    return state


def _announce_owner(
    state: State, roll: LoggedRoll, owner: Character | None, advice: str = ""
) -> State:
    """Give notice of whose a roll has become, and of the CP and LUC that went with it."""
    transferred = []
    points = cards.read(roll).points_offered
    if points and any(claim.is_made and not claim.by_defender for claim in roll.claims):
        transferred.append(f"{points} CP")
    if luck := roll.luck_spent.get(roll.character):
        transferred.append(plural(luck, "LUC die", "LUC dice"))
    whose = f"{owner.title}’s" if owner else "nobody’s"
    with_its = f", with its {' and '.join(transferred)}" if transferred else ""
    return state.with_notice(f"Roll {roll.number} is {whose} now{with_its}. {advice}".strip())


def _apply_choice(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    roll = state.records.need(Roll, roll_id)
    owner = state.records.need(Character, owner_id)
    choices = roll_kind(state, roll.attempt).possible_choices(roll, owner)
    choice = next((each for each in choices if each.ref == ref), None)
    if choice is None:
        raise AplombError("That roll is no longer one of this character’s.")
    changed = as_rolled_with(state, roll, owner, choice)
    state = _prepare_for_owner(state, roll, changed, owner)
    if needs_new_dice(changed):
        if changed.real.entered:
            return enter_again(state, changed)
        dice = GAMES[owner.game].throw(changed.attempt, state.environment.throw)
        changed = replace(changed, dice=dice)
    state = save_and_regrade(replace(state, sheets=()), changed)
    if owner_id == roll.character:
        return state
    return _announce_owner(state, state.records.need(Roll, roll_id), owner)


def fix_choice(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    """Make a roll this character's, as if they had tapped their roll button with this `ref`."""
    return run_fix(state, roll_id, do(_apply_choice, roll_id, owner_id, ref))


def _as_own_roll(state: State, roll: Roll, owner: Character) -> Roll | None:
    """Make a roll into the owner's roll of the same name, if they have one that the dice fit."""
    for choice in roll_kind(state, roll.attempt).possible_choices(roll, owner):
        if choice.name == roll.roll_name:
            changed = as_rolled_with(state, roll, owner, choice)
            return None if needs_new_dice(changed) else changed
    return None


def give_roll_to(state: State, roll_id: str, owner_id: str) -> State:
    """Give a roll to someone else, or with an empty id to nobody, with the dice as they fell."""
    roll = state.records.need_roll(roll_id)
    owner = state.records.need(Character, owner_id) if owner_id else None
    changed = _follow_new_choice(state, _with_owner(roll, owner))
    advice = ""
    if owner and isinstance(roll, Roll) and isinstance(changed, Roll) and roll.roll_name:
        if own_roll := _as_own_roll(state, roll, owner):
            changed = own_roll
        elif roll_kind(state, roll.attempt).has_own_choices:  # the card stops naming another's
            changed = replace(changed, roll_name="")
        else:
            advice = f"To use {owner.title}’s own dice, tap Fix, then Which roll."
    state = _prepare_for_owner(replace(state, sheets=()), roll, changed, owner)
    return _announce_owner(save_change(state, changed), changed, owner, advice)


def fix_owner(state: State, roll_id: str, owner_id: str) -> State:
    """Change whose a roll was. If that leaves open which of their buttons it was, ask."""
    roll, owner = state.records.need_roll(roll_id), state.records.get(Character, owner_id)
    if owner_id == roll.character:
        return replace(state, sheets=())
    if owner and isinstance(roll, Roll):
        was_called_for = roll.roll_name and roll.attempt.challenge.called_roll
        lacks_the_call = was_called_for and not _as_own_roll(state, roll, owner)
        if lacks_the_call or roll_kind(state, roll.attempt).has_own_choices:
            return state.with_sheet(FIX_CHOICE_SHEET, roll_id, owner_id)
    return give_roll_to(state, roll_id, owner_id)

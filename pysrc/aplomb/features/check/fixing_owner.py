"""Fixing whose a roll was, and which of their rolls or weapons it was."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade, save_change
from aplomb.features.check.hooks import fight_hooks
from aplomb.features.check.real_dice import enter_again
from aplomb.features.check.setup import check_luck
from aplomb.features.check.sheets import FIX_CHOICE_SHEET
from aplomb.games import calls, cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice, RollRequest, SkillRanks
from aplomb.model.attempts import Attempt, NamedAdjustment
from aplomb.model.characters import Character
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.model.setups import Setup
from aplomb.model.words import name_key, plural
from aplomb.rules import AplombError


def possible_owners(state: State, roll: LoggedRoll) -> list[Character]:
    """List who may have made a roll: not its target, a foe who is out, or another on its card."""
    excluded = set()
    if isinstance(roll, Roll) and roll.attempt.attack:
        excluded.add(roll.attempt.attack.defender_id)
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


def possible_choices(roll: Roll, character: Character) -> list[RollChoice]:
    """List a character's rolls of the same sort as this one: weapons, Defenses, or checks."""
    game = GAMES[character.game]
    challenge = roll.attempt.challenge
    if roll.attempt.attack:
        return game.combat.attacks.weapons(character)
    if kind_of(challenge).is_for_fights:
        choices = [*game.roll_choices(character), game.combat.attacks.defence_choice(character)]
        return [choice for choice in choices if choice and choice.kind == challenge.kind]
    offered = game.roll_choices(character)
    if name_key(challenge.called_roll):
        offered = [
            calls.choice_for(game, character, calls.read_call(game, challenge.called_roll)),
            *offered,
        ]
    checks: dict[str, RollChoice] = {}
    for choice in offered:
        for each in () if choice.kind else choice.attribute_choices or [choice]:
            checks.setdefault(each.name, each)
    return list(checks.values())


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
    part: NamedAdjustment, roll: Roll, character: Character, choice: RollChoice
) -> bool:
    """Say whether an adjustment stays on a roll that becomes this character's, with this choice.

    Only an assistant's help may not: it was for one character, and perhaps one of their stats.
    """
    if not part.help:
        return True
    return roll.character in ("", character.id) and part.help.stat in ("", choice.stat)


def _attempt_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Attempt:
    """Work out the attempt that this character would have made with this button."""
    old = roll.attempt
    request = RollRequest(choice, Setup(), state.settings, help=())
    unadjusted = GAMES[character.game].attempt(old.challenge, request)
    carried_over = [
        part for part in _situational_parts(roll) if _still_applies(part, roll, character, choice)
    ]
    attempt = replace(
        old,
        size=unadjusted.size,
        modifier=unadjusted.modifier,
        parts=(*unadjusted.parts, *carried_over),
        aid=None,
    )
    if not kind_of(old.challenge).is_for_fights:
        return attempt
    return fight_hooks(state).as_made_in_fight(state, roll, attempt, character, choice)


def _with_owner(roll: LoggedRoll, owner: Character | None) -> LoggedRoll:
    """Put another character's name on a roll, or nobody's."""
    roll = replace(
        roll, character=owner.id if owner else "", character_name=owner.name if owner else ""
    )
    if isinstance(roll, Roll):
        return replace(roll, foe=bool(owner and owner.foe), edited=True)
    return roll


def _entered_sum_for(roll: Roll, entered_sum: int, attempt: Attempt, game: Game) -> int | None:
    """Carry the sum of a roll's real dice over to another attempt, if its dice can come to that."""
    if roll.includes_adjustment:  # the total that was entered stands, so the dice's share changes
        entered_sum += game.total(roll.attempt) - game.total(attempt)
    if entered_sum >= 0 and game.dice_set(attempt).exactly(entered_sum):
        return entered_sum
    return None


def as_rolled_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Roll:
    """Give a roll another owner or button. Dice that it would not have thrown are taken away."""
    game = GAMES[character.game]
    old = roll.attempt
    new = _attempt_with(state, roll, character, choice)
    changed = _with_owner(roll, character)
    assert isinstance(changed, Roll)
    changed = replace(changed, attempt=new, roll_name=choice.name, earlier_targets=())
    if roll.entered_sum is not None and not roll.dice:
        changed = replace(changed, entered_sum=_entered_sum_for(roll, roll.entered_sum, new, game))
    elif old.size is None or game.dice_set(old) != game.dice_set(new):
        changed = replace(changed, dice=(), entered_sum=None, dropped=(), three_sixes=False)
    if not (old.attack and new.attack):
        return changed
    if game.combat.damage.dice_size(old.attack) == game.combat.damage.dice_size(new.attack):
        return changed
    # Only the weapon's own dice go. Those for LUC and for a condition do not depend on it.
    return replace(changed, damage_dice=replace(roll.damage_dice, dice=(), landed=False))


def needs_new_dice(roll: Roll) -> bool:
    """Say whether a roll has lost its dice to a fix, and must have them thrown or entered again."""
    dice_set = GAMES[roll.attempt.challenge.game].dice_set(roll.attempt)
    return not roll.dice and roll.entered_sum is None and dice_set.least > 0


def _prepare_for_owner(
    state: State, roll: LoggedRoll, changed: LoggedRoll, owner: Character | None
) -> State:
    """Do all that goes with changing a roll's owner or button, short of saving it.

    Refuse if a new owner lacks the LUC that it spent. If it is the latest roll of a fight, its new
    owner becomes the one who is acting.
    """
    if owner and owner.id != roll.character:
        check_luck(owner, changed.luck_spent.get(owner.id, 0))
    is_acting = state.table.fighting and state.roller_id == roll.character
    if is_acting and fight_hooks(state).is_latest_roll(state, roll):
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
    choice = next((each for each in possible_choices(roll, owner) if each.ref == ref), None)
    if choice is None:
        raise AplombError("That roll is no longer one of this character’s.")
    changed = as_rolled_with(state, roll, owner, choice)
    state = _prepare_for_owner(state, roll, changed, owner)
    if needs_new_dice(changed):
        if changed.entered:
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
    for choice in possible_choices(roll, owner):
        if choice.name == roll.roll_name:
            changed = as_rolled_with(state, roll, owner, choice)
            return None if needs_new_dice(changed) else changed
    return None


def give_roll_to(state: State, roll_id: str, owner_id: str) -> State:
    """Give a roll to someone else, or with an empty id to nobody, with the dice as they fell."""
    roll = state.records.need_roll(roll_id)
    owner = state.records.need(Character, owner_id) if owner_id else None
    changed = _with_owner(roll, owner)
    advice = ""
    if owner and isinstance(roll, Roll) and isinstance(changed, Roll) and roll.roll_name:
        if own_roll := _as_own_roll(state, roll, owner):
            changed = own_roll
        elif roll.attempt.attack:  # the weapon is not theirs, so the card stops naming it
            changed = replace(changed, roll_name="")
        else:
            advice = f"To use {owner.title}’s own dice, tap Fix, then Which roll."
    state = _prepare_for_owner(replace(state, sheets=()), roll, changed, owner)
    return _announce_owner(save_change(state, changed), changed, owner, advice)


def fix_owner(state: State, roll_id: str, owner_id: str) -> State:
    """Change whose a roll was. For an attack, or a call that their dice do not fit, ask more."""
    roll = state.records.need_roll(roll_id)
    if owner_id == roll.character:
        return replace(state, sheets=())
    if owner_id and isinstance(roll, Roll) and roll.attempt.attack:
        return state.with_sheet(FIX_CHOICE_SHEET, roll_id, owner_id)
    owner = state.records.get(Character, owner_id)
    was_called_for = (
        isinstance(roll, Roll) and roll.roll_name and roll.attempt.challenge.called_roll
    )
    if owner and was_called_for and isinstance(roll, Roll) and not _as_own_roll(state, roll, owner):
        return state.with_sheet(FIX_CHOICE_SHEET, roll_id, owner_id)
    return give_roll_to(state, roll_id, owner_id)

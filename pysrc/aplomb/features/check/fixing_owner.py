from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade, save_change
from aplomb.features.check.hooks import fight_hooks
from aplomb.features.check.real_dice import enter_again
from aplomb.features.check.setup import check_luck
from aplomb.features.check.sheets import FIX_CHOICE_SHEET
from aplomb.features.check.state import setup_of, with_setup
from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import RollChoice, RollRequest, SkillRanks
from aplomb.model.attempts import Attempt, NamedAdjustment
from aplomb.model.characters import Character
from aplomb.model.rolls import DamageDice, LoggedRoll, Roll
from aplomb.model.setups import Setup
from aplomb.model.words import plural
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
    """List the rolls of a character that this one may have been: their weapons, or the rest."""
    game, challenge = GAMES[character.game], roll.attempt.challenge
    if roll.attempt.attack:
        return game.combat.weapons(character)
    if kind_of(challenge).is_for_fights:
        own = [*game.roll_choices(character), game.combat.defence_choice(character)]
        return [choice for choice in own if choice and choice.kind == challenge.kind]
    return [
        each
        for choice in game.roll_choices(character)
        if not choice.kind
        for each in choice.attribute_choices or [choice]
    ]


def _situational_parts(roll: Roll) -> list[NamedAdjustment]:
    """List the named adjustments that belong to neither the roller nor what they rolled."""
    ranks = GAMES[roll.attempt.challenge.game].mechanic(SkillRanks)
    own_names = {roll.roll_name, *(ranks.names.values() if ranks and roll.roll_name else ())}
    parts = [part for part in roll.attempt.parts if part.name not in own_names]
    for kept in roll.attempt.kept.parts:
        if kept in parts:
            parts.remove(kept)
    return parts


def _still_applies(
    part: NamedAdjustment, roll: Roll, character: Character, choice: RollChoice
) -> bool:
    """An assistant's help was for one character, and perhaps for one of their stats."""
    if not part.help:
        return True
    return roll.character in ("", character.id) and part.help.stat in ("", choice.stat)


def _return_unused_help(state: State, roll: LoggedRoll, moved: LoggedRoll) -> State:
    if not (isinstance(roll, Roll) and isinstance(moved, Roll)):
        return state
    unused = [
        part.help for part in roll.attempt.parts if part.help and part not in moved.attempt.parts
    ]
    setup = setup_of(state, roll.character)
    return with_setup(state, replace(setup, help=(*setup.help, *unused)), roll.character)


def _attempt_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Attempt:
    """Work out the attempt that this character would have made with this button."""
    old, game = roll.attempt, GAMES[character.game]
    own = game.attempt(old.challenge, RollRequest(choice, Setup(), state.settings, ()))
    attempt = replace(old, size=own.size, modifier=own.modifier, aid=None)
    others = [
        part for part in _situational_parts(roll) if _still_applies(part, roll, character, choice)
    ]
    attempt = replace(attempt, parts=(*own.parts, *others))
    if not kind_of(old.challenge).is_for_fights:
        return attempt
    return fight_hooks(state).as_made_in_fight(state, roll, attempt, character, choice)


def _with_owner(roll: LoggedRoll, character: Character | None) -> LoggedRoll:
    moved = replace(
        roll,
        character=character.id if character else "",
        character_name=character.name if character else "",
    )
    return (
        replace(moved, foe=bool(character and character.foe), edited=True)
        if isinstance(moved, Roll)
        else moved
    )


def as_rolled_with(state: State, roll: Roll, character: Character, choice: RollChoice) -> Roll:
    """Give a roll another owner or button. Dice that it would not have thrown are taken away."""
    game, old = GAMES[character.game], roll.attempt
    attempt, moved = _attempt_with(state, roll, character, choice), _with_owner(roll, character)
    assert isinstance(moved, Roll)
    moved = replace(moved, attempt=attempt, roll_name=choice.name, earlier_targets=())
    if roll.entered_sum is not None and not roll.dice:  # the total of real dice stands if it can
        given = (
            roll.entered_sum + game.total(old) - game.total(attempt)
            if roll.includes_adjustment
            else roll.entered_sum
        )
        moved = replace(
            moved,
            entered_sum=given if given >= 0 and game.dice_set(attempt).exactly(given) else None,
        )
    elif old.size is None or game.dice_set(old) != game.dice_set(attempt):
        moved = replace(moved, dice=(), entered_sum=None, dropped=(), three_sixes=False)
    if old.attack and attempt.attack:
        damage_dice = roll.damage_dice
        if game.combat.damage_dice_size(old.attack) != game.combat.damage_dice_size(attempt.attack):
            damage_dice = DamageDice(
                luck_dice=damage_dice.luck_dice,
                defender_luck_dice=damage_dice.defender_luck_dice,
                condition_face=damage_dice.condition_face,
            )
        moved = replace(moved, damage_dice=damage_dice)
    return moved


def needs_new_dice(roll: Roll) -> bool:
    dice_set = GAMES[roll.attempt.challenge.game].dice_set(roll.attempt)
    return not roll.dice and roll.entered_sum is None and dice_set.least > 0


def _tell_owner(
    state: State, moved: LoggedRoll, character: Character | None, more: str = ""
) -> State:
    brought = []
    if (
        isinstance(moved, Roll)
        and moved.claimant == moved.character
        and cards.read(moved).points_claimed
    ):
        brought.append(f"{cards.read(moved).points_claimed} CP")
    if luck := moved.luck_spent.get(moved.character):
        brought.append(plural(luck, "LUC die", "LUC dice"))
    owner = f"{character.title}’s" if character else "nobody’s"
    with_its = f", with its {' and '.join(brought)}" if brought else ""
    return state.with_notice(f"Roll {moved.number} is {owner} now{with_its}. {more}".strip())


def _hand_over(
    state: State, roll: LoggedRoll, moved: LoggedRoll, character: Character | None
) -> State:
    """Check that the new owner has the LUC. In a fight, they become the one who is acting."""
    if character and character.id != roll.character:
        check_luck(character, moved.luck_spent.get(character.id, 0))
    state = _return_unused_help(state, roll, moved)
    is_acting = state.table.fighting and state.roller_id == roll.character
    if is_acting and fight_hooks(state).is_latest_roll(state, roll):
        return state.with_table(character=moved.character)
    return state


def _use_choice(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    roll, character = state.records.need(Roll, roll_id), state.records.need(Character, owner_id)
    choice = next((each for each in possible_choices(roll, character) if each.ref == ref), None)
    if choice is None:
        raise AplombError("That roll is no longer one of this character’s.")
    moved = as_rolled_with(state, roll, character, choice)
    state = _hand_over(state, roll, moved, character)
    if needs_new_dice(moved) and moved.entered:
        return enter_again(state, moved)
    if needs_new_dice(moved):
        moved = replace(
            moved, dice=GAMES[character.game].throw(moved.attempt, state.environment.throw)
        )
    state = save_and_regrade(replace(state, sheets=()), moved)
    if owner_id == roll.character:
        return state
    return _tell_owner(state, state.records.need(Roll, roll_id), character)


def fix_choice(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    return run_fix(state, roll_id, do(_use_choice, roll_id, owner_id, ref))


def move_as_it_is(state: State, roll_id: str, owner_id: str) -> State:
    """Give a roll to someone else, with the dice as they fell."""
    roll = state.records.need_roll(roll_id)
    character = state.records.need(Character, owner_id) if owner_id else None
    moved, more = _with_owner(roll, character), ""
    if character and isinstance(roll, Roll) and isinstance(moved, Roll) and roll.roll_name:
        same_name = [
            choice for choice in possible_choices(roll, character) if choice.name == roll.roll_name
        ]
        theirs = as_rolled_with(state, roll, character, same_name[0]) if same_name else None
        if theirs and not needs_new_dice(theirs):
            moved = theirs
        elif roll.attempt.attack:
            moved = replace(moved, roll_name="")
        else:
            more = f"To use {character.title}’s own dice, tap Fix, then Which roll."
    state = _hand_over(replace(state, sheets=()), roll, moved, character)
    return _tell_owner(save_change(state, moved), moved, character, more)


def fix_owner(state: State, roll_id: str, owner_id: str) -> State:
    """Say whose a roll was. For an attack, go on to ask which of their weapons it was."""
    roll = state.records.need_roll(roll_id)
    if owner_id == roll.character:
        return replace(state, sheets=())
    if owner_id and isinstance(roll, Roll) and roll.attempt.attack:
        return state.with_sheet(FIX_CHOICE_SHEET, roll_id, owner_id)
    return move_as_it_is(state, roll_id, owner_id)

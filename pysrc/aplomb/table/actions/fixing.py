"""Fixing a roll's adjustment, its target, whose it was, and what was rolled."""

from dataclasses import replace

from aplomb.games import cards, real
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import Order, Pick, SkillRanks
from aplomb.model import Attempt, Character, Logged, Part, Roll, Setup, Wound
from aplomb.model.rolls import Stance
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.table import fight, sheets
from aplomb.table.actions.card import fix, regraded, save_change
from aplomb.table.actions.entering import enter_again
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import check_luck
from aplomb.table.state import State
from aplomb.table.taps import do


def _adjust(state: State, roll_id: str, step: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    fixed = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    throw = real.for_purpose(state.world.throw, "the added die")
    refitted = GAMES[fixed.challenge.game].refit(roll, fixed, throw)
    if refitted is None:
        return enter_again(state, replace(roll, attempt=fixed))
    return regraded(state, replace(refitted, edited=True))


def fix_adjustment(state: State, roll_id: str, step: int) -> State:
    return fix(state, roll_id, do(_adjust, roll_id, step))


def with_target(roll: Roll, target: int | None) -> Roll:
    """Give a roll this number to beat. If the other side's dice came to it, they count again."""
    challenge, blow = roll.attempt.challenge, roll.attempt.blow
    # Adding the other side's total to a roll that went first completes it; it corrects nothing.
    completes = not challenge.aimed and (kind_of(challenge).aim == "none" or bool(blow))
    if challenge.rival is not None:
        as_rolled = replace(
            roll, attempt=replace(roll.attempt, challenge=replace(challenge, target=None))
        )
        if cards.read(as_rolled).target == target:
            target = None
    if blow and (completes or blow.target):
        blow = replace(blow, defence_given=target is not None)
    attempt = replace(roll.attempt, challenge=replace(challenge, target=target), blow=blow)
    return replace(roll, attempt=attempt, edited=roll.edited or not completes)


def _set_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.shelf.need(Roll, roll_id)
    blow, was_known = roll.attempt.blow, roll.attempt.challenge.aimed
    state = regraded(replace(state, sheets=()), with_target(roll, target))
    if not state.shelf.need(Roll, roll_id).edited:
        state = state.undoable("total", f"adding their number to roll {roll.number}")
    if blow and blow.aim and blow.whom and not was_known and target is not None:
        return state.telling(f"{blow.whom}’s {blow.aim} DEFENSE is {target} until this fight ends.")
    return state


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    if target == cards.read(state.shelf.need(Roll, roll_id)).target:
        return back(state)
    return fix(state, roll_id, do(_set_target, roll_id, target))


def take_out_of_task(state: State, roll_id: str) -> State:
    """Make a roll a check of its own, which counts toward no task."""
    roll = state.shelf.need(Roll, roll_id)
    attempt = replace(roll.attempt, challenge=replace(roll.attempt.challenge, needs=0, label=""))
    return regraded(replace(state, sheets=()), replace(roll, attempt=attempt, edited=True))


def possible_owners(state: State, roll: Logged) -> list[Character]:
    """List who may have made a roll: not its target, a foe who is out, or another on its card."""
    excluded = set()
    if isinstance(roll, Roll) and roll.attempt.blow:
        excluded.add(roll.attempt.blow.target)
    for shown in state.seat.shown:
        if roll.id in shown.rolls:
            others = (state.shelf.get(Roll, each) for each in shown.rolls if each != roll.id)
            excluded |= {other.character for other in others if other}
    game = cards.read(roll).game
    return [
        who
        for who in state.shelf.all(Character)
        if who.game == game and who.id not in excluded and not (who.foe and who.out)
    ]


def possible_picks(roll: Roll, who: Character) -> list[Pick]:
    """List the rolls of a character that this one may have been: their weapons, or the rest."""
    game, challenge = GAMES[who.game], roll.attempt.challenge
    if roll.attempt.blow:
        return game.combat.weapons(who)
    if kind_of(challenge).fights:
        own = [*game.picks(who), game.combat.defence(who)]
        return [pick for pick in own if pick and pick.kind == challenge.kind]
    return [each for pick in game.picks(who) if not pick.kind for each in pick.choices or [pick]]


def _situational_parts(roll: Roll) -> list[Part]:
    """List the named adjustments that belong to neither the roller nor what they rolled."""
    ranks = GAMES[roll.attempt.challenge.game].mechanic(SkillRanks)
    own_names = {roll.what, *(ranks.names.values() if ranks and roll.what else ())}
    parts = [part for part in roll.attempt.parts if part.name not in own_names]
    for kept in roll.attempt.kept.parts:
        if kept in parts:
            parts.remove(kept)
    return parts


def _still_applies(part: Part, roll: Roll, who: Character, pick: Pick) -> bool:
    """An assistant's help was for one character, and perhaps for one of their stats."""
    if not part.help:
        return True
    return roll.character in ("", who.id) and part.help.stat in ("", pick.stat)


def _return_unused_help(state: State, roll: Logged, moved: Logged) -> State:
    if not (isinstance(roll, Roll) and isinstance(moved, Roll)):
        return state
    unused = [
        part.help for part in roll.attempt.parts if part.help and part not in moved.attempt.parts
    ]
    setup = state.setup_of(roll.character)
    return state.setting_up(replace(setup, help=(*setup.help, *unused)), roll.character)


def _attempt_with(state: State, roll: Roll, who: Character, pick: Pick) -> Attempt:
    """Work out the attempt that this character would have made with this button."""
    old, game = roll.attempt, GAMES[who.game]
    own = game.attempt(old.challenge, Order(pick, Setup(), state.settings, ()))
    attempt = replace(old, size=own.size, modifier=own.modifier, aid=None)
    others = [part for part in _situational_parts(roll) if _still_applies(part, roll, who, pick)]
    attempt = replace(attempt, parts=(*own.parts, *others))
    if not kind_of(old.challenge).fights:
        return attempt
    before = fight.state_before(state, roll)
    kept = before.kept.get(who.id, Stance())
    adjustment = old.adjustment - old.kept.adjustment + kept.adjustment
    attempt = replace(attempt, parts=attempt.parts + kept.parts, adjustment=adjustment, kept=kept)
    if old.blow and pick.blow:
        blow = replace(old.blow, damage=pick.blow.damage, style=pick.blow.style, aim=pick.blow.aim)
        power = max(0, old.blow.power - old.kept.power) + kept.power
        blow = replace(blow, power=power) if blow.damage else replace(blow, power=0, luck=0)
        attempt = replace(attempt, blow=blow)
        target = state.shelf.get(Character, blow.target)
        if target and blow.aim != old.blow.aim:
            challenge, aimed = fight.Target.of(target, before).aim(game, blow)
            attempt = replace(attempt, challenge=challenge, blow=replace(aimed, ward=blow.ward))
    return game.combat.with_stumble(attempt, before.stumble(who.id))


def _with_owner(roll: Logged, who: Character | None) -> Logged:
    moved = replace(roll, character=who.id if who else "", who=who.name if who else "")
    return (
        replace(moved, foe=bool(who and who.foe), edited=True) if isinstance(moved, Roll) else moved
    )


def as_rolled_with(state: State, roll: Roll, who: Character, pick: Pick) -> Roll:
    """Give a roll another owner or button. Dice that it would not have thrown are taken away."""
    game, old = GAMES[who.game], roll.attempt
    attempt, moved = _attempt_with(state, roll, who, pick), _with_owner(roll, who)
    assert isinstance(moved, Roll)
    moved = replace(moved, attempt=attempt, what=pick.name, earlier_targets=())
    if roll.given is not None and not roll.dice:  # the total of real dice stands if it can
        given = roll.given + game.total(old) - game.total(attempt) if roll.included else roll.given
        moved = replace(
            moved, given=given if given >= 0 and game.handful(attempt).exactly(given) else None
        )
    elif old.size is None or game.handful(old) != game.handful(attempt):
        moved = replace(moved, dice=(), given=None, dropped=(), sixes=False)
    if old.blow and attempt.blow:
        wound = roll.wound
        if game.combat.damage_dice(old.blow) != game.combat.damage_dice(attempt.blow):
            wound = Wound(lucky=wound.lucky, ward=wound.ward, condition=wound.condition)
        moved = replace(moved, wound=wound)
    return moved


def needs_new_dice(roll: Roll) -> bool:
    handful = GAMES[roll.attempt.challenge.game].handful(roll.attempt)
    return not roll.dice and roll.given is None and handful.least > 0


def _tell_owner(state: State, moved: Logged, who: Character | None, more: str = "") -> State:
    brought = []
    if isinstance(moved, Roll) and moved.claimant == moved.character and cards.read(moved).claimed:
        brought.append(f"{cards.read(moved).claimed} CP")
    if luck := moved.luck_spent.get(moved.character):
        brought.append(plural(luck, "LUC die", "LUC dice"))
    owner = f"{who.title}’s" if who else "nobody’s"
    with_its = f", with its {' and '.join(brought)}" if brought else ""
    return state.telling(f"Roll {moved.number} is {owner} now{with_its}. {more}".strip())


def _hand_over(state: State, roll: Logged, moved: Logged, who: Character | None) -> State:
    """Check that the new owner has the LUC. In a fight, they become the one who is acting."""
    if who and who.id != roll.character:
        check_luck(who, moved.luck_spent.get(who.id, 0))
    state = _return_unused_help(state, roll, moved)
    is_acting = state.seat.fighting and state.roller == roll.character
    if is_acting and fight.state_of(state).card == roll:
        return state.seated(character=moved.character)
    return state


def _use_pick(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    roll, who = state.shelf.need(Roll, roll_id), state.shelf.need(Character, owner_id)
    pick = next((each for each in possible_picks(roll, who) if each.ref == ref), None)
    if pick is None:
        raise AplombError("That roll is no longer one of this character’s.")
    moved = as_rolled_with(state, roll, who, pick)
    state = _hand_over(state, roll, moved, who)
    if needs_new_dice(moved) and moved.entered:
        return enter_again(state, moved)
    if needs_new_dice(moved):
        moved = replace(moved, dice=GAMES[who.game].throw(moved.attempt, state.world.throw))
    state = regraded(replace(state, sheets=()), moved)
    if owner_id == roll.character:
        return state
    return _tell_owner(state, state.shelf.need(Roll, roll_id), who)


def fix_pick(state: State, roll_id: str, owner_id: str, ref: int | str) -> State:
    return fix(state, roll_id, do(_use_pick, roll_id, owner_id, ref))


def move_as_it_is(state: State, roll_id: str, owner_id: str) -> State:
    """Give a roll to someone else, with the dice as they fell."""
    roll = state.shelf.logged(roll_id)
    who = state.shelf.need(Character, owner_id) if owner_id else None
    moved, more = _with_owner(roll, who), ""
    if who and isinstance(roll, Roll) and isinstance(moved, Roll) and roll.what:
        same_name = [pick for pick in possible_picks(roll, who) if pick.name == roll.what]
        theirs = as_rolled_with(state, roll, who, same_name[0]) if same_name else None
        if theirs and not needs_new_dice(theirs):
            moved = theirs
        elif roll.attempt.blow:
            moved = replace(moved, what="")
        else:
            more = f"To use {who.title}’s own dice, tap Fix, then Which roll."
    state = _hand_over(replace(state, sheets=()), roll, moved, who)
    return _tell_owner(save_change(state, moved), moved, who, more)


def fix_owner(state: State, roll_id: str, owner_id: str) -> State:
    """Say whose a roll was. For an attack, go on to ask which of their weapons it was."""
    roll = state.shelf.logged(roll_id)
    if owner_id == roll.character:
        return replace(state, sheets=())
    if owner_id and isinstance(roll, Roll) and roll.attempt.blow:
        return state.opening(sheets.FIX_PICK, roll_id, owner_id)
    return move_as_it_is(state, roll_id, owner_id)

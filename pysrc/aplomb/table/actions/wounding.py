"""The damage on an attack's card: real dice for it, LUC on either side, and the armour."""

from dataclasses import replace

from aplomb.games import cards, real
from aplomb.games.catalogue import GAMES
from aplomb.model import Blow, Character, Roll, Wound
from aplomb.model.rolls import EarlierTarget
from aplomb.rules import AplombError, Die, limits
from aplomb.rules.dice import Throw
from aplomb.store import rolls
from aplomb.table import fight
from aplomb.table.actions.card import fix, regraded, struck
from aplomb.table.actions.setup import check_luck
from aplomb.table.state import State
from aplomb.table.taps import do


def blow_of(roll: Roll) -> Blow:
    if roll.attempt.blow is None:
        raise AplombError(f"Roll {roll.number} is no attack.")
    return roll.attempt.blow


def wanted(roll: Roll, faces: tuple[int, ...]) -> tuple[Die, ...] | real.Wanted:
    """The weapon's dice and then the attacker's LUC dice, or the next throw that they need."""
    combat, blow = GAMES[roll.attempt.challenge.game].combat, blow_of(roll)

    def thrown(throw: Throw) -> tuple[Die, ...]:
        bare = replace(roll, wound=Wound())
        own = combat.harm(blow, throw)
        return own + combat.finished(bare, replace(blow, ward=0), 1, throw).lucky

    return real.replayed(thrown, faces)


def enter_damage(state: State, roll_id: str, face: int) -> State:
    roll, faces = state.shelf.need(Roll, roll_id), (*state.entry.faces, face)
    dice = wanted(roll, faces)
    if isinstance(dice, real.Wanted):
        return state.entering(faces=faces)
    own, lucky = (tuple(die for die in dice if die.luck == luck) for luck in (False, True))
    wound, again = replace(roll.wound, dice=own, lucky=lucky), bool(roll.wound.dice)
    entered = replace(roll, wound=wound, edited=roll.edited or again)
    state = replace(state, sheets=())
    state = fix(state, roll_id, do(regraded, entered)) if roll.edited else regraded(state, entered)
    return state.undoable("damage", f"entering roll {roll.number}’s damage")


def roll_damage_here(state: State, roll_id: str) -> State:
    return regraded(replace(state, sheets=()), state.shelf.need(Roll, roll_id), True)


def _reblown(state: State, roll: Roll, blow: Blow) -> State:
    changed = replace(roll, attempt=replace(roll.attempt, blow=blow))
    return fix(state, roll.id, do(regraded, changed))


def set_armour(state: State, roll_id: str, armour: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    blow = blow_of(roll)
    roll = replace(roll, edited=roll.edited or blow.armour not in (None, armour))
    return _reblown(replace(state, sheets=()), roll, replace(blow, armour=armour))


def set_luck(state: State, roll_id: str, by_target: bool, dice: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    blow = blow_of(roll)
    owner, before = (blow.target, blow.ward) if by_target else (roll.character, blow.luck)
    if who := state.shelf.get(Character, owner):
        check_luck(who, dice - before)
    limits.LUCK.check(dice)
    return _reblown(
        state, roll, replace(blow, ward=dice) if by_target else replace(blow, luck=dice)
    )


def _aimed_afresh(state: State, roll: Roll, whom: Character) -> Roll:
    """Aim the same dice at someone else. A defence that was entered or called out still stands."""
    game, old, old_blow = GAMES[whom.game], roll.attempt.challenge, blow_of(roll)
    target = fight.Target.of(whom, fight.state_before(state, roll))
    if whom.id == old_blow.target:
        target = target._replace(stunned=whom.id in fight.state_of(state).stunned)
    challenge, blow = target.aim(game, old_blow)
    challenge = replace(challenge, label=old.label, secret=old.secret)
    was_called_out = old.target is not None and (old_blow.defence_given or not old_blow.target)
    if was_called_out and challenge.target is None:
        challenge, blow = challenge.aimed_at(old.target), replace(blow, defence_given=True)
    attempt, theirs = replace(roll.attempt, challenge=challenge, blow=blow), roll.theirs
    if challenge.rival is None or roll.theirs_given is not None:
        theirs = ()
    elif challenge.rival != old.rival or not theirs:
        throw = real.for_purpose(state.world.throw, f"{whom.title}’s Defense")
        theirs = game.throw(attempt.theirs, throw)
    return replace(roll, attempt=attempt, theirs=theirs)


def _move_attack(state: State, roll_id: str, target_id: str) -> State:
    roll, whom = state.shelf.need(Roll, roll_id), state.shelf.need(Character, target_id)
    blow, challenge = blow_of(roll), roll.attempt.challenge
    earlier = {each.blow.target: each for each in roll.earlier_targets}
    if target_id == blow.target:  # their own defence, in place of a number or a mistaken stun
        own = replace(roll.attempt, blow=replace(blow, defence_given=False))
        moved = _aimed_afresh(state, replace(roll, attempt=own), whom)
        if moved.attempt.challenge == challenge or not moved.attempt.challenge.aimed:
            return replace(state, sheets=())
    elif was := earlier.pop(target_id, None):
        restored = replace(was.blow, power=blow.power, luck=blow.luck)
        check_luck(whom, restored.ward)
        attempt = replace(roll.attempt, challenge=was.challenge, blow=restored)
        moved = replace(roll, attempt=attempt, theirs=was.theirs)
    else:
        moved = _aimed_afresh(state, roll, whom)
    if blow.target not in ("", target_id):
        earlier[blow.target] = EarlierTarget(challenge, blow, roll.theirs)
    moved = replace(moved, earlier_targets=tuple(earlier.values()), edited=True)
    return regraded(replace(state, sheets=()), moved)


def retarget(state: State, roll_id: str, target_id: str) -> State:
    """Move an attack to another fighter. Moving it back restores the first result."""
    return fix(state, roll_id, do(_move_attack, roll_id, target_id))


def _with_stumbles_as_they_were(state: State, roll: Roll) -> Roll:
    """Give a roll the stumble that the fight's earlier rolls now call for."""
    attempt, blow, before = roll.attempt, roll.attempt.blow, fight.state_before(state, roll)
    combat, challenge = GAMES[attempt.challenge.game].combat, attempt.challenge
    if blow is None:
        if attempt.size is None:  # a total that was called out has had it applied already
            return roll
        return replace(roll, attempt=combat.with_stumble(attempt, before.stumble(roll.character)))
    if challenge.rival is None or not blow.target:
        return roll
    stumble = before.stumble(blow.target)
    adjustment = challenge.rival_adjustment - blow.stumble + stumble
    challenge = replace(challenge, rival_adjustment=adjustment)
    return replace(
        roll, attempt=replace(attempt, challenge=challenge, blow=replace(blow, stumble=stumble))
    )


def follow_correction(before: State, state: State, corrected: Roll) -> State:
    """Grade again the later rolls of a turn, if a Fix or a Delete has made or unmade a stumble."""
    combat = GAMES[corrected.attempt.challenge.game].combat
    versions = [corrected, state.shelf.get(Roll, corrected.id)]
    if not any(roll and combat.stumble(cards.read(roll).tier) for roll in versions):
        return state
    told = []
    for roll_id in fight.rolls_later_in_turn(state, corrected):
        roll = state.shelf.get(Roll, roll_id)
        if roll and roll == before.shelf.get(Roll, roll_id):
            followed = struck(_with_stumbles_as_they_were(state, roll), state.world.throw)
            if followed != roll:
                state = replace(state, shelf=rolls.change(state.shelf, followed, state.world.now))
                told.append(f"roll {roll.number} is now {cards.read(followed).headline}")
    return state.telling(f"With the stumble changed, {', and '.join(told)}.") if told else state

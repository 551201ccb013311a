"""The damage on an attack's card: real dice for it, LUC on either side, and the armour."""

from dataclasses import replace

from aplomb.games import real
from aplomb.games.catalogue import GAMES
from aplomb.model import Blow, Character, Roll, Wound
from aplomb.rules import AplombError, Die, limits
from aplomb.rules.dice import Throw
from aplomb.table import fight
from aplomb.table.actions.card import regraded
from aplomb.table.actions.setup import check_luck
from aplomb.table.state import State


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
    return regraded(
        replace(state, sheets=()), replace(roll, wound=wound, edited=roll.edited or again)
    )


def roll_damage_here(state: State, roll_id: str) -> State:
    return regraded(replace(state, sheets=()), state.shelf.need(Roll, roll_id), throw_all=True)


def _reblown(state: State, roll: Roll, blow: Blow) -> State:
    return regraded(state, replace(roll, attempt=replace(roll.attempt, blow=blow)))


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


def retarget(state: State, roll_id: str, id: str) -> State:
    """The same dice on someone else. Their defence is thrown only if its dice are different."""
    roll, whom = state.shelf.need(Roll, roll_id), state.shelf.need(Character, id)
    game, fighter = GAMES[whom.game], fight.fight_of(state).fighter(id)
    if id == blow_of(roll).target:
        return replace(state, sheets=())
    blow = fight.landing_on(blow_of(roll), whom, fighter)
    challenge = game.combat.aimed(blow, whom, blow.stunned, fight.stumble(state, fighter))
    attempt, theirs = replace(roll.attempt, challenge=challenge, blow=blow), roll.theirs
    if challenge.rival != roll.attempt.challenge.rival:
        theirs = () if challenge.rival is None else game.throw(attempt.theirs, state.world.throw)
    roll = replace(roll, attempt=attempt, theirs=theirs, edited=True)
    return regraded(replace(state, sheets=()), roll)

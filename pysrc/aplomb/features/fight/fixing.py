from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import roll_damage, run_fix, save_and_regrade
from aplomb.features.check.setup import check_luck
from aplomb.features.fight.damage import attack_of
from aplomb.features.fight.planning import Target
from aplomb.features.fight.state import current_fight, fight_before, rolls_later_in_turn
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.model.rolls import EarlierTarget, Roll
from aplomb.store import rolls


def _aimed_afresh(state: State, roll: Roll, defender: Character) -> Roll:
    """Aim the same dice at someone else. A defence that was entered or called out still stands."""
    game, old, old_blow = GAMES[defender.game], roll.attempt.challenge, attack_of(roll)
    target = Target.of(defender, fight_before(state, roll))
    if defender.id == old_blow.defender_id:
        target = target._replace(stunned=defender.id in current_fight(state).stunned)
    challenge, attack = target.aim(game, old_blow)
    challenge = replace(challenge, label=old.label, secret=old.secret)
    was_called_out = old.target is not None and (old_blow.defence_given or not old_blow.defender_id)
    if was_called_out and challenge.target is None:
        challenge, attack = challenge.with_target(old.target), replace(attack, defence_given=True)
    attempt, theirs = replace(roll.attempt, challenge=challenge, attack=attack), roll.their_dice
    if challenge.rival is None or roll.their_entered_sum is not None:
        theirs = ()
    elif challenge.rival != old.rival or not theirs:
        throw = real_dice.for_purpose(state.environment.throw, f"{defender.title}’s Defense")
        theirs = game.throw(attempt.rival_attempt, throw)
    return replace(roll, attempt=attempt, their_dice=theirs)


def _move_attack(state: State, roll_id: str, target_id: str) -> State:
    roll, defender = state.records.need(Roll, roll_id), state.records.need(Character, target_id)
    attack, challenge = attack_of(roll), roll.attempt.challenge
    earlier = {each.attack.defender_id: each for each in roll.earlier_targets}
    if (
        target_id == attack.defender_id
    ):  # their own defence, in place of a number or a mistaken stun
        own = replace(roll.attempt, attack=replace(attack, defence_given=False))
        moved = _aimed_afresh(state, replace(roll, attempt=own), defender)
        if moved.attempt.challenge == challenge or not moved.attempt.challenge.has_target:
            return replace(state, sheets=())
    elif was := earlier.pop(target_id, None):
        restored = replace(was.attack, power=attack.power, damage_luck=attack.damage_luck)
        check_luck(defender, restored.defender_luck)
        attempt = replace(roll.attempt, challenge=was.challenge, attack=restored)
        moved = replace(roll, attempt=attempt, their_dice=was.their_dice)
    else:
        moved = _aimed_afresh(state, roll, defender)
    if attack.defender_id not in ("", target_id):
        earlier[attack.defender_id] = EarlierTarget(challenge, attack, roll.their_dice)
    moved = replace(moved, earlier_targets=tuple(earlier.values()), edited=True)
    return save_and_regrade(replace(state, sheets=()), moved)


def fix_attack_target(state: State, roll_id: str, target_id: str) -> State:
    """Move an attack to another fighter. Moving it back restores the first result."""
    return run_fix(state, roll_id, do(_move_attack, roll_id, target_id))


def _with_stumbles_as_they_were(state: State, roll: Roll) -> Roll:
    """Give a roll the stumble that the fight's earlier rolls now call for."""
    attempt, attack, before = roll.attempt, roll.attempt.attack, fight_before(state, roll)
    combat, challenge = GAMES[attempt.challenge.game].combat, attempt.challenge
    if attack is None:
        if attempt.size is None:  # a total that was called out has had it applied already
            return roll
        return replace(roll, attempt=combat.with_stumble(attempt, before.stumble(roll.character)))
    if challenge.rival is None or not attack.defender_id:
        return roll
    stumble = before.stumble(attack.defender_id)
    adjustment = challenge.rival_adjustment - attack.stumble + stumble
    challenge = replace(challenge, rival_adjustment=adjustment)
    return replace(
        roll, attempt=replace(attempt, challenge=challenge, attack=replace(attack, stumble=stumble))
    )


def follow_correction(before: State, state: State, corrected: Roll) -> State:
    """Grade again the later rolls of a turn, if a Fix or a Delete has made or unmade a stumble."""
    combat = GAMES[corrected.attempt.challenge.game].combat
    versions = [corrected, state.records.get(Roll, corrected.id)]
    if not any(roll and combat.stumble(cards.read(roll).tier) for roll in versions):
        return state
    told = []
    for roll_id in rolls_later_in_turn(state, corrected):
        roll = state.records.get(Roll, roll_id)
        if roll and roll == before.records.get(Roll, roll_id):
            followed = roll_damage(
                _with_stumbles_as_they_were(state, roll), state.environment.throw
            )
            if followed != roll:
                state = replace(
                    state, records=rolls.change(state.records, followed, state.environment.now)
                )
                told.append(f"roll {roll.number} is now {cards.read(followed).headline}")
    return state.with_notice(f"With the stumble changed, {', and '.join(told)}.") if told else state

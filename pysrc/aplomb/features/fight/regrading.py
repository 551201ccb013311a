"""Carrying a correction on to the outcomes of the later rolls of a fight.

A roll is graded by how things stood when it was made: a stun, a stumble, a condition, whether its
patient was down. After a correction the fight is gone through again, and each later roll is given
what now stood. A fight that has ended has no events left, so its rolls keep their outcomes. So do
the rolls on someone whose health has been agreed in a merge since, or that figure could change,
and those that only another phone has counted.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from aplomb.app import State
from aplomb.features.fight.attack.damage import roll_damage
from aplomb.features.fight.attack.planning import Defender
from aplomb.features.fight.conditions import lowest_face, with_turn_damage
from aplomb.features.fight.health.between_turns import take_from_the_bleeding, take_from_the_dying
from aplomb.features.fight.health.care import (
    conditions_ended,
    dice_that_leave,
    health_roll,
    what_stops_healing,
    with_armour_taken_off,
)
from aplomb.features.fight.health.care_checks import (
    first_aid_change,
    first_aid_purpose,
    first_aid_target,
)
from aplomb.features.fight.replay import FightState, apply_event
from aplomb.features.fight.replay_cache import state_after
from aplomb.features.fight.state import Hindrances, fight_record, index_of_roll
from aplomb.features.rolling.following import with_help_as_it_is
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.health import last_agreed
from aplomb.games.mechanics import Countdowns
from aplomb.model import (
    AFTER_ARMOUR,
    AttackSpec,
    Binding,
    Caregiving,
    Character,
    ConditionCheck,
    DiceLost,
    Healing,
    HealthRoll,
    Injury,
    LoggedRoll,
    Purpose,
    RecoveryCheck,
    Rested,
    Resting,
    Roll,
    Rolled,
    ShakeOffRoll,
    Stabilised,
    Stabilising,
    StunCheck,
    WoundsBound,
    new_id,
    time_of_id,
    with_part,
)
from aplomb.model.fight import FightEvent, GoStarted, TurnStarted
from aplomb.model.immutable import replace
from aplomb.rules import dice
from aplomb.store import players, rolls


def _update_defence(
    roll: Roll, attack: AttackSpec, defender: Character, fight: FightState, state: State
) -> Roll:
    """Give an attack its defender's stun, stumble and conditions. Their own numbers stay."""
    game, challenge = GAMES[defender.game], roll.attempt.challenge
    target = Defender.of(defender, fight, attack.defender.health, roll.id)
    aimed, now = target.aim(game, attack)
    attack = attack.with_defender(exposure=now.defender.exposure, caveat=now.defender.caveat)
    if attack.rulings.defence_given:
        return roll.with_attack(attack)
    if attack.defender.full_defence is not None:
        full, name = attack.defender.full_defence, attack.defence_name
        challenge = challenge.with_target(
            game.combat.conditions.defence_under(full, name, target.effects)
        )
    elif challenge.rival is not None and aimed.rival is not None:
        adjustment = challenge.rival_adjustment - attack.defender.stumble + now.defender.stumble
        challenge = replace(challenge, rival_adjustment=adjustment)
    else:
        challenge = replace(aimed, label=challenge.label, secret=challenge.secret)
    attack = attack.with_defender(stunned=now.defender.stunned, stumble=now.defender.stumble)
    roll = replace(roll, attempt=replace(roll.attempt, challenge=challenge, attack=attack))
    if challenge.rival is not None and not roll.their_dice and roll.real.their_total is None:
        their_dice = game.throw(roll.attempt.rival_attempt, state.environment.throw)
        return replace(roll, their_dice=their_dice)
    return roll


def _update_roller(state: State, roll: Roll, fight: FightState) -> Roll:
    """Give a roll its own maker's stumble and conditions."""
    game = GAMES[roll.attempt.challenge.game]
    roller = state.records.get(Character, roll.character)
    # A total that was called out has had them applied already.
    if roller is None or roll.attempt.size is None:
        return roll
    attempt = Hindrances.of(fight, roller, roll.id).apply(roll.attempt)
    if attempt.added == roll.attempt.added:
        return roll
    return game.with_fixed_adjustment(roll, attempt, state.environment.throw) or roll


def _with_purpose(roll: Roll, purpose: Purpose, target: int | None) -> Roll:
    """Give a check the purpose and the target that the rules now set. With no target it is void."""
    is_given = bool(roll.purpose and roll.purpose.target_given)
    if target and not is_given:
        challenge = roll.attempt.challenge.with_target(target)
        roll = replace(roll, attempt=replace(roll.attempt, challenge=challenge))
    return replace(roll, purpose=replace(purpose, void=not target, target_given=is_given))


def _stun_target(fight: FightState, roll: Roll, check: StunCheck) -> int:
    if isinstance(check, RecoveryCheck):
        return fight.stunned.get(roll.character, 0)
    fighter_id, target = fight.stun_checks.get(check.cause, ("", 0))
    return target if fighter_id == roll.character else 0


def _update_health_roll(
    state: State, roll: HealthRoll, patient: Character, fight: FightState
) -> HealthRoll:
    """Work out again an entry that the rules called for, and void it if they no longer would."""
    game, levels = GAMES[roll.game], fight.conditions_of(patient, roll.id)
    rules, countdowns = game.combat.health, game.mechanic(Countdowns)
    if roll.condition:
        count = game.combat.conditions.turn_damage(patient, levels).get(roll.condition, 0)
        if count and roll.dice and count != len(roll.dice):
            more = [
                dice.plain(1, 6, throw=state.environment.throw)[0]
                for _ in range(count - len(roll.dice))
            ]
            roll = with_turn_damage(roll, (*roll.dice, *more)[:count])
        return replace(roll, void=not count)
    if roll.cause:
        return replace(roll, void=fight.damage_back.get(roll.cause) != patient.id)
    meets_armour = roll.hit_sort not in (None, AFTER_ARMOUR)
    if meets_armour and roll.exposure != fight.effects_on(patient, roll.id).exposure:
        return with_armour_taken_off(state, roll)
    match roll.change:
        case Healing() | Rested():
            is_rest = isinstance(roll.change, Rested)
            is_void = bool(what_stops_healing(fight, patient, roll.id, is_rest=is_rest))
            ends = conditions_ended(fight, patient, roll.change, roll.id)
            return replace(roll, void=is_void, ends=ends)
        case Stabilised() | WoundsBound():
            if first_aid_target(fight, patient, roll.id) is None:
                return replace(roll, void=True)
            purpose = first_aid_purpose(state, fight, patient, roll.id)
            return replace(roll, change=first_aid_change(purpose), ends=purpose.ends, void=False)
        case DiceLost() if countdowns:
            if roll.dice:
                lost = dice_that_leave(countdowns, roll.dice[: roll.health.dice_left])
                roll = replace(roll, change=DiceLost(lost))
            return replace(roll, void=not rules.is_dying(roll.health))
    return roll


def _update(state: State, roll: LoggedRoll, fight: FightState) -> LoggedRoll:
    """Give a roll as it would have been, had the fight stood like this just before it."""
    patient = state.records.get(Character, roll.patient.id) if roll.patient else None
    if patient and last_agreed(patient) >= time_of_id(roll.id):
        return roll
    if patient and patient.id in players.counted_elsewhere(state.records, roll):
        return roll
    if patient and roll.patient and not roll.patient.left_out:
        rules = GAMES[patient.game].combat.health
        health = rules.health_of(patient, roll.id, roll.patient.health.maximum)
        roll = roll.with_health(health, left_out=False)
        if isinstance(roll, HealthRoll):
            return _update_health_roll(state, roll, patient, fight)
        if isinstance(roll, Roll) and isinstance(roll.purpose, Stabilising | Binding):
            on_oneself = roll.character == patient.id
            target = first_aid_target(fight, patient, roll.id, on_oneself=on_oneself)
            purpose = first_aid_purpose(state, fight, patient, roll.id) if target else roll.purpose
            roll = _with_purpose(
                roll,
                replace(purpose, patient_name=roll.purpose.patient_name, health=health),
                target,
            )
        elif isinstance(roll, Roll) and isinstance(roll.purpose, Caregiving):
            roll = _with_purpose(roll, roll.purpose, rules.caregiver_target(health))
    if isinstance(roll, ShakeOffRoll) and (roller := state.records.get(Character, roll.character)):
        return replace(roll, lowest_face=lowest_face(fight, roller, roll.condition, roll.id))
    if not isinstance(roll, Roll):
        return roll
    if isinstance(check := roll.purpose, ConditionCheck):
        has_it = check.condition in fight.added_conditions(roll.character)
        roll = replace(roll, purpose=replace(check, void=not has_it))
    attack = roll.attempt.attack
    if attack and (defender := state.records.get(Character, attack.defender.id)):
        roll = _update_defence(roll, attack, defender, fight, state)
    if isinstance(roll.purpose, StunCheck):
        roll = _with_purpose(roll, roll.purpose, _stun_target(fight, roll, roll.purpose))
    return _update_roller(state, roll, fight)


def _is_void(roll: LoggedRoll) -> bool:
    if isinstance(roll, Roll) and roll.purpose:
        return roll.purpose.void
    return isinstance(roll, HealthRoll) and roll.void


def _regrade(state: State, roll: LoggedRoll, fight: FightState) -> tuple[State, str]:
    """Bring one roll up to date, and say what has become of it, if its outcome has changed."""
    new = roll
    for index in range(len(roll.parts)):
        new = with_part(new, _update(state, new.parts[index], fight))
    if isinstance(new, Roll) and isinstance(new.purpose, Resting):
        new = with_help_as_it_is(state, new)  # the caregiver's roll may have been regraded
    if new == roll:
        return state, ""
    if rolls.with_health_of(new, roll) == roll:  # the next rolls are graded by this health too
        return replace(state, records=rolls.save(state.records, new)), ""
    if isinstance(new, Roll):
        new = roll_damage(new, state.environment.throw)
    state = replace(state, records=rolls.change(state.records, new, state.environment.now))
    if _is_void(roll) != _is_void(new):
        return state, f"roll {new.number} {'no longer counts' if _is_void(new) else 'counts again'}"
    headline = cards.read(new).headline
    is_same = headline == cards.read(roll).headline
    return state, "" if is_same else f"roll {new.number} is now {headline}"


def _add_missed_damage(
    state: State, go: GoStarted, later: Sequence[FightEvent], was: FightState, fight: FightState
) -> tuple[State, list[Rolled]]:
    """Roll the damage that a go would have started with, for each condition that is new to it."""
    fighter = state.records.get(Character, go.fighter)
    if (
        fighter is None
        or go.go
        or not state.settings.counts_health
        or last_agreed(fighter) >= go.id
    ):
        return state, []
    combat = GAMES[fighter.game].combat
    due = combat.conditions.turn_damage(fighter, fight.conditions_of(fighter))
    dealt = {*combat.conditions.turn_damage(fighter, was.conditions_of(fighter))}
    dealt |= {name for whose, name in fight.this_turn.condition_damage if whose == fighter.id}
    for event in later if due.keys() - dealt else ():
        if isinstance(event, TurnStarted):
            break
        roll = rolls.find(state.records, event.roll) if isinstance(event, Rolled) else None
        if isinstance(roll, HealthRoll) and roll.character == fighter.id:
            dealt.add(roll.condition)
    added: list[Rolled] = []
    for name in (name for name in due if name not in dealt):
        at = go.id + 1 + len(added)
        if later and at >= later[0].id:
            break
        thrown = dice.plain(due[name], 6, throw=state.environment.throw)
        roll = replace(
            health_roll(state, fighter, name, Injury()),
            id=new_id(at, state.environment.token),
            at=at,
            condition=name,
        )
        roll = with_turn_damage(roll, thrown).with_health(
            combat.health.health_of(fighter, roll.id), False
        )
        state = replace(state, records=rolls.add(state.records, roll))
        state = state.with_table(last_roll_number=roll.number)
        added.append(Rolled(at, roll.id))
    return state, added


def _regrade_fight(
    before: State, state: State, game_key: str, corrected: list[LoggedRoll]
) -> State:
    events = list(fight_record(state, game_key).events)
    starts = [index_of_roll(tuple(events), roll.id) for roll in corrected]
    # A roll from an earlier fight may have changed the health with which this one began.
    index = min(
        bisect_left(events, time_of_id(roll.id), key=lambda event: event.id)
        if start is None
        else start
        for roll, start in zip(corrected, starts, strict=True)
    )
    unchanged = state_after(state.records, tuple(events[:index]))
    was, fight = unchanged.copy(), unchanged.copy()  # without the correction, and with it
    changes = []
    while index < len(events):
        event = events[index]
        index += 1
        if isinstance(event, TurnStarted) and fight.turn:
            state = take_from_the_dying(state, game_key, event.id, before)
            state = take_from_the_bleeding(state, game_key, event.id, fight, was)
        elif isinstance(event, Rolled) and (roll := rolls.find(state.records, event.roll)):
            state, change = _regrade(state, roll, fight)
            changes.append(change)
        elif isinstance(event, GoStarted):
            state, added = _add_missed_damage(state, event, events[index:], was, fight)
            if added:
                events[index:index] = added
                state = state.with_record(
                    replace(fight_record(state, game_key), events=tuple(events))
                )
                for each in added:
                    missed = state.records.need(HealthRoll, each.roll)
                    changes.append(
                        f"{missed.character_name} took {missed.change.amount} for {missed.name}"
                    )
        apply_event(was, event, partial(rolls.find, before.records))
        apply_event(fight, event, partial(rolls.find, state.records))
    if not any(changes):
        return state
    return state.adding_notice(f"With that changed, {', and '.join(filter(None, changes))}.")


def _bears_on_a_fight(roll: LoggedRoll) -> bool:
    if isinstance(roll, Roll):
        return bool(roll.attempt.attack or roll.purpose)
    return isinstance(roll, HealthRoll | ShakeOffRoll)


def regrade_later_rolls(before: State, state: State, corrected: Sequence[LoggedRoll]) -> State:
    """Bring each fight's rolls up to date, from the first of these corrected rolls onward."""
    by_game: dict[str, list[LoggedRoll]] = {}
    for roll in filter(_bears_on_a_fight, corrected):
        by_game.setdefault(cards.read(roll).game, []).append(roll)
    for game_key, game_rolls in by_game.items():
        state = _regrade_fight(before, state, game_key, game_rolls)
    return state

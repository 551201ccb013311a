"""Conditions: adding and removing them, the damage that they deal, and the tries to end them."""

from aplomb.app import State, add_fight_event, time_after_fight
from aplomb.app.asking import ask_player
from aplomb.features.fight.health.care import health_roll, show_in_fight
from aplomb.features.fight.health.care_checks import check_for, roll_for_purpose
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import current_fight
from aplomb.features.rolling.making import next_log_entry
from aplomb.games.catalogue import GAMES
from aplomb.model import (
    Character,
    ConditionCheck,
    HealthRoll,
    Injury,
    LedgerLine,
    ShakeOffRoll,
    ledger,
    new_id,
)
from aplomb.model.fight import Tagged
from aplomb.model.immutable import replace
from aplomb.rules import Die, dice
from aplomb.rules.limits import AplombError, Limit


def _with_persistent(state: State, fighter: Character, name: str, level: int) -> State:
    """Give a fighter this level of a persistent condition, in place of any that they have."""
    if state.game.combat.conditions.persistent(fighter).get(name, 0) == level:
        return state
    at = ledger.next_time(fighter, time_after_fight(state, fighter))
    line_id = new_id(max(at, state.environment.now), state.environment.token)
    line = LedgerLine(line_id, cured=(name,), inflicted=(name,) * level)
    return state.with_record(ledger.merge_lines(fighter, [line]))


def add_condition(state: State, fighter_id: str, typed: str) -> State:
    """Give a fighter a condition by hand, or take it one level higher."""
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.conditions
    name = rules.standard_name(typed)
    if not name:
        return state
    if rules.is_immune(fighter, name):
        raise AplombError(f"{fighter.title} is immune to {name}, so it has no effect.")
    level = rules.next_level(name, current_fight(state).added_conditions(fighter_id))
    state = add_fight_event(state, Tagged(0, fighter_id, name, level))
    return state.undoable("condition", f"adding {name}")


def remove_condition(state: State, fighter_id: str, name: str) -> State:
    state = _with_persistent(state, state.records.need(Character, fighter_id), name, 0)
    state = add_fight_event(state, Tagged(0, fighter_id, name, 0))
    return state.undoable("condition", f"removing {name}")


def set_persistent(state: State, fighter_id: str, name: str, is_persistent: bool) -> State:
    """Make a condition last until a night's rest, or only for the fight."""
    fighter = state.records.need(Character, fighter_id)
    level = current_fight(state).conditions_of(fighter).get(name, 0)
    state = _with_persistent(state, fighter, name, level if is_persistent else 0)
    state = add_fight_event(state, Tagged(0, fighter_id, name, 0 if is_persistent else level))
    return state.undoable("condition", f"changing {name}")


def yet_to_try(state: State, fighter: Character) -> list[str]:
    """List the conditions that a fighter can still try to end in this turn."""
    fight, rules = current_fight(state), state.game.combat.conditions
    tried = fight.this_turn.tried_to_end if fight.has_turns(fighter.id) else set()
    return [
        name
        for name in fight.conditions_of(fighter)
        if name in fight.added_conditions(fighter.id)
        and (fighter.id, name) not in tried
        and (rules.are_shaken_off or rules.named(name).ends_on_check)
    ]


def lowest_face(fight: FightState, fighter: Character, name: str, before: str = "") -> int:
    """Give the lowest face of a d6 that shakes one of a fighter's conditions off."""
    condition = GAMES[fighter.game].combat.conditions.named(name)
    return condition.at_level(fight.conditions_of(fighter, before).get(name, 1)).shaken_off_from


def shake_off(state: State, fighter_id: str, condition: str) -> State:
    fighter = state.records.need(Character, fighter_id)
    answer = ask_player(
        state, fighter, "shake off", range(1, 7), f"Tap their d6 against {condition}."
    )
    thrown: tuple[Die, ...]
    if answer:
        face = Limit("A face of a d6", 1, 6).check(answer.number)
        thrown = (Die(6, (face,)),)
    else:
        thrown = dice.plain(1, 6, throw=state.environment.throw)
    roll = ShakeOffRoll(
        *next_log_entry(state, time_after_fight(state, fighter)),
        game=fighter.game,
        dice=thrown,
        character=fighter.id,
        character_name=fighter.name,
        condition=condition,
        lowest_face=lowest_face(current_fight(state), fighter, condition),
    )
    return show_in_fight(state, roll).undoable("shake off", f"{fighter.title}’s try at {condition}")


def check_to_end(state: State, fighter_id: str, name: str) -> State:
    """Roll the check between turns that ends a condition."""
    fighter, combat = state.records.need(Character, fighter_id), state.game.combat
    stat, target = (
        combat.health.endurance_roll(fighter),
        combat.conditions.named(name).ends_on_check,
    )
    check = check_for(state, fighter, stat, f"Stop {name}", target)
    return roll_for_purpose(state, fighter, check, ConditionCheck(name))


def why_no_luck(state: State, character: Character) -> str | None:
    """Say so if a condition stops a character from spending LUC."""
    levels = current_fight(state).conditions_of(character)
    names = GAMES[character.game].combat.conditions.those_that(levels, lambda each: each.stops_luck)
    return f"{character.title} is {names[0]}, and cannot spend LUC." if names else None


def turn_damage_due(state: State, fighter: Character) -> dict[str, int]:
    """Give the dice of damage that a fighter's conditions have still to deal in this turn."""
    fight = current_fight(state)
    rules = state.game.combat.conditions
    dice_by_condition = rules.turn_damage(fighter, fight.conditions_of(fighter))
    dealt = fight.this_turn.condition_damage
    return {
        name: count for name, count in dice_by_condition.items() if (fighter.id, name) not in dealt
    }


def with_turn_damage(roll: HealthRoll, thrown: tuple[Die, ...]) -> HealthRoll:
    """Give the entry for a condition's damage these dice."""
    working = f"{len(thrown)}d6, no SOAK"
    return replace(roll, dice=thrown, change=Injury(dice.total(thrown)), working=working)


def take_turn_damage(state: State, fighter_id: str) -> State:
    """Roll and apply the damage that a fighter's conditions deal as their go starts."""
    results = []
    for name, count in turn_damage_due(state, state.records.need(Character, fighter_id)).items():
        fighter = state.records.need(Character, fighter_id)
        thrown = dice.plain(count, 6, throw=state.environment.throw)
        roll = replace(health_roll(state, fighter, name, Injury()), condition=name)
        state = show_in_fight(state, with_turn_damage(roll, thrown))
        results.append(f"{dice.total(thrown)} for {name}")
    if len(results) > 1:  # the card shows only the last
        return state.with_notice(f"{fighter.title} takes {' and '.join(results)}.")
    return state

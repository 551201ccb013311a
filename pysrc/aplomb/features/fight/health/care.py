"""Changes in health that are no attack or check: by hand, by a spoken hit, and while dying.

Each is an entry of the log, so Fix, Delete and Undo treat it as they do any roll.
"""

from typing import NamedTuple

from aplomb.app import State, add_fight_event, time_after_fight
from aplomb.app.asking import ask_player
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import current_fight, fight_before, health_now
from aplomb.features.rolling.cards import save_change
from aplomb.features.rolling.making import next_log_entry, save_roll, show_cards
from aplomb.features.rolling.setup import check_luck
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns
from aplomb.model import (
    AFTER_ARMOUR,
    Character,
    CountdownStarted,
    DiceLost,
    Health,
    HealthChange,
    HealthRoll,
    Injury,
    LedgerLine,
    LoggedRoll,
    Rested,
    Rolled,
    SetTo,
    Stabilised,
    StabilisingHealing,
    StunInjury,
    ledger,
    new_id,
    number,
    time_of_id,
)
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, Die, dice, limits
from aplomb.rules.limits import Limit

# Wounds that healed longer ago than this are dropped, which keeps a hero's link short.
_WOUNDS_KEPT_FOR = 14 * 24 * 3_600_000  # milliseconds
# The ids of the latest are kept, so that a merge knows them in a copy that still has them open.
_DROPPED_IDS_KEPT = 24


def show_in_fight(state: State, roll: LoggedRoll) -> State:
    """Save a new roll as an event of the fight, and show its card on the Fight tab."""
    state = add_fight_event(save_roll(state, roll), Rolled(0, roll.id)).with_table(fighting=True)
    return show_cards(state, [roll])


def health_roll(
    state: State,
    character: Character,
    name: str,
    change: HealthChange,
    thrown: tuple[Die, ...] = (),
) -> HealthRoll:
    """Make the log's next entry, for a change to a character's health."""
    return HealthRoll(
        *next_log_entry(state, time_after_fight(state, character)),
        game=character.game,
        dice=thrown,
        character=character.id,
        character_name=character.name,
        name=name,
        change=change,
        health=health_now(character),
        ends=conditions_ended(current_fight(state), character, change),
    )


def _check_points(points: int) -> None:
    if points < 0:
        raise AplombError("Give a number that is 0 or more.")


def what_stops_healing(
    fight: FightState, character: Character, before: str = "", *, is_rest: bool = False
) -> str:
    """Name a condition that keeps a character from healing. A rest ends a persistent one first."""
    rules, levels = GAMES[character.game].combat.conditions, fight.conditions_of(character, before)
    if is_rest:
        levels = {
            name: levels[name] for name in fight.added_conditions(character.id).keys() & levels
        }
    return next(iter(rules.those_that(levels, lambda each: each.stops_healing)), "")


def check_can_heal(state: State, character: Character, *, is_rest: bool = False) -> None:
    if condition := what_stops_healing(current_fight(state), character, is_rest=is_rest):
        raise AplombError(
            f"{character.title} is {condition}, and cannot be healed. "
            "To overrule that, remove the condition or use Set."
        )


def conditions_ended(
    fight: FightState, character: Character, change: HealthChange, before: str = ""
) -> tuple[str, ...]:
    """Name the conditions that a change in a character's health ends."""
    rules = GAMES[character.game].combat.conditions
    if isinstance(change, Rested):
        return tuple(rules.persistent(character, before))
    if isinstance(change, StabilisingHealing | Stabilised):
        return rules.ended_by_care(fight.conditions_of(character, before))
    return ()


def hurt(state: State, character_id: str, points: int) -> State:
    """Take points off a character's health, with nothing taken off for armour."""
    _check_points(points)
    character = state.records.need(Character, character_id)
    state = show_in_fight(state, health_roll(state, character, "Hurt", Injury(points)))
    return state.undoable("hurt", f"hurting {character.title}")


def heal(state: State, character_id: str, points: int) -> State:
    _check_points(points)
    character = state.records.need(Character, character_id)
    check_can_heal(state, character)
    change = state.game.combat.health.healing(points)
    state = show_in_fight(state, health_roll(state, character, "Healed", change))
    if state.game.combat.health.is_dead(health_now(character)):
        state = state.with_notice(f"{character.title} was dead. Undo this if they are to stay so.")
    return state.undoable("heal", f"healing {character.title}")


def set_health(state: State, character_id: str, left: int) -> State:
    """Bring a character's health to a number, with no stun or other consequence."""
    character = state.records.need(Character, character_id)
    health = health_now(character)
    if left > health.maximum:
        raise AplombError(
            f"{character.title} has {health.maximum} at most. Edit them to raise that."
        )
    roll = health_roll(state, character, f"Set to {number(left)}", SetTo(left))
    return show_in_fight(state, roll).undoable("health", f"setting {character.title}’s health")


class HitDetails(NamedTuple):
    """What has been said about a hit, apart from its damage."""

    sort: str | None = None  # None for the usual sort
    sixes: int = 0
    stuns: bool = False


def take_hit(state: State, character_id: str, details: HitDetails, damage: int) -> State:
    """Take damage that was called out, less whatever armour counts against this sort of hit."""
    _check_points(damage)
    character = state.records.need(Character, character_id)
    roll = health_roll(
        state,
        character,
        "Hit" if state.is_gm else "You are hit",
        StunInjury() if details.stuns else Injury(),
    )
    sort = details.sort or ""
    count = state.game.combat.damage.vuln_dice_for_sort(character, sort)
    thrown = dice.plain(count, 6, throw=state.environment.throw) if count else ()
    roll = replace(roll, dice=thrown, called=damage, hit_sort=sort, sixes=details.sixes)
    state = show_in_fight(state, with_armour_taken_off(state, roll))
    return state.undoable("hit", f"the hit on {character.title}")


def set_luck_against(state: State, roll_id: str, count: int) -> State:
    """Set how many LUC dice a character takes off a hit that was called out."""
    roll = state.records.need(HealthRoll, roll_id)
    limits.LUCK.check(count)
    check_luck(state, state.records.need(Character, roll.character), count - roll.luck)
    thrown = dice.with_luck_dice(roll.luck_dice, count, state.environment.throw)
    roll = replace(roll, luck=count, luck_dice=thrown)
    return save_change(state, with_armour_taken_off(state, roll))


def fix_amount(state: State, roll_id: str, amount: int) -> State:
    """Correct the number on an entry that hurt or healed, or enter what real dice gave."""
    roll = state.records.need(HealthRoll, roll_id)
    _check_points(amount)
    if roll.hit_sort is None:
        fixed = replace(roll, change=replace(roll.change, amount=amount), dice=(), working="")
    else:
        fixed = with_armour_taken_off(state, replace(roll, called=amount))
    return save_change(replace(state, sheets=()), fixed)


def with_armour_taken_off(state: State, roll: HealthRoll) -> HealthRoll:
    """Work out a hit that was called out, from the armour of whoever it is on."""
    character = state.records.get(Character, roll.character)
    if roll.hit_sort is None or character is None:
        return roll
    if roll.hit_sort == AFTER_ARMOUR:
        luck = dice.total(roll.luck_dice[: roll.luck])
        working = f"{roll.called}, less LUC {luck}" if luck else "as the GM said, after armour"
        change = replace(roll.change, amount=max(0, roll.called - luck))
        return replace(roll, change=change, working=working)
    roll = replace(roll, exposure=fight_before(state, roll).effects_on(character, roll.id).exposure)
    amount, working = GAMES[roll.game].combat.damage.damage_taken(character, roll)
    return replace(roll, change=replace(roll.change, amount=amount), working=working)


def endurance_dice(state: State, character: Character) -> int:
    """Give the dice of a character's dying countdown and of their rest, in a game with those."""
    countdowns = state.game.mechanic(Countdowns)
    return countdowns.dying_dice(character) if countdowns else 0


def start_countdown(state: State, character_id: str) -> State:
    """Give a foe who is down the dying countdown that a hero has from the first."""
    foe = state.records.need(Character, character_id)
    roll = health_roll(state, foe, "Dying", CountdownStarted(endurance_dice(state, foe)))
    return show_in_fight(state, roll).undoable("dying", f"starting {foe.title}’s countdown")


def dice_that_leave(countdowns: Countdowns, thrown: tuple[Die, ...]) -> int:
    """Count the dice that one roll takes out of a dying countdown, which is a slow one."""
    return sum(die.total >= countdowns.speeds["slow"] for die in thrown)


def roll_dying_countdown(state: State, character_id: str) -> State:
    character = state.records.need(Character, character_id)
    countdowns, health = state.game.mechanic(Countdowns), health_now(character)
    if not (countdowns and state.game.combat.health.is_dying(health)):
        raise AplombError(f"{character.title} is not dying.")
    advice = f"{health.dice_left}d6. Tap how many sixes."
    counts = range(health.dice_left + 1)
    if answer := ask_player(state, character, "countdown", counts, advice):
        lost = Limit("The number of sixes", 0, health.dice_left).check(answer.number)
        roll = health_roll(state, character, "Dying countdown", DiceLost(lost))
        return show_in_fight(state, replace(roll, working="called out"))
    thrown = dice.plain(health.dice_left, countdowns.sides, throw=state.environment.throw)
    lost = dice_that_leave(countdowns, thrown)
    roll = health_roll(state, character, "Dying countdown", DiceLost(lost), thrown)
    return show_in_fight(state, replace(roll, working="a 6 leaves the pool"))


def forget_old_wounds(state: State) -> State:
    """Drop from each hero's ledger the wounds that were wholly healed some time ago."""
    rules, long_ago = state.game.combat.health, state.environment.now - _WOUNDS_KEPT_FOR
    for hero in state.heroes:
        healed_at = [
            time_of_id(line.id)
            for line, _, health in rules.history(hero)
            if health == replace(rules.unhurt(hero), maximum=health.maximum)
            and time_of_id(line.id) < long_ago
            and not line.drops_wounds
        ]
        if not healed_at:
            continue
        mark_id = new_id(healed_at[-1] + 1, "")
        dropped = [line for line in hero.ledger if line.id < mark_id]
        ids = {line.id for line in dropped if line.health or line.health_set}
        ids.update(*(line.left_out for line in dropped if line.health_set))
        latest = tuple(sorted(ids)[-_DROPPED_IDS_KEPT:])
        lasting = tuple(hero.persistent_conditions(before=mark_id).elements())
        mark = LedgerLine(mark_id, health_set=Health(), left_out=latest, inflicted=lasting)
        state = state.with_record(ledger.merge_lines(hero, [mark]))
    return state

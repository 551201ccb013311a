"""What the passing of time does to health: a turn's end, and a fight's."""

from aplomb.app import State, time_after_fight
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import health_now
from aplomb.games.catalogue import GAMES
from aplomb.games.health import last_agreed
from aplomb.model import (
    Bled,
    Character,
    LedgerLine,
    TurnPassed,
    Woke,
    ledger,
    new_id,
)


def take_from_the_dying(
    state: State, game_key: str, turn_started: int, before: State | None = None
) -> State:
    """Take a point from everyone who was dying as a turn started, in a game where that happens.

    After a correction, `before` is the state without it, and only the newly dying lose the point.
    """
    rules = GAMES[game_key].combat.health
    if not (rules.lost_each_turn and state.settings.counts_health):
        return state
    line_id, change = new_id(turn_started, "turn"), TurnPassed(rules.lost_each_turn)

    def was_dying(fighter: Character) -> bool:
        return rules.is_dying(rules.health_of(fighter, before=line_id))

    for fighter in state.records.fighters():
        if fighter.game != game_key or not was_dying(fighter):
            continue
        saved = ledger.find_line(fighter, line_id)
        if saved and saved.health:
            continue
        if before:
            old = before.records.get(Character, fighter.id)
            # A figure that has just come in a merge is how they stand now, after those turns.
            if not old or was_dying(old) or last_agreed(old) != last_agreed(fighter):
                continue
        line = LedgerLine(line_id, health=change, maximum=rules.health_of(fighter, line_id).maximum)
        state = state.with_record(ledger.overwrite_line(fighter, line, now=0))
    return state


def take_from_the_bleeding(
    state: State, game_key: str, turn_started: int, fight: FightState, was: FightState | None = None
) -> State:
    """Take what their conditions cost from each fighter, as a turn starts.

    After a correction, `was` is how the fight stood without it, and only what differs is changed.
    """
    rules, line_id = GAMES[game_key].combat.health, new_id(turn_started, "turn-bleeding")
    for fighter in state.records.fighters() if state.settings.counts_health else ():
        if fighter.game != game_key:
            continue
        lost = fight.effects_on(fighter).hit_points_lost
        lost_before = was.effects_on(fighter).hit_points_lost if was else 0
        if lost != lost_before and last_agreed(fighter) < turn_started:
            maximum = rules.health_of(fighter, line_id).maximum
            line = LedgerLine(line_id, health=Bled(lost) if lost else None, maximum=maximum)
            state = state.with_record(ledger.overwrite_line(fighter, line, now=0))
    return state


def wake(state: State, fighter_id: str) -> State:
    """Wake someone whom a stun weapon has knocked out."""
    fighter = state.records.need(Character, fighter_id)
    at = max(state.environment.now, time_after_fight(state, fighter))
    line = LedgerLine(new_id(at, "woke"), health=Woke(), maximum=health_now(fighter).maximum)
    state = state.with_record(ledger.merge_lines(fighter, [line]))
    state = state.adding_notice(f"{fighter.title} wakes with 1 {state.game.combat.health.name}.")
    return state.undoable("waking", f"waking {fighter.title}")

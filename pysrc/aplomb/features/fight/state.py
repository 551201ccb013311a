"""Reading the fight from the app's state: how it stands, who is in it, and whom they aim at."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import NamedTuple, TypeVar

from aplomb.app import State, table_part_changer
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.replay_cache import state_after
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import RollChoice
from aplomb.model import (
    DEFENDING,
    NUMBER_TARGET,
    AttackSetup,
    Attempt,
    Character,
    FightSetup,
    FightTabState,
    Health,
    LoggedRoll,
    Rolled,
)
from aplomb.model.fight import Fight, FightEvent
from aplomb.model.immutable import replace
from aplomb.rules import turns

T = TypeVar("T")

with_fight_tab = table_part_changer("fight", FightTabState)


def once_for_a_state(work_out: Callable[[State], T]) -> Callable[[State], T]:
    """Keep a function's result for the latest state, since one draw asks for it many times."""
    latest: list[tuple[State, T]] = []

    @wraps(work_out)
    def give(state: State) -> T:
        if not (latest and latest[0][0] is state):
            latest[:] = [(state, work_out(state))]
        return latest[0][1]

    return give


def once_for_a_fight(work_out: Callable[[State], T]) -> Callable[[State], T]:
    """Keep a function's result until the fight, a fighter or a setting changes.

    It must not depend on anything else, such as who is acting.
    """
    latest: list[tuple[FightState, object, T]] = []

    @wraps(work_out)
    def give(state: State) -> T:
        fight, rest = current_fight(state), (state.game, state.settings, state.fighters)
        if not (latest and latest[0][0] is fight and latest[0][1] == rest):
            latest[:] = [(fight, rest, work_out(state))]
        return latest[0][2]

    return once_for_a_state(give)


def fight_record(state: State, game_key: str = "") -> Fight:
    """Give the saved fight of one game; by default, of the game that is being played."""
    return state.records.single(Fight, f"{game_key or state.game.key}-")


@once_for_a_state
def current_fight(state: State) -> FightState:
    """Work out from its events how the fight stands."""
    return state_after(state.records, fight_record(state).events)


@once_for_a_state
def is_players_tab(state: State) -> bool:
    """Say whether the Fight tab is a player's, whose foes and order are on the GM's phone."""
    return not (state.is_gm or any(each.foe for each in state.fighters))


def index_of_roll(events: tuple[FightEvent, ...], roll_id: str) -> int | None:
    """Find a roll's own event among a fight's. It has none if it is of an earlier fight."""
    for index in reversed(range(len(events))):
        event = events[index]
        if isinstance(event, Rolled) and event.roll == roll_id:
            return index
    return None


def fight_before(state: State, roll: LoggedRoll) -> FightState:
    """Work out how the fight stood just before one of its rolls, for a Fix of that roll."""
    events = fight_record(state, cards.read(roll).game).events
    index = index_of_roll(events, roll.id)
    return state_after(state.records, events if index is None else events[:index])


@lru_cache(maxsize=128)  # one draw asks for each fighter's several times
def health_now(character: Character) -> Health:
    return GAMES[character.game].combat.health.health_of(character)


def health_of(state: State, character: Character) -> Health | None:
    """Give a character's health, or None if this phone does not count it."""
    return health_now(character) if state.settings.counts_health else None


def is_down(state: State, character: Character) -> bool:
    health = health_of(state, character)
    return bool(health and health.is_down)


@once_for_a_fight
def goes_by_fighter(state: State) -> dict[str, list[turns.Go]]:
    """Give the goes of this round for each fighter who has any, by the fighter's id."""
    found: dict[str, list[turns.Go]] = {}
    for go in _goes_of_round(state):
        found.setdefault(go.fighter, []).append(go)
    return found


@once_for_a_fight
def _goes_of_round(state: State) -> list[turns.Go]:
    return current_fight(state).goes(state.game.combat.order, state.fighters)


@once_for_a_fight
def fighters_in_order(state: State) -> list[Character]:
    """List everyone in the fight, even if down, in this round's order, and then the unplaced."""
    fighters, goes = state.fighters, _goes_of_round(state)
    places = {go.fighter: index for index, go in enumerate(goes) if go.number == 0}
    return sorted(fighters, key=lambda fighter: places.get(fighter.id, len(goes)))


@once_for_a_fight
def standing_fighters(state: State) -> list[Character]:
    return [fighter for fighter in fighters_in_order(state) if not is_down(state, fighter)]


@once_for_a_fight
def standing_ids(state: State) -> set[str]:
    return {fighter.id for fighter in standing_fighters(state)}


def dying_allies(state: State, fighter: Character) -> list[Character]:
    """List the dying on a fighter's side by id, so that a new turn's order changes no button."""
    rules = state.game.combat.health
    dying = (
        each
        for each in fighters_in_order(state)
        if each.foe == fighter.foe and (health := health_of(state, each)) and rules.is_dying(health)
    )
    return sorted(dying, key=lambda each: each.id)


def fight_setup(state: State) -> FightSetup:
    """Give what the Fight tab remembers for the game that is being played."""
    game = state.game.key
    return next((each for each in state.table.fight.fights if each.game == game), FightSetup(game))


def chosen_setup(state: State) -> AttackSetup:
    """Give what has been set up for the acting fighter since their last attack."""
    game, character_id = state.game.key, state.roller_id
    for setup in state.table.fight.attacks:
        if setup.game == game and setup.character == character_id:
            return setup
    return AttackSetup(game, character_id)


def attack_setup(state: State) -> AttackSetup:
    """Give the acting fighter's setup, aimed at their last target unless they chose another."""
    setup = chosen_setup(state)
    last_roll = current_fight(state).last_attacks.get(state.roller_id)
    if setup.target or not (last_roll and last_roll.attempt.attack):
        return setup
    attack = last_roll.attempt.attack
    if attack.defender.id:
        return replace(setup, target=attack.defender.id)
    number = last_roll.attempt.challenge.target
    if number is None or attack.rulings.defence_given:
        return setup
    return replace(setup, target=NUMBER_TARGET, number=number)


def is_opponent(actor: Character | None, other: Character) -> bool:
    """Say whether two fighters are on different sides. No character counts as a hero."""
    return other.foe != bool(actor and actor.foe)


def possible_targets(actor: Character | None, fighters: list[Character]) -> list[Character]:
    """List whom `actor` can attack, opponents first.

    Each side is sorted by id, so that a new turn's order does not move the buttons.
    """
    others = (fighter for fighter in fighters if not actor or fighter.id != actor.id)
    return sorted(others, key=lambda fighter: (not is_opponent(actor, fighter), fighter.id))


def target_of(state: State, setup: AttackSetup) -> Character | None:
    """Give the target if they are still in the fight, and otherwise the first standing opponent.

    Someone who is down is the target only if they were chosen for this very attack. None means that
    the next roll is not aimed at a fighter.
    """
    if setup.target in (NUMBER_TARGET, DEFENDING):
        return None
    chosen = state.records.get(Character, setup.target)
    is_in_fight = chosen and not chosen.out_of_fight and chosen.game == state.game.key
    was_just_chosen = chosen_setup(state).target == setup.target
    if chosen and is_in_fight and (was_just_chosen or not is_down(state, chosen)):
        return chosen
    actor = state.character
    targets = possible_targets(actor, standing_fighters(state))
    return targets[0] if targets and is_opponent(actor, targets[0]) else None


def other_targets(state: State) -> list[Character]:
    """List those who have no button in the row of targets: allies, and anyone who is down."""
    actor, standing = state.character, standing_ids(state)
    targets = possible_targets(actor, fighters_in_order(state))
    return [each for each in targets if each.id not in standing or not is_opponent(actor, each)]


class Hindrances(NamedTuple):
    """A fighter's stumble and conditions, as a circumstance of their rolls."""

    stumble: int  # what it adds to their Defense: 0, or a penalty
    conditions: tuple[tuple[str, int], ...]  # the name and the level of each

    @staticmethod
    def of(fight: FightState, fighter: Character | None, before: str = "") -> "Hindrances":
        """Give a fighter's now, or as they were just before the roll with an id."""
        if fighter is None:
            return Hindrances(0, ())
        levels = fight.conditions_of(fighter, before)
        return Hindrances(fight.stumble(fighter.id), tuple(levels.items()))

    def apply(self, attempt: Attempt, choice: RollChoice | None = None) -> Attempt:
        """Give an attempt these penalties, in place of any that it has."""
        combat = GAMES[attempt.challenge.game].combat
        attempt = combat.conditions.with_conditions(attempt, dict(self.conditions))
        return combat.attacks.with_stumble(attempt, self.stumble)

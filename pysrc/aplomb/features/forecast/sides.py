"""Who is on each side of a fight or of a scene's step, and how they stand."""

from functools import lru_cache
from typing import NamedTuple

from aplomb.app import State
from aplomb.features.creatures.foes import fight_step, game_of
from aplomb.features.creatures.sheets import THE_FIGHT, Destination
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import current_fight
from aplomb.features.fight.stun import stun_checks_owed
from aplomb.features.rolling.planning import Plan
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import Situation
from aplomb.games.game import Game
from aplomb.model import AttackAdjustments, Attempt, Challenge, Character, Creature, Settings
from aplomb.model.immutable import replace
from aplomb.rules.forecast import Fighter


class Member(NamedTuple):
    """One fighter on a side."""

    character: Character
    situation: Situation


class FoeGroup(NamedTuple):
    """The standing foes who were made from one creature, or a single foe who was made from none."""

    members: list[Member]
    newcomer: Member | None  # one more of them, whose character is the creature itself

    @property
    def title(self) -> str:
        return (self.newcomer or self.members[0]).character.title


class Sides(NamedTuple):
    """Everyone who can still affect a fight, or come to harm in it."""

    game: Game
    heroes: list[Member]
    groups: list[FoeGroup]

    @property
    def foes(self) -> list[Member]:
        return [member for group in self.groups for member in group.members]


@lru_cache(maxsize=128)  # the sheet is drawn again after every slice
def _attacks(character: Character, settings: Settings, adjustment: int) -> tuple[Attempt, ...]:
    attacks = GAMES[character.game].combat.attacks
    plan = Plan(Challenge(character.game, attacks.kind), settings)
    attempts = map(plan.attempt, attacks.weapons(character))
    return tuple(replace(attempt, adjustment=adjustment) for attempt in attempts)


@lru_cache(maxsize=128)
def as_fighter(member: Member) -> Fighter:
    return GAMES[member.character.game].combat.fighters.for_forecast(*member)


def _score_left(fight: FightState, fighter: Character) -> int | None:
    """Give the AP that a fighter has left, or None if they have yet to recover or to roll."""
    turn, place = fight.this_turn, fight.places.get(fighter.id)
    if fighter.id in fight.stunned:
        can_try = fighter.id not in turn.cannot_recover and not turn.spent
        return None if can_try or not fight.turn else 0
    if place is None or place.stunned:
        return None
    return fight.score_left(GAMES[fighter.game].combat.order, fighter.id)


def _actions_spent(fight: FightState, fighter: Character) -> int | None:
    """Count the actions that a fighter has used or let pass, or give None before their go."""
    turn = fight.this_turn
    goes = fight.goes(GAMES[fighter.game].combat.order, [fighter]) if fight.turn else []
    started = [go for go in goes if (fighter.id, go.number) in turn.goes]
    if not started:
        return turn.spent[fighter.id] if goes and turn.spent[fighter.id] else None
    go = started[-1]
    is_acting = turn.goes[-1] == (fighter.id, go.number)
    return go.actions_by_its_end - (go.actions_left(turn) if is_acting else 0)


def _member(state: State, fight: FightState, character: Character) -> Member:
    combat, key = GAMES[character.game].combat, character.id
    is_counted = state.settings.counts_health
    kept, place = fight.kept.get(key, AttackAdjustments()), fight.places.get(key)
    situation = Situation(
        health=(combat.health.health_of if is_counted else combat.health.unhurt)(character),
        attacks=_attacks(character, state.settings, kept.added),
        conditions=tuple(fight.added_conditions(key).items()),
        persistent=tuple(combat.conditions.persistent(character).items()),
        given_defences=tuple(
            (name, value) for (whose, name), value in fight.given_defences.items() if whose == key
        ),
        score=place.score if place else None,
        score_left=_score_left(fight, character),
        actions_spent=_actions_spent(fight, character),
        stumbled=bool(fight.stumble(key)),
        surprised=key in fight.surprised,
        stun_target=fight.stunned.get(key),
        stun_checks=tuple(stun_checks_owed(state, character).values()) if fight.stun_checks else (),
    )
    return Member(character, situation)


def read_sides(state: State, destination: Destination) -> Sides:
    """Give the sides of the fight in progress, or of a step's fight as it would start."""
    game = game_of(state, destination)
    fight = current_fight(state) if destination == THE_FIGHT else FightState()
    fighters = [each for each in state.records.fighters() if each.game == game.key]
    heroes = [_member(state, fight, each) for each in fighters if not each.foe]
    if destination == THE_FIGHT:
        foes = [each for each in fighters if each.foe]
    else:
        _, step = fight_step(state, destination)
        foes = [each for key in step.foes if (each := state.records.get(Creature, key))]

    groups: dict[str, FoeGroup] = {}
    for foe in foes:
        member, key = _member(state, fight, foe), foe.creature or foe.id
        if member.situation.health.is_down:
            continue
        if key not in groups:
            creature = state.records.get(Creature, key)
            groups[key] = FoeGroup([], _member(state, fight, creature) if creature else None)
        groups[key].members.append(member)
    living = [each for each in heroes if not game.combat.health.is_dead(each.situation.health)]
    return Sides(game, living, list(groups.values()))

"""Whose go it is: the order of a round, and who in it is still to act."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aplomb.games.combat import Combat
from aplomb.games.fight import FightState
from aplomb.model.characters import Character
from aplomb.rules import turns


class Go(NamedTuple):
    """One fighter's time to act in a round."""

    fighter: Character
    number: int  # which of their goes it is, from 0
    score: int  # their action points as the round began, or the initiative count
    # These two are for a game with actions.
    actions: int = 0
    actions_by_its_end: int = 0  # those of this go and of any earlier ones


def action_points(fight: FightState, fighter_id: str) -> int:
    """Give the action points that a fighter has left in this turn."""
    place = fight.places.get(fighter_id)
    if place is None or fighter_id in fight.stunned:
        return 0
    return max(0, place.score - fight.this_turn.spent[fighter_id])


def _goes_of(fight: FightState, combat: Combat, fighter: Character) -> list[Go]:
    score = fight.places[fighter.id].score
    if combat.has_action_points:
        turn = fight.this_turn
        return [Go(fighter, 0, score - turn.spent[fighter.id] + turn.spent_this_round[fighter.id])]
    goes: list[Go] = []
    actions = 0
    for count, on_that_count in Counter(turns.action_counts(score, fighter.actions)).items():
        actions += on_that_count
        goes.append(Go(fighter, len(goes), count, on_that_count, actions))
    return goes


def actions_left(fight: FightState, go: Go) -> int:
    """Give the actions that are left in the latest go. Unused ones are not saved."""
    turn = fight.this_turn
    spent = turn.spent[go.fighter.id]
    return max(0, min(go.actions - (spent - turn.spent_before_go), go.actions_by_its_end - spent))


def round_order(fight: FightState, combat: Combat, fighters: Sequence[Character]) -> list[Go]:
    """List the goes of this round in order, for those of these fighters who have a place."""
    goes = [
        go for each in fighters if each.id in fight.places for go in _goes_of(fight, combat, each)
    ]

    def rank(go: Go) -> tuple[object, ...]:
        place = fight.places[go.fighter.id]
        is_stunned = place.stunned or go.fighter.id in fight.stunned
        return not is_stunned, go.score, place.tie_break, place.rolloff

    return sorted(goes, key=rank, reverse=True)


def is_waiting(fight: FightState, combat: Combat, go: Go) -> bool:
    """Say whether a go is still to come in this round, for a fighter who is standing.

    One who has passed, and has too few action points to attack, is not asked again.
    """
    turn, fighter_id = fight.this_turn, go.fighter.id
    if (fighter_id, go.number) in turn.goes:
        return False
    if not combat.has_action_points:
        return turn.spent[fighter_id] < go.actions_by_its_end
    least = combat.attack_cost if fighter_id in turn.passed else 1
    return fighter_id not in turn.acted and action_points(fight, fighter_id) >= least

"""Working out the state of a fight from its events."""

from dataclasses import dataclass, field

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.progress import FindRoll
from aplomb.model.attempts import AttackAdjustments
from aplomb.model.events import Rolled
from aplomb.model.fight import (
    AdjustmentsKept,
    Fight,
    OrderPlace,
    Placed,
    Stunned,
    Surprised,
    TurnStarted,
)
from aplomb.model.rolls import Roll


@dataclass
class FightState:
    """Where a fight stands. Fighters are named by the ids of their characters."""

    turn: int = 0  # 0 until anyone has a place in the order
    places: dict[str, OrderPlace] = field(default_factory=dict)
    surprised: set[str] = field(default_factory=set)  # for the turn that comes next
    stunned: set[str] = field(default_factory=set)
    kept: dict[str, AttackAdjustments] = field(default_factory=dict)  # for all of a fighter's rolls
    rolls_this_turn: list[Roll] = field(default_factory=list)
    latest_roll: Roll | None = None  # the latest roll, unless the order has been rolled since
    last_attacks: dict[str, Roll] = field(default_factory=dict)  # by attacker
    # The DEFENSEs that were put on cards by hand, by fighter and by which DEFENSE it is.
    given_defences: dict[tuple[str, str], int] = field(default_factory=dict)

    @property
    def order(self) -> list[OrderPlace]:
        """The places, with the first to act first."""
        return sorted(
            self.places.values(),
            key=lambda place: (not place.stunned, place.score, place.tie_break, place.rolloff),
            reverse=True,
        )

    def stumble(self, fighter: str) -> int:
        """Give what a fighter's misses this turn add to their own Defense: 0, or a penalty."""
        penalties = [0]
        for roll in self.rolls_this_turn:
            if fighter and roll.character == fighter:
                combat = GAMES[roll.attempt.challenge.game].combat
                if roll.attempt.challenge.kind == combat.attack_kind:
                    penalties.append(combat.stumble(cards.read(roll).tier))
        return min(penalties)


def _set_mark(fighters: set[str], event: Surprised | Stunned) -> None:
    """Put the event's fighter into the set, or take them out, as the event says."""
    if event.on:
        fighters.add(event.fighter)
    else:
        fighters.discard(event.fighter)


def _apply_roll(state: FightState, roll: Roll) -> None:
    state.rolls_this_turn.append(roll)
    state.latest_roll = roll
    attack = roll.attempt.attack
    target = roll.attempt.challenge.target
    if attack:
        state.last_attacks[roll.character] = roll
        if attack.defence_given and attack.defender_id and target is not None:
            state.given_defences[attack.defender_id, attack.defence_name] = target


def fight_state(fight: Fight, find_roll: FindRoll) -> FightState:
    """Go through a fight's events in order, and give where it stands after the last."""
    state = FightState()
    for event in fight.events:
        match event:
            case Rolled():
                if isinstance(roll := find_roll(event.roll), Roll):
                    _apply_roll(state, roll)
            case TurnStarted():
                state.turn = event.turn
                state.places = {place.id: place for place in event.places}
                state.rolls_this_turn = []
                state.surprised = set()
                state.latest_roll = None
            case Placed():
                state.turn = max(1, state.turn)
                # When a newcomer has rolled for a place, the order is shown instead of a card.
                if any(place.dice and place.id not in state.places for place in event.places):
                    state.latest_roll = None
                state.places |= {place.id: place for place in event.places}
            case Surprised():
                _set_mark(state.surprised, event)
            case Stunned():
                _set_mark(state.stunned, event)
            case AdjustmentsKept():
                state.kept[event.fighter] = event.adjustments
    return state

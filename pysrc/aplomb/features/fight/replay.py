"""Working out the state of a fight from its events. Health is in each fighter's own ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field

from aplomb.games import cards
from aplomb.games.attacks import DAMAGE_BACK
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import Combat, TurnOrder
from aplomb.games.conditions import Conditions
from aplomb.games.health_cards import is_shaken_off
from aplomb.model import (
    AttackAdjustments,
    AttackSpec,
    Binding,
    Character,
    ConditionCheck,
    DiceLost,
    FindRoll,
    HealthRoll,
    Injury,
    LoggedRoll,
    RecoveryCheck,
    Roll,
    Rolled,
    ShakeOffRoll,
    Stabilising,
    StunCheck,
)
from aplomb.model.fight import (
    AdjustmentsKept,
    Ambushed,
    Camped,
    FightEvent,
    GoStarted,
    Moved,
    OrderPlace,
    Placed,
    RoundStarted,
    Stunned,
    Surprised,
    Tagged,
    TurnStarted,
)
from aplomb.rules import injury, turns
from aplomb.rules.conditions import Effects

_SHARED = ("latest_roll", "camp")  # these never change, so a copy of the state need not copy them


@dataclass
class TurnState(turns.Turn):
    """All that has happened since the turn began. Fighters are named by their characters' ids."""

    stumbles: dict[str, int] = field(default_factory=dict)  # the penalty to each one's Defense
    cannot_recover: set[str] = field(default_factory=set)  # just stunned, or have tried already
    tried_to_end: set[tuple[str, str]] = field(default_factory=set)  # fighter and condition
    newly_tagged: set[tuple[str, str]] = field(default_factory=set)  # fighter and condition
    rolled_countdown: set[str] = field(default_factory=set)
    condition_damage: set[tuple[str, str]] = field(default_factory=set)  # fighter and condition


@dataclass
class FightState:
    """Where a fight stands. Fighters are named by the ids of their characters."""

    turn: int = 0  # 0 until anyone has a place in the order
    this_turn: TurnState = field(default_factory=TurnState)
    places: dict[str, OrderPlace] = field(default_factory=dict)
    ambushers: tuple[str, ...] = ()  # those who act before there is an order
    surprised: set[str] = field(default_factory=set)  # for the turn that comes next
    stunned: dict[str, int] = field(default_factory=dict)  # the target to recover; 0 if not known
    # For each injury that calls for a check against a stun: who must make it, and its target.
    stun_checks: dict[str, tuple[str, int]] = field(default_factory=dict)
    conditions: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    kept: dict[str, AttackAdjustments] = field(default_factory=dict)  # for all their attacks
    latest_roll: LoggedRoll | None = None  # unless the order has been rolled since
    camp: Camped | None = None  # if nothing has been rolled since
    unjudged: list[str] = field(default_factory=list)  # the ids of hits that wait for the GM
    last_attacks: dict[str, Roll] = field(default_factory=dict)  # by attacker
    # The DEFENSEs that were put on cards by hand, by fighter and by which DEFENSE it is.
    given_defences: dict[tuple[str, str], int] = field(default_factory=dict)
    # The attacker of each miss for which the GM has chosen damage back, by the id of that roll.
    damage_back: dict[str, str] = field(default_factory=dict)
    damage_back_dealt: set[str] = field(default_factory=set)  # the ids of those misses, once it is
    attack_count: int = 0
    damage_dealt: Counter[str] = field(default_factory=Counter)  # by attacker

    @property
    def order(self) -> list[OrderPlace]:
        """The places as they were rolled, with the first to act first."""
        return sorted(
            self.places.values(),
            key=lambda place: (not place.stunned, place.score, place.tie_break, place.rolloff),
            reverse=True,
        )

    def copy(self) -> "FightState":
        """Give a state that can be changed without changing this one."""
        turn = TurnState(**{name: copy(value) for name, value in vars(self.this_turn).items()})
        fields = {name: copy(value) for name, value in vars(self).items() if name not in _SHARED}
        conditions = {fighter: dict(levels) for fighter, levels in self.conditions.items()}
        fields |= {"this_turn": turn, "conditions": defaultdict(dict, conditions)}
        return FightState(**fields, latest_roll=self.latest_roll, camp=self.camp)

    def stumble(self, fighter: str) -> int:
        """Give what a fighter's misses this turn add to their own Defense: 0, or a penalty."""
        return self.this_turn.stumbles.get(fighter, 0)

    def added_conditions(self, fighter: str) -> Conditions:
        """Give the conditions that a fighter has from this fight, and not the persistent ones."""
        return self.conditions.get(fighter, {})

    def conditions_of(self, fighter: Character, before: str = "") -> Conditions:
        """Give all of a fighter's conditions. `before` is the next roll's id, if it is past."""
        rules = GAMES[fighter.game].combat.conditions
        return rules.levels(fighter, self.added_conditions(fighter.id), before)

    def effects_on(self, fighter: Character, before: str = "") -> Effects:
        return GAMES[fighter.game].combat.conditions.effects(self.conditions_of(fighter, before))

    def has_turns(self, fighter: str) -> bool:
        """Say whether what a fighter does is being counted."""
        return fighter in self.places or fighter in self.ambushers

    def goes(self, order: TurnOrder, fighters: Iterable[Character]) -> list[turns.Go]:
        """List the goes of this round in order, for those of these fighters who have any."""
        goes = []
        for each in (fighter for fighter in fighters if self.has_turns(fighter.id)):
            usable = self.effects_on(each).actions(each.actions)
            if self.ambushers:
                usable = min(usable, order.ambush_actions)
            score = self.places[each.id].score if self.places else 0
            goes += order.rule.goes(self.this_turn, each.id, score, each.actions, usable)
        if self.ambushers:
            return goes

        def rank(go: turns.Go) -> tuple[object, ...]:
            place = self.places[go.fighter]
            is_stunned = place.stunned or go.fighter in self.stunned
            return not is_stunned, go.score, place.tie_break, place.rolloff

        return sorted(goes, key=rank, reverse=True)

    def score_left(self, order: TurnOrder, fighter: str) -> int | None:
        """Give a fighter's initiative, or the action points that they have left, if they rolled."""
        if fighter not in self.places:
            return None
        score, used = self.places[fighter].score, order.rule.score_used(self.this_turn, fighter)
        if fighter in self.stunned:
            return 0
        return max(0, score - used) if order.move_cost else score


def _act(state: FightState, fighter: str, cost: int, combat: Combat) -> None:
    """Pay for an action. It is free to someone who has no place in the order."""
    combat.order.rule.act(state.this_turn, fighter, cost if state.has_turns(fighter) else 0)


def _inflict(state: FightState, fighter: str, condition: str, combat: Combat) -> None:
    levels = state.conditions[fighter]
    levels[condition] = combat.conditions.next_level(condition, levels)


def _apply_to_target(state: FightState, part: Roll, combat: Combat) -> None:
    """Apply what an attack does to one of its targets."""
    card, attack, target = cards.read(part), part.attempt.attack, part.attempt.challenge.target
    if attack and attack.rulings.defence_given and part.target_id and target is not None:
        state.given_defences[part.target_id, attack.defence_name] = target
    if card.awaits_judgement:
        state.unjudged.append(part.id)
    if card.applied:
        state.damage_dealt[part.character] += card.applied.amount or 0
        for condition in card.applied.inflicts if part.target_id else ():
            _inflict(state, part.target_id, condition, combat)


def can_stumble(state: FightState, roll: Roll) -> bool:
    """Say whether a stumble after an attack is applied here. On a player's phone it is not."""
    return bool(roll.character and (roll.target_id or state.turn))


def _apply_attack(state: FightState, roll: Roll, attack: AttackSpec, combat: Combat) -> None:
    card = cards.read(roll)
    state.last_attacks[roll.character] = roll
    state.attack_count += 1
    _act(state, roll.character, combat.order.rule.attack_cost, combat)
    if can_stumble(state, roll) and (penalty := combat.attacks.stumble(card.tier)):
        state.this_turn.stumbles[roll.character] = penalty
    if roll.character and attack.rulings.mishap in combat.attacks.mishaps(card.tier):
        if attack.rulings.mishap == DAMAGE_BACK:
            state.damage_back[roll.id] = roll.character
        else:
            _inflict(state, roll.character, attack.rulings.mishap, combat)
    for part in roll.parts:
        _apply_to_target(state, part, combat)


def _stun(state: FightState, fighter: str, target: int) -> None:
    if fighter not in state.stunned:
        state.this_turn.cannot_recover.add(fighter)
    state.stunned[fighter] = injury.recovery_cr(state.stunned.get(fighter, 0), target)


def _apply_stun_check(state: FightState, roll: Roll, check: StunCheck) -> None:
    """Apply a check against a stun, unless a correction has removed the reason for it."""
    card, turn = cards.read(roll), state.this_turn
    succeeded = (card.tier or 0) > 0
    if check.void:
        return
    if isinstance(check, RecoveryCheck):
        turn.cannot_recover.add(roll.character)
        if succeeded:
            state.stunned.pop(roll.character, None)
    elif state.stun_checks.get(check.cause, ("", 0))[0] == roll.character:
        _, target = state.stun_checks.pop(check.cause)
        if not succeeded:
            _stun(state, roll.character, target)


def _try_to_end(state: FightState, fighter: str, condition: str, *, succeeded: bool) -> None:
    state.this_turn.tried_to_end.add((fighter, condition))
    if succeeded:
        state.conditions[fighter].pop(condition, None)


def _apply_roll(state: FightState, roll: LoggedRoll) -> None:
    card, turn = cards.read(roll), state.this_turn
    combat = GAMES[card.game].combat
    state.latest_roll, state.camp = roll, None
    patient, change = roll.patient, card.health_change
    damage = change.amount if isinstance(change, Injury) else 0
    if patient and combat.stuns and (target := combat.stuns.target(patient.health, damage)):
        state.stun_checks[roll.id] = (patient.id, target)
    for condition in card.ends:
        state.conditions[patient.id if patient else ""].pop(condition, None)
    match roll:
        case Roll(purpose=StunCheck() as check):
            _apply_stun_check(state, roll, check)
        case Roll(purpose=ConditionCheck(void=False, condition=condition)):
            _try_to_end(state, roll.character, condition, succeeded=(card.tier or 0) > 0)
        case Roll(purpose=Stabilising(void=False) | Binding(void=False)):
            _act(state, roll.character, combat.order.rule.first_aid_cost, combat)
        case Roll() if roll.attempt.attack:
            _apply_attack(state, roll, roll.attempt.attack, combat)
        case ShakeOffRoll() if roll.condition in state.added_conditions(roll.character):
            _act(state, roll.character, 1, combat)
            _try_to_end(state, roll.character, roll.condition, succeeded=is_shaken_off(roll))
        case HealthRoll():
            if roll.cause:  # even if it is void, it counts again once its cause does
                state.damage_back_dealt.add(roll.cause)
            if roll.condition and not roll.void:
                turn.condition_damage.add((roll.character, roll.condition))
            if isinstance(change, DiceLost):
                turn.rolled_countdown.add(roll.character)


def _apply_stun_by_hand(state: FightState, event: Stunned) -> None:
    """Stun a fighter or let them recover. Either settles any check that they had to make."""
    checks = state.stun_checks
    causes = [cause for cause, (fighter, _) in checks.items() if fighter == event.fighter]
    targets = [checks.pop(cause)[1] for cause in causes]
    if event.on:
        _stun(state, event.fighter, max(targets, default=0))
    else:
        state.stunned.pop(event.fighter, None)


def _apply_places(state: FightState, event: Placed) -> None:
    if state.ambushers:
        state.ambushers, state.this_turn = (), TurnState()
    state.turn, state.camp = max(1, state.turn), None
    turn = state.this_turn
    if not turn.spent and len(turn.goes) == 1:  # nobody has acted, so who is first may change
        turn.goes = []
    # When a newcomer has rolled for a place, the order is shown instead of a card.
    if any(place.dice and place.id not in state.places for place in event.places):
        state.latest_roll = None
    state.surprised -= {place.id for place in event.places if place.id not in state.places}
    state.places |= {place.id: place for place in event.places}


def apply_event(state: FightState, event: FightEvent, find_roll: FindRoll) -> None:
    """Change a fight's state to what it is after one more event."""
    match event:
        case Rolled():
            if roll := find_roll(event.roll):
                _apply_roll(state, roll)
        case TurnStarted():
            state.turn = event.turn
            state.this_turn = TurnState()
            state.places = {place.id: place for place in event.places}
            state.surprised = set()
            state.ambushers, state.latest_roll, state.camp = (), None, None
        case Ambushed() if not state.turn:
            state.ambushers, state.this_turn = event.fighters, TurnState()
            state.latest_roll = state.camp = None
        case Camped():
            state.camp = event
        case RoundStarted():
            state.this_turn.start_round()
        case GoStarted():
            state.this_turn.start_go(event.fighter, event.go)
        case Moved() if event.fighter in state.places:
            state.this_turn.spend(event.fighter, event.cost)
        case Placed():
            _apply_places(state, event)
        case Surprised(on=True):
            state.surprised.add(event.fighter)
        case Surprised():
            state.surprised.discard(event.fighter)
        case Stunned():
            _apply_stun_by_hand(state, event)
        case Tagged(level=0):
            state.conditions[event.fighter].pop(event.condition, None)
        case Tagged():
            state.conditions[event.fighter][event.condition] = event.level
            state.this_turn.newly_tagged.add((event.fighter, event.condition))
        case AdjustmentsKept():
            state.kept[event.fighter] = event.adjustments

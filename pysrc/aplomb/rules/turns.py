"""The order of turns in both games: who acts next, and what they can still do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from aplomb.rules.dice import Throw

# What things cost in Dungeons of Olde, in action points (AP).
ATTACK_AP = 2
MOVE_AP = 1  # for each space, after the free steps of a turn
RISE_AP = 2
FIRST_AID_AP = 3
SURPRISED_AP = 1  # the action points of a surprised fighter, who does not roll for them
ROUND_AP = 3  # the most that a fighter spends in one round

# These two are from O.L.D./N.E.W.
FIRST_AID_ACTIONS = 2
AMBUSH_ACTIONS = 1  # for each of the side that has won an ambush, before initiative


def action_counts(initiative: int, actions: int) -> list[int]:
    """Give the initiative count on which each of a fighter's actions falls in O.L.D./N.E.W.

    The first two are on their initiative. A third and last is 10 later; with more, each is 5 later.
    """
    step = 10 if actions == 3 else 5
    return [initiative - step * max(0, number - 1) for number in range(actions)]


class Contender(NamedTuple):
    """A fighter who is to be given a place in the order of turns."""

    id: str  # anything that tells them from the others, such as an id
    score: int  # the highest acts first
    stat: int  # it settles a tie between scores
    sides: int  # the size of their die in a roll-off, which settles a tie between stats
    rolloff: tuple[int, ...] = ()  # their throws in roll-offs so far


def put_in_order(contenders: Sequence[Contender], throw: Throw, depth: int = -1) -> list[Contender]:
    """Sort contenders with the first to act first, and throw the roll-offs that ties still need.

    The function calls itself for each tie. `depth` is then which throw of the roll-off to compare.
    """
    if len(contenders) < 2:
        return list(contenders)

    def throw_if_needed(contender: Contender) -> Contender:
        if depth < len(contender.rolloff):
            return contender
        return contender._replace(rolloff=(*contender.rolloff, throw(contender.sides)))

    def sort_key(contender: Contender) -> tuple[int, ...]:
        return (contender.score, contender.stat) if depth < 0 else (contender.rolloff[depth],)

    ranked = sorted(map(throw_if_needed, contenders), key=sort_key, reverse=True)
    ordered = []
    for _, tied in groupby(ranked, sort_key):
        ordered += put_in_order(list(tied), throw, depth + 1)
    return ordered


@dataclass
class Turn:
    """Who has done what since the turn began. A fighter is any text that names them.

    In Dungeons of Olde a turn has several rounds, and fighters spend action points. In
    O.L.D./N.E.W. it is a single round, and they spend actions.
    """

    spent: Counter[str] = field(default_factory=Counter)
    spent_this_round: Counter[str] = field(default_factory=Counter)
    acted: set[str] = field(default_factory=set)  # those who have done more than move this round
    goes: list[tuple[str, int]] = field(default_factory=list)  # each go of this round so far
    spent_before_go: int = 0  # what the latest go's fighter had spent when it started
    is_go_used: bool = False  # whether that fighter has done anything in it
    passed: set[str] = field(default_factory=set)  # those who did nothing in their last go
    stepped: set[str] = field(default_factory=set)  # those who have taken their free steps

    def start_round(self) -> None:
        self.passed |= {fighter for fighter, _ in self.goes if fighter not in self.spent_this_round}
        self.spent_this_round = Counter()
        self.acted = set()
        self.goes = []

    def start_go(self, fighter: str, number: int) -> None:
        self.goes.append((fighter, number))
        self.spent_before_go = self.spent[fighter]
        self.is_go_used = False

    def spend(self, fighter: str, cost: int) -> None:
        """Note that a fighter has done something. Free steps cost nothing, but are no pass."""
        if cost:
            self.spent[fighter] += cost
        else:
            self.stepped.add(fighter)
        self.spent_this_round[fighter] += cost
        self.passed.discard(fighter)
        if self.goes and self.goes[-1][0] == fighter:
            self.is_go_used = True


class Go(NamedTuple):
    """One fighter's time to act in a round."""

    fighter: str
    number: int  # which of their goes it is, from 0
    score: int  # their action points as the round began, or the initiative count
    # These two are for a game with actions.
    actions: int = 0
    actions_by_its_end: int = 0  # those of this go and of any earlier ones

    def actions_left(self, turn: Turn) -> int:
        """Give the actions that are left, if this is the latest go. Unused ones are not saved."""
        spent = turn.spent[self.fighter]
        in_this_go = self.actions - (spent - turn.spent_before_go)
        return max(0, min(in_this_go, self.actions_by_its_end - spent))


class ByInitiative:
    """The order of O.L.D./N.E.W. A score lasts the whole fight, and each round has its actions."""

    attack_cost = 1
    first_aid_cost = FIRST_AID_ACTIONS

    def goes(self, turn: Turn, fighter: str, score: int, actions: int, usable: int) -> list[Go]:
        """List a fighter's goes in this round. Of their `actions`, only the first are `usable`."""
        goes: list[Go] = []
        so_far = 0
        for count, on_that_count in Counter(action_counts(score, actions)[:usable]).items():
            so_far += on_that_count
            goes.append(Go(fighter, len(goes), count, on_that_count, so_far))
        # With no actions, they still have a go in which to shake something off.
        return goes or [Go(fighter, 0, score)]

    def can_take(self, turn: Turn, go: Go, *, ally_is_dying: bool) -> bool:
        """Say whether a fighter has anything left to act with, in a go that has not started."""
        return turn.spent[go.fighter] < max(1, go.actions_by_its_end)

    def act(self, turn: Turn, fighter: str, cost: int) -> None:
        """Pay for an action."""
        turn.acted.add(fighter)
        if cost:
            turn.spend(fighter, cost)

    def has_another_round(self, turn: Turn) -> bool:
        """Say whether the turn goes on, once everyone has had their go."""
        return False

    def score_used(self, turn: Turn, fighter: str) -> int:
        """Give how much of their score a fighter has used up in this turn."""
        return 0


def first_aid_ap(rolled: int, spent: int) -> int | None:
    """Give what first aid costs a fighter in Dungeons of Olde, or None if they cannot afford it.

    Someone who rolled too few action points can spend them all on it, if they do nothing else.
    """
    if rolled - spent >= FIRST_AID_AP:
        return FIRST_AID_AP
    return rolled if rolled > 0 and not spent else None


class ByActionPoints:
    """The order of Dungeons of Olde. A score is rolled each turn, and spent over several rounds."""

    attack_cost = ATTACK_AP
    first_aid_cost = FIRST_AID_AP

    def goes(self, turn: Turn, fighter: str, score: int, actions: int, usable: int) -> list[Go]:
        return [Go(fighter, 0, score - turn.spent[fighter] + turn.spent_this_round[fighter])]

    def can_take(self, turn: Turn, go: Go, *, ally_is_dying: bool) -> bool:
        """One who has passed is asked again only if they can attack, or give first aid."""
        can_give_aid = ally_is_dying and not turn.spent[go.fighter]
        least = ATTACK_AP if go.fighter in turn.passed and not can_give_aid else 1
        left = go.score - turn.spent_this_round[go.fighter]
        return go.fighter not in turn.acted and left >= least

    def act(self, turn: Turn, fighter: str, cost: int) -> None:
        """A fighter's second action shows that a new round has begun."""
        if fighter in turn.acted:
            turn.start_round()
        turn.acted.add(fighter)
        if cost:
            turn.spend(fighter, cost)

    def has_another_round(self, turn: Turn) -> bool:
        return bool(turn.spent_this_round)

    def score_used(self, turn: Turn, fighter: str) -> int:
        return turn.spent[fighter]

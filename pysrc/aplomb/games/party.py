"""A party check: what each hero rolls, the chance beforehand, and what the results come to."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import GroupVerdict, Pick, SkillRanks
from aplomb.model import Attempt, Character, NamedRoll, Roll
from aplomb.model.words import percent
from aplomb.rules import tasks
from aplomb.rules.odds import Spread


class Call(NamedTuple):
    """What everyone rolls: a stat, or a `skill` whose stat serves those who lack it."""

    stat: str
    skill: str = ""

    @property
    def title(self) -> str:
        return self.skill or self.stat


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def calls(game: Game, party: Sequence[Character]) -> list[Call]:
    """Every skill that anyone has, and then the stats. A skill's stat may be unknown, and empty."""
    skills: list[Call] = []
    found = [each for who in party for each in who.rolls if not (each.is_weapon or each.defends)]
    for named in sorted(found, key=lambda each: not each.stat):
        if not any(_same(named.title, known.skill) for known in skills):
            skills.append(Call(named.stat, named.title))
    stats = [name for name in game.stats if any(who.stat(name).value for who in party)]
    return [*skills, *map(Call, stats)]


def call_named(game: Game, party: Sequence[Character], name: str) -> Call | None:
    return next((call for call in calls(game, party) if _same(call.title, name)), None)


def pick_for(game: Game, who: Character, call: Call) -> Pick:
    own = (each for each in who.rolls if not each.is_weapon and _same(each.title, call.skill))
    named = next(own, None) if call.skill else None
    if named is None:
        ranks = game.mechanic(SkillRanks) if call.skill else None
        named = NamedRoll(call.title, call.stat, ranks.untrained if ranks else 0)
    named = replace(named, stat=named.stat or call.stat)
    made = game.named(replace(who, rolls=(named,)))
    return made[0] if made else next(each for each in game.picks(who) if each.ref == call.stat)


def prospect(attempts: Sequence[Attempt]) -> str:
    """The chance that the group succeeds, or in a game with no such rule, how many should."""
    if not attempts or not all(GAMES[a.challenge.game].has_odds(a) for a in attempts):
        return ""
    first, game = attempts[0], GAMES[attempts[0].challenge.game]
    if first.challenge.target is None:
        target = tasks.rolled_target(game.handful(first.theirs), game.total(first.theirs))
    else:
        target = Spread(first.challenge.target, (1,))
    if first.challenge.needs and game.kind(first.challenge.kind).lasts == "contest":
        target = Spread(target.start + 1, target.weights)  # a tied round is not won
    shares = tasks.group_counts([(game.handful(a), game.total(a)) for a in attempts], target)
    if not game.mechanic(GroupVerdict):
        mean = sum(count * share for count, share in enumerate(shares))
        return f"{float(mean):.1f} of {len(attempts)}"
    wins = (share for n, share in enumerate(shares) if tasks.majority(n, len(attempts)) > 0)
    return percent(min(Fraction(1), sum(wins, Fraction(0))))


class Tally(NamedTuple):
    headline: str
    detail: str
    tier: int | None


def tally(cards: Sequence[Card]) -> Tally:
    """A success by failing forward counts as a failure."""
    if not all(card.verdict for card in cards):
        return Tally(f"{len(cards)} rolled", "", None)
    won = sum((card.tier or 0) > 0 for card in cards)
    count = f"{won} of {len(cards)} succeed{'s' * (won == 1)}"
    if not GAMES[cards[0].game].mechanic(GroupVerdict):
        return Tally(count, "", None)
    side, first = tasks.majority(won, len(cards)), cards[0].roll
    if side < 0 and isinstance(first, Roll) and first.attempt.fail_forward:
        return Tally("Through, with a setback", count, 0)
    headline, tier = {
        1: ("The group succeeds", 2),
        0: ("Even split", None),
        -1: ("The group fails", -2),
    }[side]
    return Tally(headline, count + ": the GM decides" * (side == 0), tier)

"""A party check: what each hero rolls, the chance beforehand, and what the results come to."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import GroupVerdict, RollChoice, SkillRanks
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import Roll
from aplomb.model.words import percent
from aplomb.rules import tasks
from aplomb.rules.odds import Distribution


class PartyRoll(NamedTuple):
    """What everyone rolls: a stat, or a `skill` whose stat serves those who lack it."""

    stat: str
    skill: str = ""

    @property
    def title(self) -> str:
        return self.skill or self.stat


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def party_rolls(game: Game, party: Sequence[Character]) -> list[PartyRoll]:
    """Every skill that anyone has, and then the stats. A skill's stat may be unknown, and empty."""
    skills: list[PartyRoll] = []
    found = [
        each
        for character in party
        for each in character.rolls
        if not (each.is_weapon or each.defends)
    ]
    for named in sorted(found, key=lambda each: not each.stat):
        if not any(_same(named.title, known.skill) for known in skills):
            skills.append(PartyRoll(named.stat, named.title))
    stats = [name for name in game.stats if any(character.stat(name).value for character in party)]
    return [*skills, *map(PartyRoll, stats)]


def party_roll_named(game: Game, party: Sequence[Character], name: str) -> PartyRoll | None:
    return next((call for call in party_rolls(game, party) if _same(call.title, name)), None)


def choice_for(game: Game, character: Character, call: PartyRoll) -> RollChoice:
    own = (each for each in character.rolls if not each.is_weapon and _same(each.title, call.skill))
    named = next(own, None) if call.skill else None
    if named is None:
        ranks = game.mechanic(SkillRanks) if call.skill else None
        named = NamedRoll(call.title, call.stat, ranks.untrained if ranks else 0)
    named = replace(named, stat=named.stat or call.stat)
    made = game.named_choices(replace(character, rolls=(named,)))
    return (
        made[0]
        if made
        else next(each for each in game.roll_choices(character) if each.ref == call.stat)
    )


def describe_chance(attempts: Sequence[Attempt]) -> str:
    """The chance that the group succeeds, or in a game with no such rule, how many should."""
    if not attempts or not all(GAMES[a.challenge.game].has_odds(a) for a in attempts):
        return ""
    first, game = attempts[0], GAMES[attempts[0].challenge.game]
    if first.challenge.target is None:
        target = tasks.rolled_target(
            game.dice_set(first.rival_attempt), game.total(first.rival_attempt)
        )
    else:
        target = Distribution(first.challenge.target, (1,))
    if first.challenge.needs and game.kind(first.challenge.kind).series == "contest":
        target = Distribution(target.start + 1, target.weights)  # a tied round is not won
    shares = tasks.group_counts([(game.dice_set(a), game.total(a)) for a in attempts], target)
    if not game.mechanic(GroupVerdict):
        mean = sum(count * share for count, share in enumerate(shares))
        return f"{float(mean):.1f} of {len(attempts)}"
    wins = (share for n, share in enumerate(shares) if tasks.majority(n, len(attempts)) > 0)
    return percent(min(Fraction(1), sum(wins, Fraction(0))))


class PartyResult(NamedTuple):
    headline: str
    detail: str
    tier: int | None


def party_result(cards: Sequence[Card]) -> PartyResult:
    """A success by failing forward counts as a failure."""
    if not all(card.verdict for card in cards):
        return PartyResult(f"{len(cards)} rolled", "", None)
    won = sum((card.tier or 0) > 0 for card in cards)
    count = f"{won} of {len(cards)} succeed{'s' * (won == 1)}"
    if not GAMES[cards[0].game].mechanic(GroupVerdict):
        return PartyResult(count, "", None)
    side, first = tasks.majority(won, len(cards)), cards[0].roll
    if side < 0 and isinstance(first, Roll) and first.attempt.fail_forward:
        return PartyResult("Through, with a setback", count, 0)
    headline, tier = {
        1: ("The group succeeds", 2),
        0: ("Even split", None),
        -1: ("The group fails", -2),
    }[side]
    return PartyResult(headline, count + ": the GM decides" * (side == 0), tier)

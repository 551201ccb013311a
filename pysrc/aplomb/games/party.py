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
    """The stat or the skill that everyone in a party check rolls."""

    stat: str  # for a skill, the stat that those who lack it roll; empty if that is not known
    skill: str = ""  # empty for a bare stat

    @property
    def title(self) -> str:
        return self.skill or self.stat


def _is_same_name(one: str, other: str) -> bool:
    """Compare two names, ignoring capitals and extra spaces."""
    return one.casefold().split() == other.casefold().split()


def party_rolls(game: Game, party: Sequence[Character]) -> list[PartyRoll]:
    """List what a party can be asked to roll: each skill that anyone has, and then the stats."""
    named_rolls = [roll for hero in party for roll in hero.rolls]
    # Where heroes share a skill, a version that names its stat is preferred.
    named_rolls.sort(key=lambda roll: not roll.stat)
    skills: list[PartyRoll] = []
    for roll in named_rolls:
        is_listed = any(_is_same_name(roll.title, listed.skill) for listed in skills)
        if not (is_listed or roll.is_weapon or roll.defends):
            skills.append(PartyRoll(roll.stat, roll.title))
    stats = [PartyRoll(name) for name in game.stats if any(hero.stat(name).value for hero in party)]
    return skills + stats


def party_roll_named(game: Game, party: Sequence[Character], name: str) -> PartyRoll | None:
    """Find the party's skill or stat with this name, whatever its capitals and spacing."""
    matches = (each for each in party_rolls(game, party) if _is_same_name(each.title, name))
    return next(matches, None)


def _named_roll_for(game: Game, character: Character, party_roll: PartyRoll) -> NamedRoll:
    """Give a hero's own version of a skill. If they lack it, they roll it untrained."""
    rank = 0
    if party_roll.skill:
        for own in character.rolls:
            if not own.is_weapon and _is_same_name(own.title, party_roll.skill):
                return replace(own, stat=own.stat or party_roll.stat)
        if ranks := game.mechanic(SkillRanks):
            rank = ranks.untrained
    return NamedRoll(party_roll.title, party_roll.stat, rank)


def choice_for(game: Game, character: Character, party_roll: PartyRoll) -> RollChoice:
    """Give what one hero rolls in a party check, as if it were one of their buttons."""
    named_roll = _named_roll_for(game, character, party_roll)
    if choices := game.named_choices(replace(character, rolls=(named_roll,))):
        return choices[0]
    # A game that has no named rolls uses the stat's own button.
    return next(choice for choice in game.roll_choices(character) if choice.ref == party_roll.stat)


def describe_chance(attempts: Sequence[Attempt]) -> str:
    """Write the chance that the group succeeds, or with no group rule, the mean successes."""
    if not attempts or not all(GAMES[each.challenge.game].has_odds(each) for each in attempts):
        return ""
    challenge = attempts[0].challenge
    game = GAMES[challenge.game]
    target = game.target_distribution(attempts[0])
    if challenge.needs and game.kind(challenge.kind).series == "contest":
        target = Distribution(target.start + 1, target.weights)  # a tied round is not won
    rollers = [(game.dice_set(attempt), game.total(attempt)) for attempt in attempts]
    by_count = enumerate(tasks.group_counts(rollers, target))
    if not game.mechanic(GroupVerdict):
        mean = sum(count * chance for count, chance in by_count)
        return f"{float(mean):.1f} of {len(attempts)}"
    wins = (chance for count, chance in by_count if tasks.majority(count, len(attempts)) > 0)
    return percent(min(Fraction(1), sum(wins, Fraction(0))))


class PartyResult(NamedTuple):
    """What a party's card says of all its rolls together."""

    headline: str
    detail: str
    tier: int | None  # how good it is for the party, from −4 to 4; None if there is no verdict


def party_result(cards: Sequence[Card]) -> PartyResult:
    """Sum up a party's rolls. A success by failing forward counts as a failure."""
    if not all(card.verdict for card in cards):
        return PartyResult(f"{len(cards)} rolled", "", None)
    successes = sum((card.tier or 0) > 0 for card in cards)
    tally = f"{successes} of {len(cards)} {'succeeds' if successes == 1 else 'succeed'}"
    if not GAMES[cards[0].game].mechanic(GroupVerdict):
        return PartyResult(tally, "", None)
    majority = tasks.majority(successes, len(cards))
    if majority > 0:
        return PartyResult("The group succeeds", tally, 2)
    if majority == 0:
        return PartyResult("Even split", f"{tally}: the GM decides", None)
    first = cards[0].roll
    if isinstance(first, Roll) and first.attempt.fail_forward:
        return PartyResult("Through, with a setback", tally, 0)
    return PartyResult("The group fails", tally, -2)

"""A party check: what each hero rolls, the chance beforehand, and what the results come to."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from aplomb.games import calls
from aplomb.games.calls import Call
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.game import Game
from aplomb.games.mechanics import GroupVerdict, RollChoice
from aplomb.model import Attempt, Challenge, Character, Roll, name_key, percent
from aplomb.rules import tasks
from aplomb.rules.odds import Distribution


def party_calls(game: Game, party: Sequence[Character]) -> list[Call]:
    """List what a party is likely to be asked to roll: skills that anyone has, then the stats."""
    names = [roll.title for hero in party for roll in hero.rolls if hero.skill_named(roll.title)]
    names += [skill.name for skill in game.skill_list().skills if skill.is_common]
    skills: dict[str, Call] = {}
    for name in names:
        skills.setdefault(name_key(name), Call(skill=name))
    stats = [Call(name) for name in game.stats if any(hero.stat(name).value for hero in party)]
    return [*skills.values(), *stats]


def choice_in_party(
    game: Game, hero: Character, party: Sequence[Character], call: Call
) -> RollChoice:
    """Give what one hero rolls. For a skill of the table's own, they borrow another hero's stat."""
    choice = calls.choice_for(game, hero, call)
    if not choice.attribute_choices:
        return choice
    for other in party:
        skill = other.skill_named(call.skill)
        if skill and (stat := skill.stat or skill.last_stat):
            return calls.choice_for(game, hero, call._replace(stat=stat))
    return choice


def has_group_verdict(challenge: Challenge) -> bool:
    """Say whether a party succeeds or fails as one. In a task, each success counts by itself."""
    return bool(GAMES[challenge.game].mechanic(GroupVerdict)) and not challenge.needs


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
    if not has_group_verdict(challenge):
        mean = sum(count * chance for count, chance in by_count)
        return f"{float(mean):.1f} of {len(attempts)}"
    wins = (chance for count, chance in by_count if tasks.majority(count, len(attempts)) > 0)
    return percent(min(Fraction(1), sum(wins, Fraction(0))))


class PartyResult(NamedTuple):
    """What a party's card says of all its rolls together."""

    headline: str
    detail: str
    tier: int | None  # how good it is for the party, from −4 to 4; None if there is no verdict


def _succeeds(card: Card) -> bool:
    """Say whether a roll counts as a success. Nobody's failing forward makes a difference."""
    assert isinstance(card.roll, Roll) and card.target is not None
    if kind_of(card.roll.attempt.challenge).answered_by:  # the other side wins a tie
        return card.total > card.target
    return (card.tier or 0) > 0


def party_result(cards: Sequence[Card]) -> PartyResult:
    """Sum up a party's rolls. A success by failing forward counts as a failure."""
    if not all(card.verdict for card in cards):
        return PartyResult(f"{len(cards)} rolled", "", None)
    successes = sum(map(_succeeds, cards))
    tally = f"{successes} of {len(cards)} {'succeeds' if successes == 1 else 'succeed'}"
    first = cards[0].roll
    assert isinstance(first, Roll)
    is_one_total = len(cards) == 1 and first.real.entered
    if is_one_total or not has_group_verdict(first.attempt.challenge):
        return PartyResult(tally, "", None)
    majority = tasks.majority(successes, len(cards))
    if majority > 0:
        return PartyResult("The group succeeds", tally, 2)
    if majority == 0:
        return PartyResult("Even split", f"{tally}: the GM decides", None)
    if first.attempt.fail_forward and not kind_of(first.attempt.challenge).answered_by:
        return PartyResult("Through, with a setback", tally, 0)
    return PartyResult("The group fails", tally, -2)

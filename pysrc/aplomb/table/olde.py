"""Dungeons of Olde at the table."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from aplomb.rules import limits, olde
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import Handful, Odds, Spread, meets
from aplomb.table.game import Chart, Field, Game, Kind, Pick, Verdict
from aplomb.table.model import Attempt, Character, NamedRoll, Roll
from aplomb.table.words import number, plural, signed

KINDS = {
    "check": Kind("Check", "CR", "Two stat dice against a challenge rating."),
    "opposed": Kind("Opposed", "Their total", "The target rolls first; a tie is yours.", True),
    "assist": Kind("Assist", "Their stat", "Help someone who rolls on another phone."),
    "attack": Kind("Attack", "Defense", "Against the defender’s roll.", True),
    "defend": Kind("Defend", "Attack", "Roll first, then add the attacker’s total."),
}
TIERS = {
    band.name: tier
    for table in (olde.CHECK, olde.ATTACK)
    for band, tier in zip(table, (-4, -3, -2, -1, 1, 2, 3, 4), strict=True)
}
STATS = dict.fromkeys(olde.STATS, 7)


def _table(attempt: Attempt) -> Sequence[olde.Band]:
    if attempt.challenge.kind in ("attack", "defend"):
        return olde.ATTACK
    return olde.CHECK if attempt.exceptional else olde.PLAIN


def _margins() -> list[str]:
    """Each band's span in words, worst first."""
    edges = olde.MARGINS
    inner = [f"{number(low)} to {number(high - 1)}" for low, high in pairwise(edges)]
    return [f"{number(edges[0] - 1)} or less", *inner, f"{edges[-1]} or more"]


def _outcome_rows(table: Sequence[olde.Band]) -> Sequence[Sequence[str]]:
    return [
        (margins, band.name, band.brings or "–", str(band.character_points))
        for margins, band in zip(_margins(), table, strict=True)
    ][::-1]


class Olde(Game):
    key = "olde"
    name = "Dungeons of Olde"
    short_name = "Olde"
    ladder = olde.LADDER
    usual = olde.LADDER[1:6]
    kinds = KINDS

    size_name = "Stat"
    sizes = range(3, 13)
    size_limit = limits.STAT

    stats = STATS
    stat_limit = limits.STAT
    skill_field = Field("Skill rank", Limit("A skill’s rank", -2, 5), olde.SKILL_RANKS)
    bonus_field = Field("Adjustment", limits.ADJUSTMENT)

    has_modifiers = has_points = has_exceptional = True
    skill_ranks = olde.SKILL_RANKS
    ideas = olde.IDEAS

    def handful(self, attempt: Attempt) -> Handful:
        return olde.handful(attempt.size or 0, attempt.modifier)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        return olde.roll(attempt.size or 0, modifier=attempt.modifier, throw=throw)

    def verdict(self, roll: Roll, total: int, target: int) -> Verdict:
        kind, table = roll.attempt.challenge.kind, _table(roll.attempt)
        side = -1 if kind == "defend" else 1  # a defender's card tells how the attacker did
        got = olde.outcome_at(side * (total - target), table)
        gives = olde.bonus_at(got.margin) if kind == "assist" else None
        ranks = plural(got.ranks, "rank") if table is not olde.ATTACK else ""
        note = " · ".join(filter(None, (ranks, got.brings)))
        ideas = table[olde.band_at(got.margin)].ideas
        return Verdict(got.name, side * TIERS[got.name], note, got.character_points, ideas, gives)

    def odds(self, attempt: Attempt) -> Odds:
        return olde.odds_against(self.handful(attempt), self._need(attempt), _table(attempt))

    def chance(self, attempt: Attempt) -> Fraction:
        return meets(self.handful(attempt), self._need(attempt))

    def _need(self, attempt: Attempt) -> Spread:
        challenge = attempt.challenge
        if challenge.target is not None:
            return olde.fixed(challenge.target - attempt.added)
        lead = attempt.added - challenge.rival_adjustment
        return olde.rolled(olde.handful(challenge.rival or 0), lead)

    def help_gain(self, attempt: Attempt) -> Fraction | None:
        target, stat = attempt.challenge.target, attempt.size
        if target is None or stat is None or attempt.challenge.kind == "assist":
            return None
        need = olde.helped(target - attempt.added, stat, [(stat, 0)])
        return meets(self.handful(attempt), need)

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return list(dict.fromkeys(band.name for band in _table(attempt)))

    def tier(self, outcome: str) -> int:
        return TIERS[outcome]

    def remark(self, attempt: Attempt) -> str:
        if attempt.size is None:
            return ""
        if attempt.size + attempt.modifier < 2:
            return "no die is smaller than a d2"
        return f"modifier {signed(attempt.modifier)}" if attempt.modifier else ""

    def picks(self, character: Character) -> list[Pick]:
        stats = {
            stat.name: Pick(stat.name, stat.name, stat.value, stat.modifier)
            for stat in character.stats
        }
        named = [
            stats[each.stat]._replace(
                ref=f"#{index}",
                name=each.name or each.stat,
                skill=each.skill,
                bonus=each.bonus,
                defends=each.defends,
                damage=each.damage,
            )
            for index, each in enumerate(character.rolls)
        ]
        return [*stats.values(), *named]

    def describe(self, character: Character, named: NamedRoll) -> str:
        bonus = f", {signed(named.bonus)}" if named.bonus else ""
        return f"{named.stat}, {olde.SKILL_RANKS[named.skill]}{bonus}"

    def charts(self) -> Sequence[Chart]:
        return (
            Chart(
                "A check",
                "Throw two dice with as many sides as the stat. A top face is thrown again and "
                "added, without end. Add your adjustments once, and meet or beat the challenge "
                "rating (CR).",
                ("Challenge", "CR"),
                [(rung.name, str(rung.target)) for rung in self.ladder],
            ),
            Chart(
                "Outcomes",
                "The margin is the total less the CR, and every three points of it are one more "
                "rank. The GM decides whether a bonus, a penalty and its character points (CP) "
                "apply.",
                ("Margin", "Outcome", "Brings", "CP"),
                _outcome_rows(olde.CHECK),
            ),
            Chart(
                "Opposed attempts and attacks",
                "The target rolls first, and that total is the instigator’s CR, so the instigator "
                "wins a tie. A defender rolls Finesse plus Defense. A hero on either side of an "
                "attack can earn the CP.",
                ("Margin", "Attack", "Effect", "CP"),
                _outcome_rows(olde.ATTACK),
            ),
            Chart(
                "Assisting",
                "An assistant’s CR is the instigator’s stat. The scale carries on both ways.",
                ("Margin", "The instigator adds"),
                [
                    (span, signed(olde.bonus_at(least)))
                    for span, least in zip(_margins()[1:-1], olde.MARGINS, strict=False)
                ][::-1],
            ),
            Chart(
                "Skills and modifiers",
                "A skill’s rank is an adjustment: it changes the total. A modifier changes the "
                "size of one stat’s dice, and lasts until it is cleared.",
                ("Rank", "Adjustment"),
                [(name, signed(value)) for value, name in olde.SKILL_RANKS.items()],
            ),
            Chart(
                "Ideas for the GM",
                "",
                ("For a", "Perhaps"),
                [(name, "; ".join(ideas)) for name, ideas in olde.IDEAS.items()],
            ),
            Chart(
                "Our rulings",
                "No die is smaller than a d2. Neither a skill’s rank nor a modifier changes an "
                "assistant’s CR. Several assistants each roll, and their results add up. Odd "
                "dice, and their odds, are true ones: a d7 has seven equal sides.",
            ),
        )

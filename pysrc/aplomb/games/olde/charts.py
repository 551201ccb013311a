"""Dungeons of Olde on the Rules page, drawn from the tables that grade its rolls."""

from collections.abc import Sequence
from itertools import pairwise

from aplomb.games.game import Chart
from aplomb.model.words import number, signed
from aplomb.rules import combat, olde


def _margins() -> list[str]:
    """Each band's span in words, worst first."""
    edges = olde.MARGINS
    inner = [f"{number(low)} to {number(high - 1)}" for low, high in pairwise(edges)]
    return [f"{number(edges[0] - 1)} or less", *inner, f"{edges[-1]} or more"]


def _outcome_rows(table: olde.Table) -> Sequence[Sequence[str]]:
    return [
        (margins, band.name, band.brings or "–", str(band.character_points))
        for margins, band in zip(_margins(), table.bands, strict=True)
    ][::-1]


def _damage(rule: olde.DamageRule) -> str:
    base = ("the roll", "the top face", "twice the top face")[rule.tops]
    armour = "less armour" if rule.armoured else "past armour"
    return (
        f"{base}{f' +{rule.extra}' * bool(rule.extra)}, {armour}"
        + f", at least {rule.least}" * bool(rule.least)
    )


def charts() -> Sequence[Chart]:
    return (
        Chart(
            "A check",
            "Throw two dice with as many sides as the stat. A top face is thrown again and "
            "added, without end. Add your adjustments once, and meet or beat the challenge "
            "rating (CR).",
            ("Challenge", "CR"),
            [(rung.name, str(rung.target)) for rung in olde.LADDER],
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
            "Damage",
            "Add the weapon’s damage adjustment once. Every ranged weapon is a Finesse one. A "
            "fist deals half the Brawn die, rounded up. A stunned target is hit on CR "
            f"{combat.STUNNED_CR}.",
            ("Outcome", "Brawn weapon", "Finesse weapon"),
            [
                (band.name.removesuffix(" Hit"), *map(_damage, rules))
                for band, *rules in zip(olde.ATTACK.bands[4:], *olde.DAMAGE.values(), strict=True)
            ][::-1],
        ),
        Chart(
            "Turn order and effects",
            "Each turn, roll one exploding Finesse die for action points (AP). The highest acts "
            "first; a tie goes to the higher Finesse, and then to a roll-off. Someone surprised "
            "has 1 AP in the first turn. An effect roll is exploding stat dice with no target.",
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
            "dice, and their odds, are true ones: a d7 has seven equal sides. A better hit never "
            "deals less than a lesser one would have. Foes earn no CP. A group’s card gives a "
            "count and no verdict, and a tied round of a contest goes to nobody.",
        ),
    )

"""The Rules page for Dungeons of Olde, built from the same tables that grade its rolls."""

from collections.abc import Sequence
from itertools import pairwise

from aplomb.games.game import Chart
from aplomb.games.olde.fight_charts import fight_charts
from aplomb.model import number, signed
from aplomb.rules import olde, olde_lists

# What damage starts from, by how many times its rule counts the top face of the die.
_DAMAGE_BASES = ("the roll", "the top face", "twice the top face")


def _margin_ranges() -> list[str]:
    """Give the range of margins (total less target) for each outcome, in words, worst first."""
    edges = olde.MARGINS
    inner = [f"{number(low)} to {number(high - 1)}" for low, high in pairwise(edges)]
    return [f"{number(edges[0] - 1)} or less", *inner, f"{edges[-1]} or more"]


def _outcome_rows(table: olde.Table) -> Sequence[Sequence[str]]:
    """Give a row for each outcome of a check or an attack, best first."""
    rows = [
        (margins, band.name, band.brings or "–", str(band.character_points))
        for margins, band in zip(_margin_ranges(), table.bands, strict=True)
    ]
    return rows[::-1]


def _describe_damage(rule: olde.DamageRule) -> str:
    """Put one cell of the damage table into words, such as "the roll +2, less armour"."""
    text = _DAMAGE_BASES[rule.tops]
    if rule.extra:
        text += f" +{rule.extra}"
    text += ", less armour" if rule.armoured else ", past armour"
    if rule.minimum:
        text += f", at least {rule.minimum}"
    return text


def _damage_rows() -> Sequence[Sequence[str]]:
    """Give a row for each kind of hit, best first, with a cell for each kind of weapon."""
    hits = olde.ATTACK.bands[4:]  # the first four are misses
    rows = [
        (hit.name.removesuffix(" Hit"), *map(_describe_damage, rules))
        for hit, *rules in zip(hits, *olde.DAMAGE.values(), strict=True)
    ]
    return rows[::-1]


def _assist_rows() -> Sequence[Sequence[str]]:
    """Give the bonus for each range of margins, best first. The open-ended two are left out."""
    closed_ranges = _margin_ranges()[1:-1]
    rows = [
        (margins, signed(olde.bonus_at(lowest)))
        for margins, lowest in zip(closed_ranges, olde.MARGINS, strict=False)
    ]
    return rows[::-1]


# What the words on a card mean, for the sheet that explains it.
TERMS = {
    "CR": "challenge rating: the total to meet or beat",
    "rank": "how far the roll succeeded or failed; each 3 points are one more",
    "bonus": "something extra that goes right, as the GM decides",
    "penalty": "something extra that goes wrong, as the GM decides",
    "CP": "character points, which a hero claims and later spends on stats and skills",
    "Defense": "the defender’s own roll, which an attack must meet or beat",
}


def _skill_rows() -> Sequence[Sequence[str]]:
    by_stats: dict[str, list[str]] = {}
    for skill in olde_lists.SKILLS.values():
        mark = "*" if skill.is_common else "†" if skill.needs_training else ""
        by_stats.setdefault(" or ".join(skill.stats), []).append(skill.name + mark)
    return [(stats, ", ".join(names)) for stats, names in by_stats.items()]


def _weapon_rows() -> Sequence[Sequence[str]]:
    by_skill: dict[str, list[str]] = {}
    for weapon in olde_lists.WEAPONS:
        by_skill.setdefault(weapon.skill, []).append(f"{weapon.name.lower()} d{weapon.sides}")
    return [(skill, ", ".join(weapons)) for skill, weapons in by_skill.items()]


def _list_charts() -> Sequence[Chart]:
    """List the sections on skills, weapons and spending CP."""
    stat_costs = ", ".join(f"{cost} for {value}" for value, cost in olde_lists.STAT_COSTS.items())
    return (
        Chart(
            "The skills",
            "A hero who lacks a skill rolls its stat at −2, but everyone has those marked * at +0. "
            "Those marked † need training, unless the GM allows it. By our ruling, a skill with "
            "two stats uses the better, and a foe is never untrained. The game’s table of skills "
            "lacks Swords, so we treat it like Axes.",
            ("Stat", "Skills"),
            _skill_rows(),
        ),
        Chart(
            "The weapons",
            "An attack adds the rank of its weapon’s skill. A fist uses Brawling.",
            ("Skill", "Weapons and damage"),
            _weapon_rows(),
        ),
        Chart(
            "Spending CP",
            f"Each step of a stat costs CP: {stat_costs}. Each rank of a skill costs:",
            ("To reach", "CP"),
            [(olde.SKILL_RANKS[rank], str(cost)) for rank, cost in olde_lists.RANK_COSTS.items()],
        ),
    )


def charts() -> Sequence[Chart]:
    """List the sections of the Rules page, in order."""
    return (
        Chart(
            "A check",
            "Throw two dice with as many sides as the stat. A top face is thrown again and "
            "added, without end. Add your adjustments once, and meet or beat the challenge "
            "rating (CR). Odd dice are true ones: a d7 has seven equal sides. An effect roll is "
            "exploding stat dice with no target.",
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
            "attack can earn the CP, and a foe earns none.",
            ("Margin", "Attack", "Effect", "CP"),
            _outcome_rows(olde.ATTACK),
        ),
        Chart(
            "Damage",
            "Add the weapon’s damage adjustment once. Every ranged weapon is a Finesse one. A "
            "fist deals half the Brawn die, rounded up.",
            ("Outcome", "Brawn weapon", "Finesse weapon"),
            _damage_rows(),
        ),
        *fight_charts(),
        Chart(
            "Assisting",
            "An assistant’s CR is the instigator’s stat, which neither a skill’s rank nor a "
            "modifier changes. The scale carries on both ways.",
            ("Margin", "The instigator adds"),
            _assist_rows(),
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
            "No die is smaller than a d2. Several assistants each roll, and their results add "
            "up. A card offers its CP, and the player claims them. A group’s card gives a count "
            "and no verdict, and a tied round of a contest goes to nobody.",
        ),
        *_list_charts(),
    )

"""The Rules page for O.L.D./N.E.W., built from the same tables that grade its rolls."""

from collections.abc import Sequence
from itertools import groupby

from aplomb.games.game import Chart
from aplomb.games.woin.combat import WoinCombat
from aplomb.model.words import signed
from aplomb.rules import conditions, woin


def _range_rows(values: range, results: Sequence[object]) -> list[tuple[str, str]]:
    """Give a row, such as ("3–5", "2"), for each run of values that have the same result."""
    rows = []
    for result, pairs in groupby(zip(values, results, strict=True), key=lambda pair: pair[1]):
        run = [value for value, _ in pairs]
        label = f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0])
        rows.append((label, str(result)))
    return rows


def _describe_conditions(by_face: Sequence[str]) -> str:
    """Put the condition for each face of a d6 into words, such as "1–3 Pained; 4–6 Burning"."""
    return "; ".join(f"{faces} {name}" for faces, name in _range_rows(range(1, 7), by_face))


def charts() -> Sequence[Chart]:
    """List the sections of the Rules page, in order."""
    benchmarks_above = ("below the target", "0", "1", "2", "3 or more")
    degrees = zip(benchmarks_above, woin.DEGREES.items(), strict=True)
    scores = range(28)
    grades = range(1, 41)
    return (
        Chart(
            "A check",
            "Throw a pool of d6s, add them, and meet or beat the target. Adjustments add or "
            "remove dice, never points. In an opposed check the target is the other side’s "
            "total.",
            ("Benchmark", "Target"),
            [(rung.name, str(rung.target)) for rung in woin.LADDER],
        ),
        Chart(
            "Degrees of success",
            "Count the benchmarks above the target that the total reaches. At a table that "
            f"fails forward, a failure is a {woin.SETBACK}: {woin.SETBACK_MEANING}.",
            ("Benchmarks", "Outcome", "Meaning"),
            [(above, name, meaning) for above, (name, meaning) in degrees],
        ),
        Chart(
            "Pools",
            "Add the dice for attribute, skill and gear, and cut them to the cap. Then come "
            "situational dice, and last LUC dice, which explode on a 6 and are refilled once "
            "a day.",
            ("Score", "Dice"),
            _range_rows(scores, [woin.score_dice(score) for score in scores]),
        ),
        Chart(
            "Gear",
            "Gear never gives more dice than the skill does.",
            ("Quality", "Dice"),
            [(name, signed(value)) for value, name in woin.GEAR.items()],
        ),
        Chart(
            "The cap",
            "Below grade 3, anyone but a player character is capped at their grade.",
            ("Grade", "Most dice"),
            _range_rows(grades, [woin.dice_cap(grade) for grade in grades]),
        ),
        Chart(
            "Attacks",
            f"Meet the DEFENSE to hit. With {woin.CRITICAL_SIXES} or more sixes a hit is a "
            "Critical Hit, and a miss is a Hit. An attack never fails forward, and only its "
            "LUC dice explode.",
        ),
        Chart(
            "Position and power",
            "After the cap come position, then dice spent on power, then LUC. Each die spent "
            "adds 1d6 damage. Damage is the total less SOAK, but at least 1 for each six.",
            ("Position", "Dice"),
            [
                (f"{name}, each" if most > 1 else name, signed(value))
                for name, value, most in WoinCombat.positions
            ],
        ),
        Chart(
            "Critical Hits",
            "A Critical Hit adds no damage, but inflicts a condition. For any other type of "
            "damage the GM chooses.",
            ("Type", "On a d6"),
            [
                (damage_type.title(), _describe_conditions(by_face))
                for damage_type, by_face in conditions.CRITICALS.items()
            ],
        ),
        Chart(
            "Initiative",
            "Roll once a fight: the printed dice, or else an INT check. A tie goes to the "
            "higher AGI, and then to a d6 each.",
        ),
        Chart(
            "Aid, groups and long tasks",
            "Helpers add their attribute scores to the roller’s, and the sum gives the dice. A "
            "group succeeds when more succeed than fail. An extended task usually needs 3 "
            "successes, and a contest 6 wins.",
        ),
        Chart(
            "Countdowns",
            "Roll the pool once a turn. When no die is left, it happens. A dying character "
            "starts with their END dice, less one for each further wound.",
            ("Speed", "A die leaves on"),
            [
                (name.title(), f"{lowest}–6" if lowest < 6 else "6")
                for name, lowest in woin.SPEEDS.items()
            ],
        ),
        Chart(
            "Our rulings",
            "A target between benchmarks counts the benchmarks above it, so 37 or more gives "
            "no Critical Success. Improvised gear counts "
            "before the cap. A pool at zero or below rolls only its LUC dice. Every die’s "
            "first throw counts toward three sixes; explosions do not. The target’s LUC "
            "comes off the damage last. An even split is the GM’s to call, a setback counts as "
            "a failure in any tally, and a tied round goes to nobody.",
        ),
    )


# What the words on a card mean, for the sheet that explains it.
TERMS = {
    "target": "the total to meet or beat",
    "reached": "each named difficulty that the total reaches above the target is a better success",
    "LUC": "extra dice from a character’s daily pool of luck; they explode on a 6",
    "DEFENSE": "the total that an attack must meet or beat",
    "SOAK": "armour or a tough hide, which is taken off the damage",
    "power": "dice given up from the attack, each for 1d6 more damage",
}

"""The Rules page for O.L.D./N.E.W., built from the same tables that grade its rolls."""

from collections.abc import Sequence
from itertools import groupby

from aplomb.games.game import Chart
from aplomb.games.woin.attacks import WoinAttacks
from aplomb.games.woin.fight_charts import fight_charts
from aplomb.model import signed
from aplomb.rules import conditions, resistance, woin

# Each sort of attack in the SOAK chart: its name, a type of damage, and the DEFENSE aimed at.
_SOAK_EXAMPLES = (
    ("Most attacks", "blunt", "melee"),
    ("Poison, sonic or acid", "poison", "melee"),
    ("One that matches a VULN", "fire", "melee"),
    ("Psionic damage", "psionic", "melee"),
    ("On MENTAL DEFENSE", "blunt", "mental"),
)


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


def _soak_row(name: str, damage_type: str, defence_name: str) -> tuple[str, str, str]:
    """Say whether each sort of SOAK counts against an attack, on a target with a VULN to fire."""
    target = resistance.Resistances(vulnerabilities={"fire": 1})
    is_mental = defence_name == resistance.MENTAL
    protection = resistance.protection(target, [damage_type], dice=1, mental=is_mental)
    words = {True: "counts", False: "ignored"}
    return name, words[protection.natural_applies], words[protection.armour_applies]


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
            "remove dice, never points.",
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
            "Gear never gives more dice than the skill does. Improvised gear counts before the "
            "cap.",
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
            "adds 1d6 damage. Damage is the total less the SOAK that applies, but at least 1 for "
            "each six.",
            ("Position", "Dice"),
            [
                (f"{name}, each" if most > 1 else name, signed(value))
                for name, value, most in WoinAttacks.positions
            ],
        ),
        Chart(
            "SOAK",
            "SOAK is natural or comes from armour. The two never add up: the better of those "
            "that apply comes off the damage. One with a type, such as SOAK 5 (heat), stops an "
            "attack of that type alone.",
            ("Attack", "Natural SOAK", "Armour"),
            [_soak_row(*attack) for attack in _SOAK_EXAMPLES],
        ),
        Chart(
            "VULN and IMMUNE",
            "An attack that matches a VULN rolls that many more damage dice, up to as many as it "
            "has of its own. IMMUNE lists types of damage, which deal nothing and make no "
            "Critical Hit, and conditions, which have no effect. Mental attacks do nothing to a "
            "mechanoid or a non-sentient creature. A line that the app cannot judge is shown on "
            "every attack against that creature, and a hit waits for the GM to allow it. Some "
            "types have other names, but cold iron is a material, and is not cold.",
            ("Type", "Also called"),
            [(name.title(), ", ".join(others)) for name, others in resistance.OTHER_NAMES.items()],
        ),
        Chart(
            "Critical Hits",
            "A Critical Hit adds no damage, but inflicts a condition, by the attack’s first type "
            "of damage. For a type that is not listed, the GM chooses.",
            ("Type", "On a d6"),
            [
                (damage_type.title(), _describe_conditions(by_face))
                for damage_type, by_face in conditions.CRITICALS.items()
            ],
        ),
        *fight_charts(),
        Chart(
            "Aid, groups and long tasks",
            "Helpers add their attribute scores to the roller’s, and the sum gives the dice. A "
            "group succeeds when more succeed than fail. An extended task usually needs 3 "
            "successes, and a contest 6 wins.",
        ),
        Chart(
            "Countdowns",
            "Roll the pool once a turn. When no die is left, it happens.",
            ("Speed", "A die leaves on"),
            [
                (name.title(), f"{lowest}–6" if lowest < 6 else "6")
                for name, lowest in woin.SPEEDS.items()
            ],
        ),
        Chart(
            "Our rulings",
            "A target between benchmarks counts the benchmarks above it, so 37 or more gives "
            "no Critical Success. In an opposed check, one side’s total is the other’s "
            "target, so whoever rolls second wins a tie. A pool at "
            "zero or below rolls only its LUC dice. Every die’s first throw counts toward three "
            "sixes; explosions do not. An even split is the GM’s to call, a setback counts as a "
            "failure in any tally, and a group that fails may itself fail forward. In a contest, a "
            "tied round goes to nobody, and no round fails forward.",
        ),
        Chart(
            "Our rulings on damage",
            "Damage is the greater of the total less SOAK and the sixes on first throws, and the "
            "target’s LUC comes off last. Bludgeoning is blunt, lightning is electricity, and ice "
            "is cold. An attack deals nothing, sixes included, only if the target is immune to "
            "every one of its types. Armour counts if it stops at least one of them. Of several "
            "VULNs that match, the largest counts, and one with no dice is 1d6. A creature’s "
            "printed SOAK is natural unless its bracket names armour, and a hero’s is armour.",
        ),
    )


# What the words on a card mean, for the sheet that explains it.
TERMS = {
    "target": "the total to meet or beat",
    "reached": "each named difficulty that the total reaches above the target is a better success",
    "LUC": "extra dice from a character’s daily pool of luck; they explode on a 6",
    "DEFENSE": "the total that an attack must meet or beat",
    "SOAK": "armour or a tough hide, which is taken off the damage",
    "VULN": "a type of damage that gets extra dice against them, and passes natural SOAK",
    "IMMUNE": "types of damage and conditions that do nothing to them",
    "power": "dice given up from the attack, each for 1d6 more damage",
}

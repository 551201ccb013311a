"""The sections of Dungeons of Olde's Rules page on turns, injury and healing."""

from collections.abc import Sequence
from itertools import groupby

from aplomb.games.conditions import ConditionRules
from aplomb.games.game import Chart
from aplomb.model import number
from aplomb.rules import conditions, injury, olde, turns
from aplomb.rules.injury import STUNNED_CR
from aplomb.rules.turns import SURPRISED_AP

# The hero whose hit points are the example in the chart of statuses.
_BRAWN, _NERVE = 9, 6


def _status_rows(maximum: int) -> Sequence[Sequence[str]]:
    """Give a row, such as ("6 to 11", "Bruised"), for each status, healthiest first."""
    rows = []
    hit_points = range(maximum, -maximum - 1, -1)
    for status, run in groupby(hit_points, lambda left: injury.olde_status(left, maximum)):
        highest, *lower = run
        label = f"{number(lower[-1])} to {number(highest)}" if lower else number(highest)
        rows.append((f"{label} or less" if status == "Dead" else label, status))
    return rows


def _healing_rows() -> Sequence[Sequence[str]]:
    return [
        (status, str(check.cr), str(check.cr_on_oneself or "–"), str(check.restores))
        for status, check in injury.HEALING_CHECKS.items()
    ]


def fight_charts() -> Sequence[Chart]:
    """List these sections, in order."""
    maximum = olde.hit_points(_BRAWN, _NERVE)
    return (
        Chart(
            "Turns and action points",
            "Each turn, roll one Finesse die for action points (AP). Someone surprised has "
            f"{SURPRISED_AP} AP in the first turn. A turn is a series of rounds, and in "
            "each the fighter with the most AP left goes first. "
            f"They spend up to {turns.ROUND_AP} AP on a move, "
            "an action or both, or they pass. The turn ends when everyone has run out, or has "
            "passed in the same round. Unspent AP are lost. Someone who rolled too few to rise "
            "or to give first aid can spend them all on it.",
            ("To", "AP"),
            [
                ("Take a step or two, once a turn", "0"),
                ("Move one space", str(turns.MOVE_AP)),
                ("Attack", str(turns.ATTACK_AP)),
                ("Rise from prone", str(turns.RISE_AP)),
                ("Give first aid", str(turns.FIRST_AID_AP)),
            ],
        ),
        Chart(
            "Hit points",
            "The maximum is Brawn plus half of Nerve. Someone hurt is Bruised while they have "
            f"half of it, and Dead at minus the maximum. Brawn {_BRAWN} and Nerve {_NERVE} give "
            f"{maximum}:",
            ("Hit points left", "Status"),
            _status_rows(maximum),
        ),
        Chart(
            "Stuns",
            "One injury of more than half the maximum, after armour, calls for a Brawn or Nerve "
            "check whose CR is that damage. Whoever fails is stunned: they have no AP and no "
            f"Defense roll, and are hit on CR {STUNNED_CR}. Between turns they make the "
            "same check again, and on a success roll AP at once.",
        ),
        Chart(
            "Dying",
            f"The Incapacitated are unconscious, and are hit on CR {STUNNED_CR}. They lose "
            f"{injury.LOST_EACH_TURN} hit point between turns until first aid or healing "
            "stabilises them, and wake when they have 1 hit point.",
        ),
        Chart(
            "Conditions",
            "They end with the fight. The app applies all that is not in brackets.",
            ("Condition", "Effect"),
            ConditionRules(conditions.OLDE).chart_rows(),
        ),
        Chart(
            "First aid",
            "A Healing check stabilises the dying, or binds wounds. Binding is tried once, after "
            "the fight, and restores no more hit points than that fight took.",
            ("Patient", "CR", "On oneself", "Binding restores"),
            _healing_rows(),
        ),
        Chart(
            "Rest",
            "Once a day, a Brawn or Nerve check restores 1 hit point for each rank of success. "
            "It earns no CP.",
            ("Rest", "CR"),
            [(name, str(cr)) for name, cr in injury.REST_CRS.items()],
        ),
        Chart(
            "A caregiver",
            "Their Healing check adds +1 to a patient’s rest for each rank of success.",
            ("Patient", "CR"),
            [(status, str(cr)) for status, cr in injury.CAREGIVER_CRS.items()],
        ),
        Chart(
            "Our rulings on damage",
            "A weapon’s bonus is never doubled, damage is never below 0, and a better hit never "
            "deals less than a lesser one would have. A weapon rolled with Savvy or Nerve counts "
            "as a Finesse weapon. After a Disastrous Miss, damage back is a plain hit with the "
            "weapon that the defender last used, or else their first.",
        ),
        Chart(
            "Our rulings on turns",
            "The die for AP explodes, and a tie goes to "
            "the higher Finesse, then to a roll-off. Someone who has passed with fewer than "
            f"{turns.ATTACK_AP} AP is not asked again that turn, unless they could give first aid. "
            "A fighter’s first Move of a turn is their free steps, and their second attack in a "
            "round starts a new round.",
        ),
        Chart(
            "Our rulings on injury",
            "Half of Nerve is rounded down, and the GM may give another maximum. Changing a "
            "maximum keeps the damage taken, but never by itself brings anyone down, kills them "
            "or wakes them. The better of Brawn and Nerve is rolled. There is no check against a "
            "stun at 0 hit points or less, and a second stun keeps the higher CR. Someone stable "
            "who takes damage is dying again. Any Heal stabilises, as a healing spell does. "
            "Ending a fight costs the dying and the bleeding no further point.",
        ),
    )

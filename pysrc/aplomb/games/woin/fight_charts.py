"""The sections of O.L.D./N.E.W.'s Rules page on conditions, actions, HEALTH and healing."""

from collections.abc import Sequence

from aplomb.games.game import Chart
from aplomb.games.woin.dying import WoinConditions
from aplomb.model import plural
from aplomb.rules import conditions, injury, turns

_EXAMPLE_INITIATIVE = 22


def _action_rows() -> Sequence[Sequence[str]]:
    return [
        (str(actions), ", ".join(map(str, turns.action_counts(_EXAMPLE_INITIATIVE, actions))))
        for actions in range(2, 6)
    ]


def fight_charts() -> Sequence[Chart]:
    """List these sections, in order."""
    return (
        Chart(
            "Conditions",
            "A condition that is inflicted again becomes severe, and then extreme. Earlier "
            "effects stay, but a higher number replaces a lower one. An action and a "
            f"{conditions.SHAKEN_OFF_FROM} or 6 on a d6 shake one off, at any level. Each can be "
            "tried once a turn, even with no actions. They end with the fight, but a persistent "
            "one lasts until a night’s rest, and cannot be shaken off. None that deals damage is "
            "persistent. The app applies all that is not in brackets.",
            ("Condition", "Effect"),
            WoinConditions().chart_rows(),
        ),
        Chart(
            "Area attacks",
            "A burst, a cone or a line is one roll, against the DEFENSE of each target in it. An "
            "attack that lists a condition inflicts it on a hit.",
        ),
        Chart(
            "Initiative and actions",
            "Roll once a fight: the printed dice, or else an INT check. A tie goes to the "
            "higher AGI, and then to a d6 each. A fighter has two actions a turn, and an attack "
            "is one. A side that wins an ambush first takes one action each. A creature with "
            "more than two takes the rest later. With an initiative of "
            f"{_EXAMPLE_INITIATIVE}:",
            ("ACTIONS", "Acts on"),
            _action_rows(),
        ),
        Chart(
            "HEALTH and dying",
            "Damage comes off HEALTH, which can go below 0. At 0 or less a character is "
            "unconscious, and rolls a slow countdown of their END dice on each of their turns. "
            f"Each further hit that deals damage takes {plural(injury.DICE_LOST_TO_A_HIT, 'die')} "
            "from it. With no dice left, they die. A stun weapon knocks them out with no "
            "countdown, and they wake with 1 HEALTH when the fight ends.",
        ),
        Chart(
            "First aid and rest",
            f"First aid is a LOG check against {injury.first_aid_target(0)}, or against how far "
            "below 0 the patient is if that is more. It takes two actions, stops the countdown "
            "and restores nothing. More damage that day starts it again where it stopped, less a "
            "die if they were still unconscious. Once a day, roll the END dice and regain that "
            "much HEALTH. A night’s rest resets the countdown.",
        ),
        Chart(
            "Our rulings on injury",
            "A foe at 0 is simply down, unless the GM starts a countdown. SOAK does not reduce a "
            "condition’s damage, though an immunity stops it. A condition lowers only melee and "
            "ranged DEFENSE, and never raises one. Of several that cost actions, the worst counts. "
            "First aid adds a skill named medicine, healing or first aid, and works even with a "
            "setback. The day on which it was given lasts until the patient rests. Healing "
            "someone above 0 ends their countdown. An area attack is on VITAL DEFENSE unless it "
            "names another, and its damage is rolled once.",
        ),
    )

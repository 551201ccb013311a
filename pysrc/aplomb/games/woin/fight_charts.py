"""The sections of O.L.D./N.E.W.'s Rules page on conditions, actions, HEALTH and healing."""

from collections.abc import Sequence

from aplomb.games.game import Chart
from aplomb.model import plural
from aplomb.rules import conditions, injury, turns

_EXAMPLE_INITIATIVE = 22


def _action_rows() -> Sequence[Sequence[str]]:
    return [
        (str(actions), ", ".join(map(str, turns.action_counts(_EXAMPLE_INITIATIVE, actions))))
        for actions in range(2, 6)
    ]


def _describe_levels(effects: Sequence[str]) -> str:
    """Put a condition's levels in one line, such as "prone. Severe: …. Extreme: no actions"."""
    return ". ".join(
        f"{level.title()}: {effect}" if level else effect
        for level, effect in zip(conditions.LEVELS, effects, strict=True)
    )


def fight_charts() -> Sequence[Chart]:
    """List these sections, in order."""
    return (
        Chart(
            "Conditions",
            "A condition that is inflicted again becomes severe, and then extreme. Earlier "
            "effects stay, but a higher number replaces a lower one. Once a turn, an action and a "
            f"{conditions.SHAKEN_OFF_FROM} or 6 on a d6 shake one off, at any level. All end with "
            "the fight. The app applies the damage each turn, lowered DEFENSEs, Sick’s lost dice "
            "and Poisoned’s bar on healing. The rest is left to the GM, as is Burning’s extra die "
            "in metal armour.",
            ("Condition", "Effect"),
            [(name, _describe_levels(effects)) for name, effects in conditions.EFFECTS.items()],
        ),
        Chart(
            "Initiative and actions",
            "Roll once a fight: the printed dice, or else an INT check. A tie goes to the "
            "higher AGI, and then to a d6 each. A fighter has two actions a turn, and an attack "
            "is one. A creature with more takes them later. With an initiative of "
            f"{_EXAMPLE_INITIATIVE}:",
            ("ACTIONS", "Acts on"),
            _action_rows(),
        ),
        Chart(
            "HEALTH and dying",
            "Damage comes off HEALTH, which can go below 0. At 0 or less a character is "
            "unconscious, and rolls a slow countdown of their END dice on each of their turns. "
            f"Each further hit that deals damage takes {plural(injury.DICE_LOST_TO_A_HIT, 'die')} "
            "from it. With no dice left, they die.",
        ),
        Chart(
            "First aid and rest",
            f"First aid is a LOG check against {injury.first_aid_target(0)}, or against how far "
            "below 0 the patient is if that is more. It stops the countdown, and restores "
            "nothing. More damage that day starts it again where it stopped, less a die. Once a "
            "day, roll the END dice and regain that much HEALTH. A night’s rest resets the "
            "countdown.",
        ),
        Chart(
            "Our rulings on injury",
            "A foe at 0 is simply down, unless the GM starts a countdown. SOAK does not reduce a "
            "condition’s damage, though an immunity stops it, and it costs the dying a die as a "
            "hit does. A condition lowers only melee and ranged DEFENSE, and never raises one. "
            "First aid takes one action, adds a skill named medicine, healing or first aid, and "
            "works even with a setback. The day on which it was given lasts until the patient "
            "rests. Healing someone above 0 ends their countdown.",
        ),
    )

"""Injury, dying and healing in both games."""

from typing import Literal, NamedTuple

Status = Literal["Healthy", "Bruised", "Wounded", "Incapacitated", "Dead"]

# These are from Dungeons of Olde.
LOST_EACH_TURN = 1  # the hit points that the dying lose between turns
STUNNED_CR = 6  # the total that hits a stunned fighter, who makes no Defense roll
REST_CRS = {"In comfort": 6, "Fair conditions": 9, "Hard conditions": 12, "No rest": 15}
CAREGIVER_CRS: dict[Status, int] = {"Bruised": 6, "Wounded": 9, "Incapacitated": 12}

# These are from O.L.D./N.E.W.
DICE_LOST_TO_A_HIT = 1  # from the countdown of someone who is already unconscious
_EASIEST_FIRST_AID = 10


class HealingCheck(NamedTuple):
    """A Healing check in Dungeons of Olde."""

    cr: int
    cr_on_oneself: int | None  # None if the patient cannot try
    restores: int  # the hit points that binding wounds gives back


HEALING_CHECKS: dict[Status, HealingCheck] = {
    "Bruised": HealingCheck(6, 9, 1),
    "Wounded": HealingCheck(9, 12, 2),
    "Incapacitated": HealingCheck(9, None, 2),
}


def olde_status(hit_points: int, maximum: int) -> Status:
    """Name the state of a character in Dungeons of Olde who has this many hit points left."""
    if hit_points >= maximum:
        return "Healthy"
    if 2 * hit_points >= maximum:
        return "Bruised"
    if hit_points >= 1:
        return "Wounded"
    return "Dead" if is_dead(hit_points, maximum) else "Incapacitated"


def is_dead(hit_points: int, maximum: int) -> bool:
    """Say whether a character in Dungeons of Olde is dead."""
    return hit_points <= -maximum


def is_dying(hit_points: int, maximum: int, stable: bool) -> bool:
    """Say whether a character in Dungeons of Olde loses a hit point to dying, between turns."""
    return hit_points <= 0 and not stable and not is_dead(hit_points, maximum)


def stun_cr(damage: int, hit_points_after: int, maximum: int) -> int | None:
    """Give the CR to resist a stun in Dungeons of Olde, if an injury calls for that check."""
    return damage if 2 * damage > maximum and hit_points_after > 0 else None


def recovery_cr(so_far: int, of_blow: int) -> int:
    """Give the CR to recover from a stun. A second stunning blow keeps the higher."""
    return max(so_far, of_blow)


def first_aid_target(health: int) -> int:
    """Give the target of the LOG check that stops a dying countdown in O.L.D./N.E.W."""
    return max(_EASIEST_FIRST_AID, -health)

"""What a fighter can do in a turn, and when."""

# What things cost in Dungeons of Olde, in action points (AP).
ATTACK_AP = 2
MOVE_AP = 1  # for each space
RISE_AP = 2
FIRST_AID_AP = 3
ROUND_AP = 3  # the most that a fighter spends in one round


def action_counts(initiative: int, actions: int) -> list[int]:
    """Give the initiative count on which each of a fighter's actions falls in O.L.D./N.E.W.

    The first two are on their initiative. A third and last is 10 later; with more, each is 5 later.
    """
    step = 10 if actions == 3 else 5
    return [initiative - step * max(0, number - 1) for number in range(actions)]

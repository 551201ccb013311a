"""Each game's conditions, one row apiece, and which of them a Critical Hit inflicts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aplomb.rules.resistance import standard_type, without_materials

LEVELS = ("", "severe", "extreme")  # what a condition is called the first, second and third time
SHAKEN_OFF_FROM = 5  # the lowest face of a d6 that removes a condition in O.L.D./N.E.W.
LOW_DEFENSE = 10
LOWERED_DEFENSES = ("melee", "ranged")  # the only ones that a condition can lower

# For each type of damage, what a Critical Hit inflicts, with how many faces of a d6 give it.
_CRITICALS = {
    "acid": [("Pained", 3), ("Burning", 3)],
    "ballistic": [("Bleeding", 4), ("Slowed", 2)],
    "blunt": [("Dazed", 2), ("Deaf", 1), ("Downed", 2), ("Drunk", 1)],
    "cold": [("Slowed", 3), ("Restrained", 3)],
    "electricity": [("Dazed", 3), ("Pained", 3)],
    "fire": [("Burning", 6)],
    "piercing": [("Bleeding", 3), ("Pained", 3)],
    "poison": [
        ("Poisoned and Sleeping", 1),
        ("Poisoned and Fatigued", 2),
        ("Poisoned and Sick", 3),
    ],
    "psionic": [("Dazed", 3), ("Confused", 3)],
    "slashing": [("Bleeding", 2), ("Blind", 2), ("Slowed", 2)],
    "sonic": [("Deaf", 3), ("Dazed", 2), ("Sick", 1)],
}
# The same, with an entry for each face.
CRITICALS = {
    damage_type: tuple(name for name, faces in conditions for _ in range(faces))
    for damage_type, conditions in _CRITICALS.items()
}


class Effects(NamedTuple):
    """What one level of a condition adds, or what several conditions do together.

    In each field more is worse, and of several values the worst counts.
    """

    reminder: str = ""  # what is left to the players
    # These are from O.L.D./N.E.W., where only melee and ranged DEFENSE are ever lowered.
    damage_dice: int = 0  # d6s as their turn starts, which no SOAK reduces
    defense_penalty: int = 0
    has_low_defense: bool = False
    except_against: str = ""  # words for an attacker against whom their DEFENSE is not lowered
    loses_action: bool = False
    has_one_action: bool = False
    has_no_actions: bool = False
    dice_penalty: int = 0  # on every check
    exposure: int = 0  # 1 halves their SOAK, and 2 takes it all
    stops_healing: bool = False
    stops_luck: bool = False
    needs_a_six: bool = False  # to be shaken off
    # These are from Dungeons of Olde.
    hit_points_lost: int = 0  # between turns
    ap_penalty: int = 0
    stops_moving: bool = False

    def defense(self, full: int) -> int:
        """Give a melee or ranged DEFENSE under these effects, which never raise it."""
        lowered = max(1, full - self.defense_penalty) if self.defense_penalty else full
        return min(lowered, LOW_DEFENSE) if self.has_low_defense else lowered

    def actions(self, full: int) -> int:
        """Give how many of their actions a fighter can take in a turn."""
        if self.has_no_actions:
            return 0
        left = full - 1 if self.loses_action else full
        return min(left, 1) if self.has_one_action else left

    def action_points(self, rolled: int) -> int:
        return max(min(rolled, 1), rolled - self.ap_penalty)

    @property
    def shaken_off_from(self) -> int:
        return 6 if self.needs_a_six else SHAKEN_OFF_FROM


def worst_of(effects: Iterable[Effects]) -> Effects:
    """Give what several effects do together."""
    return Effects._make(map(max, zip(Effects(), *effects, strict=True)))._replace(reminder="")


class Condition(NamedTuple):
    """All that there is to know of one condition."""

    levels: Sequence[Effects]  # each keeps the effects of those before it
    other_names: str = ""  # the other words that stat blocks use for it, with spaces between
    damage_type: str = ""  # of its damage, which an immunity to that type stops
    hurts_from: int = 0  # the first level whose reminder deals damage, if any does
    # These three are the ways to end it in Dungeons of Olde.
    ends_with_care: bool = False  # by first aid or any healing
    ends_on_check: int = 0  # the CR of a Brawn or Nerve check between turns
    ends_by_rising: bool = False

    def at_level(self, level: int) -> Effects:
        return worst_of(self.levels[:level])

    @property
    def max_persistent_level(self) -> int:
        """The highest level that deals no damage, and so can be persistent."""
        hurting = (
            index
            for index, effects in enumerate(self.levels)
            if effects.damage_dice or index + 1 == self.hurts_from
        )
        return next(hurting, len(self.levels))


OLDE = {
    "Bleeding": Condition([Effects(hit_points_lost=1)], ends_with_care=True, ends_on_check=9),
    "Prone": Condition([Effects()], ends_by_rising=True),
    "Rooted": Condition([Effects(stops_moving=True)]),
    "Slowed": Condition([Effects(ap_penalty=3)]),
    "Weapon broken": Condition([Effects("they must draw another")]),
    "Weapon dropped": Condition([Effects("they must pick it up, or draw another")]),
}

WOIN = {
    "Afraid": Condition(
        [
            Effects("cannot approach the cause"),
            Effects("must flee or cower"),
            Effects(damage_dice=1),
        ],
        "fear frightened",
        damage_type="psychic",
    ),
    "Angry": Condition(
        [
            Effects("only attacks, or closes in"),
            Effects("attacks the nearest foe"),
            Effects("deals 1d6 more damage", has_low_defense=True),
        ],
        "anger",
    ),
    "Bleeding": Condition(
        [
            Effects(damage_dice=1),
            Effects(damage_dice=2),
            Effects("a dying countdown even while conscious"),
        ],
        "bleed bleeds",
    ),
    "Blind": Condition(
        [
            Effects("sees 30 feet; half SPEED; no flank or crossfire"),
            Effects("no ranged attacks; −2d6 on anything by sight"),
            Effects(has_low_defense=True),
        ],
        "blinded blindness blinds",
    ),
    "Burning": Condition(
        [
            Effects(damage_dice=1),
            Effects(damage_dice=2),
            Effects("4d6 in metal armour", damage_dice=3),
        ],
        "burn burns",
        damage_type="fire",
    ),
    "Charmed": Condition(
        [
            Effects("will not harm the charmer"),
            Effects("obeys within reason"),
            Effects("obeys anything"),
        ],
        "charm charms",
    ),
    "Confused": Condition(
        [
            Effects("drops things; cannot tell friend from foe"),
            Effects("a random condition each turn"),
            Effects("that condition is severe"),
        ],
        "confuses confusion",
    ),
    "Cursed": Condition(
        [
            Effects(stops_luck=True),
            Effects("nor can allies within 30 feet"),
            Effects("nor can allies within 100 feet"),
        ],
        "curse curses",
    ),
    "Dazed": Condition(
        [
            Effects("a hit knocks them prone", loses_action=True),
            Effects(has_no_actions=True),
            Effects("unconscious"),
        ],
        "daze dazes",
    ),
    "Deaf": Condition(
        [Effects(f"−{dice}d6 to PERCEPTION and INITIATIVE") for dice in (1, 2, 3)],
        "deafened deafens deafness",
    ),
    "Disarmed": Condition(
        [
            Effects("cannot use the weapon"),
            Effects(needs_a_six=True),
            Effects("the weapon needs an hour’s repair"),
        ],
        "disarm disarms",
    ),
    "Downed": Condition(
        [Effects("prone"), Effects(has_low_defense=True), Effects(has_no_actions=True)]
    ),
    "Drunk": Condition(
        [Effects("one move a round"), Effects("wanders 1d6 squares"), Effects(has_no_actions=True)],
        "staggered staggers",
    ),
    "Exposed": Condition(
        [Effects(exposure=1), Effects(exposure=2), Effects("the armour needs an hour’s repair")],
        "exposes",
    ),
    "Fatigued": Condition(
        [
            Effects(loses_action=True),
            Effects("half their maximum HEALTH"),
            Effects("half SPEED; drops everything"),
        ],
        "fatigue fatigues",
    ),
    "Forgetful": Condition(
        [
            Effects("no skills or spells"),
            Effects("remembers nothing"),
            Effects("cannot communicate"),
        ],
        "forgetfulness",
    ),
    "Manic": Condition(
        [
            Effects("does nothing hostile"),
            Effects(has_no_actions=True),
            Effects("prone", has_low_defense=True),
        ],
        "mania",
    ),
    "Pained": Condition(
        [
            Effects("1d6 damage for a second action"),
            Effects("1d6 damage for any action"),
            Effects("half SPEED"),
        ],
        "pain",
        hurts_from=1,
    ),
    "Placid": Condition(
        [
            Effects("does nothing aggressive"),
            Effects("obeys harmless orders"),
            Effects("obeys any order"),
        ]
    ),
    "Poisoned": Condition(
        [Effects(stops_healing=True), Effects(damage_dice=1), Effects("Sick", damage_dice=2)],
        "poisons",
        damage_type="poison",
    ),
    "Restrained": Condition(
        [
            Effects("cannot move"),
            Effects(
                "can only try to escape", has_low_defense=True, except_against="the restrainer"
            ),
            Effects(has_no_actions=True),
        ],
        "restrain restrains",
    ),
    "Sick": Condition(
        [Effects("no jumping", loses_action=True), Effects(dice_penalty=2), Effects("half SPEED")],
        "sickened sickens sickness",
    ),
    "Sleeping": Condition(
        [
            Effects(has_one_action=True),
            Effects("asleep", has_no_actions=True),
            Effects("cannot be woken"),
        ],
        "asleep sleep",
    ),
    "Slowed": Condition(
        [
            Effects("half SPEED", defense_penalty=4),
            Effects(has_low_defense=True, loses_action=True),
            Effects("moves 5 feet"),
        ],
        "slow slows",
    ),
}


def names_by_word(conditions: Mapping[str, Condition]) -> dict[str, str]:
    """Give the name of a condition for each word that stands for one, in lower case."""
    return {
        word: name
        for name, condition in conditions.items()
        for word in (name.lower(), *condition.other_names.split())
    }


def critical_table(damage_type: str) -> tuple[str, ...]:
    """Give the condition for each face of a d6, or nothing for a type where the GM chooses."""
    return CRITICALS.get(standard_type(damage_type), ())


def critical_table_of_attack(types: Sequence[str]) -> tuple[str, ...]:
    """Give the table for an attack with these types of damage. It goes by the first."""
    return critical_table(next(iter(without_materials(types)), ""))


def names_in(entry: str) -> list[str]:
    """List the conditions in one entry of such a table, such as "Poisoned and Sick"."""
    return entry.split(" and ") if entry else []

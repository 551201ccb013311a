"""How a fighter's conditions add up. `table` is one game's, from `conditions.py`."""

from collections import Counter
from collections.abc import Callable, Mapping

from aplomb.rules.conditions import Condition, Effects, worst_of

Table = Mapping[str, Condition]
# The level of each condition that a fighter has, from 1, by its name.
Levels = Mapping[str, int]
# Says whether a condition, or a type of damage, has no effect on the fighter.
IsImmune = Callable[[str], bool]


def named(table: Table, name: str) -> Condition:
    """Find a condition. One that the game does not have is only a reminder."""
    return table.get(name) or Condition([Effects()])


def next_level(table: Table, name: str, levels: Levels) -> int:
    """Give the level that a condition has once it is inflicted, for the first time or again."""
    return min(levels.get(name, 0) + 1, len(named(table, name).levels))


def persistent_levels(table: Table, counts: Levels) -> Levels:
    """Give the levels of persistent conditions, from how often each has been inflicted."""
    return {name: min(n, named(table, name).max_persistent_level) for name, n in counts.items()}


def add_levels(table: Table, persistent: Levels, of_fight: Levels, is_immune: IsImmune) -> Levels:
    """Give all that a fighter has: what is persistent, and what this fight has added."""
    if not (persistent or of_fight):
        return {}
    return {
        name: min(level, len(named(table, name).levels))
        for name, level in (Counter(persistent) + Counter(of_fight)).items()
        if not is_immune(name)
    }


def effects_of(table: Table, levels: Levels) -> Effects:
    """Give what these conditions do together."""
    return worst_of(each for name, n in levels.items() for each in named(table, name).levels[:n])


def turn_damage(table: Table, levels: Levels, is_immune: IsImmune) -> dict[str, int]:
    """Give the d6s of damage that a fighter takes as their go starts, by condition."""
    damage = {}
    for name in sorted(levels):
        condition = named(table, name)
        dice = max((each.damage_dice for each in condition.levels[: levels[name]]), default=0)
        if dice and not is_immune(condition.damage_type):
            damage[name] = dice
    return damage

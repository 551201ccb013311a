"""What a fighter's conditions come to, and the words for them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from aplomb.model import Attempt, Character, NamedAdjustment
from aplomb.model.immutable import replace
from aplomb.rules import condition_levels, conditions, turns
from aplomb.rules.conditions import LEVELS, Condition, Effects

Conditions = condition_levels.Levels


def condition_title(name: str, level: int) -> str:
    """Name a condition with its level, such as "Bleeding (severe)"."""
    return f"{name} ({LEVELS[level - 1]})" if level > 1 else name


def describe_applied(condition: Condition, effects: Effects) -> list[str]:
    """List in words what the app applies of these effects."""
    damage = f"{effects.damage_dice}d6 {condition.damage_type}".strip()
    exception = f", except against {effects.except_against}" if effects.except_against else ""
    low = f"melee and ranged DEFENSE are {conditions.LOW_DEFENSE}{exception}"
    penalty = f"−{effects.defense_penalty} to melee and ranged DEFENSE"
    actions = "one action a turn" if effects.has_one_action else "one action fewer"
    phrases = (
        (effects.damage_dice, f"{damage} damage as their turn starts"),
        (effects.has_low_defense, low),
        (effects.defense_penalty and not effects.has_low_defense, penalty),
        (effects.has_no_actions, "no actions"),
        ((effects.loses_action or effects.has_one_action) and not effects.has_no_actions, actions),
        (effects.dice_penalty, f"−{effects.dice_penalty}d6 on every check"),
        (effects.exposure, "half SOAK, rounded up" if effects.exposure == 1 else "no SOAK"),
        (effects.stops_healing, "no healing"),
        (effects.stops_luck, "cannot spend LUC"),
        (effects.needs_a_six, "shaken off only on a 6"),
        (effects.hit_points_lost, f"loses {effects.hit_points_lost} hit point between turns"),
        (effects.ap_penalty, f"−{effects.ap_penalty} on the AP roll, to no less than 1"),
        (effects.stops_moving, "cannot move"),
        (condition.ends_by_rising, f"rising costs {turns.RISE_AP} AP"),
        (condition.ends_with_care, "first aid or Heal ends it"),
        (condition.ends_on_check, f"so does Brawn or Nerve against CR {condition.ends_on_check}"),
    )
    return [words for applies, words in phrases if applies]


@lru_cache(maxsize=128)  # every draw asks for each fighter's
def _persistent(character: Character, before: str) -> Conditions:
    return character.persistent_conditions(before)


class ConditionRules:
    """One game's conditions, and what they do in a fight. Any other name is only a reminder."""

    are_shaken_off = False  # whether an action and a d6 can end one
    can_persist = False  # whether one can last until a night's rest
    lowered_defences: Sequence[str] = ()  # the names of the DEFENSEs that they can lower

    def __init__(self, table: Mapping[str, Condition]) -> None:
        self.table = table
        self._combine = lru_cache(maxsize=64)(self._combine_levels)

    def named(self, name: str) -> Condition:
        return condition_levels.named(self.table, name)

    def standard_name(self, typed: str) -> str:
        """Give the game's own name for a condition, if it has one."""
        return conditions.names_by_word(self.table).get(typed.strip().lower(), typed.strip())

    def is_immune(self, character: Character, name: str) -> bool:
        """Say whether a condition, or a type of damage, has no effect on a fighter."""
        return False

    def next_level(self, name: str, levels: Conditions) -> int:
        """Give the level that a condition has once it is inflicted, for the first time or again."""
        return condition_levels.next_level(self.table, name, levels)

    def persistent(self, character: Character, before: str = "") -> Conditions:
        """Give a character's persistent conditions now, or just before the roll with an id."""
        counts = _persistent(character, before) if self.can_persist else {}
        return condition_levels.persistent_levels(self.table, counts)

    def levels(self, character: Character, of_fight: Conditions, before: str = "") -> Conditions:
        """Give all that a fighter has: what is persistent, and what this fight has added."""
        if not (of_fight or (self.can_persist and _persistent(character, before))):
            return {}
        persistent, is_immune = (
            self.persistent(character, before),
            partial(self.is_immune, character),
        )
        return condition_levels.add_levels(self.table, persistent, of_fight, is_immune)

    def _combine_levels(self, levels: tuple[tuple[str, int], ...]) -> Effects:
        return condition_levels.effects_of(self.table, dict(levels))

    def effects(self, levels: Conditions) -> Effects:
        """Give what these conditions do together."""
        return self._combine(tuple(levels.items()))

    def those_that(self, levels: Conditions, does: Callable[[Effects], object]) -> list[str]:
        """Name those of these conditions that have some effect."""
        return [name for name, level in levels.items() if does(self.effects({name: level}))]

    def ended_by_care(self, levels: Conditions) -> tuple[str, ...]:
        return tuple(name for name in levels if self.named(name).ends_with_care)

    def describe(self, name: str, level: int) -> str:
        """Say all that a condition does at a level, with what the app applies first."""
        condition = self.named(name)
        reminders = [each.reminder for each in reversed(condition.levels[:level]) if each.reminder]
        return "; ".join([*describe_applied(condition, condition.at_level(level)), *reminders])

    def defence_under(self, defence: int, defence_name: str, effects: Effects) -> int:
        """Give a fixed defence as a fighter's conditions leave it."""
        return effects.defense(defence) if defence_name in self.lowered_defences else defence

    def describe_exception(self, defence: int, defence_name: str, levels: Conditions) -> str:
        """Give a fixed defence against an attacker whom a condition makes an exception of."""
        attacker = self.effects(levels).except_against
        if not (attacker and defence_name in self.lowered_defences):
            return ""
        excepted = self.those_that(levels, lambda each: each.except_against)
        others = self.effects({name: levels[name] for name in levels if name not in excepted})
        return f"against {attacker} it is {others.defense(defence)}"

    def with_conditions(self, attempt: Attempt, levels: Conditions) -> Attempt:
        """Give an attempt the penalty for its roller's conditions, in place of any other's."""
        parts = [part for part in attempt.parts if part.help or part.name not in self.table]
        if penalty := self.effects(levels).dice_penalty:
            name, *_ = self.those_that(levels, lambda each: each.dice_penalty == penalty)
            parts.append(NamedAdjustment(name, -penalty))
        return replace(attempt, parts=tuple(parts))

    def turn_damage(self, character: Character, levels: Conditions) -> dict[str, int]:
        """Give the d6s of damage that a fighter takes as their go starts, by condition."""
        return condition_levels.turn_damage(self.table, levels, partial(self.is_immune, character))

    def chart_rows(self) -> list[tuple[str, str]]:
        """Give each one's row in the Rules view, with what the app does not apply in brackets."""

        def describe_level(condition: Condition, index: int) -> str:
            effects = condition.levels[index]
            reminder = [f"({effects.reminder})"] if effects.reminder else []
            words = " ".join(["; ".join(describe_applied(condition, effects)), *reminder]).strip()
            return f"{LEVELS[index].title()}: {words}" if index else words

        return [
            (name, ". ".join(describe_level(each, index) for index in range(len(each.levels))))
            for name, each in self.table.items()
        ]

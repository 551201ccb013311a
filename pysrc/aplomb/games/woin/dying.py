"""HEALTH, dying, first aid and conditions in O.L.D./N.E.W."""

from dataclasses import replace

from aplomb.games.combat import ConditionRules, Conditions
from aplomb.games.health import HealthRules
from aplomb.games.woin.attributes import attribute_dice
from aplomb.games.woin.resistances import immunities
from aplomb.model import Attempt, Character, Health, NamedAdjustment, plural
from aplomb.rules import conditions, injury, woin

_HEALING_SKILLS = ("medicine", "healing", "first aid")


_SICK = "Sick"  # the name of the adjustment for being severely sick


class WoinConditions(ConditionRules):
    effects = conditions.EFFECTS
    shaken_off_from = conditions.SHAKEN_OFF_FROM

    def defence_under(self, defence: int, defence_name: str, levels: Conditions) -> int:
        is_physical = defence_name in woin.DEFENSES[:2]
        return conditions.physical_defense(defence, levels) if is_physical else defence

    def with_conditions(self, attempt: Attempt, levels: Conditions) -> Attempt:
        parts = [part for part in attempt.parts if part.name != _SICK]
        if penalty := conditions.check_penalty(levels):
            parts.append(NamedAdjustment(_SICK, penalty))
        return replace(attempt, parts=tuple(parts))

    def turn_damage(self, character: Character, levels: Conditions) -> dict[str, int]:
        immune = immunities(character.resistance.immune, mindless=False)
        dice = {
            name: rule.dice_by_level[levels[name] - 1]
            for name, rule in conditions.TURN_DAMAGE.items()
            if levels.get(name) and immune.isdisjoint((rule.damage_type, name.lower()))
        }
        return {name: count for name, count in dice.items() if count}

    def stops_healing(self, levels: Conditions) -> str:
        return "Poisoned" if conditions.stops_healing(levels) else ""


class WoinHealth(HealthRules):
    name = "HEALTH"

    def unhurt(self, character: Character) -> Health:
        """A foe has no countdown until the GM starts one."""
        dice = 0 if character.foe else attribute_dice("END", character)
        return Health(character.max_health, countdown_dice=dice)

    def is_dead(self, health: Health) -> bool:
        return health.is_down and health.countdown_dice > 0 and not health.dice_left

    def is_dying(self, health: Health) -> bool:
        return health.is_down and health.dice_left > 0 and not health.stable

    def status(self, health: Health) -> str:
        if self.is_dead(health):
            return "dead"
        if self.is_dying(health):
            return f"dying, {plural(health.dice_left, 'die', 'dice')} left"
        if health.is_down:
            return "down, stable" if health.stable else "down"
        if health.was_stopped:
            return f"countdown stopped at {plural(health.dice_left, 'die', 'dice')} until a rest"
        return ""

    def first_aid_target(self, health: Health, *, on_oneself: bool) -> int | None:
        if on_oneself or not self.is_dying(health):
            return None
        return injury.first_aid_target(health.left if health.maximum else 0)

    def first_aid_roll(self, healer: Character) -> str:
        skill = next((name for name in _HEALING_SKILLS if healer.skill_named(name)), "")
        return f"LOG {skill}".strip()

    def endurance_roll(self, character: Character) -> str:
        return "END"

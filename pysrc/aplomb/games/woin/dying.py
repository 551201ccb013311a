"""HEALTH, dying, first aid and conditions in O.L.D./N.E.W."""

from aplomb.games.conditions import ConditionRules
from aplomb.games.health import HealthRules
from aplomb.games.woin.attributes import attribute_dice
from aplomb.games.woin.resistances import immunities
from aplomb.model import Character, Health, plural
from aplomb.rules import conditions, injury
from aplomb.rules.resistance import standard_type

_HEALING_SKILLS = ("medicine", "healing", "first aid")


class WoinConditions(ConditionRules):
    are_shaken_off = can_persist = True
    lowered_defences = conditions.LOWERED_DEFENSES

    def __init__(self) -> None:
        super().__init__(conditions.WOIN)

    def is_immune(self, character: Character, name: str) -> bool:
        return standard_type(name) in immunities(character.resistance.immune, mindless=False)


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
        if health.will_wake:
            return "knocked out until the fight ends"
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

"""Hit points and healing in Dungeons of Olde."""

from aplomb.games.health import HealthRules
from aplomb.games.olde.stats import full_hit_points
from aplomb.model import Character, Health, StabilisingHealing
from aplomb.model.immutable import replace
from aplomb.rules import injury, olde


class OldeHealth(HealthRules):
    name = "hit points"
    healing = StabilisingHealing
    lost_each_turn = injury.LOST_EACH_TURN
    rest_targets = injury.REST_CRS

    def unhurt(self, character: Character) -> Health:
        return Health(full_hit_points(character))

    def with_maximum(self, health: Health, maximum: int) -> Health:
        """Death comes at minus the maximum, and a new maximum neither brings nor undoes it."""
        changed = super().with_maximum(health, maximum)
        if not health.maximum or self.is_dead(changed) == self.is_dead(health):
            return changed
        return replace(changed, damage=2 * maximum if self.is_dead(health) else 2 * maximum - 1)

    def is_dead(self, health: Health) -> bool:
        return injury.olde_status(health.left, health.maximum) == "Dead"

    def is_dying(self, health: Health) -> bool:
        return injury.is_dying(health.left, health.maximum, health.stable)

    def status(self, health: Health) -> str:
        status = injury.olde_status(health.left, health.maximum)
        if status == "Incapacitated":
            return "down, stable" if health.stable else "down, dying"
        return status.lower()

    def _healing_check(self, health: Health) -> injury.HealingCheck | None:
        return injury.HEALING_CHECKS.get(injury.olde_status(health.left, health.maximum))

    def first_aid_target(self, health: Health, *, on_oneself: bool) -> int | None:
        check = self._healing_check(health)
        if check is None:
            return None
        return check.cr_on_oneself if on_oneself else check.cr

    def first_aid_roll(self, healer: Character) -> str:
        return "Healing"

    def binding_restores(self, health: Health) -> int:
        check = self._healing_check(health)
        return check.restores if check else 0

    def caregiver_target(self, health: Health) -> int | None:
        return injury.CAREGIVER_CRS.get(injury.olde_status(health.left, health.maximum))

    def help_from_caregiver(self, total: int, target: int) -> int:
        return self.restored_by_rest(total, target)  # both go by the ranks of success

    def endurance_roll(self, character: Character) -> str:
        """Give the better of Brawn and Nerve, counting any modifier."""
        stats = (character.stat("Brawn"), character.stat("Nerve"))
        return max(stats, key=lambda stat: olde.die_size(stat.value, stat.modifier)).name

    def restored_by_rest(self, total: int, target: int) -> int:
        outcome = olde.grade(total, target)
        return outcome.ranks if outcome.success else 0

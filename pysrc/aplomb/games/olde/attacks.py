"""Attacks in Dungeons of Olde, where the defender rolls too."""

from collections.abc import Sequence

from aplomb.games.attacks import DAMAGE_BACK, Attacks, Position
from aplomb.games.combat import defence_value
from aplomb.games.mechanics import RollChoice
from aplomb.games.olde.kinds import Attack, Defend
from aplomb.games.olde.stats import die_sides, rank_in
from aplomb.model import AttackSpec, Challenge, Character, DamageFormula, NamedRoll
from aplomb.rules import attacks, injury, limits, olde
from aplomb.rules.attacks import UNARMED

# What the GM chooses between, by the name of the outcome.
_MISHAPS = {
    "Critical Miss": ("Weapon dropped", "Prone"),
    "Disastrous Miss": ("Weapon broken", DAMAGE_BACK),
}


class OldeAttacks(Attacks):
    kind = Attack.key
    defend_kind = Defend.key
    positions = (
        Position("Partial sight", -3),
        Position("Minimal sight", -6),
        Position("Range doubled", -3, most=4),
    )
    weapon_stats = damage_stats = ("Brawn", "Finesse")
    usual_damage = {DamageFormula(1, sides): f"d{sides}" for sides in (3, 4, 6, 8, 10, 12)}  # noqa: RUF012

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        return AttackSpec(named.damage, "brawn" if named.stat == "Brawn" else "finesse")

    def weapons(self, character: Character) -> list[RollChoice]:
        """List a fighter's weapons, and then the fist that everyone has."""
        brawn = character.stat("Brawn")
        sides = min(limits.SIDES.high, die_sides(character, "Brawn"))
        fist = RollChoice(
            ref=UNARMED,
            name="Fist",
            size=brawn.value,
            modifier=brawn.modifier,
            skill=rank_in(character, olde.UNARMED_SKILL),
            kind=self.kind,
            attack=AttackSpec(DamageFormula(1, sides), UNARMED),
            stat=brawn.name,
        )
        weapons = super().weapons(character)
        return [*weapons, fist._replace(is_last_resort=bool(weapons))]

    def defence_choice(self, character: Character) -> RollChoice | None:
        finesse = character.stat("Finesse")
        return RollChoice(
            ref="defence",
            name="Defense",
            size=finesse.value,
            modifier=finesse.modifier,
            bonus=defence_value(character, 0),
            kind=self.defend_kind,
            stat=finesse.name,
        )

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Set an attack against the target's Defense roll, or a fixed CR if they are stunned.

        `stumble` is the penalty to that roll if they have stumbled.
        """
        if stunned:
            return Challenge("olde", self.kind, injury.STUNNED_CR)
        return Challenge(
            "olde",
            self.kind,
            rival=min(limits.STAT.high, die_sides(target, "Finesse")),
            rival_adjustment=defence_value(target, 0) + stumble,
        )

    def stumble(self, tier: int | None) -> int:
        """Give the penalty to the attacker's Defense: −2 after a Clean Miss, and otherwise 0."""
        return attacks.STUMBLE if tier == Attack().tier(attacks.STUMBLES_ON) else 0

    def mishaps(self, tier: int | None) -> Sequence[str]:
        return next((each for name, each in _MISHAPS.items() if Attack().tier(name) == tier), ())

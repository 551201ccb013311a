"""Working out a hit's damage and its condition in O.L.D./N.E.W., and putting them into words."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from aplomb.games.conditions import condition_title
from aplomb.games.damage import Damage
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.games.woin.kinds import Attack
from aplomb.games.woin.resistances import (
    damage_types,
    immunities,
    left_to_the_gm,
    may_change_a_hit,
    protection_against,
    read_immune,
    read_vuln,
)
from aplomb.model import (
    AttackSpec,
    Attempt,
    Character,
    DamageDice,
    DamageFormula,
    HealthRoll,
    Roll,
    number,
    plural,
    signed,
)
from aplomb.model.immutable import replace
from aplomb.rules import attacks, conditions, dice, limits, resistance, woin
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Computed
from aplomb.rules.resistance import MENTAL, Protection, without_materials

_CRITICAL_TIER = Attack().tier(woin.ATTACK[-1])
# One type of damage stands for each group that SOAK treats alike.
_USUAL_SORTS = {"": "Ordinary", "poison": "Poison, sonic or acid", "psionic": "Mental or psionic"}


def critical_table(attack: AttackSpec) -> tuple[str, ...]:
    """Give the condition for each face of a d6. It goes by the attack's first type of damage."""
    if attack.resistance is None and attack.style not in (*conditions.CRITICALS, "heat"):
        return ()  # a roll that noted no resistances keeps its result, which went by these names
    return conditions.critical_table_of_attack(damage_types(attack.style))


def _critical_condition(roll: Roll, attack: AttackSpec) -> tuple[str, str]:
    """Give what a Critical Hit inflicts, and any d6 that chose it. The GM may have yet to pick."""
    table, face = critical_table(attack), roll.damage_dice.condition_face
    if attack.rulings.condition:
        return attack.rulings.condition, ""
    if len(set(table)) == 1:  # no d6 is thrown when every face gives the same
        return table[0], ""
    return (table[face - 1], f" (d6: {face})") if table and face else ("", "")


def _conditions_inflicted(roll: Roll, attack: AttackSpec, *, is_critical: bool) -> DamageResult:
    """Give what a hit inflicts, as a result that has no damage yet."""
    traits, theirs = attack.traits, attack.resistance
    words = [
        condition_title(name, min(count, 3)) for name, count in Counter(traits.inflicts).items()
    ]
    words += [
        f"{condition_title(name, min(count, 3))} until a night’s rest"
        for name, count in Counter(traits.persistent).items()
    ]
    critical, die = _critical_condition(roll, attack) if is_critical else ("", "")
    if is_critical:
        words.append(critical + die or "the GM picks a condition")
    names = [*traits.inflicts, *conditions.names_in(critical)]
    immune = immunities(theirs.immune, mindless=False) if theirs else frozenset()
    resisted = [
        name for name in dict.fromkeys([*names, *traits.persistent]) if name.lower() in immune
    ]
    if resisted:
        words.append(f"but immune to {' and '.join(resisted)}")
    return DamageResult(
        None,
        condition=", ".join(words),
        inflicts=tuple(name for name in names if name not in resisted),
        persistent=tuple(name for name in traits.persistent if name not in resisted),
        is_critical=is_critical,
        awaits_condition=is_critical and not critical,
    )


def _describe_soak(attack: AttackSpec, protection: Protection) -> str:
    """Say which SOAK came off the damage, or why none did."""
    natural = attack.resistance.natural_soak if attack.resistance else 0
    if not protection.any_soak_applies:
        kind = "a mental attack" if attack.defence_name == MENTAL else attack.style
        return f"no SOAK against {kind}"
    if attack.armour is None:
        return "less their SOAK" if protection.armour_applies else "less any natural SOAK"
    steps = []
    typed_applies = protection.natural_applies if natural else protection.armour_applies
    only = attack.resistance.soak_types if attack.resistance and not typed_applies else ""
    if only:
        steps.append(f"SOAK stops only {only}")
    if natural and not (protection.natural_applies or only):
        steps.append("past natural SOAK")
    if attack.armour and not protection.armour_applies and (natural or not only):
        steps.append(f"{attack.style} passes armour")
    if attack.defender.exposure and (natural or attack.armour):
        steps.append("Exposed")
    if protection.soak:
        steps.append(f"less SOAK {protection.soak}")
    return ", ".join(steps) or "no SOAK"


def _describe_immunity(attack: AttackSpec) -> str:
    if protection_against(attack).is_unfelt:
        return "immune to mental attacks"
    return f"immune to {' and '.join(without_materials(damage_types(attack.style)))}"


def _hit_dice(attack: AttackSpec, damage: DamageFormula) -> tuple[int, int, int, int]:
    """Give a hit's plain d6s, its LUC dice, the points that it adds, and the SOAK against it."""
    protection = protection_against(attack)
    count = damage.count + attack.power + protection.extra_dice
    return count, attack.damage_luck, damage.bonus, protection.soak


def _protection_against_sort(character: Character, sort: str, exposure: int) -> Protection:
    aim = resistance.MENTAL if sort == "psionic" else ""
    # The attack's own dice are not known, so they do not limit those for a VULN.
    attack = AttackSpec(
        DamageFormula(limits.POOL.high),
        sort,
        aim,
        character.armour,
        resistance=character.resistance,
    )
    return protection_against(attack.with_defender(exposure=exposure))


class WoinDamage(Damage):
    has_stun_weapons = True

    def __init__(self, game: Game) -> None:
        self.game = game

    def against(self, attack: AttackSpec, defender: Character) -> AttackSpec:
        return replace(attack, armour=defender.armour, resistance=defender.resistance)

    def with_what_follows(self, attack: AttackSpec) -> AttackSpec:
        is_immune = protection_against(attack).immune
        awaits_judgement = not is_immune and may_change_a_hit(self.left_to_the_gm(attack))
        lists_a_condition = attack.traits.inflicts or attack.traits.persistent
        is_immune = is_immune and (protection_against(attack).is_unfelt or not lists_a_condition)
        return attack.with_defender(is_immune=is_immune).with_rulings(
            awaits_judgement=awaits_judgement
        )

    def armour_that_counts(self, attack: AttackSpec) -> int | None:
        return None if attack.armour is None else protection_against(attack).soak

    def with_armour(self, attack: AttackSpec, armour: int) -> AttackSpec:
        """Take a SOAK that is given for one card to be of the sort that stops this attack."""
        if attack.resistance is None:
            return replace(attack, armour=armour)
        resistance = replace(attack.resistance, soak_types="")
        attack = replace(attack, resistance=resistance).with_defender(exposure=0)
        natural = 0 if protection_against(attack).armour_applies else armour
        resistance = replace(resistance, natural_soak=natural)
        return replace(attack, armour=armour - natural, resistance=resistance)

    def left_to_the_gm(self, attack: AttackSpec) -> list[str]:
        if attack.resistance is None:
            return []
        lines = left_to_the_gm(attack.resistance, protection_against(attack).vulnerable_to)
        return [*lines, attack.remark] if attack.remark else lines

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        return not protection_against(attack).immune

    def vuln_dice(self, attack: AttackSpec) -> int:
        return protection_against(attack).extra_dice

    def sixes_to_call(self, thrown: Sequence[Die]) -> int:
        return woin.count_sixes(thrown)

    def can_sixes_matter(self, attack: AttackSpec, called: int) -> bool:
        protection = protection_against(attack)
        most_sixes = (called - (attack.damage.bonus if attack.damage else 0)) // 6
        return not protection.immune and most_sixes > max(0, called - protection.soak)

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """Throw what a hit still lacks: VULN dice, LUC dice, and a Critical Hit's condition."""
        thrown = roll.damage_dice
        lacking = max(0, self.vuln_dice(attack) - len(thrown.vuln_dice))
        thrown = replace(thrown, vuln_dice=thrown.vuln_dice + woin.roll(lacking, throw=throw))
        luck = dice.with_luck_dice(thrown.luck_dice, attack.damage_luck, throw)
        defender_luck = dice.with_luck_dice(thrown.defender_luck_dice, attack.defender_luck, throw)
        face = thrown.condition_face
        if not face and tier == _CRITICAL_TIER and len(set(critical_table(attack))) > 1:
            face = throw(6)
        return replace(
            thrown, luck_dice=luck, defender_luck_dice=defender_luck, condition_face=face
        )

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        protection = protection_against(attack)
        if protection.immune:
            # An immunity to the damage does not stop a listed condition. One to the attack does.
            listed = _conditions_inflicted(roll, attack, is_critical=False)
            result = DamageResult(0) if protection.is_unfelt else listed
            return result._replace(
                amount=0, working=_describe_immunity(attack), dice=roll.damage_dice.dice
            )
        is_critical = Attack().judge(roll, total, target).tier == _CRITICAL_TIER
        effect = _conditions_inflicted(roll, attack, is_critical=is_critical)
        if attack.damage is None:
            return effect

        # A roll keeps every die that was thrown, even if a correction has since called for fewer.
        kept = roll.damage_dice
        vuln_dice = kept.vuln_dice[: protection.extra_dice]
        thrown = kept.dice + vuln_dice + kept.luck_dice[: attack.damage_luck]
        defender_luck = kept.defender_luck_dice[: attack.defender_luck]
        added = attack.damage.bonus if kept.called is None else kept.called
        before_soak = Computed(dice.total(thrown) + added)
        sixes = woin.count_sixes(thrown) + (kept.called_sixes or 0)
        after_soak = woin.damage(before_soak, sixes, protection.soak)

        bonus = f"{signed(added)} = " if added else "= "
        vuln = f" with VULN {len(vuln_dice)}d6 {protection.vulnerable_to}" if vuln_dice else ""
        steps = [
            f"{bonus if thrown else ''}{number(before_soak)}{vuln}",
            _describe_soak(attack, protection),
        ]
        awaits_soak = attack.armour is None and protection.natural_applies
        if sixes and awaits_soak:
            steps.append(f"but at least {sixes}")
        elif sixes > max(0, before_soak - protection.soak):
            steps.append(f"but {plural(sixes, 'six gets', 'sixes get')} through")
        if defender_luck:
            steps.append(f"less LUC {dice.total(defender_luck)}")
        return effect._replace(
            amount=max(0, after_soak - dice.total(defender_luck)),
            working=", ".join(steps),
            dice=thrown,
            defender_luck_dice=defender_luck,
            includes_armour=not awaits_soak,
        )

    def hit_sorts(self, character: Character) -> dict[str, str]:
        """Name the usual sorts of hit, and each type that a character has a VULN or IMMUNE for."""
        lines = (read_vuln(character.resistance.vuln), read_immune(character.resistance.immune))
        names = {resistance.standard_type(name) for line in lines for name, _ in line.applied}
        names.update(map(resistance.standard_type, damage_types(character.resistance.soak_types)))
        own_types = sorted(names & set(resistance.DAMAGE_TYPES))
        sorts = dict(_USUAL_SORTS)
        if not {"poison", "sonic", "acid"}.isdisjoint(own_types):  # the three now differ
            own_types += ["poison", "sonic", "acid"]
        return sorts | {name: name.capitalize() for name in own_types}

    def vuln_dice_for_sort(self, character: Character, sort: str) -> int:
        return _protection_against_sort(character, sort, exposure=0).extra_dice

    def damage_taken(self, character: Character, hit: HealthRoll) -> tuple[int, str]:
        """Give what gets through, and why. The hit's own dice are those for a VULN."""
        sort = hit.hit_sort or ""
        protection = _protection_against_sort(character, sort, hit.exposure)
        vuln_dice = hit.dice[: protection.extra_dice]
        damage, sixes = hit.called + dice.total(vuln_dice), hit.sixes + woin.count_sixes(vuln_dice)
        if protection.immune:
            return 0, f"immune to {sort}"
        soak = f"less SOAK {protection.soak}" if protection.soak else "no SOAK"
        working = f"VULN and {hit.called} make {damage}" if vuln_dice else str(damage)
        working += f", Exposed, {soak}" if hit.exposure else f", {soak}"
        if sixes > max(0, damage - protection.soak):
            working += f", but {plural(sixes, 'six gets', 'sixes get')} through"
        if luck := dice.total(hit.luck_dice[: hit.luck]):
            working += f", less LUC {luck}"
        return max(0, woin.damage(damage, sixes, protection.soak) - luck), working

    def _mean(
        self, attempt: Attempt, attack: AttackSpec, of_hit: Callable[[int, int, int, int], Fraction]
    ) -> Fraction | None:
        """Give the mean of a figure that is 0 for a miss. `of_hit` takes `_hit_dice`."""
        if attack.damage is None or attack.damage.sides != 6:
            return None
        if protection_against(attack).immune:
            return Fraction(0)
        return self.game.chance(attempt) * of_hit(*_hit_dice(attack, attack.damage))

    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        return self._mean(attempt, attack, partial(attacks.chance_of_woin_damage, least=least))

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        return self._mean(attempt, attack, attacks.mean_woin_damage)

"""Working out a hit's damage and its condition in O.L.D./N.E.W., and putting them into words."""

from aplomb.games.kind import DamageResult
from aplomb.games.woin.resistances import damage_types, immunities, protection_against
from aplomb.model.attempts import AttackSpec
from aplomb.model.rolls import Roll
from aplomb.model.words import number, plural, signed
from aplomb.rules import conditions, dice, woin
from aplomb.rules.limits import Computed
from aplomb.rules.resistance import MENTAL, Protection, without_materials


def critical_table(attack: AttackSpec) -> tuple[str, ...]:
    """Give the condition for each face of a d6. It goes by the attack's first type of damage."""
    if attack.resistance is None and attack.style not in (*conditions.CRITICALS, "heat"):
        return ()  # a roll from format 2 keeps its result, and knew no other names for a type
    types = without_materials(damage_types(attack))
    return conditions.critical_table(types[0]) if types else ()


def _critical_effect(roll: Roll, attack: AttackSpec) -> DamageResult:
    """Give what a Critical Hit inflicts, as a result that has no damage yet."""
    table, face = critical_table(attack), roll.damage_dice.condition_face
    if attack.condition_chosen:
        words = named = attack.condition_chosen
    elif len(set(table)) == 1:  # no d6 is thrown when every face gives the same
        words = named = table[0]
    elif table and face:
        named = table[face - 1]
        words = f"{named} (d6: {face})"
    else:
        return DamageResult(None, condition="the GM picks a condition", awaits_condition=True)
    theirs = attack.resistance
    immune = immunities(theirs.immune, mindless=False) if theirs else frozenset()
    names = named.split(" and ")
    if resisted := [name for name in names if name.lower() in immune]:
        words += f", but immune to {' and '.join(resisted)}"
    inflicts = tuple(name for name in names if name not in resisted)
    return DamageResult(None, condition=words, inflicts=inflicts)


def _describe_soak(attack: AttackSpec, protection: Protection) -> str:
    """Say which SOAK came off the damage, or why none did."""
    natural = attack.resistance.natural_soak if attack.resistance else 0
    if not protection.any_soak_applies:
        kind = "a mental attack" if attack.defence_name == MENTAL else attack.style
        return f"no SOAK against {kind}"
    if attack.armour is None:
        return "less their SOAK" if protection.armour_applies else "less any natural SOAK"
    steps = []
    if natural and not protection.natural_applies:
        steps.append("past natural SOAK")
    if attack.armour and not protection.armour_applies:
        steps.append(f"{attack.style} passes armour")
    if protection.soak:
        steps.append(f"less SOAK {protection.soak}")
    return ", ".join(steps) or "no SOAK"


def _describe_immunity(attack: AttackSpec) -> str:
    theirs = attack.resistance
    immune = immunities(theirs.immune, mindless=theirs.mindless) if theirs else frozenset()
    if attack.defence_name == MENTAL and MENTAL in immune:
        return "immune to mental attacks"
    return f"immune to {' and '.join(without_materials(damage_types(attack)))}"


def damage_result(roll: Roll, attack: AttackSpec, *, is_critical: bool) -> DamageResult:
    """Work out the damage of a hit whose damage dice have been thrown."""
    protection = protection_against(attack)
    if protection.immune:
        return DamageResult(0, _describe_immunity(attack), roll.damage_dice.dice)
    effect = _critical_effect(roll, attack) if is_critical else DamageResult(None)
    if attack.damage is None:
        return effect

    # A roll keeps every die that was thrown, even if a correction has since called for fewer.
    kept = roll.damage_dice
    vuln_dice = kept.vuln_dice[: protection.extra_dice]
    thrown = kept.dice + vuln_dice + kept.luck_dice[: attack.damage_luck]
    defender_luck = kept.defender_luck_dice[: attack.defender_luck]
    before_soak = Computed(dice.total(thrown) + attack.damage.bonus)
    sixes = woin.count_sixes(thrown)
    after_soak = woin.damage(before_soak, sixes, protection.soak)

    bonus = f"{signed(attack.damage.bonus)} " if attack.damage.bonus else ""
    vuln = f" with VULN {len(vuln_dice)}d6 {protection.vulnerable_to}" if vuln_dice else ""
    steps = [f"{bonus}= {number(before_soak)}{vuln}", _describe_soak(attack, protection)]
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

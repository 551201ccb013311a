"""Attacks in O.L.D./N.E.W., which are rolled against one of four fixed DEFENSEs."""

import re

from aplomb.games.attacks import Attacks, Position
from aplomb.games.combat import defence_value
from aplomb.games.woin.aiming import guess_aim
from aplomb.games.woin.kinds import Attack
from aplomb.games.woin.traits import read_traits
from aplomb.model import AttackSpec, Challenge, Character, DamageFormula, NamedRoll, Resistance
from aplomb.model.immutable import replace
from aplomb.rules import conditions, woin


class WoinAttacks(Attacks):
    kind = Attack.key
    positions = (
        Position("Cover", -2),
        Position("Darkness", -2),
        Position("Into a melee", -2),
        Position("Range", -1, most=4),  # for the second increment to the fifth
        Position("Higher ground", 1),
        Position("Flank", 1),
        Position("Crossfire", 1, most=3),
        Position("Prone, in melee", 2),
        Position("Prone, at range", -1),
    )
    weapon_stats = ("STR", "AGI", "INT", "LOG", "WIL", "POW")
    usual_damage = {DamageFormula(count): f"{count}d6" for count in range(1, 7)} | {None: "None"}
    damage_types = tuple(conditions.CRITICALS)

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        traits, remark = read_traits(named.remark)
        style, stuns = re.subn(r"(?i)[/, ]*\bstun\b", "", named.damage_type)  # "2d6 stun damage"
        if stuns:
            traits, style = replace(traits, stuns=True), style.strip("/, ")
        defence_name = named.defence_name or guess_aim(named.name, named.remark)
        return AttackSpec(
            named.damage, style, defence_name, resistance=Resistance(), remark=remark, traits=traits
        )

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Set an attack against the DEFENSE that it is aimed at. One of 0 is not known yet."""
        defence = defence_value(target, woin.DEFENSES.index(attack.defence_name))
        return Challenge("woin", self.kind, defence or None)

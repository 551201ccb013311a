"""A fight in Dungeons of Olde."""

from fractions import Fraction

from aplomb.games.combat import Combat, Number, Position, shield
from aplomb.games.kind import Hurt
from aplomb.games.mechanics import Pick
from aplomb.games.olde.kinds import Attack, Defend
from aplomb.model import Attempt, Blow, Challenge, Character, Damage, NamedRoll, Roll
from aplomb.model.words import number, signed
from aplomb.rules import Die, blows, dice, limits, olde
from aplomb.rules.blows import Runner
from aplomb.rules.dice import Throw
from aplomb.rules.odds import Handful

_UNARMED = "unarmed"


def _die(who: Character, name: str) -> int:
    return olde.die_size(who.stat(name).value, who.stat(name).modifier)


def _column(blow: Blow) -> str:
    return "finesse" if blow.style == "finesse" else "brawn"


def _deal(blow: Blow, damage: Damage, margin: int, thrown: int) -> int:
    rolled, top = _rolled_and_top(blow, damage, thrown)
    return olde.damage(margin, rolled, top, _column(blow), damage.bonus, blow.armour or 0)


def _rolled_and_top(blow: Blow, damage: Damage, thrown: int) -> tuple[int, int]:
    top = damage.count * damage.sides
    return (blows.unarmed(thrown), blows.unarmed(top)) if blow.style == _UNARMED else (thrown, top)


class OldeCombat(Combat):
    attack, defend = Attack.key, Defend.key
    defences = (Number("Defense", "added to Finesse; a shield is 1 to 4", range(8)),)
    armour = Number("Armour", "1 is leather, 6 full plate", range(8))
    initiative = Number("AP adjustment", "added to action points", range(0))
    foe_stats = weapon_stats = ("Brawn", "Finesse")
    positions = (
        Position("Partial sight", -3),
        Position("Minimal sight", -6),
        Position("Range doubled", -3, 4),
    )
    weapon_dice = tuple(Damage(1, sides) for sides in (3, 4, 6, 8, 10, 12))
    score_name, turn_name = "AP", "Turn"
    every_turn, stun = True, f"Hit on CR {blows.STUNNED_CR}, until you clear this."

    def blow(self, named: NamedRoll) -> Blow:
        return Blow(named.damage, "brawn" if named.stat == "Brawn" else "finesse")

    def weapons(self, who: Character) -> list[Pick]:
        brawn = who.stat("Brawn")
        blow = Blow(Damage(1, min(limits.SIDES.high, _die(who, "Brawn"))), _UNARMED)
        fist = Pick(
            _UNARMED,
            "Fist",
            brawn.value,
            brawn.modifier,
            kind=self.attack,
            blow=blow,
            stat=brawn.name,
        )
        return [*super().weapons(who), fist]

    def defence(self, who: Character) -> Pick | None:
        stat, bonus = who.stat("Finesse"), shield(who, 0)
        return Pick(
            "defence",
            "Defense",
            stat.value,
            stat.modifier,
            bonus=bonus,
            kind=self.defend,
            stat=stat.name,
        )

    def aimed(self, blow: Blow, target: Character, stunned: bool, guard: int) -> Challenge:
        if stunned:
            return Challenge(self.game.key, self.attack, blows.STUNNED_CR)
        rival, bonus = min(limits.STAT.high, _die(target, "Finesse")), shield(target, 0) + guard
        return Challenge(self.game.key, self.attack, rival=rival, rival_adjustment=bonus)

    def stumble(self, tier: int | None) -> int:
        return blows.STUMBLE if tier == Attack().tier(blows.STUMBLES_ON) else 0

    def counts_dice(self, blow: Blow, tier: int) -> bool:
        return not olde.DAMAGE[_column(blow)][tier - 1].tops

    def harm(self, blow: Blow, throw: Throw) -> tuple[Die, ...]:
        return dice.plain(blow.damage.count, blow.damage.sides, throw=throw) if blow.damage else ()

    def hurt(self, roll: Roll, blow: Blow, total: int, target: int) -> Hurt:
        damage, thrown, margin = blow.damage, dice.total(roll.wound.dice), total - target
        if damage is None:
            return Hurt(None)
        thrown = thrown or damage.count  # real dice are not asked for where the top face counts
        amount, (rolled, top) = (
            _deal(blow, damage, margin, thrown),
            _rolled_and_top(blow, damage, thrown),
        )
        rule = olde.damage_rule(margin, _column(blow))
        base = f"half of {thrown} is {rolled}" if blow.style == _UNARMED else str(rolled)
        base = (base, f"top face {top}", f"twice {top}")[rule.tops]
        sums = [base, *(signed(each) for each in (damage.bonus, rule.extra) if each)]
        if not rule.armoured:
            armour = "past armour"
        elif blow.armour is None:
            armour = "less their armour" + f", but at least {rule.least}" * bool(rule.least)
        else:
            armour = f"less armour {blow.armour}" if blow.armour else "no armour"
        words = [" ".join(sums), armour]
        plain = rule.sum(rolled, top, damage.bonus, blow.armour or 0)
        if amount > max(0, plain) and not (rule.least and blow.armour is None):
            words.append(f"but at least {number(amount)}")
        settled = blow.armour is not None or not rule.armoured
        return Hurt(amount, ", ".join(words), () if rule.tops else roll.wound.dice, (), settled)

    def mean(self, attempt: Attempt, blow: Blow) -> Fraction | None:
        if (damage := blow.damage) is None:
            return None
        return blows.olde_mean(
            self.game.odds(attempt),
            Handful(damage.sides, damage.count),
            lambda margin, thrown: _deal(blow, damage, margin, thrown),
        )

    def rush(self, who: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        thrown = blows.stat_dice(1, _die(who, "Finesse"), throw)
        return thrown, dice.total(thrown) + who.initiative

    def runner(self, who: Character, score: int) -> Runner:
        return Runner(who.id, score, who.stat("Finesse").value, _die(who, "Finesse"))

    def outline(self, who: Character) -> str:
        return f"Defense 2d{_die(who, 'Finesse')}!{signed(shield(who, 0))} · armour {who.armour}"

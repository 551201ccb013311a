"""A fight in O.L.D./N.E.W."""

import re
from dataclasses import replace
from fractions import Fraction

from aplomb.games.combat import Combat, Found, Number, Position, shield
from aplomb.games.kind import Hurt
from aplomb.games.woin.kinds import Attack
from aplomb.model import Attempt, Blow, Challenge, Character, Damage, NamedRoll, Roll, Wound
from aplomb.model.words import number, plural, quoted, read_number, signed
from aplomb.rules import AplombError, Die, blows, dice, limits, woin
from aplomb.rules.blows import Runner
from aplomb.rules.dice import Throw
from aplomb.rules.limits import Worked

_AIMS = woin.DEFENSES
_SHOOTS = re.compile(r"bow|sling|pistol|rifle|gun|blaster|musket|javelin|dart|throw", re.I)
_PRINTED = re.compile(
    r"(?P<name>.*?)[\s:,]*(?<!\d)(?P<dice>\d{1,4}) ?d6(?P<between>\D*)"
    r"(?:(?P<count>\d{1,4}) ?d6(?P<bonus> ?[^\w\s,;)] ?\d{1,4})?(?P<after>\D*))?",
    re.I,
)
_CRITICAL = Attack().tier(woin.ATTACK[-1])


def _luck(count: int, held: tuple[Die, ...], throw: Throw) -> tuple[Die, ...]:
    return held + woin.roll(0, max(0, count - len(held)), throw=throw)


def _condition(roll: Roll, blow: Blow) -> str:
    if blow.style not in blows.CONDITIONS:
        return "the GM picks a condition"
    face = roll.wound.condition
    return blows.CONDITIONS[blow.style][face - 1] + (f" (d6: {face})" if face else "")


class WoinCombat(Combat):
    attack = Attack.key
    defences = tuple(Number(f"{aim.title()} DEFENSE", "", range(6, 46)) for aim in _AIMS)
    armour = Number("SOAK", "", range(24))
    initiative = Number("INITIATIVE", "dice; 0 for an INT check", range(16))
    foe_stats = ()
    positions = (
        Position("Cover", -2),
        Position("Darkness", -2),
        Position("Into a melee", -2),
        Position("Range", -1, 6),
        Position("Higher ground", 1),
        Position("Flank", 1),
        Position("Crossfire", 1, 3),
        Position("Prone, in melee", 2),
        Position("Prone, at range", -1),
    )
    weapon_stats = ("STR", "AGI", "INT", "LOG", "WIL", "POW")
    weapon_dice = tuple(Damage(count) for count in range(1, 7))
    score_name, turn_name = "Initiative", "Round"
    power, harms, aims = True, tuple(blows.CONDITIONS), _AIMS
    printed = "Crossbow 5d6, 3d6+1 piercing"

    def new_foe(self, blank: Character) -> Character:
        return replace(blank, foe=True, stats=tuple(replace(each, value=0) for each in blank.stats))

    def blow(self, named: NamedRoll) -> Blow:
        """Until its DEFENSE is chosen, a weapon's name says which is likely."""
        return Blow(named.damage, named.harm, named.aim or _AIMS[bool(_SHOOTS.search(named.name))])

    def read_attack(self, text: str) -> NamedRoll:
        found = _PRINTED.fullmatch(text.strip()) if len(text) <= 300 else None
        bonus = read_number(found["bonus"] or "0") if found else None
        if not found or bonus is None:
            raise AplombError(f"{quoted(text)} is not written like “{self.printed}”.")
        words = re.findall(r"[a-z]+", f"{found['between']} {found['after'] or ''}".lower())
        damage = Damage(int(found["count"]), 6, bonus) if found["count"] else None
        harms = [word for word in words if word not in (*_AIMS, "damage", "vs", "v", "range")]
        named = NamedRoll(found["name"] or "Attack", self.weapon_stats[0], damage=damage)
        aim = next((word for word in words if word in _AIMS), self.blow(named).aim)
        printed = limits.POOL.check(int(found["dice"]))
        return replace(named, printed=printed, aim=aim, harm="".join(harms[:1]))

    def read_blocks(self, text: str) -> list[Found]:
        from aplomb.games.woin import creatures  # its patterns take a while to compile

        return creatures.read(self.game.key, text)

    def block_parts(self) -> str:
        from aplomb.games.woin.blocks import LOOKED_FOR

        return LOOKED_FOR

    def aimed(self, blow: Blow, target: Character, stunned: bool, guard: int) -> Challenge:
        return Challenge(self.game.key, self.attack, shield(target, _AIMS.index(blow.aim)) or None)

    def harm(self, blow: Blow, throw: Throw) -> tuple[Die, ...]:
        if blow.damage is None:
            return ()
        own = dice.plain(blow.damage.count, blow.damage.sides, throw=throw)
        return own + woin.roll(blow.power, throw=throw)

    def finished(self, roll: Roll, blow: Blow, tier: int, throw: Throw) -> Wound:
        wound = roll.wound
        lucky, ward = _luck(blow.luck, wound.lucky, throw), _luck(blow.ward, wound.ward, throw)
        varies = len(set(blows.CONDITIONS.get(blow.style, ()))) > 1
        face = wound.condition or (throw(6) if tier == _CRITICAL and varies else 0)
        return replace(wound, lucky=lucky, ward=ward, condition=face)

    def hurt(self, roll: Roll, blow: Blow, total: int, target: int) -> Hurt:
        critical = self.game.kind(self.attack).judge(roll, total, target).tier == _CRITICAL
        condition = _condition(roll, blow) if critical else ""
        if blow.damage is None:
            return Hurt(None, condition=condition)
        thrown, ward = roll.wound.dice + roll.wound.lucky[: blow.luck], roll.wound.ward[: blow.ward]
        whole, sixes = Worked(dice.total(thrown) + blow.damage.bonus), woin.count_sixes(thrown)
        through = woin.damage(whole, sixes, blow.armour or 0)
        bonus = f"{signed(blow.damage.bonus)} " if blow.damage.bonus else ""
        words = [f"{bonus}= {number(whole)}"]
        if blow.armour is None:
            words += ["less their SOAK"] + [f"but at least {sixes}"] * bool(sixes)
        else:
            words += [f"less SOAK {blow.armour}" if blow.armour else "no SOAK"]
            if through > max(0, whole - blow.armour):
                words.append(f"but {plural(sixes, 'six gets', 'sixes get')} through")
        words += [f"less LUC {dice.total(ward)}"] * bool(ward)
        amount = max(0, through - dice.total(ward))
        return Hurt(amount, ", ".join(words), thrown, ward, blow.armour is not None, condition)

    def mean(self, attempt: Attempt, blow: Blow) -> Fraction | None:
        if blow.damage is None or blow.damage.sides != 6:
            return None
        count, soak = blow.damage.count + blow.power, blow.armour or 0
        return self.game.chance(attempt) * blows.woin_mean(
            count, blow.luck, blow.damage.bonus, soak
        )

    def rush(self, who: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        check = next((pick.size for pick in self.game.picks(who) if pick.ref == "INT"), 0)
        thrown = woin.roll(who.initiative or check, throw=throw)
        return thrown, dice.total(thrown)

    def runner(self, who: Character, score: int) -> Runner:
        return Runner(who.id, score, who.stat("AGI").value, 6)

    def outline(self, who: Character) -> str:
        defences = "/".join(str(shield(who, index) or "?") for index in range(len(_AIMS)))
        return f"DEFENSE {defences} · SOAK {who.armour}"

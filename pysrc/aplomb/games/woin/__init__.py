"""O.L.D./N.E.W. at the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aplomb.games import mechanics
from aplomb.games.adjustments import DiceAdjustments
from aplomb.games.game import ButtonSizes, Chart, Game, NumberField
from aplomb.games.mechanics import BuiltPool, PoolSource, RollChoice
from aplomb.games.resist import Resist
from aplomb.games.woin import charts
from aplomb.games.woin import combat as woin_combat
from aplomb.games.woin.kinds import Attack, Check, Opposed, pool_size
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character, NamedRoll, Stat
from aplomb.model.rolls import Roll
from aplomb.model.setups import PoolInputs
from aplomb.model.words import plural, signed
from aplomb.rules import AplombError, limits, woin
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import DiceSet

_STATS = dict.fromkeys(woin.ATTRIBUTES, 4) | {"REP": 0, "POW": 0}


def _built(inputs: PoolInputs, cap: int = 0, printed: int | None = None) -> BuiltPool:
    """A stat block's own `cap` and attribute dice are used as `printed`."""
    pool = woin.build_pool(
        inputs.attribute, inputs.skill, inputs.gear, inputs.grade, player=not inputs.foe
    )
    pool = pool._replace(
        cap=cap or pool.cap, attribute=pool.attribute if printed is None else printed
    )
    gear = f" {signed(pool.gear)} gear" if pool.gear else ""
    lost = f"; the cap of {pool.cap} took {pool.lost}" if pool.lost else ""
    working = f"{pool.attribute} attribute +{pool.skill} skill{gear}{lost}"
    return BuiltPool(pool.dice, pool.attribute, pool.skill, pool.gear, working)


def _recipe(character: Character, named: NamedRoll) -> PoolInputs:
    score = character.stat(named.stat).value if named.stat else 0
    return PoolInputs(score, named.skill, named.bonus, character.grade, character.foe)


def _pool(character: Character, named: NamedRoll) -> BuiltPool:
    if named.printed_dice is not None:
        return BuiltPool(named.printed_dice, 0, 0, 0, "as printed")
    stat = character.stat(named.stat) if named.stat else Stat("", 0)
    return _built(_recipe(character, named), character.cap, stat.printed_dice)


def _pick(character: Character, named: NamedRoll, ref: str, name: str) -> RollChoice:
    built = named.stat and named.printed_dice is None
    source = PoolSource(named.stat, _recipe(character, named), character.cap) if built else None
    return RollChoice(ref, name, _pool(character, named).dice, source=source)


def _dice_of(attribute: str, character: Character) -> int:
    stat = character.stat(attribute)
    return woin.score_dice(stat.value) if stat.printed_dice is None else stat.printed_dice


class Woin(Game):
    key = "woin"
    name = "O.L.D./N.E.W."
    short_name = "O.L.D./N.E.W."
    ladder = woin.LADDER
    usual_ladder = woin.LADDER[1:6]
    sizes = ButtonSizes(
        range(1, 13), Limit(limits.POOL.name, 1, limits.POOL.high), "Dice", "pool", "how many dice"
    )
    adjustments = DiceAdjustments()
    kinds = (Check(), Opposed(), Attack(), Resist(Opposed()))
    mechanics = (
        mechanics.Pools(_built, woin.GEAR, woin.LEAST_PLAYER_CAP),
        mechanics.Aid(_built),
        mechanics.GroupVerdict(),
        mechanics.Countdowns(
            sides=woin.COUNTDOWN_SIDES,
            speeds=woin.SPEEDS,
            mean_rolls=woin.countdown_rolls,
            chance_to_end=woin.chance_countdown_ends,
            dying_dice=partial(_dice_of, "END"),
            dice_lost_on_relapse=woin.DICE_LOST_ON_RELAPSE,
        ),
        mechanics.Luck(partial(_dice_of, "LUC")),
        mechanics.ExplodingPool(),
        mechanics.FailingForward(),
    )

    stats = _STATS
    stat_limit = limits.SCORE
    skill_field = NumberField("Skill score", limits.SCORE, usual=(0, 1, 3, 6, 10, 15))
    defence_names = woin.DEFENSES
    bonus_field = NumberField("Gear", limits.GEAR, woin.GEAR)

    def dice_set(self, attempt: Attempt) -> DiceSet:
        return woin.dice_set(pool_size(attempt), attempt.luck, attempt.explode)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        power, pool = (
            attempt.attack.power if attempt.attack else 0,
            (attempt.size or 0) + attempt.added,
        )
        if power > max(0, pool):
            raise AplombError(
                f"A pool of {self.describe_size(pool)} cannot spend {power} on power."
            )
        return woin.roll(pool_size(attempt), attempt.luck, explode=attempt.explode, throw=throw)

    def with_fixed_adjustment(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        pool = [die for die in roll.dice if not die.luck]
        if fixed.size is None:
            wanted = len(pool) + fixed.added - roll.attempt.added
        else:
            wanted = len(pool) + limits.POOL.check(pool_size(fixed)) - pool_size(roll.attempt)
        if wanted < 0:
            if roll.entered_sum is None:
                raise AplombError("There is no die left to take away.")
            return None  # only the total of the real dice is known
        pool += roll.dropped
        pool += woin.roll(wanted - len(pool), explode=fixed.explode, throw=throw)
        dice = (*pool[:wanted], *(die for die in roll.dice if die.luck))
        return replace(roll, attempt=fixed, dice=dice, dropped=tuple(pool[wanted:]))

    def describe_size(self, size: int) -> str:
        return plural(max(0, size), "die", "dice")

    def remark(self, attempt: Attempt) -> str:
        told = (
            [f"{attempt.attack.power} on power"] if attempt.attack and attempt.attack.power else []
        )
        if aid := attempt.aid:
            helped = f"aid{aid.name and f' from {aid.name}'}: score {signed(aid.value)}"
            told.append(helped if aid.value else "aid did not apply, with no score to add to")
        empty = attempt.size is not None and not pool_size(attempt)
        return " · ".join(told + ["no dice left in the pool"] * empty)

    def named_choices(self, character: Character) -> list[RollChoice]:
        found = []
        for index, each in enumerate(character.rolls):
            open_ended = not each.stat and each.printed_dice is None
            choices = tuple(
                _pick(
                    character,
                    replace(each, stat=stat.name),
                    f"#{index}:{stat.name}",
                    f"{each.title[:100]} ({stat.title[:15]})",
                )
                for stat in character.stats
                if stat.value and open_ended
            )
            found.append(
                _pick(character, each, f"#{index}", each.title)._replace(attribute_choices=choices)
            )
        return found

    def roll_choices(self, character: Character) -> list[RollChoice]:
        named = zip(self.named_choices(character), character.rolls, strict=True)
        rolls = [choice for choice, each in named if not each.is_weapon]
        attributes = [
            _pick(character, NamedRoll("", stat.name), stat.name, stat.title)
            for stat in character.stats
            if stat.value
        ]
        ready = [choice for choice in rolls if not choice.attribute_choices]
        return [*ready, *attributes, *(choice for choice in rolls if choice.attribute_choices)]

    def describe(self, character: Character, named: NamedRoll) -> str:
        pool = _pool(character, named)
        if named.printed_dice is not None:
            return f"{pool.dice}d6"
        if not named.stat:
            return f"{self.describe_size(pool.skill)}, and any attribute’s"
        return f"{named.stat}, {self.describe_size(pool.dice)}: {pool.working}"

    def make_combat(self) -> "woin_combat.WoinCombat":
        return woin_combat.WoinCombat(self)

    def charts(self) -> Sequence[Chart]:

        return charts.charts()

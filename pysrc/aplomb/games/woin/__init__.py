"""O.L.D./N.E.W. at the table."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games import mechanics
from aplomb.games.game import Chart, Field, Game, Sizes
from aplomb.games.measures import Dice
from aplomb.games.mechanics import Built, Pick
from aplomb.games.resist import Resist
from aplomb.games.woin.kinds import Attack, Check, Opposed, pool_size
from aplomb.model import Attempt, Character, NamedRoll, Recipe, Roll, Stat
from aplomb.model.words import plural, signed
from aplomb.rules import AplombError, limits, woin
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import Handful

_STATS = dict.fromkeys(woin.ATTRIBUTES, 4) | {"REP": 0, "POW": 0}


def _built(recipe: Recipe, cap: int = 0, printed: int | None = None) -> Built:
    """A stat block's own `cap` and attribute dice are used as `printed`."""
    pool = woin.build_pool(
        recipe.attribute, recipe.skill, recipe.gear, recipe.grade, player=not recipe.foe
    )
    pool = pool._replace(
        cap=cap or pool.cap, attribute=pool.attribute if printed is None else printed
    )
    gear = f" {signed(pool.gear)} gear" if pool.gear else ""
    lost = f"; the cap of {pool.cap} took {pool.lost}" if pool.lost else ""
    working = f"{pool.attribute} attribute +{pool.skill} skill{gear}{lost}"
    return Built(pool.dice, pool.attribute, pool.skill, pool.gear, working)


def _pool(character: Character, named: NamedRoll) -> Built:
    if named.printed is not None:
        return Built(named.printed, 0, 0, 0, "as printed")
    stat = character.stat(named.stat) if named.stat else Stat("", 0)
    recipe = Recipe(stat.value, named.skill, named.bonus, character.grade, character.foe)
    return _built(recipe, character.cap, stat.printed)


def _luck(character: Character) -> int:
    stat = character.stat("LUC")
    return woin.score_dice(stat.value) if stat.printed is None else stat.printed


class Woin(Game):
    key = "woin"
    name = "O.L.D./N.E.W."
    short_name = "O.L.D./N.E.W."
    ladder = woin.LADDER
    usual = woin.LADDER[1:6]
    sizes = Sizes(
        range(1, 13), Limit(limits.POOL.name, 1, limits.POOL.high), "Dice", "pool", "how many dice"
    )
    measure = Dice()
    kinds = (Check(), Opposed(), Attack(), Resist(Opposed()))
    mechanics = (
        mechanics.Pools(_built, woin.GEAR),
        mechanics.Luck(_luck),
        mechanics.ExplodingPool(),
        mechanics.FailingForward(),
    )

    stats = _STATS
    stat_limit = limits.SCORE
    skill_field = Field("Skill score", limits.SCORE, usual=(0, 1, 3, 6, 10, 15))
    aims = woin.DEFENSES
    bonus_field = Field("Gear", limits.GEAR, woin.GEAR)

    def handful(self, attempt: Attempt) -> Handful:
        return woin.handful(pool_size(attempt), attempt.luck, attempt.explode)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        power, pool = attempt.blow.power if attempt.blow else 0, (attempt.size or 0) + attempt.added
        if power > max(0, pool):
            raise AplombError(f"A pool of {self.sized(pool)} cannot spend {power} on power.")
        return woin.roll(pool_size(attempt), attempt.luck, explode=attempt.explode, throw=throw)

    def refit(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll:
        pool = [die for die in roll.dice if not die.luck]
        if fixed.size is None:
            wanted = len(pool) + fixed.added - roll.attempt.added
        else:
            wanted = len(pool) + limits.POOL.check(pool_size(fixed)) - pool_size(roll.attempt)
        if wanted < 0:
            raise AplombError("Only the total of your real dice is known. Enter it again.")
        pool += roll.dropped
        pool += woin.roll(wanted - len(pool), explode=fixed.explode, throw=throw)
        dice = (*pool[:wanted], *(die for die in roll.dice if die.luck))
        return replace(roll, attempt=fixed, dice=dice, dropped=tuple(pool[wanted:]))

    def sized(self, size: int) -> str:
        return plural(max(0, size), "die", "dice")

    def remark(self, attempt: Attempt) -> str:
        told = [f"{attempt.blow.power} on power"] if attempt.blow and attempt.blow.power else []
        empty = attempt.size is not None and not pool_size(attempt)
        return " · ".join(told + ["no dice left in the pool"] * empty)

    def named(self, character: Character) -> list[Pick]:
        return [
            Pick(f"#{index}", each.title, _pool(character, each).dice, choices=tuple(choices))
            for index, each in enumerate(character.rolls)
            for choices in [
                [
                    Pick(
                        f"#{index}:{stat.name}",
                        f"{each.title[:100]} ({stat.title[:15]})",
                        _pool(character, replace(each, stat=stat.name)).dice,
                    )
                    for stat in character.stats
                    if stat.value and not each.stat and each.printed is None
                ]
            ]
        ]

    def picks(self, character: Character) -> list[Pick]:
        named = zip(self.named(character), character.rolls, strict=True)
        rolls = [pick for pick, each in named if not each.is_weapon]
        attributes = [
            Pick(stat.name, stat.title, _pool(character, NamedRoll("", stat.name)).dice)
            for stat in character.stats
            if stat.value
        ]
        ready = [pick for pick in rolls if not pick.choices]
        return [*ready, *attributes, *(pick for pick in rolls if pick.choices)]

    def describe(self, character: Character, named: NamedRoll) -> str:
        pool = _pool(character, named)
        if named.printed is not None:
            return f"{pool.dice}d6"
        if not named.stat:
            return f"{self.sized(pool.skill)}, and any attribute’s"
        return f"{named.stat}, {self.sized(pool.dice)}: {pool.working}"

    def charts(self) -> Sequence[Chart]:
        from aplomb.games.woin.charts import charts  # not needed at start-up

        return charts()

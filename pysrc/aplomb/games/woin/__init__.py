"""O.L.D./N.E.W. at the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aplomb.games import mechanics
from aplomb.games.game import Chart, Field, Game, Sizes
from aplomb.games.measures import Dice
from aplomb.games.mechanics import Built, Pick, Source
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


def _recipe(character: Character, named: NamedRoll) -> Recipe:
    score = character.stat(named.stat).value if named.stat else 0
    return Recipe(score, named.skill, named.bonus, character.grade, character.foe)


def _pool(character: Character, named: NamedRoll) -> Built:
    if named.printed is not None:
        return Built(named.printed, 0, 0, 0, "as printed")
    stat = character.stat(named.stat) if named.stat else Stat("", 0)
    return _built(_recipe(character, named), character.cap, stat.printed)


def _pick(character: Character, named: NamedRoll, ref: str, name: str) -> Pick:
    built = named.stat and named.printed is None
    source = Source(named.stat, _recipe(character, named), character.cap) if built else None
    return Pick(ref, name, _pool(character, named).dice, source=source)


def _dice_of(attribute: str, character: Character) -> int:
    stat = character.stat(attribute)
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
        mechanics.Aid(_built),
        mechanics.GroupVerdict(),
        mechanics.Countdowns(
            woin.SPEEDS, woin.countdown_rolls, woin.countdown_last, partial(_dice_of, "END")
        ),
        mechanics.Luck(partial(_dice_of, "LUC")),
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

    def refit(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        pool = [die for die in roll.dice if not die.luck]
        if fixed.size is None:
            wanted = len(pool) + fixed.added - roll.attempt.added
        else:
            wanted = len(pool) + limits.POOL.check(pool_size(fixed)) - pool_size(roll.attempt)
        if wanted < 0:
            if roll.given is None:
                raise AplombError("There is no die left to take away.")
            return None  # only the total of the real dice is known
        pool += roll.dropped
        pool += woin.roll(wanted - len(pool), explode=fixed.explode, throw=throw)
        dice = (*pool[:wanted], *(die for die in roll.dice if die.luck))
        return replace(roll, attempt=fixed, dice=dice, dropped=tuple(pool[wanted:]))

    def sized(self, size: int) -> str:
        return plural(max(0, size), "die", "dice")

    def remark(self, attempt: Attempt) -> str:
        told = [f"{attempt.blow.power} on power"] if attempt.blow and attempt.blow.power else []
        if aid := attempt.aid:
            helped = f"aid{aid.name and f' from {aid.name}'}: score {signed(aid.value)}"
            told.append(helped if aid.value else "aid did not apply, with no score to add to")
        empty = attempt.size is not None and not pool_size(attempt)
        return " · ".join(told + ["no dice left in the pool"] * empty)

    def named(self, character: Character) -> list[Pick]:
        found = []
        for index, each in enumerate(character.rolls):
            open_ended = not each.stat and each.printed is None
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
            found.append(_pick(character, each, f"#{index}", each.title)._replace(choices=choices))
        return found

    def picks(self, character: Character) -> list[Pick]:
        named = zip(self.named(character), character.rolls, strict=True)
        rolls = [pick for pick, each in named if not each.is_weapon]
        attributes = [
            _pick(character, NamedRoll("", stat.name), stat.name, stat.title)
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

"""O.L.D./N.E.W., as the app sees it: its dice, its mechanics and its roll buttons."""

from collections.abc import Mapping, Sequence
from functools import partial

from aplomb.games import combat, mechanics
from aplomb.games.adjustments import DiceAdjustments
from aplomb.games.game import ButtonSizes, Chart, Game, NumberField
from aplomb.games.mechanics import BuiltPool, PoolSource, RollChoice
from aplomb.games.resist import Resist
from aplomb.games.skill_order import best_skills_first
from aplomb.games.woin import attacks, blocks, charts, creatures, damage, dying, fighters
from aplomb.games.woin.attributes import attribute_dice
from aplomb.games.woin.kinds import Attack, Check, Opposed, pool_size
from aplomb.model import Attempt, Character, NamedRoll, PoolInputs, Roll, plural, signed
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, limits, woin
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import DiceSet

# The attributes of a new character.
_STATS = dict.fromkeys(woin.ATTRIBUTES, 4) | {"REP": 0, "POW": 0}
# The game has no fixed list of skills. These are the usual names of those for fighting.
_WEAPON_SKILLS = [
    "axes",
    "bows",
    "boxing",
    "brawling",
    "clubs",
    "combat",
    "crossbows",
    "heavy weapons",
    "knives",
    "lances",
    "maces",
    "martial arts",
    "muskets",
    "pistols",
    "polearms",
    "rifles",
    "slings",
    "spears",
    "staves",
    "swords",
    "thrown weapons",
    "unarmed fighting",
    "whips",
    "wrestling",
]

_FULL_NAMES = {
    "STR": "Strength",
    "AGI": "Agility",
    "END": "Endurance",
    "INT": "Intuition",
    "LOG": "Logic",
    "WIL": "Willpower",
    "CHA": "Charisma",
    "LUC": "Luck",
    "REP": "Reputation",
    "POW": "Power",
}


def _build_pool(inputs: PoolInputs, cap: int = 0, attribute_dice: int | None = None) -> BuiltPool:
    """Add up the dice for an attribute, a skill and gear, and put the sum into words.

    A stat block may print its own `cap` (the most dice allowed) and `attribute_dice`. Those stand
    in place of what the grade and the attribute's score would give.
    """
    pool = woin.build_pool(
        inputs.attribute, inputs.skill, inputs.gear, inputs.grade, player=not inputs.foe
    )
    if cap:
        pool = pool._replace(cap=cap)
    if attribute_dice is not None:
        pool = pool._replace(attribute=attribute_dice)
    working = f"{pool.attribute} attribute +{pool.skill} skill"
    if pool.gear:
        working += f" {signed(pool.gear)} gear"
    if pool.lost:
        working += f"; the cap of {pool.cap} took {pool.lost}"
    return BuiltPool(pool.dice, pool.attribute, pool.skill, pool.gear, working=working)


def _pool_inputs(character: Character, named: NamedRoll) -> PoolInputs:
    return PoolInputs(
        attribute=character.stat(named.stat).value if named.stat else 0,
        skill=named.skill,
        gear=named.bonus,
        grade=character.grade,
        foe=character.foe,
    )


def _pool_for(character: Character, named: NamedRoll) -> BuiltPool:
    """Give the pool for a named roll: as its stat block printed it, or else built from scores."""
    if named.printed_dice is not None:
        return BuiltPool(named.printed_dice, attribute=0, skill=0, gear=0, working="as printed")
    printed_dice = character.stat(named.stat).printed_dice if named.stat else None
    return _build_pool(_pool_inputs(character, named), character.cap, printed_dice)


def _roll_choice(character: Character, named: NamedRoll, ref: str, name: str) -> RollChoice:
    """Make the button for a named roll. A built pool keeps its source, so aid can rebuild it."""
    source = None
    if named.stat and named.printed_dice is None:
        source = PoolSource(named.stat, _pool_inputs(character, named), character.cap)
    return RollChoice(ref, name, _pool_for(character, named).dice, source=source)


def _attribute_choices(character: Character, named: NamedRoll, ref: str) -> tuple[RollChoice, ...]:
    """Give a skill that has no attribute of its own a button for each one that it could use."""
    if named.stat or named.printed_dice is not None:
        return ()
    choices = []
    for stat in character.stats:
        if stat.value:
            with_stat = replace(named, stat=stat.name)
            name = f"{named.title[:100]} ({stat.title[:15]})"  # cut to fit the limit on a name
            choices.append(_roll_choice(character, with_stat, f"{ref}:{stat.name}", name))
    return tuple(choices)


class Woin(Game):
    """A game in which a roll is a pool of d6s, and adjustments add or remove dice."""

    key = "woin"
    name = "O.L.D./N.E.W."
    short_name = "O.L.D./N.E.W."
    tagline = "What’s OLD is NEW: a pool of d6s"
    ladder = woin.LADDER
    usual_ladder = woin.LADDER[1:6]
    sizes = ButtonSizes(
        usual=range(1, 13),
        limit=Limit(limits.POOL.name, 1, limits.POOL.high),
        title="Dice",
        noun="pool",
        prompt="how many dice",
    )
    adjustments = DiceAdjustments()
    kinds = (Check(), Opposed(), Attack(), Resist(Opposed()))
    mechanics = (
        mechanics.Pools(_build_pool, woin.GEAR, woin.LEAST_PLAYER_CAP, woin.dice_cap),
        mechanics.Aid(_build_pool),
        mechanics.GroupVerdict(),
        mechanics.Countdowns(
            sides=woin.COUNTDOWN_SIDES,
            speeds=woin.SPEEDS,
            mean_rolls=woin.countdown_rolls,
            chance_to_end=woin.chance_countdown_ends,
            dying_dice=partial(attribute_dice, "END"),
        ),
        mechanics.Luck(partial(attribute_dice, "LUC")),
        mechanics.ExplodingPool(),
        mechanics.FailingForward(),
        mechanics.PowerAttacks(),
    )

    stats = _STATS
    stat_limit = limits.SCORE
    full_stat_names = _FULL_NAMES
    skill_field = NumberField("Skill score", limits.SCORE, usual=(0, 1, 3, 6, 10, 15))
    defence_names = woin.DEFENSES
    bonus_field = NumberField("Gear", limits.GEAR, woin.GEAR)

    def dice_set(self, attempt: Attempt) -> DiceSet:
        return woin.dice_set(pool_size(attempt), attempt.luck, attempt.explode)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        power = attempt.attack.power if attempt.attack else 0
        pool = (attempt.size or 0) + attempt.added
        if power > max(0, pool):
            raise AplombError(
                f"A pool of {self.describe_size(pool)} cannot spend {power} on power."
            )
        return woin.roll(pool_size(attempt), attempt.luck, explode=attempt.explode, throw=throw)

    def with_fixed_adjustment(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        """Give a roll with dice added to its pool, or dropped from it, to suit `fixed`.

        Dice that were dropped earlier come back before any new one is thrown. Give None if real
        dice must be entered again.
        """
        pool = [die for die in roll.dice if not die.luck]
        luck_dice = [die for die in roll.dice if die.luck]
        if fixed.size is None:
            wanted = len(pool) + fixed.added - roll.attempt.added
        else:
            wanted = len(pool) + limits.POOL.check(pool_size(fixed)) - pool_size(roll.attempt)
        if wanted < 0:
            if roll.real.total is None:
                raise AplombError("There is no die left to take away.")
            return None  # only the total of the real dice is known
        pool += roll.dropped
        pool += woin.roll(wanted - len(pool), explode=fixed.explode, throw=throw)
        dice = (*pool[:wanted], *luck_dice)
        return replace(roll, attempt=fixed, dice=dice, dropped=tuple(pool[wanted:]))

    def describe_size(self, size: int) -> str:
        return plural(max(0, size), "die", "dice")

    def remark(self, attempt: Attempt) -> str:
        remarks = []
        if attempt.attack and attempt.attack.power:
            remarks.append(f"{attempt.attack.power} on power")
        aid = attempt.aid
        if aid and aid.value:
            helpers = f" from {aid.name}" if aid.name else ""
            remarks.append(f"aid{helpers}: score {signed(aid.value)}")
        elif aid:
            remarks.append("aid did not apply, with no score to add to")
        if attempt.size is not None and not pool_size(attempt):
            remarks.append("no dice left in the pool")
        return " · ".join(remarks)

    def named_choices(self, character: Character) -> list[RollChoice]:
        choices = []
        for index, named in enumerate(character.rolls):
            ref = f"#{index}"
            by_attribute = _attribute_choices(character, named, ref)
            choice = _roll_choice(character, named, ref, named.title)
            choices.append(choice._replace(attribute_choices=by_attribute))
        return choices

    def roll_choices(self, character: Character) -> list[RollChoice]:
        """List the attributes that everyone has, the skills, and then REP and POW.

        A skill with no attribute of its own keeps its place once it has been rolled, with the
        attribute that was used. Its button that asks for one then comes at the very end.
        """
        attributes = [
            _roll_choice(character, NamedRoll("", stat.name), stat.name, stat.title)
            for stat in character.stats
            if stat.value
        ]
        usual = [choice for choice in attributes if _STATS[str(choice.ref)]]
        skills, asking = [], []
        choices = self.named_choices(character)
        for choice, named in best_skills_first(character, choices, _WEAPON_SKILLS):
            last_ref = f"{choice.ref}:{named.last_stat}"
            as_last_time = [each for each in choice.attribute_choices if each.ref == last_ref]
            skills += as_last_time or [choice]
            if as_last_time:
                asking.append(choice)
        return usual + skills + attributes[len(usual) :] + asking

    def describe(self, character: Character, named: NamedRoll) -> str:
        pool = _pool_for(character, named)
        if named.printed_dice is not None:
            return f"{pool.dice}d6"
        if not named.stat:
            return f"{self.describe_size(pool.skill)}, and any attribute’s"
        return f"{named.stat}, {self.describe_size(pool.dice)}: {pool.working}"

    def make_combat(self) -> "combat.Combat":
        stat_blocks = combat.StatBlocks(
            read=lambda text: creatures.read(self.key, text),
            read_attack=lambda text: creatures.read_weapon(text),
            read_soak_types=lambda line: creatures.read_soak_types(line),
            attack_example="Crossbow 5d6, 3d6+1 piercing",
            describe=lambda: blocks.LOOKED_FOR,
        )
        return combat.Combat(
            fighters.WoinFighters(self),
            fighters.WoinOrder(self),
            attacks.WoinAttacks(self.named_choices),
            damage.WoinDamage(self),
            dying.WoinHealth(),
            dying.WoinConditions(),
            stat_blocks=stat_blocks,
        )

    def terms(self) -> Mapping[str, str]:
        return charts.TERMS

    def charts(self) -> Sequence[Chart]:
        return charts.charts()

"""Dungeons of Olde at the table."""

from collections.abc import Sequence

from aplomb.games import mechanics
from aplomb.games.adjustments import PointAdjustments
from aplomb.games.game import ButtonSizes, Chart, Game, NumberField
from aplomb.games.mechanics import RollChoice
from aplomb.games.olde import charts
from aplomb.games.olde import combat as olde_combat
from aplomb.games.olde.kinds import Assist, Attack, Check, Defend, Opposed, chance_with_help
from aplomb.games.resist import Resist
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.words import signed
from aplomb.rules import limits, olde
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import DiceSet

_ASSIST, _DEFEND = Assist(), Defend()
_STATS = dict.fromkeys(olde.STATS, 7)


class Olde(Game):
    key = "olde"
    name = "Dungeons of Olde"
    short_name = "Olde"
    ladder = olde.LADDER
    usual_ladder = olde.LADDER[1:6]
    sizes = ButtonSizes(range(3, 13), limits.STAT, "Stat", "stat", "your stat")
    adjustments = PointAdjustments()
    kinds = (Check(), Opposed(), _ASSIST, Attack(), _DEFEND, Resist(Opposed()))
    mechanics = (
        mechanics.SkillRanks(olde.SKILL_RANKS),
        mechanics.Help(_ASSIST, chance_with_help),
        mechanics.Modifiers(),
        mechanics.EffectRolls(olde.die_size),
        mechanics.CharacterPoints(),
        mechanics.ExceptionalOutcomes(),
    )

    stats = _STATS
    stat_limit = limits.STAT
    skill_field = NumberField("Skill rank", Limit("A skill’s rank", -2, 5), olde.SKILL_RANKS)
    bonus_field = NumberField("Adjustment", limits.ADJUSTMENT)

    def dice_set(self, attempt: Attempt) -> DiceSet:
        return olde.dice_set(attempt.size or 0, attempt.modifier)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        return olde.roll(attempt.size or 0, modifier=attempt.modifier, throw=throw)

    def remark(self, attempt: Attempt) -> str:
        if attempt.size is None:
            return ""
        if self.dice_set(attempt).sides != attempt.size + attempt.modifier:
            return "no die is smaller than a d2"
        return f"modifier {signed(attempt.modifier)}" if attempt.modifier else ""

    def named_choices(self, character: Character) -> list[RollChoice]:
        return [
            RollChoice(
                f"#{index}",
                each.title,
                stat.value,
                stat.modifier,
                each.skill,
                each.bonus,
                _DEFEND.key if each.defends else None,
                stat=stat.name,
            )
            for index, each in enumerate(character.rolls)
            for stat in [character.stat(each.stat)]
        ]

    def roll_choices(self, character: Character) -> list[RollChoice]:
        stats = [
            RollChoice(stat.name, stat.name, stat.value, stat.modifier, stat=stat.name)
            for stat in character.stats
        ]
        named = zip(self.named_choices(character), character.rolls, strict=True)
        return [*stats, *(choice for choice, each in named if not each.is_weapon)]

    def describe(self, character: Character, named: NamedRoll) -> str:
        bonus = f", {signed(named.bonus)}" if named.bonus else ""
        return f"{named.stat}, {olde.SKILL_RANKS[named.skill]}{bonus}"

    def make_combat(self) -> "olde_combat.OldeCombat":
        return olde_combat.OldeCombat(self)

    def charts(self) -> Sequence[Chart]:

        return charts.charts()

"""Dungeons of Olde, as the app sees it: its dice, its mechanics and its roll buttons."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from aplomb.games import combat, conditions, mechanics
from aplomb.games import making as any_making
from aplomb.games.adjustments import PointAdjustments
from aplomb.games.game import ButtonSizes, Chart, Game, NumberField, SkillList
from aplomb.games.mechanics import RollChoice
from aplomb.games.olde import attacks, charts, damage, fighters, hit_points, making
from aplomb.games.olde.kinds import Assist, Attack, Check, Defend, Opposed, chance_with_help
from aplomb.games.olde.stats import full_hit_points, rank_in
from aplomb.games.resist import Resist
from aplomb.games.skill_order import best_skills_first
from aplomb.model import Attempt, Character, NamedRoll, Stat, signed
from aplomb.rules import conditions as rules_conditions
from aplomb.rules import limits, olde, olde_lists
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import DiceSet

_ASSIST = Assist()
_STATS = dict.fromkeys(olde.STATS, 7)  # those of a new character


class Olde(Game):
    """A game in which a roll is two exploding dice, each with as many sides as the stat."""

    key = "olde"
    name = "Dungeons of Olde"
    short_name = "Olde"
    tagline = "Two dice as large as your stat"
    ladder = olde.LADDER
    usual_ladder = olde.LADDER[1:6]
    sizes = ButtonSizes(
        usual=range(3, 13), limit=limits.STAT, title="Stat", noun="stat", prompt="your stat"
    )
    adjustments = PointAdjustments()
    kinds = (Check(), Opposed(), _ASSIST, Attack(), Defend(), Resist(Opposed()))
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

    def skill_list(self) -> SkillList:
        skills = tuple(olde_lists.SKILLS.values())
        return SkillList(skills, olde_lists.WEAPONS, olde_lists.STAT_COSTS, olde_lists.RANK_COSTS)

    def hero_making(self) -> "any_making.HeroMaking":
        return making.MAKING

    def terms(self) -> Mapping[str, str]:
        return charts.TERMS

    def _stat_for(self, character: Character, named: NamedRoll) -> Stat:
        """Give the stat that a roll uses. One with none of its own uses the best of its skill's."""
        if named.stat:
            return character.stat(named.stat)
        listed = self.skill_list().skill_named(named.name)
        stats = [character.stat(name) for name in (listed.stats if listed else olde.STATS)]
        return max(stats, key=lambda stat: stat.value + stat.modifier)

    def named_choices(self, character: Character) -> list[RollChoice]:
        choices = []
        for index, named in enumerate(character.rolls):
            stat = self._stat_for(character, named)
            choice = RollChoice(
                ref=f"#{index}",
                name=named.title,
                size=stat.value,
                modifier=stat.modifier,
                skill=rank_in(character, named.uses_skill) if named.uses_skill else named.skill,
                bonus=named.bonus,
                kind=Defend.key if named.defends else None,
                stat=stat.name,
            )
            choices.append(choice)
        return choices

    def roll_choices(self, character: Character) -> list[RollChoice]:
        """List the stats, and then the named rolls that are not weapons."""
        stats = [
            RollChoice(
                ref=stat.name,
                name=stat.name,
                size=stat.value,
                modifier=stat.modifier,
                stat=stat.name,
            )
            for stat in character.stats
        ]
        choices = self.named_choices(character)
        skills = best_skills_first(character, choices, olde_lists.WEAPON_SKILLS)
        return stats + [choice for choice, _ in skills]

    @cached_property
    def health(self) -> "hit_points.OldeHealth":
        return hit_points.OldeHealth()

    def full_health(self, character: Character) -> int:
        return full_hit_points(character)

    def describe(self, character: Character, named: NamedRoll) -> str:
        rank = olde.SKILL_RANKS[named.skill]
        if named.uses_skill:
            rank = f"{named.uses_skill} {signed(rank_in(character, named.uses_skill))}"
        bonus = f", {signed(named.bonus)}" if named.bonus else ""
        return f"{self._stat_for(character, named).name}, {rank}{bonus}"

    def make_combat(self) -> "combat.Combat":
        return combat.Combat(
            fighters.OldeFighters(),
            fighters.OldeOrder(),
            attacks.OldeAttacks(self.named_choices),
            damage.OldeDamage(self),
            self.health,
            conditions.ConditionRules(rules_conditions.OLDE),
            stuns=fighters.STUNS,
        )

    def charts(self) -> Sequence[Chart]:
        return charts.charts()

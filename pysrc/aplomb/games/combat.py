"""What the app needs to know of a game to run a fight. Each game has a subclass of `Combat`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from aplomb.games.health import HealthRules
from aplomb.games.kind import STUMBLED, DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import AttackSpec, Attempt, Challenge, DamageFormula, NamedAdjustment
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import DamageDice, Roll
from aplomb.rules import AplombError, Die
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw

# What the GM can choose for a very bad miss, other than a condition on the attacker.
DAMAGE_BACK = "Damage back"
# The level of each condition that a fighter has, from 1, by its name.
Conditions = Mapping[str, int]


class FighterNumber(NamedTuple):
    """How the editor asks for one of a fighter's numbers, such as their armour."""

    title: str
    detail: str  # the small print under the title
    usual: range  # the values that get a button
    default: int = 0  # what it is until it is set, if that follows from their other numbers


class Position(NamedTuple):
    """A common circumstance that adjusts an attack, such as cover."""

    name: str
    value: int  # the adjustment, for each time that it applies
    most: int = 1  # how many times it can apply


class PastedCreature(NamedTuple):
    """A creature that has been read from a pasted stat block."""

    character: Character
    # These three are None where the block did not give the number, and `character` has 0.
    defences: tuple[int | None, ...]
    armour: int | None
    initiative: int | None
    facts: tuple[str, ...]  # the rest of what was understood, such as "STR 10", for the preview
    unused: tuple[tuple[str, str], ...]  # each piece of text that was not used whole, and why


class Combat(ABC):
    """One game's rules and words for a fight.

    A "tier" says how well an attack went, from −4 to 4. Above 0, it is a hit.
    """

    attack_kind: str  # the key of the kind of attempt that attacks
    defences: Sequence[FighterNumber]  # one for each of `Character.defences`
    armour: FighterNumber
    initiative: FighterNumber
    health: HealthRules
    foe_stats: Sequence[str]  # the stats that a foe's short form asks for
    positions: Sequence[Position]
    weapon_stats: Sequence[str]  # the stats that a weapon can use, the most usual first
    weapon_dice: Sequence[DamageFormula]  # the usual damage dice, which get a button each
    score_name: str  # what the score that sets the order is called, such as "Initiative"
    turn_name: str  # what one pass through the order is called, such as "Round"

    defend_kind: str | None = None  # the key of the kind that a defender rolls, if they do
    # Whether the score is action points, which are rolled every turn and then spent. If not, it is
    # rolled once a fight, and each fighter has so many actions in a turn.
    has_action_points = False
    attack_cost = first_aid_cost = 1  # in action points or in actions
    has_power = False  # whether attack dice can be given up for more damage dice
    stun_effect = ""  # what being stunned does, in a game that has stuns
    surprise_effect = ""  # what being surprised does, in a game that has surprise
    damage_types: Sequence[str] = ()  # such as "fire"
    weapons_have_one_die = False  # whether a weapon's damage is usually a single die
    damage_is_optional = False  # whether an attack may do none, and only have an effect
    stat_sets_damage = False  # whether the stat that a weapon is rolled with changes its damage
    has_resistances = False  # whether fighters have natural SOAK, VULN and IMMUNE
    attack_example = ""  # an attack as a stat block prints it, in a game that has them

    # Fighters and their weapons

    @abstractmethod
    def describe_fighter(self, character: Character) -> str:
        """Sum up a fighter's defences and armour in one line."""

    @abstractmethod
    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        """List a fighter's numbers other than stats and defences.

        Each has its field's name in `Character`, and says whether a new fighter is asked for it.
        """

    def explain_resistances(self, character: Character) -> tuple[str, str, list[str]]:
        """Give the VULN and the IMMUNE that the app applies, and what it leaves to the GM."""
        return "", "", []

    def samples(self) -> list[tuple[Character, int]]:
        """List made-up heroes and foes, with no ids, and how many of each join a fight."""
        return []

    def new_foe(self, blank: Character) -> Character:
        """Turn a new character, who has the game's default stats, into a new foe."""
        return replace(blank, foe=True)

    def new_weapon(self) -> NamedRoll:
        return NamedRoll("", self.weapon_stats[0], damage=DamageFormula())

    @abstractmethod
    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        """Give what an attack with this weapon does, before it has a defender."""

    @abstractmethod
    def weapons(self, character: Character) -> list[RollChoice]:
        """List a fighter's attack buttons."""

    def _as_weapons(self, character: Character, choices: list[RollChoice]) -> list[RollChoice]:
        """Take the buttons for a character's named rolls, and give just the weapons, as attacks."""
        return [
            choice._replace(kind=self.attack_kind, attack=self.attack_spec(roll))
            for choice, roll in zip(choices, character.rolls, strict=True)
            if roll.is_weapon
        ]

    def defence_choice(self, character: Character) -> RollChoice | None:
        """Give a fighter's Defense button, in a game where a defender rolls."""
        return None

    # The order of turns

    @abstractmethod
    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        """Roll for a place in the order, and give the dice and the score."""

    @abstractmethod
    def contender(self, character: Character, score: int) -> Contender:
        """Give a fighter's score together with what would settle a tie."""

    def surprised_score(self) -> int:
        """Give the score of a surprised fighter, who does not roll for a place in the order."""
        return 0

    # Attacking

    @abstractmethod
    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Give the challenge of hitting a fighter. `stumble` is added to their Defense."""

    def stumble(self, tier: int | None) -> int:
        """Give the penalty, or 0, to the attacker's Defense after an attack of this tier."""
        return 0

    def mishaps(self, tier: int | None) -> Sequence[str]:
        """List what the GM chooses between after an attack of this tier, if anything."""
        return ()

    def defence_under(self, defence: int, defence_name: str, levels: Conditions) -> int:
        """Give a fixed defence as a fighter's conditions leave it."""
        return defence

    def with_conditions(self, attempt: Attempt, levels: Conditions) -> Attempt:
        """Give an attempt the penalty for its roller's conditions, in place of any other's."""
        return attempt

    def turn_damage(self, character: Character, levels: Conditions) -> dict[str, int]:
        """Give the d6s of damage that a fighter takes as their go starts, by condition."""
        return {}

    def stops_healing(self, levels: Conditions) -> str:
        """Name the condition that keeps a fighter from being healed, if they have one."""
        return ""

    def with_stumble(self, attempt: Attempt, penalty: int) -> Attempt:
        """Give a fighter's own Defense roll their stumble's penalty, in place of any other."""
        if attempt.challenge.kind != self.defend_kind:
            return attempt
        parts = [part for part in attempt.parts if part.name != STUMBLED]
        if penalty:
            parts.append(NamedAdjustment(STUMBLED, penalty))
        return replace(attempt, parts=tuple(parts))

    # Damage

    def against(self, attack: AttackSpec, defender: Character) -> AttackSpec:
        """Give an attack with all that protects this defender from its damage."""
        return replace(attack, armour=defender.armour)

    def armour_that_counts(self, attack: AttackSpec) -> int | None:
        """Give the armour that an attack is up against, or None if that is not known."""
        return attack.armour

    def with_armour(self, attack: AttackSpec, armour: int) -> AttackSpec:
        """Give an attack with the armour that someone has called out for it."""
        return replace(attack, armour=armour)

    def left_to_the_gm(self, attack: AttackSpec) -> list[str]:
        """List what may change an attack's damage, but the app cannot judge."""
        return []

    def vuln_dice(self, attack: AttackSpec) -> int:
        """Give the damage dice that a hit gains because its defender is vulnerable to it."""
        return 0

    def damage_dice_size(self, attack: AttackSpec) -> tuple[int, int]:
        """Give how many dice a hit throws for its damage, not counting LUC, and their sides."""
        if attack.damage is None:
            return 0, 0
        return attack.damage.count + attack.power, attack.damage.sides

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        """Say whether the damage of a hit of this tier depends on what the weapon's dice show."""
        return True

    @abstractmethod
    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        """Throw a hit's damage dice, but not its LUC dice."""

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """Give a hit's damage dice with any others that it still lacks, such as LUC dice."""
        return roll.damage_dice

    def roll_damage(self, roll: Roll, tier: int | None, throw: Throw, *, wait: bool) -> Roll:
        """Throw the damage dice that a hit lacks, and note whether its damage counts.

        Dice once thrown are kept, so that a Fix never throws them again. With `wait`, the weapon's
        dice are real ones, which the player will enter.
        """
        attack = roll.attempt.attack
        damage_dice = roll.damage_dice
        if attack is None or tier is None or tier < 0:
            return replace(roll, damage_dice=replace(damage_dice, landed=False))
        if attack.damage and not damage_dice.dice:
            if not wait:
                damage_dice = replace(damage_dice, dice=self.throw_damage(attack, throw))
                roll = replace(roll, damage_dice=damage_dice)
            elif attack.damage_given is not None:
                return replace(roll, damage_dice=replace(damage_dice, landed=True))
            elif self.needs_damage_dice(attack, tier):
                return replace(roll, damage_dice=replace(damage_dice, landed=False))
        damage_dice = self.throw_extra_dice(roll, attack, tier, throw)
        return replace(roll, damage_dice=replace(damage_dice, landed=True))

    @abstractmethod
    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        """Work out the damage of a hit whose damage dice have been thrown."""

    @abstractmethod
    def hit_sorts(self, character: Character) -> dict[str, str]:
        """Name each sort of hit that a character's armour treats differently, by a key for it."""

    @abstractmethod
    def damage_taken(
        self, character: Character, sort: str, damage: int, sixes: int
    ) -> tuple[int, str]:
        """Give what gets through of damage that was called out, and the words for why."""

    @abstractmethod
    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        """Give the chance that an attack hits and deals at least this much, if it can be given."""

    @abstractmethod
    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        """Give the mean damage of an attack, misses included, or None if it cannot be given."""

    # Stat blocks

    def read_attack(self, text: str) -> NamedRoll:
        """Read a weapon from text that is written like `attack_example`, or refuse."""
        raise AplombError("This game has no printed attacks.")

    def read_blocks(self, text: str) -> list[PastedCreature]:
        """Read every stat block in some pasted text."""
        return []

    def describe_stat_block(self) -> str:
        """Say what text must have in it to be read as a stat block, if this game has them."""
        return ""


def defence_value(character: Character, index: int) -> int:
    """Give one of a character's defences, or 0 if it has not been set."""
    return character.defences[index] if index < len(character.defences) else 0

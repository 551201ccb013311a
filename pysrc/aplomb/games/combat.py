"""What the app needs to know of a game to run a fight. Each game supplies a `Combat`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from aplomb.games.attacks import Attacks
from aplomb.games.conditions import ConditionRules
from aplomb.games.damage import Damage
from aplomb.games.health import HealthRules
from aplomb.model import Attempt, Character, Health, NamedRoll
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, Die, forecast, turns
from aplomb.rules.conditions import Effects
from aplomb.rules.dice import Throw
from aplomb.rules.turns import Contender

T = TypeVar("T")


class FighterNumber(NamedTuple):
    """How the editor asks for one of a fighter's numbers, such as their armour."""

    title: str
    detail: str  # the small print under the title
    usual: range  # the values that get a button
    default: int = 0  # what it is until it is set, if that follows from their other numbers


class PastedCreature(NamedTuple):
    """A creature that has been read from a pasted stat block."""

    character: Character
    # These three are None where the block did not give the number, and `character` has 0.
    defences: tuple[int | None, ...]
    armour: int | None
    initiative: int | None
    facts: tuple[str, ...]  # the rest of what was understood, such as "STR 10", for the preview
    unused: tuple[tuple[str, str], ...]  # each piece of text that was not used whole, and why
    # The character as a foe if `character` is a hero, or the reverse. None if the text settles it.
    other_side: Character | None = None
    # What else the block did not give: any of "grade", "cap", "actions" and the stats' names.
    not_given: frozenset[str] = frozenset()


class Situation(NamedTuple):
    """How a fighter stands as a forecast starts. Conditions are pairs of a name and a level."""

    health: Health
    attacks: tuple[Attempt, ...]  # one for each weapon, with no target
    conditions: tuple[tuple[str, int], ...]
    persistent: tuple[tuple[str, int], ...]
    given_defences: tuple[tuple[str, int], ...]  # the name and value of each one entered by hand
    score: int | None  # for the order, if they have one
    surprised: bool
    stun_target: int | None  # None unless they are stunned; 0 if it is not known
    stun_checks: tuple[int, ...]  # the target of each that they have yet to make
    # These three are for a turn that is under way. The first two are None if theirs is to come.
    score_left: int | None
    actions_spent: int | None
    stumbled: bool


class Fighters(ABC):
    """The numbers that one game gives a fighter."""

    defences: Sequence[FighterNumber]  # one for each of `Character.defences`
    armour: FighterNumber
    foe_stats: Sequence[str]  # the stats that a foe's short form asks for

    @abstractmethod
    def describe(self, character: Character) -> str:
        """Sum up a fighter's defences and armour in one line."""

    def describe_in_full(self, character: Character) -> str:
        """Give a fighter's defences and armour where there is room to name each."""
        return self.describe(character)

    @abstractmethod
    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        """List a fighter's numbers other than stats and defences.

        Each has its field's name in `Character`, and says whether a new fighter is asked for it.
        """

    def explain_resistances(self, character: Character) -> tuple[str, str, list[str]] | None:
        """Give the VULN and the IMMUNE that the app applies, and what it leaves to the GM.

        Give None in a game that has no such things.
        """
        return None

    def samples(self) -> list[tuple[Character, int]]:
        """List made-up heroes and foes, with no ids, and how many of each join a fight."""
        return []

    def for_forecast(self, character: Character, situation: Situation) -> "forecast.Fighter":
        """Give a fighter as `rules.forecast` takes them."""
        raise AplombError("This game’s fights cannot be forecast.")

    def new_foe(self, blank: Character) -> Character:
        """Turn a new character, who has the game's default stats, into a new foe."""
        return replace(blank, foe=True)


class Surprise(NamedTuple):
    """What being surprised does."""

    score: int  # it takes the place of their roll for the order
    effect: str


class TurnOrder(ABC):
    """How one game's fighters roll for the order, and its words for that."""

    rule: turns.ByInitiative | turns.ByActionPoints  # who acts next
    score_name: str  # what the score that sets the order is called, such as "Initiative"
    turn_name: str  # what one pass through the order is called, such as "Round"
    start_label: str  # of the button that rolls a fight's first order
    join_label: str  # of that button when only some fighters have yet to roll
    usual_scores: range  # those that get a button
    move_cost: int | None = None  # for each space; None if moves are not counted
    surprise: Surprise | None = None
    ambush_actions = 0  # for each of a side that has won an ambush, if the game has those

    @abstractmethod
    def roll_initiative(
        self, character: Character, effects: Effects, throw: Throw
    ) -> tuple[tuple[Die, ...], int]:
        """Roll for a place in the order, and give the dice and the score."""

    @abstractmethod
    def contender(self, character: Character, score: int) -> Contender:
        """Give a fighter's score together with what would settle a tie."""

    @abstractmethod
    def who_rolls(self, everyone: list[T], standing: list[T], is_first_roll: bool) -> list[T]:
        """Choose those who need a place as a turn starts."""

    @abstractmethod
    def places_kept(self, places: dict[str, T]) -> dict[str, T]:
        """Give those of one turn's places that hold for the next."""

    @abstractmethod
    def describe_goes(self, turn: turns.Turn, goes: list[turns.Go]) -> str:
        """Say in little room what a fighter with these goes has left to act with."""

    @abstractmethod
    def describe_first_aid_cost(self, score: int, spent: int) -> str:
        """Say what first aid costs a fighter who has this score, and has spent this much."""


class Stuns(NamedTuple):
    """How a heavy blow stuns a fighter."""

    # It takes their health before an injury, and the damage. It gives the number that they must
    # meet to resist, if the injury calls for that check.
    target: Callable[[Health, int], int | None]
    effect: str  # what being stunned does


class StatBlocks(NamedTuple):
    """How to read the lists of numbers and attacks that a game prints for its creatures."""

    read: Callable[[str], list[PastedCreature]]  # it finds every one in some pasted text
    read_attack: Callable[[str], NamedRoll]  # it reads a weapon, or refuses
    read_soak_types: Callable[[str], str]  # it gives those of a line such as "SOAK 5 (heat)"
    attack_example: str  # an attack as it is printed
    describe: Callable[[], str]  # it says what text must have in it to be read as one


class Combat(NamedTuple):
    """One game's rules and words for a fight."""

    fighters: Fighters
    order: TurnOrder
    attacks: Attacks
    damage: Damage
    health: HealthRules
    conditions: ConditionRules
    stuns: Stuns | None = None
    stat_blocks: StatBlocks | None = None


def defence_value(character: Character, index: int) -> int:
    """Give one of a character's defences, or 0 if it has not been set."""
    return character.defences[index] if index < len(character.defences) else 0

"""What the check needs from the fight, which builds on it. The shell provides it.

An attack is rolled, entered and fixed by the same code as a check. That code asks the fight only
for what is particular to attacks.
"""

from typing import NamedTuple, Protocol

from aplomb.app.state import State
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character
from aplomb.model.rolls import HealthRoll, LoggedRoll, Roll
from aplomb.ui.tree import Child


class Planner(Protocol):
    """Knows all that shapes the next roll, apart from which button will be tapped."""

    @property
    def game(self) -> Game: ...

    def attempt(self, choice: RollChoice | None) -> Attempt:
        """Give the attempt that this roll button would make."""


class FightForCheck(Protocol):
    """The functions of `features/fight/for_check.py`, which says what each does."""

    def weapon_choices(self, state: State) -> list[RollChoice]: ...

    def attack_planner(self, state: State) -> Planner: ...

    def stumble_of(self, state: State, character: Character) -> int: ...

    def conditions_of(self, state: State, character: Character) -> tuple[tuple[str, int], ...]: ...

    def is_latest_roll(self, state: State, roll: LoggedRoll) -> bool: ...

    def as_made_in_fight(
        self, state: State, roll: Roll, attempt: Attempt, character: Character, choice: RollChoice
    ) -> Attempt: ...

    def ask_for_damage(self, state: State, roll: Roll) -> State: ...

    def damage_fix_buttons(self, roll: Roll) -> Child: ...

    def ended_fight_hint(self, state: State, roll: LoggedRoll) -> Child: ...

    def amount_fix_button(self, roll: HealthRoll) -> Child: ...

    def target_fix_buttons(self, state: State, roll: Roll) -> Child: ...


class CheckHooks(NamedTuple):
    """What the shell gives the check, so that it can call on the fight without importing it."""

    fight: FightForCheck


def fight_hooks(state: State) -> FightForCheck:
    return state.hooks_of(CheckHooks).fight

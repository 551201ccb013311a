"""Building an attempt. Every way to make a roll does it here, through a `Plan`."""

from collections.abc import Callable, Hashable
from typing import Protocol

from aplomb.app import Place, State
from aplomb.features.rolling.help import HelpResult, help_results
from aplomb.features.rolling.state import current_setup
from aplomb.games import calls
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, RollChoice, RollRequest
from aplomb.model import (
    Attempt,
    Challenge,
    Character,
    LoggedRoll,
    Settings,
    Setup,
    Stat,
    name_key,
)
from aplomb.model.immutable import immutable, replace


def luck_left(state: State) -> int | None:
    """Count the chosen character's unspent LUC dice. Give None with no character, or no LUC."""
    character = state.character
    luck = state.game.mechanic(Luck)
    return luck.left(character) if character and luck else None


def is_called_for(challenge: Challenge, character: Character, roll_name: str) -> bool:
    """Say whether a character's roll of this name is the one that a challenge asks for."""
    if not (roll_name and name_key(challenge.called_roll)):
        return True
    game = GAMES[challenge.game]
    call = calls.read_call(game, challenge.called_roll)
    called = calls.choice_for(game, character, call)
    if call.skill and not call.stat:  # any attribute will do
        return name_key(roll_name.partition(" (")[0]) == name_key(called.name.partition(" (")[0])
    return name_key(roll_name) == name_key(called.name)


def as_uncounted(challenge: Challenge) -> Challenge:
    """Give a task's challenge for a roll that does not count toward it. It keeps the task's id."""
    return replace(challenge, needs=0, label="")


class Circumstance(Hashable, Protocol):
    """Something that another feature does to an attempt, such as a penalty for a condition."""

    def apply(self, attempt: Attempt, choice: RollChoice | None) -> Attempt: ...


@immutable()
class Plan:
    """All that shapes a roll, apart from which button makes it and where its faces come from.

    It holds plain values and no state, so it can be the key of a cache.
    """

    challenge: Challenge
    settings: Settings
    setup: Setup = Setup()
    circumstances: tuple[Circumstance, ...] = ()
    help: tuple[HelpResult, ...] = ()  # from assistants who have rolled
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...] = ()  # each who aids, with their stats
    roller: Character | None = None  # given only where it decides which roll is a task's own

    @property
    def game(self) -> Game:
        return GAMES[self.challenge.game]

    def attempt(self, choice: RollChoice | None) -> Attempt:
        """Give the attempt that this roll button would make. With None, it has no size."""
        help_given = tuple(each.adjustment for each in self.help if each.applies_to(choice))
        request = RollRequest(choice, self.setup, self.settings, help_given, self.helpers)
        challenge = self.challenge
        if choice and self.roller and not is_called_for(challenge, self.roller, choice.name):
            challenge = as_uncounted(challenge)
        attempt = self.game.attempt(challenge, request)
        for circumstance in self.circumstances:
            attempt = circumstance.apply(attempt, choice)
        return attempt


@immutable()
class RollingTab:
    """What a tab other than Roll does differently, if it makes rolls of its own."""

    choices: Callable[[State], list[RollChoice]]  # if it gives none, the usual numbers are offered
    plan: Callable[[State], Plan]
    latest_roll: Callable[[State], LoggedRoll | None]  # the one on its card


# The tab that is in use, if it is not Roll.
ROLLING_TAB: Place[[], RollingTab | None] = Place()
# What bears on a character's rolls for the challenge on the table.
CIRCUMSTANCES: Place[[Character], Circumstance | None] = Place()


def plan_check(
    state: State, setup: Setup | None = None, character: Character | None = None
) -> Plan:
    """Plan a roll for the challenge on the table; by default, the chosen character's next."""
    setup = setup or current_setup(state)
    character = character or state.character
    helpers = (state.records.get(Character, helper_id) for helper_id in setup.helpers)
    return Plan(
        state.table.challenge,
        state.settings,
        setup,
        tuple(filter(None, CIRCUMSTANCES.ask(state, character))) if character else (),
        help_results(state, setup),
        tuple((helper.title, helper.stats) for helper in helpers if helper),
        character if state.table.challenge.needs else None,
    )


def current_plan(state: State) -> Plan:
    """Plan the next roll of the tab that is in use."""
    tab = ROLLING_TAB.first(state)
    return tab.plan(state) if tab else plan_check(state)

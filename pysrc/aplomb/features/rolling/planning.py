"""Building an attempt. Every way to make a roll does it here, through a `Plan`."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, Protocol

from aplomb.app import Place, State
from aplomb.features.rolling.state import current_setup
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, RollChoice, RollRequest
from aplomb.model import (
    AssistantRoll,
    Attempt,
    Challenge,
    Character,
    LoggedRoll,
    NamedAdjustment,
    Settings,
    Setup,
    Stat,
)
from aplomb.store import rolls


class HelpResult(NamedTuple):
    """What an assistant's roll adds, and which of the helped character's rolls it is for."""

    assistant_roll: AssistantRoll
    adjustment: NamedAdjustment
    stat: str = ""  # the stat that was helped, if it is known by name
    stat_value: int | None = None  # the value that was helped, if any of their stats has it

    def applies_to(self, choice: RollChoice | None) -> bool:
        if choice is None:
            return True
        if self.stat and choice.stat:
            return choice.stat == self.stat
        return self.stat_value is None or self.stat_value == choice.size


def help_results(state: State, setup: Setup, character: Character | None) -> tuple[HelpResult, ...]:
    """Give the help that is waiting in a character's setup.

    It is read from the assistants' cards each time, so that fixing one changes its help too.
    """
    stats = character.stats if character else ()
    results = []
    for assistant_roll in setup.help:
        roll = rolls.find(state.records, assistant_roll.roll)
        if roll is None:
            continue
        card = cards.read(roll)
        if not card.verdict or card.verdict.help_bonus is None:
            continue
        name = roll.character_name or f"help #{roll.number}"
        adjustment = NamedAdjustment(name, card.verdict.help_bonus, assistant_roll)
        # An assistant's target is the value of the stat that they help.
        matching = [stat.name for stat in stats if stat.value == card.target]
        stat_name = assistant_roll.stat if assistant_roll.stat in matching else ""
        stat_value = card.target if matching else None
        results.append(HelpResult(assistant_roll, adjustment, stat_name, stat_value))
    return tuple(results)


def luck_left(state: State) -> int | None:
    """Count the chosen character's unspent LUC dice. Give None with no character, or no LUC."""
    character = state.character
    luck = state.game.mechanic(Luck)
    return luck.left(character) if character and luck else None


class Circumstance(Hashable, Protocol):
    """Something that another feature does to an attempt, such as a penalty for a condition."""

    def apply(self, attempt: Attempt, choice: RollChoice | None) -> Attempt: ...


class Plan(NamedTuple):
    """All that shapes a roll, apart from which button makes it and where its faces come from.

    It holds plain values and no state, so it can be the key of a cache.
    """

    challenge: Challenge
    settings: Settings
    setup: Setup = Setup()
    circumstances: tuple[Circumstance, ...] = ()
    help: tuple[HelpResult, ...] = ()  # from assistants who have rolled
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...] = ()  # each who aids, with their stats

    @property
    def game(self) -> Game:
        return GAMES[self.challenge.game]

    def attempt(self, choice: RollChoice | None) -> Attempt:
        """Give the attempt that this roll button would make. With None, it has no size."""
        help_given = tuple(each.adjustment for each in self.help if each.applies_to(choice))
        request = RollRequest(choice, self.setup, self.settings, help_given, self.helpers)
        attempt = self.game.attempt(self.challenge, request)
        for circumstance in self.circumstances:
            attempt = circumstance.apply(attempt, choice)
        return attempt


class RollingTab(NamedTuple):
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
        help_results(state, setup, character),
        tuple((helper.title, helper.stats) for helper in helpers if helper),
    )


def current_plan(state: State) -> Plan:
    """Plan the next roll of the tab that is in use."""
    tab = ROLLING_TAB.first(state)
    return tab.plan(state) if tab else plan_check(state)

"""The roll buttons that are on offer, and the attempt that each would make if it were tapped."""

from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.check.hooks import Planner, fight_hooks
from aplomb.features.check.state import ChosenRoll, current_setup, rolls_on_card
from aplomb.games import calls, cards
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, Pools, PoolSource, RollChoice, RollRequest
from aplomb.model import fight
from aplomb.model.attempts import AssistantRoll, Attempt, Challenge, NamedAdjustment
from aplomb.model.characters import Character, Stat
from aplomb.model.scenes import PartyStep
from aplomb.model.settings import Settings
from aplomb.model.setups import Setup
from aplomb.model.words import name_key
from aplomb.rules import AplombError
from aplomb.store import rolls

# The `ref` of the roll button in the pool builder.
BUILT_POOL = "pool"


def number_choice(state: State, size: int) -> RollChoice:
    """Give the roll choice for a bare number, which is a stat or a count of dice."""
    modifier = 0 if state.character else state.table.check.modifier
    size = state.game.sizes.limit.check(size)
    return RollChoice(ref=size, name="", size=size, modifier=modifier)


def _usual_number_choices(state: State) -> list[RollChoice]:
    return [number_choice(state, size) for size in state.game.sizes.usual]


def roll_choices(state: State) -> list[RollChoice]:
    """List the roll buttons: the chosen character's, or else the usual numbers."""
    if state.table.fighting:
        return fight_hooks(state).weapon_choices(state) or _usual_number_choices(state)
    character = state.character
    if character is None:
        return _usual_number_choices(state)
    game = state.game
    kind = game.kind(state.table.challenge.kind)
    choices = game.roll_choices(character)
    if kind.is_for_fights:  # a link has asked for an attack or a Defense
        for_fights = [
            *game.combat.attacks.weapons(character),
            game.combat.attacks.defence_choice(character),
        ]
        choices = [choice for choice in for_fights if choice and choice.kind == kind.key] + choices
    if called := called_choice(state):
        choices = [called, *(choice for choice in choices if choice.name != called.name)]
    return choices or _usual_number_choices(state)


def current_call(state: State) -> "calls.Call | None":
    """Give the stat or skill that the GM has called for on the Roll tab, if any."""
    challenge, step = state.table.challenge, state.step
    text = step.party if isinstance(step, PartyStep) else challenge.called_roll
    if not name_key(text) or state.table.fighting or state.game.kind(challenge.kind).is_for_fights:
        return None
    return calls.read_call(state.game, text)


def called_choice(state: State) -> RollChoice | None:
    """Give the roll that the GM has called for, as the chosen character would make it."""
    call = current_call(state)
    return calls.choice_for(state.game, state.character, call) if call and state.character else None


def named_choices(state: State) -> list[RollChoice]:
    """List the roll choices that have names, including weapons that are only under Other rolls."""
    character = state.character
    choices = roll_choices(state)
    if character and not state.table.fighting and any(each.is_weapon for each in character.rolls):
        weapons = state.game.combat.attacks.weapons(character)
        choices += [weapon for weapon in weapons if weapon not in choices]
    return [choice for choice in choices if choice.name]


def find_choice(state: State, ref: int | str) -> RollChoice:
    """Find a roll choice by its `ref`: a bare number, `BUILT_POOL`, or one of a character's."""
    if isinstance(ref, int):
        return number_choice(state, ref)
    if ref == BUILT_POOL and (pools := state.game.mechanic(Pools)):
        inputs = state.table.check.pool_inputs
        size = pools.build(inputs).dice
        return RollChoice(ref=BUILT_POOL, name="", size=size, source=PoolSource("", inputs))
    # The second list is made only if it is needed, since it may load the rules for fights.
    for list_choices in (roll_choices, named_choices):
        for listed in list_choices(state):
            for choice in (listed, *listed.attribute_choices):
                if choice.ref == ref:
                    return choice
    raise AplombError("That roll is no longer one of this character’s.")


def likely_choice(state: State) -> RollChoice | None:
    """Guess the next roll: the one picked under Odds, or else the last one, or else a default."""
    choices = [choice for choice in roll_choices(state) if not choice.attribute_choices]
    if not choices:
        return None
    picked = state.selection(ChosenRoll).ref
    last_rolled = [roll.roll_name or roll.attempt.size for roll in rolls_on_card(state)]
    if not choices[0].name:  # the buttons are bare numbers
        for size in (picked, *last_rolled):
            if isinstance(size, int) and size > 0:
                return number_choice(state, min(size, state.game.sizes.limit.high))
        return number_choice(state, state.game.sizes.usual_at(4))
    for choice in choices:
        if choice.ref == picked:
            return choice
    return next((choice for choice in choices if choice.name in last_rolled), choices[0])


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


def _is_in_a_fight(state: State) -> bool:
    """Say whether a fight is under way whose conditions can cost a check some of its dice."""
    if not (state.game.mechanic(Pools) and state.records.keys("fight:")):
        return False
    return bool(state.records.single(fight.Fight, f"{state.game.key}-").began)


class CheckPlanner(NamedTuple):
    """All that shapes the next check, apart from which button will be tapped.

    It holds plain values and no state, so it can be the key of a cache.
    """

    game: Game
    challenge: Challenge
    setup: Setup
    settings: Settings
    help: tuple[HelpResult, ...]  # from assistants who have rolled
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...]  # the name and stats of each who adds a score
    stumble: int  # what a stumble in the fight adds to a Defense roll: 0, or a penalty

    conditions: tuple[tuple[str, int], ...]  # the roller's in the fight, each with its level

    @staticmethod
    def of(
        state: State, setup: Setup | None = None, character: Character | None = None
    ) -> "CheckPlanner":
        """Make the planner for a character and a setup; by default, the current ones."""
        setup = setup or current_setup(state)
        character = character or state.character
        challenge = state.table.challenge
        helpers = (state.records.get(Character, helper_id) for helper_id in setup.helpers)
        stumble = 0
        # The fight is asked only if a Defense may be rolled, since asking loads it.
        if character and (
            state.game.kind(challenge.kind).is_for_fights
            or any(roll.defends for roll in character.rolls)
        ):
            stumble = fight_hooks(state).stumble_of(state, character)
        conditions: tuple[tuple[str, int], ...] = ()
        if character and _is_in_a_fight(state):
            conditions = fight_hooks(state).conditions_of(state, character)
        return CheckPlanner(
            game=state.game,
            challenge=challenge,
            setup=setup,
            settings=state.settings,
            help=help_results(state, setup, character),
            helpers=tuple((helper.title, helper.stats) for helper in helpers if helper),
            stumble=stumble,
            conditions=conditions,
        )

    def attempt(self, choice: RollChoice | None) -> Attempt:
        """Give the attempt that this roll button would make. With None, it has no size."""
        help_given = tuple(each.adjustment for each in self.help if each.applies_to(choice))
        request = RollRequest(
            choice, self.setup, self.settings, help=help_given, helpers=self.helpers
        )
        attempt = self.game.attempt(self.challenge, request)
        if self.conditions:
            attempt = self.game.combat.conditions.with_conditions(attempt, dict(self.conditions))
        return (
            self.game.combat.attacks.with_stumble(attempt, self.stumble)
            if self.stumble
            else attempt
        )


def current_planner(state: State) -> Planner:
    """Give the planner for the tab that is in use: Fight or Roll."""
    if state.table.fighting:
        return fight_hooks(state).attack_planner(state)
    return CheckPlanner.of(state)

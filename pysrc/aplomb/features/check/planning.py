"""From the controls and a roll button to the attempt that a tap would make."""

from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.check.hooks import Planner, fight_hooks
from aplomb.features.check.state import ChosenRoll, current_setup, rolls_on_card
from aplomb.games import cards
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, Pools, PoolSource, RollChoice, RollRequest
from aplomb.model.attempts import AssistantRoll, Attempt, Challenge, NamedAdjustment
from aplomb.model.characters import Character, Stat
from aplomb.model.settings import Settings
from aplomb.model.setups import Setup
from aplomb.rules import AplombError
from aplomb.store import rolls

BUILT_POOL = "pool"


def number_choice(state: State, size: int) -> RollChoice:
    modifier = 0 if state.character else state.table.check.modifier
    return RollChoice(size, "", state.game.sizes.limit.check(size), modifier)


def usual_number_choices(state: State) -> list[RollChoice]:
    modifier = 0 if state.character else state.table.check.modifier
    return [RollChoice(size, "", size, modifier) for size in state.game.sizes.usual]


def roll_choices(state: State) -> list[RollChoice]:
    """The roll buttons: the chosen character's, or else the usual sizes."""
    character, game = state.character, state.game
    if state.table.fighting:
        return fight_hooks(state).weapon_choices(state) or usual_number_choices(state)
    if character is None:
        return usual_number_choices(state)
    kind, found = game.kind(state.table.challenge.kind), game.roll_choices(character)
    if kind.is_for_fights:  # a link has asked for an attack or a Defense
        armed = [
            *game.combat.weapons(character),
            *filter(None, [game.combat.defence_choice(character)]),
        ]
        found = [choice for choice in armed if choice.kind == kind.key] + found
    return found or usual_number_choices(state)


def named_choices(state: State) -> list[RollChoice]:
    """With those that are only under Other rolls."""
    character, found = state.character, roll_choices(state)
    if character and not state.table.fighting and any(each.is_weapon for each in character.rolls):
        found += [choice for choice in state.game.combat.weapons(character) if choice not in found]
    return [choice for choice in found if choice.name]


def find_choice(state: State, ref: int | str) -> RollChoice:
    """A number is a plain size; text names the built pool or one of the character's rolls."""
    if isinstance(ref, int):
        return number_choice(state, ref)
    if ref == BUILT_POOL and (pools := state.game.mechanic(Pools)):
        return RollChoice(
            BUILT_POOL,
            "",
            pools.build(state.table.check.pool_inputs).dice,
            source=PoolSource("", state.table.check.pool_inputs),
        )
    for listed in (roll_choices, named_choices):
        for choice in (each for one in listed(state) for each in (one, *one.attribute_choices)):
            if choice.ref == ref:
                return choice
    raise AplombError("That roll is no longer one of this character’s.")


def likely_choice(state: State) -> RollChoice | None:
    """What the player picked under Odds, or else last rolled, or else a middling one."""
    choices, asked = (
        [choice for choice in roll_choices(state) if not choice.attribute_choices],
        state.selection(ChosenRoll).ref,
    )
    if not choices:
        return None
    last = [roll.roll_name or roll.attempt.size for roll in rolls_on_card(state)]
    if not choices[0].name:
        sizes = [each for each in (asked, *last) if isinstance(each, int) and each > 0]
        return (
            number_choice(state, min(sizes[0], state.game.sizes.limit.high))
            if sizes
            else number_choice(state, state.game.sizes.usual_at(4))
        )
    wanted = [choice for choice in choices if choice.ref == asked]
    return [*wanted, *(choice for choice in choices if choice.name in last), *choices][0]


class HelpResult(NamedTuple):
    """An assistant's result, which may be waiting for a roll of one stat."""

    help: AssistantRoll
    part: NamedAdjustment
    stat: str = ""  # the stat that was helped, if it is known by name
    value: int | None = (
        None  # or else the value that it must have, if the character has such a stat
    )

    def fits(self, choice: RollChoice | None) -> bool:
        if choice is None:
            return True
        if self.stat and choice.stat:
            return choice.stat == self.stat
        return self.value in (None, choice.size)


def help_results(state: State, setup: Setup, character: Character | None) -> tuple[HelpResult, ...]:
    """Read from the assistants' cards, so that fixing one of them changes its help too."""
    found = []
    for help in setup.help:
        roll = rolls.find(state.records, help.roll)
        card = cards.read(roll) if roll else None
        if roll and card and card.verdict and card.verdict.help_bonus is not None:
            part = NamedAdjustment(
                roll.character_name or f"help #{roll.number}", card.verdict.help_bonus, help
            )
            stats = [
                stat.name
                for stat in (character.stats if character else ())
                if stat.value == card.target
            ]
            name = help.stat if help.stat in stats else ""
            found.append(HelpResult(help, part, name, card.target if stats else None))
    return tuple(found)


def luck_left(state: State) -> int | None:
    """None where no character keeps count."""
    character, luck = state.character, state.game.mechanic(Luck)
    return luck.left(character) if character and luck else None


class CheckPlanner(NamedTuple):
    """All that shapes the next roll but its button. It reads nothing, so it can key a cache."""

    game: Game
    challenge: Challenge
    setup: Setup
    settings: Settings
    help: tuple[HelpResult, ...]
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...]
    stumble: int

    @staticmethod
    def of(
        state: State, setup: Setup | None = None, character: Character | None = None
    ) -> "CheckPlanner":
        setup = setup or current_setup(state)
        character = character or state.character
        help = help_results(state, setup, character)
        found = (state.records.get(Character, record_id) for record_id in setup.helpers)
        helpers = tuple((each.title, each.stats) for each in found if each)
        challenge, stumble = state.table.challenge, 0
        if character and (
            state.game.kind(challenge.kind).is_for_fights or any(r.defends for r in character.rolls)
        ):
            stumble = fight_hooks(state).stumble_of(state, character)
        return CheckPlanner(state.game, challenge, setup, state.settings, help, helpers, stumble)

    def attempt(self, choice: RollChoice | None) -> Attempt:
        help = tuple(each.part for each in self.help if each.fits(choice))
        order = RollRequest(choice, self.setup, self.settings, help, self.helpers)
        attempt = self.game.attempt(self.challenge, order)
        return self.game.combat.with_stumble(attempt, self.stumble) if self.stumble else attempt


def current_planner(state: State) -> Planner:
    """The planner of whichever screen the next roll would be made on."""
    if not state.table.fighting:
        return CheckPlanner.of(state)

    return fight_hooks(state).attack_planner(state)

"""From the controls and a roll button to the attempt that a tap would make."""

from typing import NamedTuple, Protocol

from aplomb.games import cards
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, Order, Pick, Pools
from aplomb.model import Attempt, Challenge, Part, Roll, Settings, Setup
from aplomb.rules import AplombError
from aplomb.table.state import State

POOL = "pool"


def plain_pick(state: State, size: int) -> Pick:
    modifier = 0 if state.character else state.seat.modifier
    return Pick(size, "", state.game.sizes.limit.check(size), modifier)


def _sizes(state: State) -> list[Pick]:
    modifier = 0 if state.character else state.seat.modifier
    return [Pick(size, "", size, modifier) for size in state.game.sizes.usual]


def picks(state: State) -> list[Pick]:
    """The roll buttons: the chosen character's, or else the usual sizes."""
    who, game = state.character, state.game
    if state.seat.fighting:
        from aplomb.table import fight  # not needed at start-up

        return fight.picks(state) or _sizes(state)
    if who is None:
        return _sizes(state)
    kind, found = game.kind(state.seat.challenge.kind), game.picks(who)
    if kind.fights:  # a link has asked for an attack or a Defense
        armed = [*game.combat.weapons(who), *filter(None, [game.combat.defence(who)])]
        found = [pick for pick in armed if pick.kind == kind.key] + found
    return found or _sizes(state)


def all_picks(state: State) -> list[Pick]:
    """With those that are only under Other rolls."""
    who, found = state.character, picks(state)
    if who and not state.seat.fighting and any(each.is_weapon for each in who.rolls):
        found += [pick for pick in state.game.combat.weapons(who) if pick not in found]
    return [pick for pick in found if pick.name]


def find_pick(state: State, ref: int | str) -> Pick:
    """A number is a plain size; text names the built pool or one of the character's rolls."""
    if isinstance(ref, int):
        return plain_pick(state, ref)
    if ref == POOL and (pools := state.game.mechanic(Pools)):
        return Pick(POOL, "", pools.build(state.seat.recipe).dice)
    for listed in (picks, all_picks):
        for pick in (each for one in listed(state) for each in (one, *one.choices)):
            if pick.ref == ref:
                return pick
    raise AplombError("That roll is no longer one of this character’s.")


def help_parts(state: State, setup: Setup) -> tuple[Part, ...]:
    """Read from the assistants' cards, so that fixing one of them changes its help too."""
    parts = []
    for id in setup.help:
        roll = state.shelf.get(Roll, id)
        verdict = cards.read(roll).verdict if roll else None
        if roll and verdict and verdict.gives is not None:
            parts.append(Part(roll.who or f"help #{roll.number}", verdict.gives))
    return tuple(parts)


def luck_left(state: State) -> int | None:
    """None where no character keeps count."""
    character, luck = state.character, state.game.mechanic(Luck)
    return luck.left(character) if character and luck else None


class Planner(NamedTuple):
    """All that shapes the next roll but its button. It reads nothing, so it can key a cache."""

    game: Game
    challenge: Challenge
    setup: Setup
    settings: Settings
    help: tuple[Part, ...]

    @staticmethod
    def of(state: State, setup: Setup | None = None) -> "Planner":
        setup = setup or state.setup
        help = help_parts(state, setup)
        return Planner(state.game, state.seat.challenge, setup, state.settings, help)

    def attempt(self, pick: Pick | None) -> Attempt:
        return self.game.attempt(self.challenge, Order(pick, self.setup, self.settings, self.help))


class Plans(Protocol):
    @property
    def game(self) -> Game: ...

    def attempt(self, pick: Pick | None) -> Attempt: ...


def plans(state: State) -> Plans:
    """The planner of whichever screen the next roll would be made on."""
    if not state.seat.fighting:
        return Planner.of(state)
    from aplomb.table import fight  # not needed at start-up

    return fight.Planner.of(state)

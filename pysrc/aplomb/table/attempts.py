"""From the controls and a roll button to the attempt that a tap would make."""

from typing import NamedTuple

from aplomb.rules import AplombError
from aplomb.table import cards
from aplomb.table.game import Game, Pick
from aplomb.table.model import Attempt, Challenge, Part, Roll, Settings, Setup
from aplomb.table.state import State
from aplomb.table.woin import pool_of

POOL = "pool"


def plain_pick(state: State, size: int) -> Pick:
    modifier = state.seat.modifier if state.game.has_modifiers and not state.character else 0
    return Pick(size, "", state.game.size_limit.check(size), modifier)


def picks(state: State) -> list[Pick]:
    """The roll buttons: the chosen character's, or else the usual sizes."""
    if character := state.character:
        return state.game.picks(character)
    like = plain_pick(state, state.game.sizes[0])
    return [Pick(size, "", size, like.modifier) for size in state.game.sizes]


def find_pick(state: State, ref: int | str) -> Pick:
    """A number is a plain size; text names the built pool or one of the character's rolls."""
    if isinstance(ref, int):
        return plain_pick(state, ref)
    if ref == POOL and state.game.has_pools:
        return Pick(POOL, "", pool_of(state.seat.recipe).dice)
    for pick in picks(state):
        if pick.ref == ref:
            return pick
    raise AplombError("That roll is no longer one of this character’s.")


def help_parts(state: State, setup: Setup) -> tuple[Part, ...]:
    """Read from the assistants' cards, so that fixing one of them changes its help too."""
    parts = []
    for id in setup.help:
        roll = state.shelf.get(Roll, id)
        verdict = cards.verdict(roll) if roll else None
        if roll and verdict and verdict.gives is not None:
            parts.append(Part(roll.who or f"help #{roll.number}", verdict.gives))
    return tuple(parts)


def luck_left(state: State) -> int | None:
    """None where no character keeps count."""
    character = state.character
    return state.game.luck_left(character) if character else None


class Planner(NamedTuple):
    """All that shapes the next roll but its button. It reads nothing, so it can key a cache."""

    game: Game
    challenge: Challenge
    setup: Setup
    settings: Settings
    help: tuple[Part, ...]

    @staticmethod
    def of(state: State) -> "Planner":
        seat = state.seat
        help = help_parts(state, seat.setup)
        return Planner(state.game, seat.challenge, seat.setup, state.settings, help)

    def attempt(self, pick: Pick | None) -> Attempt:
        game, challenge, setup = self.game, self.challenge, self.setup
        if pick and pick.defends and challenge.kind != "defend" and "defend" in game.kinds:
            challenge = Challenge(game.key, "defend")
        parts = []
        skill = pick.skill if pick and setup.skill is None else setup.skill
        if skill and game.skill_ranks:
            parts.append(Part(game.skill_ranks.get(skill, "skill"), skill))
        if pick and pick.bonus:
            parts.append(Part(pick.name, pick.bonus))
        attack = challenge.kind == "attack"
        optional = game.has_exceptional and challenge.kind == "opposed"
        return Attempt(
            challenge,
            size=pick.size if pick else None,
            modifier=pick.modifier if pick else 0,
            parts=(*parts, *self.help),
            adjustment=setup.adjustment,
            luck=setup.luck,
            explode=setup.explode and not attack,
            fail_forward=game.fails_forward and self.settings.fail_forward and not attack,
            exceptional=self.settings.exceptional or not optional,
        )


def has_odds(attempt: Attempt) -> bool:
    challenge = attempt.challenge
    aimed = challenge.target is not None or challenge.rival is not None
    return aimed and attempt.size is not None and challenge.kind != "defend"

"""From the controls and a roll button to the attempt that a tap would make."""

from typing import NamedTuple, Protocol

from aplomb.games import cards
from aplomb.games.game import Game
from aplomb.games.mechanics import Luck, Order, Pick, Pools, Source
from aplomb.model import Attempt, Challenge, Character, Part, Settings, Setup, Stat
from aplomb.model.rolls import Help
from aplomb.rules import AplombError
from aplomb.store import rolls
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
        return Pick(
            POOL, "", pools.build(state.seat.recipe).dice, source=Source("", state.seat.recipe)
        )
    for listed in (picks, all_picks):
        for pick in (each for one in listed(state) for each in (one, *one.choices)):
            if pick.ref == ref:
                return pick
    raise AplombError("That roll is no longer one of this character’s.")


def likely_pick(state: State) -> Pick | None:
    """What the player picked under Odds, or else last rolled, or else a middling one."""
    choices, asked = [pick for pick in picks(state) if not pick.choices], state.choices.odds_pick
    if not choices:
        return None
    last = [roll.what or roll.attempt.size for roll in state.cards]
    if not choices[0].name:
        sizes = [each for each in (asked, *last) if isinstance(each, int) and each > 0]
        return (
            plain_pick(state, min(sizes[0], state.game.sizes.limit.high)) if sizes else choices[4]
        )
    wanted = [pick for pick in choices if pick.ref == asked]
    return [*wanted, *(pick for pick in choices if pick.name in last), *choices][0]


class Helped(NamedTuple):
    """An assistant's result, which may be waiting for a roll of one stat."""

    help: Help
    part: Part
    stat: str = ""  # the stat that was helped, if it is known by name
    value: int | None = (
        None  # or else the value that it must have, if the character has such a stat
    )

    def fits(self, pick: Pick | None) -> bool:
        if pick is None:
            return True
        if self.stat and pick.stat:
            return pick.stat == self.stat
        return self.value in (None, pick.size)


def help_for(state: State, setup: Setup, who: Character | None) -> tuple[Helped, ...]:
    """Read from the assistants' cards, so that fixing one of them changes its help too."""
    found = []
    for help in setup.help:
        roll = rolls.find(state.shelf, help.roll)
        card = cards.read(roll) if roll else None
        if roll and card and card.verdict and card.verdict.gives is not None:
            part = Part(roll.who or f"help #{roll.number}", card.verdict.gives, help)
            stats = [stat.name for stat in (who.stats if who else ()) if stat.value == card.target]
            name = help.stat if help.stat in stats else ""
            found.append(Helped(help, part, name, card.target if stats else None))
    return tuple(found)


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
    help: tuple[Helped, ...]
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...]
    stumble: int

    @staticmethod
    def of(state: State, setup: Setup | None = None, who: Character | None = None) -> "Planner":
        setup = setup or state.setup
        who = who or state.character
        help = help_for(state, setup, who)
        found = (state.shelf.get(Character, id) for id in setup.helpers)
        helpers = tuple((each.title, each.stats) for each in found if each)
        challenge, stumble = state.seat.challenge, 0
        if who and (state.game.kind(challenge.kind).fights or any(r.defends for r in who.rolls)):
            from aplomb.table import fight  # not needed at start-up

            stumble = fight.state_of(state).stumble(who.id)
        return Planner(state.game, challenge, setup, state.settings, help, helpers, stumble)

    def attempt(self, pick: Pick | None) -> Attempt:
        help = tuple(each.part for each in self.help if each.fits(pick))
        order = Order(pick, self.setup, self.settings, help, self.helpers)
        attempt = self.game.attempt(self.challenge, order)
        return self.game.combat.with_stumble(attempt, self.stumble) if self.stumble else attempt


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

"""Who is in the fight, on whom, with what: from there to the attack that a tap would make."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from aplomb.games.fight import FightState, fight_state
from aplomb.games.game import Game
from aplomb.games.mechanics import Order, Pick
from aplomb.model import Attempt, Blow, Challenge, Character, NamedRoll, Roll, Settings, Setup
from aplomb.model.events import Rolled
from aplomb.model.fight import Fight, TurnStarted
from aplomb.model.rolls import Stance
from aplomb.model.seat import DEFENDING, SPOKEN, AttackSetup, FightSetup
from aplomb.store import rolls
from aplomb.table.state import State

# The state that the fight was last worked out for, and the result. One draw asks for it many times.
_last_worked_out: list[tuple[State, FightState]] = []


def fight_of(state: State, game: str = "") -> Fight:
    return state.shelf.own(Fight, f"{game or state.game.key}-")


def state_of(state: State) -> FightState:
    if not (_last_worked_out and _last_worked_out[0][0] is state):
        fight = fight_state(fight_of(state), partial(rolls.find, state.shelf))
        _last_worked_out[:] = [(state, fight)]
    return _last_worked_out[0][1]


def state_before(state: State, roll: Roll) -> FightState:
    """Work out how the fight stood just before one of its rolls, for a Fix of that roll."""
    fight = fight_of(state, roll.attempt.challenge.game)
    earlier = takewhile(
        lambda event: not (isinstance(event, Rolled) and event.roll == roll.id), fight.events
    )
    return fight_state(replace(fight, events=tuple(earlier)), partial(rolls.find, state.shelf))


def rolls_later_in_turn(state: State, roll: Roll) -> list[str]:
    """List the ids of the rolls that followed one of a fight's rolls, before the next turn."""
    events = iter(fight_of(state, roll.attempt.challenge.game).events)
    for event in events:
        if isinstance(event, Rolled) and event.roll == roll.id:
            break
    this_turn = takewhile(lambda event: not isinstance(event, TurnStarted), events)
    return [event.roll for event in this_turn if isinstance(event, Rolled)]


def everyone(state: State) -> list[Character]:
    return [who for who in state.shelf.all(Character) if who.game == state.game.key]


def cast(state: State) -> list[Character]:
    """In their order. Whoever has no place in it yet comes last."""
    places = {place.id: index for index, place in enumerate(state_of(state).order)}
    present = (who for who in everyone(state) if not who.out)
    return sorted(present, key=lambda who: places.get(who.id, len(places)))


def fight_setup(state: State) -> FightSetup:
    game = state.game.key
    return next((each for each in state.seat.fights if each.game == game), FightSetup(game))


def chosen_setup(state: State) -> AttackSetup:
    """Give what has been set up for the acting fighter since their last attack."""
    blank = AttackSetup(state.game.key, state.roller)
    found = (each for each in state.seat.attacks if each.game == blank.game)
    return next((each for each in found if each.character == blank.character), blank)


def attack_setup(state: State) -> AttackSetup:
    """Give the same, aimed at their last attack's target unless they have chosen another."""
    setup, last = chosen_setup(state), state_of(state).last_attacks.get(state.roller)
    if setup.target or not (last and last.attempt.blow):
        return setup
    blow, number = last.attempt.blow, last.attempt.challenge.target
    if blow.target:
        return replace(setup, target=blow.target)
    if number is None or blow.defence_given:
        return setup
    return replace(setup, target=SPOKEN, number=number)


def targets(actor: Character | None, people: list[Character]) -> list[Character]:
    """The other side first, and each side in the order of the cast list, so that none moves."""
    foe = bool(actor and actor.foe)
    others = (who for who in people if not actor or who.id != actor.id)
    return sorted(others, key=lambda who: (who.foe == foe, who.id))


def target_of(state: State, setup: AttackSetup) -> Character | None:
    """Whom they aim at, if still there; else the first of the other side; else a number."""
    if setup.target in (SPOKEN, DEFENDING):
        return None
    known, actor = state.shelf.get(Character, setup.target), state.character
    if known and not known.out and known.game == state.game.key:
        return known
    found = targets(actor, cast(state))
    return found[0] if found and found[0].foe != bool(actor and actor.foe) else None


def picks(state: State) -> list[Pick]:
    """Nothing for someone with no weapon: the plain buttons serve them."""
    who, combat = state.character, state.game.combat
    if who is None or not (weapons := combat.weapons(who)):
        return []
    spoken = target_of(state, attack_setup(state)) is None
    return [*weapons, *filter(None, [combat.defence(who) if spoken else None])]


class Target(NamedTuple):
    """A fighter, and what the fight so far does to an attack on them."""

    character: Character
    stunned: bool
    stumble: int
    given_defences: tuple[tuple[str, int], ...]  # by which DEFENSE it is

    @staticmethod
    def of(character: Character, fight: FightState) -> "Target":
        given = [
            (aim, number)
            for (fighter, aim), number in fight.given_defences.items()
            if fighter == character.id
        ]
        stunned = character.id in fight.stunned
        return Target(character, stunned, fight.stumble(character.id), tuple(given))

    def aim(self, game: Game, blow: Blow) -> tuple[Challenge, Blow]:
        """Give the challenge and the blow of an attack on this fighter."""
        character = self.character
        blow = replace(
            blow,
            armour=character.armour,
            target=character.id,
            whom=character.title,
            hero=not character.foe,
            stunned=self.stunned,
            stumble=0 if self.stunned else self.stumble,
            ward=0,
            defence_given=False,
        )
        challenge = game.combat.aimed(blow, character, self.stunned, self.stumble)
        if not challenge.aimed:
            challenge = challenge.aimed_at(dict(self.given_defences).get(blow.aim))
        return challenge, blow


class Planner(NamedTuple):
    """All that shapes the next roll in a fight but its button. It can key a cache."""

    game: Game
    setup: AttackSetup
    kept: Stance
    stumble: int
    target: Target | None
    weapon: NamedRoll | None  # for the plain roll buttons
    settings: Settings

    @staticmethod
    def of(state: State) -> "Planner":
        fight, setup = state_of(state), attack_setup(state)
        target = target_of(state, setup)
        return Planner(
            game=state.game,
            setup=setup,
            kept=fight.kept.get(state.roller, Stance()),
            stumble=fight.stumble(state.roller),
            target=Target.of(target, fight) if target else None,
            weapon=fight_setup(state).weapon,
            settings=state.settings,
        )

    def _defends(self, pick: Pick | None) -> bool:
        if pick and pick.kind:
            return pick.kind == self.game.combat.defend
        return self.setup.target == DEFENDING

    def attempt(self, pick: Pick | None) -> Attempt:
        game, combat, setup = self.game, self.game.combat, self.setup
        stance, blow = self.kept.plus(setup.once), None
        if combat.defend and self._defends(pick):
            challenge = Challenge(game.key, combat.defend)
        else:
            challenge = Challenge(game.key, combat.attack, setup.number)
            blow = (pick and pick.blow) or combat.blow(self.weapon or combat.new_weapon())
            if blow.damage:
                blow = replace(blow, power=stance.power, luck=setup.damage_luck)
            if self.target:
                challenge, blow = self.target.aim(game, blow)
        order = Order(pick, Setup(stance.adjustment, luck=setup.luck), self.settings, ())
        attempt = game.attempt(challenge, order)
        attempt = replace(attempt, parts=attempt.parts + stance.parts, blow=blow, kept=self.kept)
        return combat.with_stumble(attempt, self.stumble)

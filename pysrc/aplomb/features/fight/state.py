"""Who is in the fight, on whom, with what: from there to the attack that a tap would make."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from aplomb.app.state import State, part_changer
from aplomb.games.fight import FightState, fight_state
from aplomb.model.characters import Character
from aplomb.model.events import Rolled
from aplomb.model.fight import Fight, TurnStarted
from aplomb.model.rolls import Roll
from aplomb.model.setups import DEFENDING, SPOKEN, AttackSetup, FightSetup, FightTabState
from aplomb.store import rolls

with_fight_tab = part_changer("fight", FightTabState)

# The state that the fight was last worked out for, and the result. One draw asks for it many times.
_last_worked_out: list[tuple[State, FightState]] = []


def fight_record(state: State, game: str = "") -> Fight:
    return state.records.single(Fight, f"{game or state.game.key}-")


def current_fight(state: State) -> FightState:
    if not (_last_worked_out and _last_worked_out[0][0] is state):
        fight = fight_state(fight_record(state), partial(rolls.find, state.records))
        _last_worked_out[:] = [(state, fight)]
    return _last_worked_out[0][1]


def fight_before(state: State, roll: Roll) -> FightState:
    """Work out how the fight stood just before one of its rolls, for a Fix of that roll."""
    fight = fight_record(state, roll.attempt.challenge.game)
    earlier = takewhile(
        lambda event: not (isinstance(event, Rolled) and event.roll == roll.id), fight.events
    )
    return fight_state(replace(fight, events=tuple(earlier)), partial(rolls.find, state.records))


def rolls_later_in_turn(state: State, roll: Roll) -> list[str]:
    """List the ids of the rolls that followed one of a fight's rolls, before the next turn."""
    events = iter(fight_record(state, roll.attempt.challenge.game).events)
    for event in events:
        if isinstance(event, Rolled) and event.roll == roll.id:
            break
    this_turn = takewhile(lambda event: not isinstance(event, TurnStarted), events)
    return [event.roll for event in this_turn if isinstance(event, Rolled)]


def fighters_in_order(state: State) -> list[Character]:
    """In their order. Whoever has no place in it yet comes last."""
    places = {place.id: index for index, place in enumerate(current_fight(state).order)}
    present = (character for character in state.characters if not character.out_of_fight)
    return sorted(present, key=lambda character: places.get(character.id, len(places)))


def fight_setup(state: State) -> FightSetup:
    game = state.game.key
    return next((each for each in state.table.fight.fights if each.game == game), FightSetup(game))


def chosen_setup(state: State) -> AttackSetup:
    """Give what has been set up for the acting fighter since their last attack."""
    blank = AttackSetup(state.game.key, state.roller_id)
    found = (each for each in state.table.fight.attacks if each.game == blank.game)
    return next((each for each in found if each.character == blank.character), blank)


def attack_setup(state: State) -> AttackSetup:
    """Give the same, aimed at their last attack's target unless they have chosen another."""
    setup, last = chosen_setup(state), current_fight(state).last_attacks.get(state.roller_id)
    if setup.target or not (last and last.attempt.attack):
        return setup
    attack, number = last.attempt.attack, last.attempt.challenge.target
    if attack.defender_id:
        return replace(setup, target=attack.defender_id)
    if number is None or attack.defence_given:
        return setup
    return replace(setup, target=SPOKEN, number=number)


def possible_targets(actor: Character | None, people: list[Character]) -> list[Character]:
    """The other side first, and each side in the order of the cast list, so that none moves."""
    foe = bool(actor and actor.foe)
    others = (character for character in people if not actor or character.id != actor.id)
    return sorted(others, key=lambda character: (character.foe == foe, character.id))


def target_of(state: State, setup: AttackSetup) -> Character | None:
    """Whom they aim at, if still there; else the first of the other side; else a number."""
    if setup.target in (SPOKEN, DEFENDING):
        return None
    known, actor = state.records.get(Character, setup.target), state.character
    if known and not known.out_of_fight and known.game == state.game.key:
        return known
    found = possible_targets(actor, fighters_in_order(state))
    return found[0] if found and found[0].foe != bool(actor and actor.foe) else None

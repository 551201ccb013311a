"""Actions that add to a fight's events, and those that start or end a fight."""

from collections import Counter
from dataclasses import replace

from aplomb.app import State, add_fight_event, edit_record
from aplomb.features.creatures import foes
from aplomb.features.fight.attack.setup import set_up_attack, set_up_fight
from aplomb.features.fight.health import care
from aplomb.features.fight.state import (
    chosen_setup,
    fight_record,
    fight_setup,
    standing_fighters,
    with_fight_tab,
)
from aplomb.features.rolling.state import with_check
from aplomb.model import DEFENDING, NUMBER_TARGET, AttackSetup, Creature, Roll, Rolled, plural
from aplomb.model.fight import Fight

_ENDED_FIGHTS_KEPT = 60  # times, of which a fight leaves one or two


def add_roll_to_fight(state: State, roll: Roll) -> State:
    """Add an attack or a Defense to the fight. One from the Fight tab uses up what was set up."""
    state = add_fight_event(state, Rolled(0, roll.id))
    if not state.table.fighting:
        return state
    setup = chosen_setup(state)
    next_setup = AttackSetup(setup.game, setup.character)
    # The next target is read from this attack's roll, so that it follows a Fix. The setup keeps
    # its target only where the roll cannot give it.
    target_is_unknown = setup.target == NUMBER_TARGET and setup.number is None
    if roll.attempt.attack is None or target_is_unknown or setup.target == DEFENDING:
        next_setup = replace(next_setup, target=setup.target, number=setup.number)
    return set_up_attack(state, next_setup)


def _reset_fight(state: State, source: str = "") -> State:
    """Put an empty fight in place of the one so far, with no foes and nothing set up for anyone."""
    if state.character and state.character.foe:
        state = state.with_table(character=state.heroes[0].id if state.heroes else "")
    for foe in (each for each in state.characters if each.foe):
        if foe.creature:
            state = state.without_records([foe])
        elif not foe.out_of_fight:  # a character who was switched to being a foe is kept
            state = edit_record(state, foe, replace(foe, out_of_fight=True))
    fight = fight_record(state)
    ended = tuple(sorted({*fight.ended, fight.began, fight.fighting_started} - {0}))
    state = state.with_record(Fight(fight.id, ended=ended[-_ENDED_FIGHTS_KEPT:], source=source))
    attacks = tuple(each for each in state.table.fight.attacks if each.game != state.game.key)
    state = set_up_fight(state, replace(fight_setup(state), numbers=()))
    return with_fight_tab(with_check(state, plain_roll=""), attacks=attacks)


def end_fight(state: State) -> State:
    """End the fight: its foes go, every hero is back in, and what was set up is cleared."""
    for hero in state.heroes:
        if hero.out_of_fight:
            state = edit_record(state, hero, replace(hero, out_of_fight=False))
    state = _reset_fight(care.forget_old_wounds(state.back_at_table()))
    return state.with_notice("The fight is over.").undoable("ending", "ending the fight")


def start_prepared_fight(state: State, creature_ids: tuple[str, ...], source: str) -> State:
    """Start a fight with one foe for each of these creatures' ids, and no others.

    `source` names the step that asks for it. Coming back to the same step goes on with its fight,
    and brings in only the foes that have been added to the step since.
    """
    if not creature_ids:
        return state
    if fight_record(state).source != source:
        standing = sum(each.foe for each in standing_fighters(state))
        state = _reset_fight(state, source)
        if standing:
            left = plural(standing, "foe")
            state = state.with_notice(
                f"That ended the last fight, with {left} standing. Undo brings it back."
            )
    for creature_id, wanted in Counter(creature_ids).items():
        if creature := state.records.get(Creature, creature_id):
            missing = wanted - len(foes.letters_used(state, creature))
            if missing > 0:
                state = foes.add_fighters(state, creature, missing)
    return state

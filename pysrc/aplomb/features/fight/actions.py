"""Setting up an attack, and adding what happens to the fight's events."""

from dataclasses import replace

from aplomb.app.editing import edit_record, next_event_id
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.check.state import with_check
from aplomb.features.fight.setup import set_attack_adjustments, set_up_attack, set_up_fight
from aplomb.features.fight.state import (
    chosen_setup,
    current_fight,
    fight_record,
    fight_setup,
    fighters_in_order,
    with_fight_tab,
)
from aplomb.model.attempts import AttackAdjustments
from aplomb.model.characters import Character
from aplomb.model.events import Rolled
from aplomb.model.fight import FIGHTERS, AdjustmentsKept, Fight, FightEvent, Stunned, Surprised
from aplomb.model.rolls import Roll
from aplomb.model.setups import DEFENDING, SPOKEN, AttackSetup

_ENDED_FIGHTS_KEPT = 30


def add_fight_event(state: State, event: FightEvent) -> State:
    """Add an event, which is given its id here."""
    fight = fight_record(state)
    dated = replace(event, id=next_event_id(state, fight))
    began = fight.began or max([dated.id, *(each + 1 for each in fight.ended)])
    return state.with_record(replace(fight, events=(*fight.events, dated), began=began))


def kept_adjustments(state: State) -> AttackAdjustments:
    return current_fight(state).kept.get(state.roller_id, AttackAdjustments())


def set_kept(state: State, adjustments: AttackAdjustments) -> State:
    state = add_fight_event(state, AdjustmentsKept(0, state.roller_id, adjustments))
    if adjustments == AttackAdjustments():
        return state.undoable("clear", "clearing the adjustment")
    return state.undoable("keep", "keeping the adjustment")


def spend_on_power(state: State, dice: int) -> State:
    """This many in all, whatever is kept."""
    kept = kept_adjustments(state)
    if dice < kept.power:
        state = set_kept(state, replace(kept, power=dice))
    once = replace(chosen_setup(state).once, power=max(0, dice - kept.power))
    return set_attack_adjustments(state, once).back_at_table()


def keep_adjustments(state: State) -> State:
    """Keep what is set up for the next attack; with nothing set up, clear what is kept."""
    once, kept = chosen_setup(state).once, kept_adjustments(state)
    if once == kept == AttackAdjustments():
        return state.with_notice("Set an adjustment first. Keep then holds it for this fighter.")
    return set_kept(
        set_attack_adjustments(state, AttackAdjustments()),
        AttackAdjustments() if once == AttackAdjustments() else kept.plus(once),
    )


def set_stunned(state: State, character: Character, stunned: bool) -> State:
    state = add_fight_event(state, Stunned(0, character.id, stunned))
    name = "stun" if stunned else "recovery"
    return state.undoable(name, f"{character.title}’s {name}")


def set_surprised(state: State, character: Character, surprised: bool) -> State:
    state = add_fight_event(state, Surprised(0, character.id, surprised))
    return state.undoable("surprise", f"changing {character.title}’s surprise")


def count_roll(state: State, roll: Roll) -> State:
    """Add an attack or a Defense to the fight. One from the Fight tab uses up what was set up."""
    state = add_fight_event(state, Rolled(0, roll.id))
    if not state.table.fighting:
        return state
    setup = chosen_setup(state)
    used = AttackSetup(setup.game, setup.character)
    # An attack's target is read from its roll from now on, so that it follows Fix.
    rolls_first = setup.target == SPOKEN and setup.number is None
    if roll.attempt.attack is None or rolls_first or setup.target == DEFENDING:
        used = replace(used, target=setup.target, number=setup.number)
    return set_up_attack(state, used)


def _start_afresh(state: State, source: str = "") -> State:
    """Put an empty fight in place of the one so far, with nothing set up for anyone."""
    fight = fight_record(state)
    ended = (*fight.ended, fight.began) if fight.began else fight.ended
    state = state.with_record(Fight(fight.id, ended=ended[-_ENDED_FIGHTS_KEPT:], source=source))
    attacks = tuple(each for each in state.table.fight.attacks if each.game != state.game.key)
    state = set_up_fight(state, replace(fight_setup(state), numbers=()))
    return with_fight_tab(with_check(state, plain_roll=""), attacks=attacks)


def end_fight(state: State) -> State:
    """The foes leave, the heroes are all back, and nothing stays set up."""
    for character in state.characters:
        if character.out_of_fight != character.foe:
            state = edit_record(state, character, replace(character, out_of_fight=character.foe))
    state = _start_afresh(go_back(state))
    if state.character and state.character.foe:
        state = state.with_table(character="")
    return state.with_notice("The fight is over.").undoable("ending", "ending the fight")


def start_prepared_fight(state: State, foes: tuple[str, ...], source: str) -> State:
    """A prepared fight, with these foes and no others. Coming back to it changes nothing."""
    if not foes or fight_record(state).source == source:
        return state
    for character in state.characters:
        if character.foe and character.out_of_fight == (character.id in foes):
            state = edit_record(
                state, character, replace(character, out_of_fight=character.id not in foes)
            )
    FIGHTERS.check(len(fighters_in_order(state)))
    return _start_afresh(state, source)

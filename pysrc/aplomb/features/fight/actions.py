"""Actions that add to a fight's events, and those that start or end a fight."""

from collections import Counter
from collections.abc import Iterator

from aplomb.app import State, add_fight_event, close_sheets, edit_record
from aplomb.features.creatures import foes
from aplomb.features.fight.attack.setup import set_up_attack, set_up_fight
from aplomb.features.fight.health import between_turns, care
from aplomb.features.fight.sheets import NEXT_FIGHT_SHEET
from aplomb.features.fight.state import (
    chosen_setup,
    current_fight,
    fight_record,
    fight_setup,
    health_now,
    health_of,
    standing_fighters,
    with_fight_tab,
)
from aplomb.features.rolling.state import with_check
from aplomb.model import (
    DEFENDING,
    NUMBER_TARGET,
    AttackSetup,
    Creature,
    FightStep,
    Roll,
    Rolled,
    Scene,
    step_source,
)
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace

_ENDED_FIGHTS_KEPT = 60  # how many of their start times, and of their steps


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
    if roll.attempt.attack is None:  # all but a Defense's own adjustment waits for the attack
        next_setup = replace(setup, once=replace(setup.once, adjustment=0), luck=0)
    elif target_is_unknown or setup.target == DEFENDING:
        next_setup = replace(next_setup, target=setup.target, number=setup.number)
    return set_up_attack(state, next_setup)


def _with_source(fight: Fight, source: str) -> Fight:
    """Make a fight another step's, or no step's. The step that it was for has had its fight."""
    over = [each for each in (*fight.ended_sources, fight.source) if each not in ("", source)]
    return replace(fight, source=source, ended_sources=tuple(over[-_ENDED_FIGHTS_KEPT:]))


def _reset_fight(state: State, source: str = "") -> State:
    """Put an empty fight in place of the one so far, with no foes and nothing set up for anyone."""
    for hero in state.heroes:
        if health_now(hero).will_wake:
            state = between_turns.wake(state, hero.id)
    if state.character and state.character.foe:
        state = state.with_table(character=state.heroes[0].id if state.heroes else "")
    for foe in (each for each in state.characters if each.foe):
        if foe.creature:
            state = state.without_records([foe])
        elif not foe.out_of_fight:  # a character who was switched to being a foe is kept
            state = edit_record(state, foe, replace(foe, out_of_fight=True))
    fight = fight_record(state)
    ended = tuple(sorted({*fight.ended, fight.began, fight.fighting_started} - {0}))
    fresh = Fight(fight.id, ended=ended[-_ENDED_FIGHTS_KEPT:], ended_sources=fight.ended_sources)
    state = state.with_record(_with_source(replace(fresh, source=fight.source), source))
    attacks = tuple(each for each in state.table.fight.attacks if each.game != state.game.key)
    state = set_up_fight(state, replace(fight_setup(state), numbers=()))
    return with_fight_tab(with_check(state, plain_roll=""), attacks=attacks)


def _still_losing_health(state: State) -> Iterator[str]:
    """Name each hero who is dying or bleeding, since ending the fight stops counting that."""
    for hero in state.heroes:
        health = health_of(state, hero)
        if health and state.game.combat.health.is_dying(health):
            yield f"{hero.title} is still dying."
        elif current_fight(state).effects_on(hero).hit_points_lost:
            yield f"{hero.title} was still bleeding."


def end_fight(state: State) -> State:
    """End the fight: its foes go, every hero is back in, and what was set up is cleared."""
    state = state.with_notice(" ".join(["The fight is over.", *_still_losing_health(state)]))
    for hero in state.heroes:
        if hero.out_of_fight:
            state = edit_record(state, hero, replace(hero, out_of_fight=False))
    state = _reset_fight(care.forget_old_wounds(state.back_at_table()))
    return state.undoable("ending", "ending the fight")


def _bring_in(state: State, creature_ids: tuple[str, ...], *, all_new: bool = False) -> State:
    """Add a foe for each of these creatures' ids, or only those that have not been in the fight."""
    for creature_id, wanted in Counter(creature_ids).items():
        if creature := state.records.get(Creature, creature_id):
            missing = wanted if all_new else wanted - len(foes.letters_used(state, creature))
            if missing > 0:
                state = foes.add_fighters(state, creature, missing)
    return state


def start_afresh(state: State, creature_ids: tuple[str, ...], source: str) -> State:
    """End any fight, and start a step's with these foes."""
    state = _bring_in(_reset_fight(close_sheets(state), source), creature_ids)
    return state.undoable("new fight", "starting the fight")


def join_the_fight(state: State, creature_ids: tuple[str, ...], source: str) -> State:
    """Bring a step's foes into the fight that is under way, which becomes that step's."""
    state = close_sheets(state).with_record(_with_source(fight_record(state), source))
    return _bring_in(state, creature_ids, all_new=True).undoable("adding", "adding the foes")


def start_prepared_fight(state: State, creature_ids: tuple[str, ...], source: str) -> State:
    """Play a step's fight, which has one foe for each of these creatures' ids.

    `source` names the step. Coming back to it goes on with its fight, and brings in any foes that
    have been added to it since. A fight that has ended stays so, and no other is ended unasked.
    """
    fight = fight_record(state)
    if not creature_ids or source in fight.ended_sources:
        return state
    if fight.source == source:
        return _bring_in(state, creature_ids)
    if any(each.foe for each in standing_fighters(state)):
        return state.with_sheet(NEXT_FIGHT_SHEET, creature_ids, source)
    return start_afresh(state, creature_ids, source)


def forget_fights(state: State, sources: set[str]) -> State:
    """Let these steps start their fights again, before their scene is played afresh."""
    for fight in state.records.all(Fight):
        ended = tuple(each for each in fight.ended_sources if each not in sources)
        source = "" if fight.source in sources else fight.source
        state = state.with_record(replace(fight, source=source, ended_sources=ended))
    return state


def step_in_play(state: State) -> tuple[FightStep, str] | None:
    """Give the fight step that is on the table, with its source if it is a scene's."""
    step, scene = state.table.step, state.records.get(Scene, state.table.scene)
    if not (state.table.is_on_step and isinstance(step, FightStep)):
        return None
    return step, step_source(scene, step) if scene else ""

"""Setting up an attack, and adding what happens to the fight's events."""

from dataclasses import replace

from aplomb.games.combat import Position
from aplomb.model import Character, NamedRoll, Part, Roll
from aplomb.model.events import Rolled
from aplomb.model.fight import (
    FIGHTERS,
    Fight,
    FightEvent,
    Place,
    Placed,
    StanceKept,
    Stunned,
    Surprised,
    TurnStarted,
)
from aplomb.model.rolls import Stance
from aplomb.model.seat import DEFENDING, SPOKEN, AttackSetup, FightSetup
from aplomb.rules import blows
from aplomb.table import fight as fights
from aplomb.table.actions.editing import edit, next_event_id
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import check_luck
from aplomb.table.effects import Say
from aplomb.table.fight import cast, chosen_setup, everyone, fight_of, state_of
from aplomb.table.state import State

_NUMBERS_KEPT = 3
_ENDED_FIGHTS_KEPT = 30


def _add_event(state: State, event: FightEvent) -> State:
    """Add an event, which is given its id here."""
    fight = fight_of(state)
    dated = replace(event, id=next_event_id(state, fight))
    began = fight.began or max([dated.id, *(each + 1 for each in fight.ended)])
    return state.saving(replace(fight, events=(*fight.events, dated), began=began))


def set_up_attack(state: State, setup: AttackSetup) -> State:
    was = chosen_setup(state)
    if state.character and setup.luck + setup.damage_luck > was.luck + was.damage_luck:
        check_luck(state.character, setup.luck + setup.damage_luck)
    attacks = [each for each in state.seat.attacks if each != was]
    if setup != AttackSetup(setup.game, setup.character):
        attacks.append(setup)
    return state.seated(attacks=tuple(attacks))


def _set_up_fight(state: State, setup: FightSetup) -> State:
    others = [each for each in state.seat.fights if each.game != setup.game]
    return state.seated(fights=(*others, setup))


def act_as(state: State, id: str) -> State:
    return replace(state.seated(character=id), sheets=()).choosing(odds_pick=None)


def carry_over(state: State) -> State:
    """The number in an attack link, for someone who has no target of their own yet."""
    target = state.seat.challenge.target
    return (
        state if fights.attack_setup(state).target or target is None else pick_number(state, target)
    )


def aim_at(state: State, id: str) -> State:
    return set_up_attack(state, replace(chosen_setup(state), target=id))


def aim_number(state: State, number: int | None) -> State:
    return set_up_attack(state, replace(chosen_setup(state), target=SPOKEN, number=number))


def pick_number(state: State, number: int | None) -> State:
    setup = fights.fight_setup(state)
    if number is not None and number not in setup.numbers:
        numbers = (*setup.numbers, number)[-_NUMBERS_KEPT:]
        state = _set_up_fight(state, replace(setup, numbers=numbers))
    return aim_number(state, number).at_table()


def set_stance(state: State, once: Stance) -> State:
    return set_up_attack(state, replace(chosen_setup(state), once=once))


def step(state: State, adjustment: int, power: int, luck: int) -> State:
    setup = chosen_setup(state)
    once = setup.once.plus(Stance(adjustment, (), power))
    return set_up_attack(state, replace(setup, once=once, luck=setup.luck + luck))


def _kept(state: State) -> Stance:
    return state_of(state).kept.get(state.roller, Stance())


def set_kept(state: State, stance: Stance) -> State:
    state = _add_event(state, StanceKept(0, state.roller, stance))
    if stance == Stance():
        return state.undoable("clear", "clearing the adjustment")
    return state.undoable("keep", "keeping the adjustment")


def spend_on_power(state: State, dice: int) -> State:
    """This many in all, whatever is kept."""
    kept = _kept(state)
    if dice < kept.power:
        state = set_kept(state, replace(kept, power=dice))
    once = replace(chosen_setup(state).once, power=max(0, dice - kept.power))
    return set_stance(state, once).at_table()


def times(stance: Stance, position: Position) -> int:
    return sum(part.value for part in stance.parts if part.name == position.name) // position.value


def take_position(state: State, position: Position) -> State:
    """Once more, or not at all after its most."""
    once = chosen_setup(state).once
    count = (times(once, position) + 1) % (position.most + 1)
    parts = [part for part in once.parts if part.name != position.name]
    if count:
        parts.append(Part(position.name, count * position.value))
    return set_stance(state, replace(once, parts=tuple(parts)))


def keep(state: State) -> State:
    """Keep what is set up for the next attack; with nothing set up, clear what is kept."""
    once, kept = chosen_setup(state).once, _kept(state)
    if once == kept == Stance():
        return state.telling("Set an adjustment first. Keep then holds it for this fighter.")
    return set_kept(set_stance(state, Stance()), Stance() if once == Stance() else kept.plus(once))


def set_weapon(state: State, weapon: NamedRoll) -> State:
    return _set_up_fight(state, replace(fights.fight_setup(state), weapon=weapon))


def set_stunned(state: State, who: Character, stunned: bool) -> State:
    state = _add_event(state, Stunned(0, who.id, stunned))
    name = "stun" if stunned else "recovery"
    return state.undoable(name, f"{who.title}’s {name}")


def set_surprised(state: State, who: Character, surprised: bool) -> State:
    state = _add_event(state, Surprised(0, who.id, surprised))
    return state.undoable("surprise", f"changing {who.title}’s surprise")


def count_roll(state: State, roll: Roll) -> State:
    """Add an attack or a Defense to the fight. One from the Fight tab uses up what was set up."""
    state = _add_event(state, Rolled(0, roll.id))
    if not state.seat.fighting:
        return state
    setup = chosen_setup(state)
    used = AttackSetup(setup.game, setup.character)
    # An attack's target is read from its roll from now on, so that it follows Fix.
    rolls_first = setup.target == SPOKEN and setup.number is None
    if roll.attempt.blow is None or rolls_first or setup.target == DEFENDING:
        used = replace(used, target=setup.target, number=setup.number)
    return set_up_attack(state, used)


def _settle_ties(state: State, places: dict[str, Place]) -> dict[str, Place]:
    """Give each place the stat that settles a tie, and any roll-off that it needs."""
    combat = state.game.combat
    runners = [
        combat.runner(who, place.score)._replace(rolloff=place.rolloff)
        for who in everyone(state)
        if (place := places.get(who.id)) and not place.stunned
    ]
    settled = {
        each.name: replace(places[each.name], tie_break=each.stat, rolloff=each.rolloff)
        for each in blows.in_order(runners, state.world.throw)
    }
    return places | settled


def _place_again(state: State, new: dict[str, Place]) -> State:
    was = state_of(state).places
    changed = [
        place for place in _settle_ties(state, was | new).values() if place != was.get(place.id)
    ]
    return _add_event(state, Placed(0, tuple(changed)))


def _roll_place(state: State, who: Character) -> Place:
    fight = state_of(state)
    if who.id in fight.stunned:
        return Place(who.id, 0, stunned=True)
    if who.id in fight.surprised:
        return Place(who.id, blows.SURPRISED_AP, surprised=True)
    dice, score = state.game.combat.rush(who, state.world.throw)
    return Place(who.id, score, dice)


def new_turn(state: State) -> State:
    """Roll for everyone, or where a place lasts the whole fight, for those who have none."""
    fight, people, combat = state_of(state), cast(state), state.game.combat
    FIGHTERS.check(len(people))
    if not people:
        return state.telling("There is nobody to put in order. Add fighters under Cast.")
    kept = {} if combat.every_turn else fight.places
    rolled = {who.id: _roll_place(state, who) for who in people if who.id not in kept}
    if kept and rolled:
        state = _place_again(state, rolled).undoable(combat.score_name.lower())
    else:
        places = _settle_ties(state, kept | rolled)
        state = _add_event(state, TurnStarted(0, fight.turn + 1, tuple(places.values())))
        turn_name = combat.turn_name.lower()
        state = act_as(state, cast(state)[0].id)
        state = state.undoable(f"new {turn_name}", f"starting {turn_name} {fight.turn + 1}")
    fight, people = state_of(state), cast(state)
    scores = ", ".join(f"{who.title} {fight.places[who.id].score}" for who in people)
    without_dice = [who.title for who in people if fight.places[who.id].is_blank]
    if without_dice:
        state = state.telling(
            f"No dice to roll for {', '.join(without_dice)}. Tap Change to place them."
        )
    state = replace(state.seated(damage=""), deals=state.deals + 1)
    return state.causing(Say(f"{combat.turn_name} {fight.turn}: {scores}.")).causing("reveal")


def set_score(state: State, id: str, score: int) -> State:
    """For someone who rolled their own dice."""
    return _place_again(state, {id: Place(id, score)}).undoable("order", "changing the order")


def _start_afresh(state: State, source: str = "") -> State:
    """Put an empty fight in place of the one so far, with nothing set up for anyone."""
    fight = fight_of(state)
    ended = (*fight.ended, fight.began) if fight.began else fight.ended
    state = state.saving(Fight(fight.id, ended=ended[-_ENDED_FIGHTS_KEPT:], source=source))
    attacks = tuple(each for each in state.seat.attacks if each.game != state.game.key)
    state = _set_up_fight(state, replace(fights.fight_setup(state), numbers=()))
    return state.seated(attacks=attacks, damage="")


def end_fight(state: State) -> State:
    """The foes leave, the heroes are all back, and nothing stays set up."""
    for who in everyone(state):
        if who.out != who.foe:
            state = edit(state, who, replace(who, out=who.foe))
    state = _start_afresh(back(state))
    if state.character and state.character.foe:
        state = state.seated(character="")
    return state.telling("The fight is over.").undoable("ending", "ending the fight")


def stage(state: State, foes: tuple[str, ...], source: str) -> State:
    """A prepared fight, with these foes and no others. Coming back to it changes nothing."""
    if not foes or fight_of(state).source == source:
        return state
    for who in everyone(state):
        if who.foe and who.out == (who.id in foes):
            state = edit(state, who, replace(who, out=who.id not in foes))
    FIGHTERS.check(len(cast(state)))
    return _start_afresh(state, source)

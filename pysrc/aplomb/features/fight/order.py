from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.state import State
from aplomb.features.check.state import with_check
from aplomb.features.fight.actions import add_fight_event
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.model.characters import Character
from aplomb.model.fight import FIGHTERS, OrderPlace, Placed, TurnStarted
from aplomb.rules import combat


def _settle_ties(state: State, places: dict[str, OrderPlace]) -> dict[str, OrderPlace]:
    """Give each place the stat that settles a tie, and any roll-off that it needs."""
    runners = [
        state.game.combat.contender(character, place.score)._replace(rolloff=place.rolloff)
        for character in state.characters
        if (place := places.get(character.id)) and not place.stunned
    ]
    settled = {
        each.name: replace(places[each.name], tie_break=each.stat, rolloff=each.rolloff)
        for each in combat.put_in_order(runners, state.environment.throw)
    }
    return places | settled


def _place_again(state: State, new: dict[str, OrderPlace]) -> State:
    was = current_fight(state).places
    changed = [
        place for place in _settle_ties(state, was | new).values() if place != was.get(place.id)
    ]
    return add_fight_event(state, Placed(0, tuple(changed)))


def _roll_place(state: State, character: Character) -> OrderPlace:
    fight = current_fight(state)
    if character.id in fight.stunned:
        return OrderPlace(character.id, 0, stunned=True)
    if character.id in fight.surprised:
        return OrderPlace(character.id, state.game.combat.surprised_score(), surprised=True)
    dice, score = state.game.combat.roll_initiative(character, state.environment.throw)
    return OrderPlace(character.id, score, dice)


def new_turn(state: State) -> State:
    """Roll for everyone, or where a place lasts the whole fight, for those who have none."""
    fight, people, combat = current_fight(state), fighters_in_order(state), state.game.combat
    FIGHTERS.check(len(people))
    if not people:
        return state.with_notice("There is nobody to put in order. Add fighters under Cast.")
    kept = {} if combat.rolls_order_each_turn else fight.places
    rolled = {
        character.id: _roll_place(state, character)
        for character in people
        if character.id not in kept
    }
    if kept and rolled:
        state = _place_again(state, rolled).undoable(combat.score_name.lower())
    else:
        places = _settle_ties(state, kept | rolled)
        state = add_fight_event(state, TurnStarted(0, fight.turn + 1, tuple(places.values())))
        turn_name = combat.turn_name.lower()
        state = act_as(state, fighters_in_order(state)[0].id)
        state = state.undoable(f"new {turn_name}", f"starting {turn_name} {fight.turn + 1}")
    fight, people = current_fight(state), fighters_in_order(state)
    scores = ", ".join(
        f"{character.title} {fight.places[character.id].score}" for character in people
    )
    without_dice = [character.title for character in people if fight.places[character.id].is_blank]
    if without_dice:
        state = state.with_notice(
            f"No dice to roll for {', '.join(without_dice)}. Tap Change to place them."
        )
    state = replace(with_check(state, plain_roll=""), cards_shown=state.cards_shown + 1)
    return state.with_effect(Say(f"{combat.turn_name} {fight.turn}: {scores}.")).with_effect(
        "scroll_to_card"
    )


def set_score(state: State, record_id: str, score: int) -> State:
    """For someone who rolled their own dice."""
    return _place_again(state, {record_id: OrderPlace(record_id, score)}).undoable(
        "order", "changing the order"
    )

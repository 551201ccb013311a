"""The order in which fighters act: rolling for it, settling ties, and changing it by hand."""

from dataclasses import replace

from aplomb.app.editing import add_fight_event
from aplomb.app.effects import Announce
from aplomb.app.state import State
from aplomb.features.check.state import with_check
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.model.characters import Character
from aplomb.model.fight import FIGHTERS, OrderPlace, Placed, TurnStarted
from aplomb.rules import combat


def _settle_ties(state: State, places: dict[str, OrderPlace]) -> dict[str, OrderPlace]:
    """Give each place the stat that settles a tie, and any roll-off that it needs."""
    contenders = [
        state.game.combat.contender(character, place.score)._replace(rolloff=place.rolloff)
        for character in state.characters
        if (place := places.get(character.id)) and not place.stunned
    ]
    settled = {
        each.id: replace(places[each.id], tie_break=each.stat, rolloff=each.rolloff)
        for each in combat.put_in_order(contenders, state.environment.throw)
    }
    return places | settled


def _change_places(state: State, new_places: dict[str, OrderPlace]) -> State:
    """Give some fighters new places within the turn that is under way."""
    old_places = current_fight(state).places
    places = _settle_ties(state, old_places | new_places)
    changed = [place for place in places.values() if place != old_places.get(place.id)]
    return add_fight_event(state, Placed(0, tuple(changed)))


def _roll_place(state: State, character: Character) -> OrderPlace:
    """Roll for a fighter's place in the order. The stunned and the surprised throw no dice."""
    fight = current_fight(state)
    if character.id in fight.stunned:
        return OrderPlace(character.id, 0, stunned=True)
    if character.id in fight.surprised:
        return OrderPlace(character.id, state.game.combat.surprised_score(), surprised=True)
    dice, score = state.game.combat.roll_initiative(character, state.environment.throw)
    return OrderPlace(character.id, score, dice)


def _announce_order(state: State) -> State:
    """Show the order as a new card, read it out, and name anyone who had no dice to roll."""
    fight, fighters = current_fight(state), fighters_in_order(state)
    scores = ", ".join(f"{each.title} {fight.places[each.id].score}" for each in fighters)
    without_dice = [each.title for each in fighters if fight.places[each.id].is_blank]
    if without_dice:
        names = ", ".join(without_dice)
        state = state.with_notice(f"No dice to roll for {names}. Tap Change to place them.")
    state = replace(with_check(state, plain_roll=""), cards_shown=state.cards_shown + 1)
    state = state.with_effect(Announce(f"{state.game.combat.turn_name} {fight.turn}: {scores}."))
    return state.with_effect("scroll_to_card")


def new_turn(state: State) -> State:
    """Start the next turn, and roll for the order if the game does so each turn.

    Where a place lasts the whole fight, only those with none roll. If they are joining others
    who have places, the turn goes on.
    """
    fight, fighters = current_fight(state), fighters_in_order(state)
    combat = state.game.combat
    FIGHTERS.check(len(fighters))
    if not fighters:
        return state.with_notice("There is nobody to put in order. Tap Fighters to add some.")
    kept = {} if combat.rolls_order_each_turn else fight.places
    rolled = {each.id: _roll_place(state, each) for each in fighters if each.id not in kept}
    if kept and rolled:
        state = _change_places(state, rolled).undoable(combat.score_name.lower())
    else:
        places = _settle_ties(state, kept | rolled)
        state = add_fight_event(state, TurnStarted(0, fight.turn + 1, tuple(places.values())))
        state = act_as(state, fighters_in_order(state)[0].id)
        turn_name = combat.turn_name.lower()
        state = state.undoable(f"new {turn_name}", f"starting {turn_name} {fight.turn + 1}")
    return _announce_order(state)


def set_score(state: State, character_id: str, score: int) -> State:
    """Place a fighter in the order by a score that they rolled with their own dice."""
    state = _change_places(state, {character_id: OrderPlace(character_id, score)})
    return state.undoable("order", "changing the order")


def place_newcomers(before: State, state: State) -> State:
    """Roll a place for each fighter who has just joined a fight whose order is under way.

    A hero who is still being typed in is left out, since their numbers are not yet their own.
    """
    if before.game is not state.game or not current_fight(before).places:
        return state
    fight = current_fight(state)
    places = {}
    for fighter in fighters_in_order(state):
        earlier = before.records.get(Character, fighter.id)
        has_joined = earlier.out_of_fight if earlier else bool(fighter.creature)
        if fight.places and has_joined and fighter.id not in fight.places:
            places[fighter.id] = _roll_place(state, fighter)
    return _change_places(state, places) if places else state

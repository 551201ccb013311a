"""The order in which fighters act: rolling for it, changing it by hand, and going through it."""

from aplomb.app import Announce, State, add_fight_event, close_sheets, go_back, time_after_fight
from aplomb.app.asking import ask_player
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.conditions import remove_condition, take_turn_damage, turn_damage_due
from aplomb.features.fight.health import between_turns
from aplomb.features.fight.health.care import show_in_fight
from aplomb.features.fight.state import (
    current_fight,
    dying_allies,
    fight_record,
    fighters_in_order,
    health_of,
    is_down,
    standing_fighters,
)
from aplomb.features.rolling.making import next_log_entry
from aplomb.features.rolling.state import with_check
from aplomb.model import Character, Health, ScoreRoll
from aplomb.model.fight import (
    FIGHTERS,
    Ambushed,
    GoStarted,
    Moved,
    OrderPlace,
    Placed,
    RoundStarted,
    Surprised,
    TurnStarted,
)
from aplomb.model.immutable import replace
from aplomb.rules.limits import AplombError
from aplomb.rules.turns import MOVE_AP, RISE_AP, put_in_order


def _settle_ties(state: State, places: dict[str, OrderPlace]) -> dict[str, OrderPlace]:
    """Give each place the stat that settles a tie, and any roll-off that it needs."""
    contenders = [
        state.game.combat.order.contender(character, place.score)._replace(rolloff=place.rolloff)
        for character in state.characters
        if (place := places.get(character.id)) and not place.stunned
    ]
    settled = {
        each.id: replace(places[each.id], tie_break=each.stat, rolloff=each.rolloff)
        for each in put_in_order(contenders, state.environment.throw)
    }
    return places | settled


def _change_places(state: State, new_places: dict[str, OrderPlace]) -> State:
    """Give some fighters new places within the turn that is under way."""
    old_places = current_fight(state).places
    places = _settle_ties(state, old_places | new_places)
    changed = [place for place in places.values() if place != old_places.get(place.id)]
    return add_fight_event(state, Placed(0, tuple(changed)))


def _ask_for_scores(state: State, fighters: list[Character]) -> dict[str, OrderPlace]:
    """Give a place to each of these fighters whose player calls out a score."""
    fight, order = current_fight(state), state.game.combat.order
    places = {}
    for fighter in fighters:
        has_no_roll = fighter.id in fight.stunned or (
            order.surprise and fighter.id in fight.surprised
        )
        if has_no_roll or is_down(state, fighter):
            continue
        if answer := ask_player(state, fighter, order.score_name, order.usual_scores):
            places[fighter.id] = OrderPlace(fighter.id, answer.number)
    return places


def _roll_place(state: State, character: Character) -> OrderPlace:
    """Roll for a fighter's place in the order. The stunned and the surprised throw no dice."""
    fight = current_fight(state)
    if character.id in fight.stunned:
        return OrderPlace(character.id, 0, stunned=True)
    if character.id in fight.surprised and (surprise := state.game.combat.order.surprise):
        return OrderPlace(character.id, surprise.score, surprised=True)
    order, effects = state.game.combat.order, fight.effects_on(character)
    dice, score = order.roll_initiative(character, effects, state.environment.throw)
    return OrderPlace(character.id, score, dice)


def _announce_order(state: State) -> State:
    """Show the order as a new card, read it out, and name anyone who had no dice to roll."""
    fight = current_fight(state)
    fighters = [each for each in standing_fighters(state) if each.id in fight.places]
    scores = ", ".join(f"{each.title} {fight.places[each.id].score}" for each in fighters)
    without_dice = [each.title for each in fighters if fight.places[each.id].is_blank]
    if without_dice:
        names = ", ".join(without_dice)
        state = state.with_notice(f"No dice to roll for {names}. Tap Change to place them.")
    state = replace(with_check(state, plain_roll=""), cards_shown=state.cards_shown + 1)
    state = state.with_effect(
        Announce(f"{state.game.combat.order.turn_name} {fight.turn}: {scores}.")
    )
    return state.with_effect("scroll_to_card")


def _may_lose_dice(state: State, fighter: Character, health: Health) -> bool:
    """Say whether someone who is down is dying, or has a condition whose damage makes them so."""
    rules = state.game.combat.health
    if not health.countdown_dice or rules.is_dead(health):
        return False
    return rules.is_dying(health) or bool(turn_damage_due(state, fighter))


def _waiting_goes(state: State) -> list[tuple[Character, int]]:
    """List the fighter and the number of each go that is still to come in this round."""
    fight, order = current_fight(state), state.game.combat.order
    turn = fight.this_turn
    fighters = {fighter.id: fighter for fighter in fighters_in_order(state)}
    waiting = []
    for go in fight.goes(order, fighters.values()):
        fighter = fighters[go.fighter]
        health = health_of(state, fighter)
        if health and health.is_down:  # the dying keep one go, to roll their countdown
            has_rolled = go.number > 0 or fighter.id in turn.rolled_countdown
            can_go = not has_rolled and _may_lose_dice(state, fighter, health)
        else:
            ally_is_dying = fighter.id in turn.passed and bool(dying_allies(state, fighter))
            can_go = order.rule.can_take(turn, go, ally_is_dying=ally_is_dying)
            can_go = can_go and fighter.id not in fight.stunned
        if can_go and (fighter.id, go.number) not in turn.goes:
            waiting.append((fighter, go.number))
    return waiting


def _start_next_go(state: State) -> State:
    """Start the next waiting fighter's go, if there is one, with any damage from conditions."""
    goes = _waiting_goes(state)
    if not goes:
        return state
    fighter, number = goes[0]
    state = act_as(add_fight_event(state, GoStarted(0, fighter.id, number)), fighter.id)
    if state.settings.counts_health and not number:
        state = take_turn_damage(state, fighter.id)
    return state


def _report_losses(before: State, state: State) -> State:
    lines = []
    for fighter in fighters_in_order(state):
        old = health_of(before, before.records.need(Character, fighter.id))
        new = health_of(state, fighter)
        if old and new and old != new:
            lines.append(f"{fighter.title}: {state.game.combat.health.describe(new)}.")
    return state.with_notice(" ".join(lines)) if lines else state


def _report_countdowns_cut_off(state: State) -> State:
    """Name the dying whose go, and so whose countdown, is lost if a new round starts now."""
    names = [fighter.title for fighter, _ in _waiting_goes(state) if is_down(state, fighter)]
    if not names:
        return state
    return state.with_notice(f"No countdown was rolled last round for {', '.join(names)}.")


def _has_place(state: State, fighter: Character) -> bool:
    """Say whether a fighter has a place. A player who has recovered has yet to call theirs out."""
    fight = current_fight(state)
    place = fight.places.get(fighter.id)
    if place and place.stunned and state.is_rolled_by_player(fighter.id):
        return fighter.id in fight.stunned
    return place is not None


def lack_places(state: State) -> bool:
    """Say whether there is an order that leaves out someone who is standing."""
    places = current_fight(state).places
    return bool(places) and any(not _has_place(state, each) for each in standing_fighters(state))


def new_turn(state: State) -> State:
    """Start the next turn, and roll for the order if the game does so each turn.

    If only some fighters have places, the rest roll for theirs and the turn goes on.
    """
    fight, order = current_fight(state), state.game.combat.order
    fighters = order.who_rolls(fighters_in_order(state), standing_fighters(state), not fight.places)
    FIGHTERS.check(len(fighters))
    if not fighters_in_order(state):
        return state.with_notice("There is nobody to put in order. Tap Fighters to add some.")
    kept_places = fight.places if lack_places(state) else order.places_kept(fight.places)
    unplaced = [each for each in fighters if not (kept_places and _has_place(state, each))]
    called = _ask_for_scores(state, sorted(unplaced, key=lambda each: each.id))
    new_places = {each.id: called.get(each.id) or _roll_place(state, each) for each in unplaced}
    if kept_places and new_places:  # they join the turn that is under way
        state = _announce_order(_change_places(state, new_places))
        if not current_fight(state).this_turn.goes:
            state = _start_next_go(state)
        return state.undoable("order", "rolling for the order")
    state = _report_countdowns_cut_off(state)
    places = _settle_ties(state, kept_places | new_places)
    state = add_fight_event(state, TurnStarted(0, fight.turn + 1, tuple(places.values())))
    if fight.turn:
        started_at = fight_record(state).events[-1].id
        passed = between_turns.take_from_the_dying(state, state.game.key, started_at)
        passed = between_turns.take_from_the_bleeding(passed, state.game.key, started_at, fight)
        state = _report_losses(state, passed)
    state = _start_next_go(_announce_order(state))
    turn_name = order.turn_name.lower()
    return state.undoable(f"new {turn_name}", f"starting {turn_name} {fight.turn + 1}")


def _can_act(state: State, fighter: Character) -> bool:
    is_stunned = fighter.id in current_fight(state).stunned
    return not (fighter.out_of_fight or is_stunned or is_down(state, fighter))


def fighter_yet_to_act(state: State) -> Character | None:
    """Give the fighter whose go it is, if they have done nothing in it yet and still can."""
    turn = current_fight(state).this_turn
    if not turn.goes:
        return None
    fighter_id, _ = turn.goes[-1]
    fighter = state.records.get(Character, fighter_id)
    if fighter is None or not _can_act(state, fighter):
        return None
    return None if turn.is_go_used else fighter


def _start_round_if_due(state: State) -> State:
    """Start another round of the same turn, if all have had their go and someone has used it."""
    rule = state.game.combat.order.rule
    if rule.has_another_round(current_fight(state).this_turn) and not _waiting_goes(state):
        return add_fight_event(state, RoundStarted(0))
    return state


def _report_skipped_countdown(state: State) -> State:
    """Say so if it is a dying fighter's go, and they have not rolled their countdown."""
    turn, actor = current_fight(state).this_turn, state.character
    if actor is None or turn.goes[-1:] != [(actor.id, 0)] or actor.id in turn.rolled_countdown:
        return state
    health = health_of(state, actor)
    if health and health.countdown_dice and state.game.combat.health.is_dying(health):
        return state.with_notice(f"{actor.title}’s countdown was not rolled. Undo goes back to it.")
    return state


def next_fighter(state: State) -> State:
    """Go on to whoever acts next, starting a new round or a new turn if this one is over.

    After someone has acted out of turn, it goes back to the one who was interrupted.
    """
    interrupted = fighter_yet_to_act(state)
    if interrupted and interrupted.id != state.roller_id:
        return act_as(state, interrupted.id)
    state = _report_skipped_countdown(state)
    same_turn = _start_round_if_due(state)
    if not _waiting_goes(same_turn):
        return new_turn(state)
    acted_last, is_new_round = state.roller_id, same_turn is not state
    state = _start_next_go(same_turn)
    name = state.character.title if state.character else ""
    if is_new_round and state.roller_id == acted_last:
        # The same fighter goes again, so without a notice the tap would seem to do nothing.
        state = state.with_notice(f"{name} goes first in the next round.")
    return state.with_effect(Announce(f"{name} acts.")).undoable("next", f"going on to {name}")


def move(state: State) -> State:
    """Move the acting fighter: by their free steps, or after those by one space."""
    if state.roller_id in current_fight(state).this_turn.stepped:
        return add_fight_event(state, Moved(0, state.roller_id, MOVE_AP)).undoable("move")
    state = add_fight_event(state, Moved(0, state.roller_id, cost=0))
    return state.with_effect(Announce("Free steps: one or two spaces.")).undoable("move")


def start_ambush(state: State, by_foes: bool) -> State:
    """Give each of one side an action before initiative."""
    side = tuple(each.id for each in standing_fighters(state) if each.foe == by_foes)
    state = _start_next_go(add_fight_event(close_sheets(state), Ambushed(0, side)))
    return state.undoable("ambush", "the ambush")


def set_score(state: State, character_id: str, score: int) -> State:
    """Give a fighter the initiative, or the action points from here on, that was called out."""
    score += state.game.combat.order.rule.score_used(current_fight(state).this_turn, character_id)
    state = go_back(_change_places(state, {character_id: OrderPlace(character_id, score)}))
    if not current_fight(state).this_turn.spent and not current_fight(state).this_turn.goes:
        state = replace(_start_next_go(state), sheets=state.sheets)
    return state.undoable("order", "changing the order")


def place_newcomers(state: State, before: State) -> State:
    """Roll a place for each fighter who has just joined, recovered or got up, and has none.

    A hero who is still being typed in is left out, since their numbers are not yet their own.
    """
    if not state.records.pending:  # no record has changed, so nobody can have joined
        return state
    fight = current_fight(state)
    if before.game is not state.game or not fight.places:
        return state
    places = {}
    for fighter in state.fighters:
        place = fight.places.get(fighter.id)
        if (place and not place.stunned) or not _can_act(state, fighter):
            continue
        earlier = before.records.get(Character, fighter.id)
        is_reinforcement = earlier is None and fighter.creature
        has_come_back = earlier is not None and not _can_act(before, earlier)
        if (is_reinforcement or has_come_back) and not state.is_rolled_by_player(fighter.id):
            places[fighter.id] = _roll_place(state, fighter)
    if not places:
        return state
    placed = _change_places(state, places)
    if current_fight(placed).this_turn.goes or not fight.this_turn.goes:
        return placed
    return replace(_start_next_go(placed), sheets=state.sheets)


def rise(state: State, condition: str) -> State:
    """Spend the acting fighter's action points on getting up, which ends this condition."""
    state = add_fight_event(state, Moved(0, state.roller_id, RISE_AP))
    return remove_condition(state, state.roller_id, condition).undoable("rise")


def set_surprised(state: State, character: Character, surprised: bool) -> State:
    state = add_fight_event(state, Surprised(0, character.id, surprised))
    return state.undoable("surprise", f"changing {character.title}’s surprise")


def roll_own_score(state: State, hero_id: str) -> State:
    """Roll for a player's place in the order, which they call out to the GM."""
    hero, order = state.records.need(Character, hero_id), state.game.combat.order
    effects = current_fight(state).effects_on(hero)
    thrown, score = order.roll_initiative(hero, effects, state.environment.throw)
    if not thrown:
        raise AplombError(f"{hero.title} has no dice to roll for {order.score_name}. Say 0.")
    roll = ScoreRoll(
        *next_log_entry(state, time_after_fight(state, hero)),
        game=hero.game,
        dice=thrown,
        bonus=score - sum(die.total for die in thrown),
        character=hero.id,
        character_name=hero.name,
        score_name=order.score_name,
    )
    return show_in_fight(state, roll)

"""Setting up an attack, and the order of a fight."""

from dataclasses import replace

from aplomb.games import cards
from aplomb.games.combat import Position
from aplomb.games.mechanics import Pick
from aplomb.model import Character, NamedRoll, Part, Roll
from aplomb.model.fight import DEFENDING, FIGHTERS, SPOKEN, Fight, Fighter, Place, Stance
from aplomb.rules import blows
from aplomb.table.actions.editing import edit
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import check_luck
from aplomb.table.effects import Say
from aplomb.table.fight import Planner, cast, everyone, fight_of
from aplomb.table.state import State, Undo
from aplomb.table.taps import do

_NUMBERS_KEPT = 3
ORDER_FOR = "the order for"


def set_fighter(state: State, fighter: Fighter) -> State:
    fight = fight_of(state)
    was, who = fight.fighter(fighter.id), state.shelf.get(Character, fighter.id)
    if was == fighter:
        return state
    if who and fighter.luck + fighter.damage_luck > was.luck + was.damage_luck:
        check_luck(who, fighter.luck + fighter.damage_luck)
    others = [each for each in fight.fighters if each.id != fighter.id]
    return state.saving(replace(fight, fighters=(*others, fighter)))


def _actor(state: State) -> Fighter:
    return fight_of(state).fighter(state.roller)


def act_as(state: State, id: str) -> State:
    return replace(state.seated(character=id), sheets=()).choosing(odds_pick=None)


def carry_over(state: State) -> State:
    """The number in an attack link, for someone who has no target of their own yet."""
    fighter, target = _actor(state), state.seat.challenge.target
    return state if fighter.target or target is None else pick_number(state, target)


def aim_at(state: State, id: str) -> State:
    return set_fighter(state, replace(_actor(state), target=id))


def aim_number(state: State, number: int | None) -> State:
    return set_fighter(state, replace(_actor(state), target=SPOKEN, number=number))


def pick_number(state: State, number: int | None) -> State:
    fight = fight_of(state)
    if number is not None and number not in fight.numbers:
        state = state.saving(replace(fight, numbers=(*fight.numbers, number)[-_NUMBERS_KEPT:]))
    return aim_number(state, number).at_table()


def set_stance(state: State, once: Stance) -> State:
    return set_fighter(state, replace(_actor(state), once=once))


def step(state: State, adjustment: int, power: int, luck: int) -> State:
    fighter = _actor(state)
    once = fighter.once.plus(Stance(adjustment, (), power))
    return set_fighter(state, replace(fighter, once=once, luck=fighter.luck + luck))


def spend_on_power(state: State, dice: int) -> State:
    """This many in all, whatever is kept."""
    fighter = _actor(state)
    kept = min(dice, fighter.kept.power)
    fighter = replace(fighter, kept=replace(fighter.kept, power=kept))
    return set_fighter(
        state, replace(fighter, once=replace(fighter.once, power=dice - kept))
    ).at_table()


def times(stance: Stance, position: Position) -> int:
    return sum(part.value for part in stance.parts if part.name == position.name) // position.value


def take_position(state: State, position: Position) -> State:
    """Once more, or not at all after its most."""
    once = _actor(state).once
    count = (times(once, position) + 1) % (position.most + 1)
    parts = [part for part in once.parts if part.name != position.name]
    parts += [Part(position.name, count * position.value)] * bool(count)
    return set_stance(state, replace(once, parts=tuple(parts)))


def keep(state: State) -> State:
    """Keep what is set up for the next attack; with nothing set up, clear what is kept."""
    fighter = _actor(state)
    if fighter.once == fighter.kept == Stance():
        return state.telling("Set an adjustment first. Keep then holds it for this fighter.")
    kept = Stance() if fighter.once == Stance() else fighter.kept.plus(fighter.once)
    return set_fighter(state, replace(fighter, once=Stance(), kept=kept))


def set_weapon(state: State, weapon: NamedRoll) -> State:
    return state.saving(replace(fight_of(state), weapon=weapon))


def dealt(state: State, roll: Roll, pick: Pick | None) -> State:
    """An attack uses up what was set for it, and its fighter remembers the target and weapon."""
    fighter, blow = Planner.of(state).fighter, roll.attempt.blow
    if blow:
        target, weapon = blow.target or fighter.target, str(pick.ref) if pick else fighter.weapon
        fighter = replace(fighter, once=Stance(), luck=0, damage_luck=0)
        stumbles = fight_of(state).turn and state.game.combat.stumble(cards.read(roll).tier)
        fighter = replace(fighter, target=target, weapon=weapon)
        fighter = replace(fighter, fumble=roll.id) if stumbles else fighter
    else:
        target = SPOKEN if fighter.target == DEFENDING else fighter.target
        fighter = replace(fighter, once=replace(fighter.once, adjustment=0), target=target)
    return set_fighter(state, fighter).seated(blow=roll.id, damage="")


def _ordered(state: State, people: list[Character], places: dict[str, Place]) -> tuple[Place, ...]:
    combat = state.game.combat
    runners = [
        combat.runner(who, places[who.id].score)._replace(rolloff=places[who.id].rolloff)
        for who in people
        if who.id in places
    ]
    ranked = blows.in_order(runners, state.world.throw)
    return tuple(replace(places[each.name], rolloff=each.rolloff) for each in ranked)


def new_turn(state: State) -> State:
    """Roll for everyone, or where a place lasts the whole fight, for those who have none."""
    fight, people, combat = fight_of(state), cast(state), state.game.combat
    FIGHTERS.check(len(people))
    if not people:
        return state.telling("There is nobody to put in order. Add fighters under Cast.")
    places = {} if combat.every_turn else {place.id: place for place in fight.order}
    joining = bool(places) and any(who.id not in places for who in people)
    for who in people:
        if fight.fighter(who.id).surprised:
            places[who.id] = Place(who.id, blows.SURPRISED_AP, surprised=True)
        elif who.id not in places:
            dice, score = combat.rush(who, state.world.throw)
            places[who.id] = Place(who.id, score, dice)
    fighters = tuple(replace(each, surprised=False, fumble="") for each in fight.fighters)
    order = _ordered(state, everyone(state), places)
    after = replace(fight, turn=fight.turn + (not joining), order=order, fighters=fighters)
    state = state.saving(after).seated(blow="", damage="")
    first = cast(state)
    name = f"{combat.turn_name} {after.turn}"
    said = Say(f"{name}: {', '.join(f'{who.title} {places[who.id].score}' for who in first)}.")
    # Its way back is on the order's card and in the menu, and takes no room in the top bar.
    undo = Undo(f"{ORDER_FOR} {name.lower()}", 0, do(_put_order_back, fight).run)
    state = replace(state.remembering(undo), deals=state.deals + 1)
    if bare := [who.title for who in first if not (places[who.id].dice or places[who.id].score)]:
        state = state.telling(f"No dice to roll for {', '.join(bare)}. Tap Change to place them.")
    return (state if joining else act_as(state, first[0].id)).causing(said).causing("reveal")


def _put_order_back(state: State, before: Fight) -> State:
    now = state.shelf.get(Fight, before.id) or before
    return state.saving(replace(now, turn=before.turn, order=before.order))


def set_score(state: State, id: str, score: int) -> State:
    """For someone who rolled their own dice."""
    fight = fight_of(state)
    places = {place.id: place for place in fight.order} | {id: Place(id, score)}
    order = _ordered(state, everyone(state), places)
    return state.saving(replace(fight, turn=max(1, fight.turn), order=order))


def end_fight(state: State) -> State:
    """The foes leave, the heroes are all back, and nothing stays set up."""
    before, moved = fight_of(state), [who for who in everyone(state) if who.foe != who.out]
    for who in moved:
        state = edit(state, who, replace(who, out=who.foe))
    state = back(state).saving(Fight(before.id, weapon=before.weapon)).seated(blow="", damage="")
    if state.character and state.character.foe:
        state = state.seated(character="")
    undo = do(_resume, before, tuple(moved)).run
    return state.telling("The fight is over.", undo=undo, of="ending the fight")


def stage(state: State, foes: tuple[str, ...], name: str) -> State:
    """A prepared fight, with these foes and no others. Coming back to it changes nothing."""
    before = fight_of(state)
    if not foes or before.staged == name:
        return state
    for who in everyone(state):
        if who.foe and who.out == (who.id in foes):
            state = edit(state, who, replace(who, out=who.id not in foes))
    FIGHTERS.check(len(cast(state)))
    return state.saving(Fight(before.id, weapon=before.weapon, staged=name)).seated(blow="")


def _resume(state: State, fight: Fight, moved: tuple[Character, ...]) -> State:
    for who in moved:
        if state.shelf.get(Character, who.id):
            state = edit(state, replace(who, out=who.foe), who)
    return state.saving(fight)

"""Changing a card after its dice have fallen: fixing it, claiming what it offers, deleting it."""

from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Character, Logged, Roll
from aplomb.model.fields import moment_of
from aplomb.model.words import plural
from aplomb.store import books, records
from aplomb.table.actions.editing import edit, swapped
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import check_luck
from aplomb.table.effects import Say
from aplomb.table.state import State
from aplomb.table.taps import do


def _changing(state: State, roll: Logged) -> State:
    return replace(state, shelf=books.change(state.shelf, roll, state.world.now))


def claim(state: State, roll_id: str, wanted: bool) -> State:
    roll = state.shelf.need(Roll, roll_id)
    return _changing(state, replace(roll, claimed=cards.read(roll).offered if wanted else 0))


def struck(state: State, roll: Roll, *, throw_all: bool = False) -> Roll:
    """With the dice that a hit needs. After real dice, its damage waits to be entered."""
    if roll.attempt.blow is None:
        return roll
    combat, tier = GAMES[roll.attempt.challenge.game].combat, cards.read(roll).tier
    return combat.struck(roll, tier, state.world.throw, wait=roll.entered and not throw_all)


def regraded(state: State, roll: Roll, *, throw_all: bool = False) -> State:
    """The damage, and a claim that has been made, follow the new outcome."""
    roll = struck(state, roll, throw_all=throw_all)
    card = cards.read(roll)
    points = card.offered if roll.claimed else 0
    state = _changing(state, replace(roll, claimed=points)).causing(Say(cards.spoken(card)))
    if points == roll.claimed:
        return state
    return state.telling(f"The claim on this card went from {roll.claimed} CP to {points}.")


def fix_adjustment(state: State, roll_id: str, step: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    fixed = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    roll = GAMES[fixed.challenge.game].refit(roll, fixed, state.world.throw)
    return regraded(state, replace(roll, edited=True))


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.shelf.need(Roll, roll_id)
    challenge = roll.attempt.challenge
    if target == challenge.target:
        return back(state)
    # Adding the other side's total to a roll that went first completes it; it corrects nothing.
    completes = not challenge.aimed and (
        kind_of(challenge).aim == "none" or bool(roll.attempt.blow)
    )
    fixed = replace(roll.attempt, challenge=replace(challenge, target=target))
    roll = replace(roll, attempt=fixed, edited=roll.edited or not completes)
    blow, aims = fixed.blow, GAMES[challenge.game].aims
    whom = state.shelf.get(Character, blow.target) if blow and completes else None
    if whom and blow and target and blow.aim in aims:  # so that it is asked for only once
        known = (*whom.defences, *[0] * len(aims))[: len(aims)]
        state = edit(
            state, whom, replace(whom, defences=swapped(known, aims.index(blow.aim), target))
        )
    return regraded(replace(state, sheets=()), roll)


def _costs(points: int, luck: int) -> list[str]:
    return [f"{points} CP"] * bool(points) + [plural(luck, "LUC die", "LUC dice")] * bool(luck)


def fix_owner(state: State, roll_id: str, id: str) -> State:
    roll, who = state.shelf.logged(roll_id), state.shelf.need(Character, id) if id else None
    state = replace(state, sheets=())
    if id == roll.character:
        return state
    moved = replace(roll, character=id, who=who.name if who else "")
    if isinstance(moved, Roll):
        moved = replace(moved, foe=bool(who and who.foe), edited=True)
        moved = replace(moved, claimed=moved.claimed and cards.read(moved).offered)
    points, luck = moved.costs.get(id, (0, 0))
    if who:
        check_luck(who, luck)
    state = _changing(state, moved)
    owner, costs = f"{who.title}’s" if who else "nobody’s", " and ".join(_costs(points, luck))
    return state.telling(f"Roll {roll.number} is {owner} now{costs and f', with its {costs}'}.")


def delete_roll(state: State, id: str) -> State:
    roll, told = state.shelf.logged(id), []
    after = books.remove(state.shelf, roll, state.world.now)
    for owner in roll.costs:
        if (was := state.shelf.get(Character, owner)) and (now := after.get(Character, owner)):
            told += [
                f"{was.title} gives back {each}." for each in _costs(was.points - now.points, 0)
            ]
            luck = was.luck_spent - now.luck_spent
            told += [f"{was.title} gets {each} back." for each in _costs(0, luck)]
    return _counting_down(replace(state, sheets=(), shelf=after), roll, 1).telling(
        " ".join([f"Roll {roll.number} is deleted.", *told]),
        undo=do(_put_back, roll).run,
        of=f"deleting roll {roll.number}",
    )


def _put_back(state: State, roll: Logged) -> State:
    if state.shelf.text(records.key_of(roll)):
        return state
    for id, (_, luck) in roll.costs.items():
        if (who := state.shelf.get(Character, id)) and moment_of(roll.id) >= who.refilled:
            check_luck(who, luck)
    return _counting_down(_changing(state, roll), roll, -1)


def _counting_down(state: State, roll: Logged, sign: int) -> State:
    if isinstance(roll, Roll) or not roll.countdown:
        return state
    from aplomb.table.actions import countdowns  # not needed at start-up

    return countdowns.returning(state, roll, sign)

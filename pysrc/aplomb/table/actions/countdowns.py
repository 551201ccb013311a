"""Starting, rolling and changing countdowns."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns
from aplomb.model import Character, Fuse, PlainRoll
from aplomb.model.changes import rebased
from aplomb.model.countdown import COUNTDOWNS, Countdown
from aplomb.model.fields import new_id
from aplomb.rules import AplombError, dice, limits
from aplomb.store import records, schema
from aplomb.table import sheets
from aplomb.table.actions.card import delete_roll
from aplomb.table.actions.editing import deleting
from aplomb.table.actions.rolling import logging, next_place, shown
from aplomb.table.actions.screen import back
from aplomb.table.state import State, Undo
from aplomb.table.taps import do


def mechanic(state: State) -> Countdowns:
    found = state.game.mechanic(Countdowns)
    if found is None:
        raise AplombError(f"{state.game.name} has no countdowns.")
    return found


def start(state: State, name: str, fuse: Fuse, id: str = "") -> State:
    """One with this `id` that is still running is left as it is."""
    known = state.shelf.get(Countdown, id)
    if known and known.dice:
        return state
    if not known:
        COUNTDOWNS.check(len(state.shelf.all(Countdown)) + 1)
    id = id or new_id(state.world.now, state.world.token)
    return state.saving(Countdown(id, name, fuse, fuse.dice))


def arrive(state: State, name: str, fuse: Fuse, id: str) -> State:
    """From a link. It takes the place of one of the same name, unless that came by this link."""
    twins = [
        each for each in state.shelf.all(Countdown) if name and each.name == name and each.id != id
    ]
    if not twins:
        return start(state, name, fuse, id)
    state = start(
        replace(state, shelf=state.shelf.change({records.key_of(twins[0]): None})), name, fuse, id
    )
    return state.telling(f"{name} had {twins[0].dice} left, and has {fuse.dice} as in this link.")


def set_new(state: State, name: str, fuse: Fuse) -> State:
    schema.decode(Countdown, schema.encode(Countdown("", name, fuse)))  # to check its limits
    return state.choosing(countdown=name, fuse=fuse)


def start_new(state: State, dice: int) -> State:
    choices = state.choices
    state = start(state, choices.countdown, replace(choices.fuse, dice=dice))
    return state.choosing(countdown="").at_table()


def start_dying(state: State, id: str) -> State:
    who = state.need(Character, id)
    found = GAMES[who.game].mechanic(Countdowns)
    count = found.dying(who) if found else 0
    if not count:
        raise AplombError(f"{who.title} has no END dice to count down from.")
    return start(state, f"{who.title[:110]} dying", Fuse(count), f"dying-{id}"[:60]).at_table()


def change(state: State, shown: Countdown, edited: Countdown) -> State:
    return state.saving(rebased(state.shelf.need(Countdown, shown.id), shown, edited))


def remove(state: State, countdown: Countdown) -> State:
    return deleting(back(state), [records.key_of(countdown)], countdown.title)


def tick(state: State, id: str) -> State:
    countdown = state.shelf.need(Countdown, id)
    if countdown.stopped or not countdown.dice:
        return state.opening(sheets.COUNTDOWN, id)
    thrown, leaves = (
        dice.plain(countdown.dice, 6, throw=state.world.throw),
        mechanic(state).speeds[countdown.fuse.speed],
    )
    entry = PlainRoll(*next_place(state, None), state.game.key, thrown)
    entry = replace(entry, effect=countdown.title, countdown=id, leaves=leaves)
    state = logging(state, entry).saving(replace(countdown, dice=entry.staying, last=entry.id))
    undo = Undo(f"rolling {countdown.title}", state.world.now, do(delete_roll, entry.id).run)
    return shown(state.remembering(undo), [entry])


def returning(state: State, roll: PlainRoll, sign: int) -> State:
    """Deleting one of its rolls gives a countdown back the dice that left."""
    countdown = state.shelf.get(Countdown, roll.countdown)
    if countdown is None:
        return state
    count = countdown.dice + sign * (len(roll.dice) - roll.staying)
    return state.saving(replace(countdown, dice=min(max(0, count), limits.POOL.high)))

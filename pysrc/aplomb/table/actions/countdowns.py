"""Starting, rolling and changing countdowns."""

from dataclasses import replace
from functools import partial

from aplomb.games import progress
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns
from aplomb.games.progress import CountdownState
from aplomb.model import Character, Fuse, PlainRoll, Scene
from aplomb.model.countdown import COUNTDOWNS, Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.scenes import step_source
from aplomb.model.words import plural
from aplomb.rules import AplombError, dice, limits
from aplomb.store import records, rolls, schema, stamps
from aplomb.table import log, sheets
from aplomb.table.actions.editing import deleting, next_event_id
from aplomb.table.actions.rolling import logging, next_place, shown
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def mechanic(state: State) -> Countdowns:
    found = state.game.mechanic(Countdowns)
    if found is None:
        raise AplombError(f"{state.game.name} has no countdowns.")
    return found


def state_of(state: State, countdown: Countdown) -> CountdownState:
    return progress.countdown_state(countdown, partial(rolls.find, state.shelf))


def _from_source(state: State, source: str) -> Countdown | None:
    return next((each for each in state.shelf.all(Countdown) if each.source == source), None)


def _add_event(state: State, countdown_id: str, event: CountdownEvent) -> State:
    """Add an event, which is given its id here."""
    countdown = state.shelf.need(Countdown, countdown_id)
    dated = replace(event, id=next_event_id(state, countdown))
    return state.saving(replace(countdown, events=(*countdown.events, dated)))


def _changed(state: State, countdown: Countdown) -> State:
    return state.undoable("change", f"changing {countdown.title}")


def edit(state: State, countdown: Countdown, name: str, fuse: Fuse) -> State:
    saved, edited = (
        state.shelf.need(Countdown, countdown.id),
        replace(countdown, name=name, fuse=fuse),
    )
    return _changed(state.saving(stamps.edit(saved, countdown, edited, state.world.now)), edited)


def _start(state: State, name: str, fuse: Fuse, source: str = "") -> State:
    COUNTDOWNS.check(len(state.shelf.all(Countdown)) + 1)
    countdown = Countdown(state.new_id(Countdown), name, fuse, source)
    return state.saving(countdown).undoable("start", f"starting {countdown.title}")


def start_once(state: State, name: str, fuse: Fuse, source: str) -> State:
    """Start the countdown of a step or a link, unless it has started already."""
    return state if _from_source(state, source) else _start(state, name, fuse, source)


def arrive(state: State, name: str, fuse: Fuse, source: str) -> State:
    """Take a countdown from a link. One of the same name is brought up to date with it."""
    known = _from_source(state, source)
    if known and state_of(state, known).dice:
        return state
    namesakes = [each for each in state.shelf.all(Countdown) if name and each.name == name]
    countdown = known or next(iter(namesakes), None)
    if countdown is None:
        return _start(state, name, fuse, source)
    left = state_of(state, countdown)
    # One that a scene or a dying character started is still theirs.
    source = countdown.source if countdown.source.startswith(("step-", "dying-")) else source
    edited = replace(countdown, fuse=replace(countdown.fuse, speed=fuse.speed), source=source)
    state = state.saving(stamps.edit(countdown, countdown, edited, state.world.now))
    if left.dice == fuse.dice:
        return state
    state = _add_event(state, countdown.id, DiceAdded(0, fuse.dice - left.dice))
    return state.telling(
        f"{countdown.title} had {left.dice} left, and has {fuse.dice} as in this link."
    )


def set_new(state: State, name: str, fuse: Fuse) -> State:
    schema.decode(Countdown, schema.encode(Countdown("", name, fuse)))  # to check its limits
    return state.choosing(countdown=name, fuse=fuse)


def start_new(state: State, count: int) -> State:
    choices = state.choices
    state = _start(state, choices.countdown, replace(choices.fuse, dice=count))
    return state.choosing(countdown="").at_table()


def start_dying(state: State, id: str) -> State:
    who, source = state.need(Character, id), f"dying-{id}"[:60]
    rules = GAMES[who.game].mechanic(Countdowns)
    full = rules.dying(who) if rules else 0
    if not full:
        raise AplombError(f"{who.title} has no END dice to count down from.")
    countdown, state = _from_source(state, source), state.at_table()
    if countdown is None:
        return _start(state, f"{who.title[:110]} dying", Fuse(full), source)
    left = state_of(state, countdown)
    if left.dice and not left.stopped_at:
        return state.telling(
            f"{who.title} is dying already, with {plural(left.dice, 'die', 'dice')} left."
        )
    if left.dice and left.stopped_at >= log.day_start(state.world.now):
        state = _add_event(state, countdown.id, Stopped(0, on=False))
        state = _add_event(state, countdown.id, DiceAdded(0, -1))
        state = state.telling(f"{who.title}’s countdown starts again where it stopped, less a die.")
    else:
        state = _add_event(
            edit(state, countdown, countdown.name, Fuse(full)), countdown.id, StartedAgain(0)
        )
    return state.undoable("dying", f"starting {countdown.title}")


def set_dice(state: State, countdown: Countdown, count: int) -> State:
    added = (
        limits.POOL.check(count) - state_of(state, state.shelf.need(Countdown, countdown.id)).dice
    )
    return (
        _changed(_add_event(state, countdown.id, DiceAdded(0, added)), countdown)
        if added
        else state
    )


def set_stopped(state: State, countdown: Countdown, stopped: bool) -> State:
    state = _add_event(state, countdown.id, Stopped(0, on=stopped))
    if stopped:
        return state.undoable("stop", f"stopping {countdown.title}")
    return state.undoable("restart", f"restarting {countdown.title}")


def refill(state: State, countdown: Countdown) -> State:
    state = _add_event(state, countdown.id, StartedAgain(0))
    return state.undoable("refill", f"refilling {countdown.title}")


def remove(state: State, countdown: Countdown) -> State:
    return deleting(back(state), records.keys_in_every_format(countdown), countdown.title)


def tick(state: State, id: str) -> State:
    countdown = state.shelf.need(Countdown, id)
    left = state_of(state, countdown)
    if left.stopped_at or not left.dice:
        return state.opening(sheets.COUNTDOWN, id)
    roll = PlainRoll(
        *next_place(state, None),
        game=state.game.key,
        dice=dice.plain(left.dice, 6, throw=state.world.throw),
        effect=countdown.title,
        countdown=id,
        leaves=mechanic(state).speeds[countdown.fuse.speed],
    )
    state = _add_event(logging(state, roll), id, Rolled(0, roll.id))
    return shown(state, [roll]).undoable("countdown", f"rolling {countdown.title}")


def follow_scene(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene's step over to its countdown. New dice start it again."""
    earlier = {step.id: step for step in old.steps}
    for step in new.steps:
        countdown, was = _from_source(state, step_source(new, step)), earlier.get(step.id)
        if not (countdown and step.fuse and was != step):
            continue
        state = edit(state, countdown, step.challenge.label, step.fuse)
        if step.fuse.dice != countdown.fuse.dice:
            state = _add_event(state, countdown.id, StartedAgain(0))
    return state


def forget_scene(state: State, scene: Scene) -> State:
    """Clear away a scene's countdowns, before it is played again."""
    sources = {step_source(scene, step) for step in scene.steps}
    keys = [records.key_of(each) for each in state.shelf.all(Countdown) if each.source in sources]
    return replace(state, shelf=state.shelf.change(dict.fromkeys(keys)))

"""Starting, rolling and changing countdowns."""

from dataclasses import replace
from functools import partial

from aplomb.app.editing import delete_records, next_event_id
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.check.rolling import announce_rolls, next_log_entry, save_roll
from aplomb.features.countdowns.sheets import COUNTDOWN_SHEET
from aplomb.features.countdowns.state import NewCountdown
from aplomb.games import progress
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns
from aplomb.games.progress import CountdownState
from aplomb.model.characters import Character
from aplomb.model.countdown import COUNTDOWNS, Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.rolls import CountdownRoll
from aplomb.model.scenes import CountdownSpec
from aplomb.model.words import plural
from aplomb.rules import AplombError, dice, limits
from aplomb.store import encoding, log, rolls, schema, stamps


def countdown_rules(state: State) -> Countdowns:
    found = state.game.mechanic(Countdowns)
    if found is None:
        raise AplombError(f"{state.game.name} has no countdowns.")
    return found


def current_countdown(state: State, countdown: Countdown) -> CountdownState:
    return progress.countdown_state(countdown, partial(rolls.find, state.records))


def countdown_from_source(state: State, source: str) -> Countdown | None:
    return next((each for each in state.records.all(Countdown) if each.source == source), None)


def add_countdown_event(state: State, countdown_id: str, event: CountdownEvent) -> State:
    """Add an event, which is given its id here."""
    countdown = state.records.need(Countdown, countdown_id)
    dated = replace(event, id=next_event_id(state, countdown))
    return state.with_record(replace(countdown, events=(*countdown.events, dated)))


def _changed(state: State, countdown: Countdown) -> State:
    return state.undoable("change", f"changing {countdown.title}")


def edit_countdown(state: State, countdown: Countdown, name: str, spec: CountdownSpec) -> State:
    saved, edited = (
        state.records.need(Countdown, countdown.id),
        replace(countdown, name=name, spec=spec),
    )
    return _changed(
        state.with_record(stamps.edit(saved, countdown, edited, state.environment.now)), edited
    )


def _start(state: State, name: str, spec: CountdownSpec, source: str = "") -> State:
    COUNTDOWNS.check(len(state.records.all(Countdown)) + 1)
    countdown = Countdown(state.new_id(Countdown), name, spec, source)
    return state.with_record(countdown).undoable("start", f"starting {countdown.title}")


def start_countdown_once(state: State, name: str, spec: CountdownSpec, source: str) -> State:
    """Start the countdown of a step or a link, unless it has started already."""
    return state if countdown_from_source(state, source) else _start(state, name, spec, source)


def receive_countdown(state: State, name: str, spec: CountdownSpec, source: str) -> State:
    """Take a countdown from a link. One of the same name is brought up to date with it."""
    known = countdown_from_source(state, source)
    if known and current_countdown(state, known).dice:
        return state
    namesakes = [each for each in state.records.all(Countdown) if name and each.name == name]
    countdown = known or next(iter(namesakes), None)
    if countdown is None:
        return _start(state, name, spec, source)
    left = current_countdown(state, countdown)
    # One that a scene or a dying character started is still theirs.
    source = countdown.source if countdown.source.startswith(("step-", "dying-")) else source
    edited = replace(countdown, spec=replace(countdown.spec, speed=spec.speed), source=source)
    state = state.with_record(stamps.edit(countdown, countdown, edited, state.environment.now))
    if left.dice == spec.dice:
        return state
    state = add_countdown_event(state, countdown.id, DiceAdded(0, spec.dice - left.dice))
    return state.with_notice(
        f"{countdown.title} had {left.dice} left, and has {spec.dice} as in this link."
    )


def set_new_countdown(state: State, name: str, spec: CountdownSpec) -> State:
    schema.check_limits(Countdown("", name, spec))
    return state.with_selection(NewCountdown(name, spec))


def start_new_countdown(state: State, count: int) -> State:
    new = state.selection(NewCountdown)
    state = _start(state, new.name, replace(new.spec, dice=count))
    return state.with_selection(new._replace(name="")).back_at_table()


def start_dying(state: State, record_id: str) -> State:
    character, source = state.need(Character, record_id), f"dying-{record_id}"[:60]
    rules = GAMES[character.game].mechanic(Countdowns)
    full = rules.dying_dice(character) if rules else 0
    if not (rules and full):
        raise AplombError(f"{character.title} has no END dice to count down from.")
    countdown, state = countdown_from_source(state, source), state.back_at_table()
    if countdown is None:
        return _start(state, f"{character.title[:110]} dying", CountdownSpec(full), source)
    left = current_countdown(state, countdown)
    if left.dice and not left.stopped_at:
        return state.with_notice(
            f"{character.title} is dying already, with {plural(left.dice, 'die', 'dice')} left."
        )
    if left.dice and left.stopped_at >= log.day_start(state.environment.now):
        state = add_countdown_event(state, countdown.id, Stopped(0, on=False))
        state = add_countdown_event(state, countdown.id, DiceAdded(0, -rules.dice_lost_on_relapse))
        state = state.with_notice(
            f"{character.title}’s countdown starts again where it stopped, less a die."
        )
    else:
        state = add_countdown_event(
            edit_countdown(state, countdown, countdown.name, CountdownSpec(full)),
            countdown.id,
            StartedAgain(0),
        )
    return state.undoable("dying", f"starting {countdown.title}")


def set_dice(state: State, countdown: Countdown, count: int) -> State:
    added = (
        limits.POOL.check(count)
        - current_countdown(state, state.records.need(Countdown, countdown.id)).dice
    )
    return (
        _changed(add_countdown_event(state, countdown.id, DiceAdded(0, added)), countdown)
        if added
        else state
    )


def set_stopped(state: State, countdown: Countdown, stopped: bool) -> State:
    state = add_countdown_event(state, countdown.id, Stopped(0, on=stopped))
    if stopped:
        return state.undoable("stop", f"stopping {countdown.title}")
    return state.undoable("restart", f"restarting {countdown.title}")


def refill_countdown(state: State, countdown: Countdown) -> State:
    state = add_countdown_event(state, countdown.id, StartedAgain(0))
    return state.undoable("refill", f"refilling {countdown.title}")


def remove_countdown(state: State, countdown: Countdown) -> State:
    return delete_records(go_back(state), encoding.keys_in_every_format(countdown), countdown.title)


def roll_countdown(state: State, record_id: str) -> State:
    countdown = state.records.need(Countdown, record_id)
    left = current_countdown(state, countdown)
    if left.stopped_at or not left.dice:
        return state.with_sheet(COUNTDOWN_SHEET, record_id)
    roll = CountdownRoll(
        *next_log_entry(state, None),
        game=state.game.key,
        dice=dice.plain(left.dice, countdown_rules(state).sides, throw=state.environment.throw),
        name=countdown.title,
        countdown=record_id,
        leaving_face=countdown_rules(state).speeds[countdown.spec.speed],
    )
    state = add_countdown_event(save_roll(state, roll), record_id, Rolled(0, roll.id))
    return announce_rolls(state, [roll]).undoable("countdown", f"rolling {countdown.title}")


def forget_countdowns(state: State, sources: set[str]) -> State:
    """Clear away the countdowns that these steps started, before their scene is played again."""
    started = [each for each in state.records.all(Countdown) if each.source in sources]
    removals = dict.fromkeys(map(encoding.key_of, started))
    return replace(state, records=state.records.with_changes(removals))

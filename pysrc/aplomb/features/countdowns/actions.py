"""Starting, rolling and changing countdowns.

The `source` of a countdown names the step, link or dying character that started it, so that the
same one does not start a second.
"""

from aplomb.app import State, delete_records, go_back, next_event_id
from aplomb.features.countdowns.sheets import COUNTDOWN_SHEET, RELAPSE_SHEET
from aplomb.features.countdowns.state import NewCountdown, countdown_state
from aplomb.features.rolling.making import announce_rolls, next_log_entry, save_roll
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns
from aplomb.model import Character, CountdownRoll, CountdownSpec, Rolled, StartedAgain, plural
from aplomb.model.countdown import COUNTDOWNS, Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.immutable import replace
from aplomb.model.scenes import CountdownStep
from aplomb.rules import AplombError, dice, injury, limits
from aplomb.store import encoding, log, schema, stamps


def countdown_rules(state: State) -> Countdowns:
    """Give the game's rules for countdowns, or refuse the action if it has none."""
    rules = state.game.mechanic(Countdowns)
    if rules is None:
        raise AplombError(f"{state.game.name} has no countdowns.")
    return rules


def countdown_from_source(state: State, source: str) -> Countdown | None:
    return next((each for each in state.records.all(Countdown) if each.source == source), None)


def add_countdown_event(state: State, countdown_id: str, event: CountdownEvent) -> State:
    """Add an event to a countdown. The event is given its id here, so callers pass 0 for it."""
    countdown = state.records.need(Countdown, countdown_id)
    event = replace(event, id=next_event_id(state, countdown))
    return state.with_record(replace(countdown, events=(*countdown.events, event)))


def _start_countdown(state: State, name: str, spec: CountdownSpec, source: str = "") -> State:
    COUNTDOWNS.check(len(state.records.all(Countdown)) + 1)
    countdown = Countdown(state.new_id(Countdown), name, spec, source)
    return state.with_record(countdown).undoable("start", f"starting {countdown.title}")


def set_new_countdown(state: State, name: str, spec: CountdownSpec) -> State:
    """Remember the name and the speed for the next countdown that is started by hand."""
    schema.check_limits(Countdown("", name, spec))
    return state.with_selection(NewCountdown(name, spec))


def start_new_countdown(state: State, dice_count: int) -> State:
    """Start a countdown with the name and the speed that have been chosen."""
    new = state.selection(NewCountdown)
    state = _start_countdown(state, new.name, replace(new.spec, dice=dice_count))
    return state.with_selection(new._replace(name="")).back_at_table()


def start_countdown_once(state: State, name: str, spec: CountdownSpec, source: str) -> State:
    """Start the countdown of a step or a link, unless it has started already."""
    if countdown_from_source(state, source):
        return state
    return _start_countdown(state, name, spec, source)


def receive_countdown(state: State, step: CountdownStep, source: str) -> State:
    """Start a link's countdown, or give this phone's copy of it the link's dice and speed.

    Opening the same link again changes nothing, unless its countdown has run out.
    """
    name, spec, shared_id = step.challenge.label, step.spec, step.challenge.id
    countdown = countdown_from_source(state, source)
    if countdown and countdown_state(countdown, state.records).dice:
        return state
    copies = (each for each in state.records.all(Countdown) if each.shared_id == shared_id)
    countdown = countdown or next(copies, None)
    if countdown is None:
        return _start_countdown(state, name, spec, source)
    dice_left = countdown_state(countdown, state.records).dice
    if countdown.source.startswith(("step-", "dying-")):
        source = countdown.source  # its scene or its dying character must still be able to find it
    edited = replace(countdown, spec=replace(countdown.spec, speed=spec.speed), source=source)
    state = state.with_record(stamps.edit(countdown, countdown, edited, state.environment.now))
    if dice_left == spec.dice:
        return state
    state = add_countdown_event(state, countdown.id, DiceAdded(0, spec.dice - dice_left))
    return state.with_notice(
        f"{countdown.title} had {dice_left} left, and has {spec.dice} as in this link."
    )


def start_dying(state: State, character_id: str) -> State:
    """Start the countdown to a character's death, from the dice of their END (endurance).

    If it was stopped earlier today, it goes on from there. Whether the blow costs a die depends on
    whether they had woken, so that is asked.
    """
    character = state.need(Character, character_id)
    name = character.title
    rules = GAMES[character.game].mechanic(Countdowns)
    starting_dice = rules.dying_dice(character) if rules else 0
    if not starting_dice:
        raise AplombError(f"{name} has no END dice to count down from.")
    state = state.back_at_table()
    # The source and the name are cut to the lengths that a record allows.
    source = f"dying-{character_id}"[:60]
    countdown = countdown_from_source(state, source)
    if countdown is None:
        return _start_countdown(state, f"{name[:110]} dying", CountdownSpec(starting_dice), source)
    current = countdown_state(countdown, state.records)
    if current.dice and not current.stopped_at:
        dice_left = plural(current.dice, "die", "dice")
        return state.with_notice(f"{name} is dying already, with {dice_left} left.")
    if current.dice and current.stopped_at >= log.day_start(state.environment.now):
        state = add_countdown_event(state, countdown.id, Stopped(0, on=False))
        state = state.with_notice(f"{name}’s countdown starts again where it stopped.")
        state = state.with_sheet(RELAPSE_SHEET, countdown.id)
    else:
        state = edit_countdown(state, countdown, countdown.name, CountdownSpec(starting_dice))
        state = add_countdown_event(state, countdown.id, StartedAgain(0))
    return state.undoable("dying", f"starting {countdown.title}")


def roll_countdown(state: State, countdown_id: str) -> State:
    """Roll the dice that a countdown has left. If it has stopped or run out, open its sheet."""
    countdown = state.records.need(Countdown, countdown_id)
    current = countdown_state(countdown, state.records)
    if current.stopped_at or not current.dice:
        return state.with_sheet(COUNTDOWN_SHEET, countdown_id)
    rules = countdown_rules(state)
    roll = CountdownRoll(
        *next_log_entry(state),
        game=state.game.key,
        dice=dice.plain(current.dice, rules.sides, throw=state.environment.throw),
        name=countdown.title,
        countdown=countdown_id,
        leaving_face=rules.speeds[countdown.spec.speed],
    )
    state = add_countdown_event(save_roll(state, roll), countdown_id, Rolled(0, roll.id))
    return announce_rolls(state, [roll]).undoable("countdown", f"rolling {countdown.title}")


def edit_countdown(state: State, shown: Countdown, name: str, spec: CountdownSpec) -> State:
    """Change a countdown's name or spec. Only what differs from `shown` is saved."""
    saved = state.records.need(Countdown, shown.id)
    edited = replace(shown, name=name, spec=spec)
    state = state.with_record(stamps.edit(saved, shown, edited, state.environment.now))
    return state.undoable("change", f"changing {edited.title}")


def set_dice_left(state: State, countdown: Countdown, dice_left: int) -> State:
    limits.POOL.check(dice_left)
    saved = state.records.need(Countdown, countdown.id)
    added = dice_left - countdown_state(saved, state.records).dice
    if not added:
        return state
    state = add_countdown_event(state, countdown.id, DiceAdded(0, added))
    return state.undoable("change", f"changing {countdown.title}")


def set_stopped(state: State, countdown: Countdown, stopped: bool) -> State:
    state = add_countdown_event(state, countdown.id, Stopped(0, on=stopped))
    if stopped:
        return state.undoable("stop", f"stopping {countdown.title}")
    return state.undoable("restart", f"restarting {countdown.title}")


def refill_countdown(state: State, countdown: Countdown) -> State:
    """Put a countdown back to the dice that it started with."""
    state = add_countdown_event(state, countdown.id, StartedAgain(0))
    return state.undoable("refill", f"refilling {countdown.title}")


def remove_countdown(state: State, countdown: Countdown) -> State:
    return delete_records(go_back(state), encoding.keys_in_every_format(countdown), countdown.title)


def forget_countdowns(state: State, sources: set[str]) -> State:
    """Remove the countdowns that these steps started, before their scene is played again."""
    return state.without_records(
        each for each in state.records.all(Countdown) if each.source in sources
    )


def lose_die_to_a_hit(state: State, countdown_id: str) -> State:
    lost = DiceAdded(0, -injury.DICE_LOST_TO_A_HIT)
    return add_countdown_event(state.back_at_table(), countdown_id, lost).undoable("lost die")

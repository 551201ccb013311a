"""Countdowns: their buttons above the card, and the sheets behind them."""

from collections.abc import Callable

from aplomb.app import State, Tap, close_sheets, do, do_with
from aplomb.features.countdowns.actions import (
    countdown_rules,
    edit_countdown,
    lose_die_to_a_hit,
    refill_countdown,
    remove_countdown,
    roll_countdown,
    set_dice_left,
    set_new_countdown,
    set_stopped,
    start_dying,
    start_new_countdown,
)
from aplomb.features.countdowns.sheets import (
    COUNTDOWN_SHEET,
    COUNTDOWNS_SHEET,
    RELAPSE_SHEET,
    SHARE_COUNTDOWN_SHEET,
)
from aplomb.features.countdowns.state import CountdownState, NewCountdown, countdown_state
from aplomb.features.tasks.views import in_play_buttons, resume_buttons
from aplomb.games.mechanics import Countdowns
from aplomb.model import Challenge, CountdownSpec, CountdownStep, Step, percent, plural
from aplomb.model.countdown import Countdown
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing.links import StepLink
from aplomb.ui import (
    Element,
    SheetContent,
    button,
    draw_die,
    draws,
    h,
    hint,
    list_button,
    number_form,
    number_grid,
    opens,
    option_buttons,
    stepper,
    text_field,
    user_text,
)
from aplomb.ui.sending import link_sender

# The most dice that fit on a button that has the row to itself. Half as many fit on any other.
_MOST_DICE_DRAWN = 8


def _format_odds(rules: Countdowns, countdown: Countdown, dice_left: int) -> tuple[str, str]:
    """Give, as text, the number of rolls to expect and the chance that the next is the last."""
    speed = countdown.spec.speed
    mean_rolls = float(rules.mean_rolls(dice_left, speed))
    return f"{mean_rolls:.1f}", percent(rules.chance_to_end(dice_left, speed))


def _describe_status(rules: Countdowns, countdown: Countdown, current: CountdownState) -> str:
    if not current.dice:
        return "No dice are left: it happens."
    dice = plural(current.dice, "die", "dice")
    if current.stopped_at:
        dice += ", stopped"
    mean_rolls, chance = _format_odds(rules, countdown, current.dice)
    return f"{dice}. Expect {mean_rolls} more rolls; {chance} that the next is the last."


def _last_roll_line(current: CountdownState, *, fills_row: bool) -> Element:
    """Draw the dice of the last roll, or say how many left the pool if there is no room."""
    roll = current.last_roll
    if roll is None:
        return h("small", "stopped" if current.stopped_at else "tap to roll")
    room = _MOST_DICE_DRAWN if fills_row else _MOST_DICE_DRAWN // 2
    if len(roll.dice) > room:
        return h("small", f"{len(roll.dice) - roll.dice_left} gone")
    dice = [
        h("span.gone" if die.total >= roll.leaving_face else "span", draw_die(die))
        for die in roll.dice
    ]
    return h("span.hand", dice, key=roll.id)


def _countdown_button(state: State, countdown: Countdown, *, fills_row: bool) -> Element:
    """Draw the button that rolls a countdown. It says more if it has the row to itself."""
    rules = countdown_rules(state)
    current = countdown_state(countdown, state.records)
    count = str(current.dice)
    odds = None
    if fills_row and current.dice:
        count += " left"
        mean_rolls, chance = _format_odds(rules, countdown, current.dice)
        odds = h("small", f" · ~{mean_rolls} rolls · {chance} next")
    if current.stopped_at and current.last_roll:  # with no roll, the line beneath says so
        count += ", stopped"
    top_line = h(
        "span.ongoing-top",
        h("bdi", countdown.title, data_cut=True),
        h("b", f" {count}" if current.dice else " Now!"),
        odds,
    )
    return button(
        "ongoing" if current.dice else "ongoing.finished",
        do(roll_countdown, countdown.id),
        top_line,
        _last_roll_line(current, fills_row=fills_row),
        title=_describe_status(rules, countdown, current),
        data_countdown=current.dice,
    )


def countdown_buttons(state: State) -> list[Element]:
    """Draw a button for each countdown, with those that are running first."""
    countdowns = state.records.all(Countdown)
    countdowns.sort(
        key=lambda countdown: bool(countdown_state(countdown, state.records).stopped_at)
    )
    shares_row = in_play_buttons(state) or resume_buttons(state)
    fills_row = len(countdowns) == 1 and not shares_row
    return [_countdown_button(state, each, fills_row=fills_row) for each in countdowns]


def speed_buttons(
    rules: Countdowns, spec: CountdownSpec, change: Callable[[CountdownSpec], Tap]
) -> Element:
    """Draw the choice of speeds, each with the faces that leave the pool at that speed."""
    names = {}
    for speed, lowest in rules.speeds.items():
        faces = str(lowest) if lowest == rules.sides else f"{lowest}–{rules.sides}"
        names[speed] = f"{speed.title()}: {faces}"
    return option_buttons(
        "Speed", names, spec.speed, lambda speed: change(replace(spec, speed=speed))
    )


@draws(COUNTDOWNS_SHEET)
def _countdowns_sheet(state: State) -> SheetContent:
    """List the countdowns, and offer to start a new one, or one for a dying hero."""
    rules = countdown_rules(state)
    new = state.selection(NewCountdown)
    items = [
        list_button(
            countdown.title,
            _describe_status(rules, countdown, countdown_state(countdown, state.records)),
            opens(COUNTDOWN_SHEET, countdown.id),
        )
        for countdown in state.records.all(Countdown)
    ]
    dying_buttons = [
        button(
            "", do(start_dying, hero.id), user_text(hero.title), aria_label=f"{hero.title} is dying"
        )
        for hero in state.heroes
        if not (hero.max_health and state.settings.counts_health)  # then the fight starts it
    ]
    body = [
        h("div.stack", items),
        h("h3", "A new one"),
        text_field(
            "Name", new.name, "The bomb", lambda name: do(set_new_countdown, name, new.spec)
        ),
        speed_buttons(rules, new.spec, do_with(set_new_countdown, new.name)),
        hint("Tap how many dice. At each roll, those that show these faces leave."),
        number_grid(range(1, 9), do_with(start_new_countdown)),
        number_form("More dice", "Start", do_with(start_new_countdown)),
    ]
    if dying_buttons:
        body += [h("h3", "Dying, from END"), h("div.options", dying_buttons)]
    return SheetContent("Countdowns", body)


@draws(COUNTDOWN_SHEET)
def _countdown_sheet(state: State, countdown_id: str) -> SheetContent:
    countdown = state.records.need(Countdown, countdown_id)
    spec = countdown.spec
    rules = countdown_rules(state)
    current = countdown_state(countdown, state.records)
    is_running = not current.stopped_at
    buttons = h(
        "div.tiles",
        button("", do(set_stopped, countdown, is_running), "Stop" if is_running else "Restart"),
        button("", do(refill_countdown, countdown), f"Back to {spec.dice}d6"),
        button("", opens(SHARE_COUNTDOWN_SHEET, countdown_id) if current.dice else None, "Share"),
        button("danger", do(remove_countdown, countdown), "Remove"),
    )
    return SheetContent(
        "Countdown",
        text_field(
            "Name",
            countdown.name,
            "The bomb",
            lambda name: do(edit_countdown, countdown, name, spec),
        ),
        stepper("Dice left", "", current.dice, do_with(set_dice_left, countdown)),
        speed_buttons(rules, spec, do_with(edit_countdown, countdown, countdown.name)),
        h("p", _describe_status(rules, countdown, current), aria_live="polite"),
        buttons,
        button("primary", do(close_sheets), "Done"),
    )


def countdown_as_step(state: State, countdown: Countdown) -> Step:
    """Give the step that would start a copy of a countdown, with the dice that it has left."""
    dice_left = countdown_state(countdown, state.records).dice
    if not dice_left:
        raise AplombError(f"{countdown.title} has run out, so there is nothing to share.")
    challenge = Challenge(state.game.key, label=countdown.name, id=countdown.shared_id)
    return CountdownStep(challenge, spec=replace(countdown.spec, dice=dice_left))


@draws(SHARE_COUNTDOWN_SHEET)
def _share_countdown_sheet(state: State, countdown_id: str) -> SheetContent:
    step = countdown_as_step(state, state.records.need(Countdown, countdown_id))
    return SheetContent(
        "Share the countdown",
        link_sender(state, StepLink(step)),
        hint("The other phone gets its own copy, with the dice that are left now."),
    )


@draws(RELAPSE_SHEET)
def _relapse_sheet(state: State, countdown_id: str) -> SheetContent:
    answers = [
        list_button(
            "Still unconscious", "The blow costs a die.", do(lose_die_to_a_hit, countdown_id)
        ),
        list_button("They had woken", "It costs no die.", do(close_sheets)),
    ]
    return SheetContent("How were they when it hit?", h("div.stack", answers))

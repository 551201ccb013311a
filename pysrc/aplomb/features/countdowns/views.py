"""Countdowns: the row that stays in view, and the sheets behind it."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.countdowns.actions import (
    countdown_rules,
    current_countdown,
    edit_countdown,
    refill_countdown,
    remove_countdown,
    roll_countdown,
    set_dice,
    set_new_countdown,
    set_stopped,
    start_dying,
    start_new_countdown,
)
from aplomb.features.countdowns.sheets import (
    COUNTDOWN_SHEET,
    COUNTDOWNS_SHEET,
    SHARE_COUNTDOWN_SHEET,
)
from aplomb.features.countdowns.state import NewCountdown
from aplomb.games.mechanics import Countdowns
from aplomb.games.progress import CountdownState
from aplomb.model.attempts import Challenge
from aplomb.model.countdown import Countdown
from aplomb.model.rolls import CountdownRoll
from aplomb.model.scenes import CountdownSpec, CountdownStep, Step
from aplomb.model.words import percent, plural
from aplomb.rules import AplombError
from aplomb.sharing.links import StepLink
from aplomb.ui.dice import draw_die
from aplomb.ui.fields import number_form, stepper, text_field
from aplomb.ui.sending import link_sender
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, list_button, number_grid, option_buttons, user_text

_MOST_DRAWN = 8


def _figures(rules: Countdowns, countdown: Countdown, left: CountdownState) -> tuple[str, str]:
    speed = countdown.spec.speed
    return f"{float(rules.mean_rolls(left.dice, speed)):.1f}", percent(
        rules.chance_to_end(left.dice, speed)
    )


def _status(rules: Countdowns, countdown: Countdown, left: CountdownState) -> str:
    if not left.dice:
        return "No dice are left: it happens."
    rolls, last = _figures(rules, countdown, left)
    dice = plural(left.dice, "die", "dice") + (", stopped" if left.stopped_at else "")
    return f"{dice}. Expect {rolls} more rolls; {last} that the next is the last."


def _thrown(roll: CountdownRoll) -> Element:
    dice = [
        h("span.gone" if die.total >= roll.leaving_face else "span", draw_die(die))
        for die in roll.dice
    ]
    return h("span.hand", dice, key=roll.id)


def _chip(state: State, countdown: Countdown, alone: bool) -> Element:
    rules, left = countdown_rules(state), current_countdown(state, countdown)
    roll = left.last_roll
    count = f"{left.dice} left" if alone else str(left.dice)
    if left.stopped_at and roll:
        count += ", stopped"
    below: Child = h("small", "stopped" if left.stopped_at else "tap to roll")
    if roll and len(roll.dice) <= (_MOST_DRAWN if alone else _MOST_DRAWN // 2):
        below = _thrown(roll)
    elif roll:
        below = h("small", f"{len(roll.dice) - roll.dice_left} gone")
    rolls, last = _figures(rules, countdown, left)
    figures = h("small", f" · ~{rolls} rolls · {last} next") if alone and left.dice else None
    return button(
        "fuse" if left.dice else "fuse.burnt",
        do(roll_countdown, countdown.id),
        h(
            "span.fuse-top",
            h("bdi", countdown.title, data_cut=True),
            h("b", f" {count}" if left.dice else " Now!"),
            figures,
        ),
        below,
        title=_status(rules, countdown, left),
        data_countdown=left.dice,
    )


def countdown_buttons(state: State, *, sharing_the_row: bool) -> list[Element]:
    """Give a button for each countdown, with those that are running first."""
    found = state.records.all(Countdown)
    found.sort(key=lambda countdown: bool(current_countdown(state, countdown).stopped_at))
    return [_chip(state, each, len(found) == 1 and not sharing_the_row) for each in found]


def speed_choice(
    rules: Countdowns, spec: CountdownSpec, change: Callable[[CountdownSpec], Tap]
) -> Element:
    names = {
        name: f"{name.title()}: {least if least == rules.sides else f'{least}–{rules.sides}'}"
        for name, least in rules.speeds.items()
    }
    return option_buttons(
        "Speed", names, spec.speed, lambda speed: change(replace(spec, speed=speed))
    )


@draws(COUNTDOWNS_SHEET)
def _countdowns(state: State) -> SheetContent:
    rules, new = countdown_rules(state), state.selection(NewCountdown)
    items = [
        list_button(
            each.title,
            _status(rules, each, current_countdown(state, each)),
            opens(COUNTDOWN_SHEET, each.id),
        )
        for each in state.records.all(Countdown)
    ]
    dying = [
        button(
            "",
            do(start_dying, character.id),
            user_text(character.title),
            aria_label=f"{character.title} is dying",
        )
        for character in state.heroes
    ]
    return SheetContent(
        "Countdowns",
        [
            h("div.stack", items),
            h("h3", "A new one"),
            text_field(
                "Name",
                new.name,
                "The bomb",
                lambda name: do(set_new_countdown, name, new.spec),
            ),
            speed_choice(rules, new.spec, do_with(set_new_countdown, new.name)),
            hint("Tap how many dice. At each roll, those that show these faces leave."),
            number_grid(range(1, 9), do_with(start_new_countdown)),
            number_form("More dice", "Start", do_with(start_new_countdown)),
            [h("h3", "Dying, from END"), h("div.options", dying)] if dying else None,
        ],
    )


@draws(COUNTDOWN_SHEET)
def _countdown(state: State, record_id: str) -> SheetContent:
    countdown, rules = state.records.need(Countdown, record_id), countdown_rules(state)
    left, spec = current_countdown(state, countdown), countdown.spec
    is_stopped = bool(left.stopped_at)
    return SheetContent(
        "Countdown",
        [
            text_field(
                "Name",
                countdown.name,
                "The bomb",
                lambda name: do(edit_countdown, countdown, name, spec),
            ),
            stepper("Dice left", "", left.dice, do_with(set_dice, countdown)),
            speed_choice(rules, spec, do_with(edit_countdown, countdown, countdown.name)),
            h("p", _status(rules, countdown, left), aria_live="polite"),
            h(
                "div.tiles",
                button(
                    "",
                    do(set_stopped, countdown, not is_stopped),
                    "Restart" if is_stopped else "Stop",
                ),
                button("", do(refill_countdown, countdown), f"Back to {spec.dice}d6"),
                button("", opens(SHARE_COUNTDOWN_SHEET, record_id) if left.dice else None, "Share"),
                button("danger", do(remove_countdown, countdown), "Remove"),
            ),
            button("primary", do(close_sheets), "Done"),
        ],
    )


def countdown_as_step(state: State, countdown: Countdown) -> Step:
    left = current_countdown(state, countdown).dice
    if not left:
        raise AplombError(f"{countdown.title} has run out, so there is nothing to share.")
    return CountdownStep(
        Challenge(state.game.key, label=countdown.name),
        spec=replace(countdown.spec, dice=left),
    )


@draws(SHARE_COUNTDOWN_SHEET)
def _share_countdown(state: State, record_id: str) -> SheetContent:
    step = countdown_as_step(state, state.records.need(Countdown, record_id))
    why = hint("The other phone gets its own copy, with the dice that are left now.")
    return SheetContent("Share the countdown", [link_sender(state, StepLink(step)), why])


def countdowns_button(state: State) -> Element | None:
    """Draw the button that leads to the list of countdowns, in a game that has them."""
    if not state.game.mechanic(Countdowns):
        return None
    return list_button("Countdowns", "A pool that runs out.", opens(COUNTDOWNS_SHEET))

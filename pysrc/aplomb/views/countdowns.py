"""Countdowns: the row that stays in view, and the sheets behind it."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.mechanics import Countdowns
from aplomb.games.progress import CountdownState
from aplomb.model import Fuse, PlainRoll
from aplomb.model.countdown import Countdown
from aplomb.model.words import percent, plural
from aplomb.table import sheets
from aplomb.table.actions import countdowns as act
from aplomb.table.actions.screen import close_sheets
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.dice import chain
from aplomb.views.fields import number_form, stepper, text_field
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, item, number_grid, options, own_words

_MOST_DRAWN = 8


def _figures(rules: Countdowns, countdown: Countdown, left: CountdownState) -> tuple[str, str]:
    speed = countdown.fuse.speed
    return f"{float(rules.rolls(left.dice, speed)):.1f}", percent(rules.last(left.dice, speed))


def _status(rules: Countdowns, countdown: Countdown, left: CountdownState) -> str:
    if not left.dice:
        return "No dice are left: it happens."
    rolls, last = _figures(rules, countdown, left)
    dice = plural(left.dice, "die", "dice") + (", stopped" if left.stopped_at else "")
    return f"{dice}. Expect {rolls} more rolls; {last} that the next is the last."


def _thrown(roll: PlainRoll) -> El:
    dice = [h("span.gone" if die.total >= roll.leaves else "span", chain(die)) for die in roll.dice]
    return h("span.hand", dice, key=roll.id)


def _chip(state: State, countdown: Countdown, alone: bool) -> El:
    rules, left = act.mechanic(state), act.state_of(state, countdown)
    roll = left.last_roll
    count = f"{left.dice} left" if alone else str(left.dice)
    if left.stopped_at and roll:
        count += ", stopped"
    below: Child = h("small", "stopped" if left.stopped_at else "tap to roll")
    if roll and len(roll.dice) <= (_MOST_DRAWN if alone else _MOST_DRAWN // 2):
        below = _thrown(roll)
    elif roll:
        below = h("small", f"{len(roll.dice) - roll.staying} gone")
    rolls, last = _figures(rules, countdown, left)
    figures = h("small", f" · ~{rolls} rolls · {last} next") if alone and left.dice else None
    return button(
        "fuse" if left.dice else "fuse.burnt",
        do(act.tick, countdown.id),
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


def buttons(state: State, *, sharing_the_row: bool) -> list[El]:
    """Give a button for each countdown, with those that are running first."""
    found = state.shelf.all(Countdown)
    found.sort(key=lambda countdown: bool(act.state_of(state, countdown).stopped_at))
    return [_chip(state, each, len(found) == 1 and not sharing_the_row) for each in found]


def speed_choice(rules: Countdowns, fuse: Fuse, set: Callable[[Fuse], Tap]) -> El:
    names = {
        name: f"{name.title()}: {least if least == 6 else f'{least}–6'}"
        for name, least in rules.speeds.items()
    }
    return options("Speed", names, fuse.speed, lambda speed: set(replace(fuse, speed=speed)))


@draws(sheets.COUNTDOWNS)
def _countdowns(state: State) -> Panel:
    rules, choices = act.mechanic(state), state.choices
    items = [
        item(
            each.title,
            _status(rules, each, act.state_of(state, each)),
            sheet(sheets.COUNTDOWN, each.id),
        )
        for each in state.shelf.all(Countdown)
    ]
    dying = [
        button(
            "",
            do(act.start_dying, who.id),
            own_words(who.title),
            aria_label=f"{who.title} is dying",
        )
        for who in state.heroes
    ]
    return Panel(
        "Countdowns",
        [
            h("div.stack", items),
            h("h3", "A new one"),
            text_field(
                "Name",
                choices.countdown,
                "The bomb",
                lambda name: do(act.set_new, name, choices.fuse),
            ),
            speed_choice(rules, choices.fuse, asking(act.set_new, choices.countdown)),
            hint("Tap how many dice. At each roll, those that show these faces leave."),
            number_grid(range(1, 9), asking(act.start_new)),
            number_form("More dice", "Start", asking(act.start_new)),
            [h("h3", "Dying, from END"), h("div.options", dying)] if dying else None,
        ],
    )


@draws(sheets.COUNTDOWN)
def _countdown(state: State, id: str) -> Panel:
    countdown, rules = state.shelf.need(Countdown, id), act.mechanic(state)
    left, fuse = act.state_of(state, countdown), countdown.fuse
    is_stopped = bool(left.stopped_at)
    return Panel(
        "Countdown",
        [
            text_field(
                "Name", countdown.name, "The bomb", lambda name: do(act.edit, countdown, name, fuse)
            ),
            stepper("Dice left", "", left.dice, asking(act.set_dice, countdown)),
            speed_choice(rules, fuse, asking(act.edit, countdown, countdown.name)),
            h("p", _status(rules, countdown, left), aria_live="polite"),
            h(
                "div.tiles",
                button(
                    "",
                    do(act.set_stopped, countdown, not is_stopped),
                    "Restart" if is_stopped else "Stop",
                ),
                button("", do(act.refill, countdown), f"Back to {fuse.dice}d6"),
                button("", sheet(sheets.SHARE_COUNTDOWN, id) if left.dice else None, "Share"),
                button("danger", do(act.remove, countdown), "Remove"),
            ),
            button("primary", do(close_sheets), "Done"),
        ],
    )

"""Countdowns: the row that stays in view, and the sheets behind it."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.mechanics import Countdowns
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
from aplomb.views.widgets import button, hint, icon, item, number_grid, options, own_words

_MOST_DRAWN = 8


def _figures(rules: Countdowns, countdown: Countdown) -> tuple[str, str]:
    dice, speed = countdown.dice, countdown.fuse.speed
    return f"{float(rules.rolls(dice, speed)):.1f}", percent(rules.last(dice, speed))


def _status(rules: Countdowns, countdown: Countdown) -> str:
    if not countdown.dice:
        return "No dice are left: it happens."
    rolls, last = _figures(rules, countdown)
    left = plural(countdown.dice, "die", "dice") + ", stopped" * countdown.stopped
    return f"{left}. Expect {rolls} more rolls; {last} that the next is the last."


def _thrown(roll: PlainRoll) -> El:
    dice = [h("span.gone" if die.total >= roll.leaves else "span", chain(die)) for die in roll.dice]
    return h("span.hand", dice, key=roll.id)


def _chip(state: State, countdown: Countdown, alone: bool) -> El:
    rules, roll = act.mechanic(state), state.shelf.get(PlainRoll, countdown.last)
    left = f"{countdown.dice} left" if alone else str(countdown.dice)
    left += ", stopped" * bool(countdown.stopped and roll)
    below: Child = h("small", "stopped" if countdown.stopped else "tap to roll")
    if roll and len(roll.dice) <= (_MOST_DRAWN if alone else _MOST_DRAWN // 2):
        below = _thrown(roll)
    elif roll:
        below = h("small", f"{len(roll.dice) - roll.staying} gone")
    rolls, last = _figures(rules, countdown)
    figures = h("small", f" · ~{rolls} rolls · {last} next") if alone and countdown.dice else None
    return button(
        "fuse" if countdown.dice else "fuse.burnt",
        do(act.tick, countdown.id),
        h(
            "span.fuse-top",
            h("bdi", countdown.title, data_cut=True),
            h("b", f" {left}" if countdown.dice else " Now!"),
            figures,
        ),
        below,
        title=_status(rules, countdown),
        data_countdown=countdown.dice,
    )


def running(state: State) -> El | None:
    found = sorted(state.shelf.all(Countdown), key=lambda each: each.stopped)
    if not found:
        return None
    manage = button("tool", sheet(sheets.COUNTDOWNS), icon("dots"), aria_label="Countdowns")
    return h(
        "div.fuses", h("div.slide", [_chip(state, each, not found[1:]) for each in found]), manage
    )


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
        item(each.title, _status(rules, each), sheet(sheets.COUNTDOWN, each.id))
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
    now, rules = state.shelf.need(Countdown, id), act.mechanic(state)
    set, fuse = asking(act.change, now), now.fuse
    return Panel(
        "Countdown",
        [
            text_field("Name", now.name, "The bomb", lambda name: set(replace(now, name=name))),
            stepper("Dice left", "", now.dice, lambda n: set(replace(now, dice=n))),
            speed_choice(rules, fuse, lambda each: set(replace(now, fuse=each))),
            h("p", _status(rules, now), aria_live="polite"),
            h(
                "div.tiles",
                button(
                    "",
                    set(replace(now, stopped=not now.stopped)),
                    "Restart" if now.stopped else "Stop",
                ),
                button(
                    "",
                    set(replace(now, dice=fuse.dice, stopped=False, last="")),
                    f"Back to {fuse.dice}d6",
                ),
                button("", sheet(sheets.SHARE_COUNTDOWN, id) if now.dice else None, "Share"),
                button("danger", do(act.remove, now), "Remove"),
            ),
            button("primary", do(close_sheets), "Done"),
        ],
    )

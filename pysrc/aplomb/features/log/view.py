"""The log, and an evening's summary."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, islice

from aplomb.app.navigation import go_back, select
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.sheets import DETAILS_SHEET
from aplomb.features.log.actions import (
    chosen_day,
    clear_log,
    copy_log,
    export_log,
    filter_by_character,
    filter_by_day,
    filtered_rolls,
)
from aplomb.features.log.sheets import CLEAR_LOG_SHEET, SUMMARY_SHEET
from aplomb.features.log.state import LOG_PAGE, LogFilter
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.model.characters import Character
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.model.words import number, plural
from aplomb.store import log
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tips import install_tip, unreadable_tip
from aplomb.ui.tree import Child, Dropdown, Element, h
from aplomb.ui.widgets import button, hint, join_with_dots, outcome_mark, row

_AT_A_GLANCE = 6


def _amount(card: Card) -> Element:
    """The damage, where there is any to write down."""
    if isinstance(card.roll, Roll) and card.roll.attempt.attack and card.verdict:
        amount = (
            card.damage_result.amount if card.damage_result else None if card.awaits_damage else 0
        )
        if amount is not None:
            return h("span.total", number(amount), " ", h("small", "damage"))
    return h("span.total", number(card.total))


@lru_cache(maxsize=2 * LOG_PAGE)
def _entry(roll: LoggedRoll) -> Element:
    card = cards.read(roll)
    claim = [f"{card.points_claimed} CP"] if card.points_claimed else []
    line = button(
        "entry",
        opens(DETAILS_SHEET, roll.id),
        h("small.when", f"#{roll.number} · {log.format_time(roll.at)} "),
        h("b", outcome_mark(card.tier), f"{card.headline} "),
        _amount(card),
        h(
            "small.facts",
            " ",
            join_with_dots([*card.subject, card.target_text, *card.tags, *claim]),
        ),
        h(
            "small.working",
            f" {cards.describe_sum(card)}",
            h("b", f" · {card.damage_words}") if card.damage_words else None,
        ),
    )
    return h("li", line, data_log_entry=True, data_tier=card.tier)


def latest_rolls(state: State) -> Child:
    latest = [_entry(roll) for roll in islice(log.newest_first(state.records), _AT_A_GLANCE)]
    return [h("h2", "Latest rolls"), h("ol.log", latest) if latest else hint("None yet.")]


def _filter(title: str, show: Callable[[str], Tap], names: dict[str, str], chosen: str) -> Element:
    choices = [h("option", name, value=value) for value, name in names.items()]
    return h("select", choices, aria_label=title, on=Dropdown(show), value=chosen)


def _filters(state: State) -> Element:
    chosen_id = state.selection(LogFilter).character
    people = {each.id: each.title for each in state.records.all(Character) if not each.foe}
    if chosen_id:
        people.setdefault(chosen_id, "Deleted character")
    days = {str(day): log.day_name(day) for day in log.days(state.records)}
    day = str(chosen_day(state) or "")
    return row(
        _filter(
            "Character",
            do_with(filter_by_character),
            {"": "Everyone", **people},
            chosen_id,
        ),
        _filter("Day", do_with(filter_by_day), {"": "Every day", **days}, day),
    )


def log_view(state: State) -> Child:
    keys, shown = log.keys(state.records), state.selection(LogFilter).rolls_shown
    if not keys:
        return [h("h2", "Log"), hint("Every roll will be here, newest first.")]
    rolls = list(islice(filtered_rolls(state), shown + 1))
    days = [
        h("div", h("h3", day), h("ol.log", map(_entry, those)))
        for day, those in groupby(rolls[:shown], key=lambda roll: log.day_name(roll.at))
    ]
    older = button(
        "",
        do(select, state.selection(LogFilter)._replace(rolls_shown=shown + LOG_PAGE)),
        "Show older rolls",
    )
    return [
        h("h2.unseen", "Log"),
        _filters(state),
        row(
            button("", opens(SUMMARY_SHEET), "Summary"),
            button("", do(copy_log), "Copy"),
            button("", do(export_log), "CSV"),
            button("danger", opens(CLEAR_LOG_SHEET), "Delete"),
        ),
        unreadable_tip(state, keys[-shown:]),
        h("div.stack", days or hint("No roll matches.")),
        older if rolls[shown:] else None,
        install_tip(state),
    ]


@draws(CLEAR_LOG_SHEET)
def _clear_log(state: State) -> SheetContent:
    count = plural(sum(1 for _ in filtered_rolls(state)), "roll")
    return SheetContent(
        f"Delete {count}?",
        [
            h(
                "p",
                "These are the rolls that the log’s filters show. "
                "No CP, task, countdown or fight changes.",
            ),
            row(
                button("", do(go_back), "Keep them"),
                button("danger", do(clear_log), f"Delete {count}"),
            ),
        ],
    )

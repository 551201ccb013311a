"""The Log tab, and the short list of latest rolls that a wide screen shows beside the card."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, islice

from aplomb.app import State, Tap, do, do_with, go_back, select
from aplomb.features.log.actions import (
    LOG_PAGE,
    LogFilter,
    chosen_day,
    clear_log,
    copy_log,
    export_log,
    filter_by_character,
    filter_by_day,
    filtered_rolls,
)
from aplomb.features.log.sheets import CLEAR_LOG_SHEET, EXPORT_SHEET, SUMMARY_SHEET
from aplomb.features.rolling.sheets import DETAILS_SHEET
from aplomb.games import card_text, cards
from aplomb.games.cards import Card
from aplomb.model import Character, HealthRoll, LoggedRoll, Roll, number, plural
from aplomb.store import log
from aplomb.ui import (
    Child,
    Dropdown,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    join_with_dots,
    list_button,
    opens,
    outcome_mark,
    row,
    user_text,
)
from aplomb.ui.tips import unreadable_tip

_LATEST_ROLLS_SHOWN = 6


def _total(card: Card) -> Element:
    """Draw an attack's damage where that is known, and otherwise the roll's total."""
    is_attack = isinstance(card.roll, Roll) and card.roll.attempt.attack
    if is_attack and card.verdict and not card.others:
        damage = 0 if card.verdict.tier < 0 else None
        if card.damage_result:
            damage = card.damage_result.amount
        if damage is not None:
            return h("span.total", number(damage), " ", h("small", "damage"))
    if isinstance(card.roll, HealthRoll) and not card.total:
        return h("span.total")
    return h("span.total", number(card.total))


@lru_cache(maxsize=2 * LOG_PAGE)
def _log_entry(roll: LoggedRoll) -> Element:
    card = cards.read(roll)
    facts = [*card.subject, card.target_text, *card.tags]
    if isinstance(roll, HealthRoll) and roll.working:  # the next line has it
        facts.remove(roll.working)
    facts += [words.replace(" claimed", "", 1) for words in card.claims_in_words]
    attack = roll.attempt.attack if isinstance(roll, Roll) else None
    if attack and attack.power:
        facts.append(f"power {attack.power}")
    results = card.results
    if isinstance(roll, HealthRoll) and roll.void:
        results = card.note
    damage = h("b", " · ", user_text(results)) if results else None
    entry = button(
        "entry",
        opens(DETAILS_SHEET, roll.id),
        h("small.when", f"#{roll.number} · {log.format_time(roll.at)} "),
        h("b", outcome_mark(card.tier), f"{card.headline} "),
        _total(card),
        h("small.facts", " ", join_with_dots(facts)),
        h("small.working", f" {card_text.describe_sum(card)}", damage),
    )
    return h("li", entry, data_log_entry=True, data_tier=card.tier)


def latest_rolls(state: State) -> Child:
    """Draw the last few rolls, whatever the log's filters are."""
    rolls = islice(log.newest_first(state.records), _LATEST_ROLLS_SHOWN)
    entries = [_log_entry(roll) for roll in rolls]
    return [h("h2", "Latest rolls"), h("ol.log", entries) if entries else hint("None yet.")]


def _dropdown(
    title: str, names: dict[str, str], chosen: str, choose: Callable[[str], Tap]
) -> Element:
    options = [h("option", name, value=value) for value, name in names.items()]
    return h("select", options, aria_label=title, on=Dropdown(choose), value=chosen)


def _filter_row(state: State) -> Element:
    character_id = state.selection(LogFilter).character
    heroes = {each.id: each.title for each in state.records.all(Character) if not each.foe}
    if character_id:
        heroes.setdefault(character_id, "Deleted character")
    days = {str(day): log.format_time(day, log.DAY_FORMAT) for day in log.days(state.records)}
    day = str(chosen_day(state) or "")
    by_character, by_day = do_with(filter_by_character), do_with(filter_by_day)
    return row(
        _dropdown("Character", {"": "Everyone", **heroes}, character_id, by_character),
        _dropdown("Day", {"": "Every day", **days}, day, by_day),
    )


def log_view(state: State) -> Child:
    """Draw the Log tab: the filters, and the rolls grouped by day."""
    keys = log.keys(state.records)
    if not keys:
        return [h("h2", "Log"), hint("Every roll will be here, newest first.")]
    log_filter = state.selection(LogFilter)
    limit = log_filter.rolls_shown
    rolls = list(islice(filtered_rolls(state), limit + 1))  # the extra one shows if there are more
    days = [
        h("div", h("h3", day), h("ol.log", map(_log_entry, day_rolls)))
        for day, day_rolls in groupby(rolls[:limit], key=lambda roll: log.day_name(roll.at))
    ]
    show_older = do(select, log_filter._replace(rolls_shown=limit + LOG_PAGE))
    return [
        h("h2.unseen", "Log"),
        _filter_row(state),
        row(
            button("quiet", opens(SUMMARY_SHEET), "Summary"),
            button("quiet", opens(EXPORT_SHEET), "Export or delete"),
        ),
        unreadable_tip(state, keys[-limit:]),
        h("div.stack", days or hint("No roll matches.")),
        button("", show_older, "Show older rolls") if len(rolls) > limit else None,
    ]


@draws(EXPORT_SHEET)
def _export_sheet(state: State) -> SheetContent:
    return SheetContent(
        "The rolls that the log shows",
        list_button("Copy", "As text, for a chat", do(copy_log)),
        list_button("CSV", "As a file, for a spreadsheet", do(export_log)),
        button("danger", opens(CLEAR_LOG_SHEET), "Delete"),
    )


@draws(CLEAR_LOG_SHEET)
def _clear_log_sheet(state: State) -> SheetContent:
    count = plural(sum(1 for _ in filtered_rolls(state)), "roll")
    text = (
        "These are the rolls that the log’s filters show. No CP, task, countdown or fight changes."
    )
    answers = row(
        button("", do(go_back), "Keep them"),
        button("danger", do(clear_log), f"Delete {count}"),
    )
    return SheetContent(f"Delete {count}?", h("p", text), answers)

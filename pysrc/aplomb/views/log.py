"""The log, and an evening's summary."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, islice

from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints
from aplomb.model import Character, Logged, Roll
from aplomb.model.words import number, plural
from aplomb.table import log, sheets
from aplomb.table.actions import data as act
from aplomb.table.actions import evening
from aplomb.table.actions.screen import back, choose
from aplomb.table.state import LOG_PAGE, State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.menu import fault_hint, install_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, Choice, El, h
from aplomb.views.widgets import button, data_table, dotted, hint, mark, own_words, row

_AT_A_GLANCE = 6


def _amount(card: Card) -> El:
    """The damage, where there is any to write down."""
    if isinstance(card.roll, Roll) and card.roll.attempt.blow and card.verdict:
        amount = card.hurt.amount if card.hurt else None if card.awaits_damage else 0
        if amount is not None:
            return h("span.total", number(amount), " ", h("small", "damage"))
    return h("span.total", number(card.total))


@lru_cache(maxsize=2 * LOG_PAGE)
def _entry(roll: Logged) -> El:
    card = cards.read(roll)
    claim = [f"{card.claimed} CP"] if card.claimed else []
    line = button(
        "entry",
        sheet(sheets.DETAILS, roll.id),
        h("small.when", f"#{roll.number} · {log.clock(roll.at)} "),
        h("b", mark(card.tier), f"{card.headline} "),
        _amount(card),
        h("small.facts", " ", dotted([*card.subject, card.against, *card.marks, *claim])),
        h(
            "small.working",
            f" {cards.working(card)}",
            h("b", f" · {card.damage_words}") if card.damage_words else None,
        ),
    )
    return h("li", line, data_log_entry=True, data_tier=card.tier)


def glance(state: State) -> Child:
    latest = [_entry(roll) for roll in islice(log.newest_first(state.shelf), _AT_A_GLANCE)]
    return [h("h2", "Latest rolls"), h("ol.log", latest) if latest else hint("None yet.")]


def _filter(title: str, show: Callable[[str], Tap], names: dict[str, str], chosen: str) -> El:
    choices = [h("option", name, value=value) for value, name in names.items()]
    return h("select", choices, aria_label=title, on=Choice(show), value=chosen)


def _filters(state: State) -> El:
    choices = state.choices
    people = {each.id: each.title for each in state.shelf.all(Character) if not each.foe}
    if choices.log_character:
        people.setdefault(choices.log_character, "Deleted character")
    days = {str(day): log.day_name(day) for day in log.days(state.shelf)}
    day = str(act.chosen_day(state) or "")
    return row(
        _filter(
            "Character",
            asking(act.show_character),
            {"": "Everyone", **people},
            choices.log_character,
        ),
        _filter("Day", asking(act.show_day), {"": "Every day", **days}, day),
    )


def view(state: State) -> Child:
    keys, shown = log.keys(state.shelf), state.choices.log_shown
    if not keys:
        return [h("h2", "Log"), hint("Every roll will be here, newest first.")]
    rolls = list(islice(act.filtered(state), shown + 1))
    days = [
        h("div", h("h3", day), h("ol.log", map(_entry, those)))
        for day, those in groupby(rolls[:shown], key=lambda roll: log.day_name(roll.at))
    ]
    older = button(
        "", do(choose, state.choices._replace(log_shown=shown + LOG_PAGE)), "Show older rolls"
    )
    return [
        h("h2.unseen", "Log"),
        _filters(state),
        row(
            button("", sheet(sheets.SUMMARY), "Summary"),
            button("", do(act.copy_log), "Copy"),
            button("", do(act.export_log), "CSV"),
            button("danger", sheet(sheets.CLEAR_LOG), "Delete"),
        ),
        fault_hint(state, keys[-shown:]),
        h("div.stack", days or hint("No roll matches.")),
        older if rolls[shown:] else None,
        install_hint(state),
    ]


def _hero(who: Character, day: int, rolls: list[Logged], points: bool) -> El:
    ranked = evening.ranked(who, rolls)
    ends = {"Best": ranked[-1:], "Worst": ranked[:1]} if ranked[1:] else {"One roll": ranked}
    lines = [
        h(
            "small",
            f"{name}: ",
            mark(card.tier),
            f"{card.headline}, {number(card.total)} · ",
            dotted(card.subject[1:]),
        )
        for name, found in ends.items()
        for card in found
    ]
    gained = (
        f" +{evening.earned(who, day, rolls)} CP, {number(who.points)} in all" if points else ""
    )
    return h("li.stack.hero", h("p", h("b", own_words(who.title)), gained), lines)


def _award(state: State, day: int) -> Child:
    if all(evening.awarded(who, day) for who in state.heroes):
        take_back = button("quiet", do(evening.award, day, False), "Take it back")
        return row(h("p", h("b", "Each hero has 1 CP for the evening.")), take_back)
    return button("primary", do(evening.award, day, True), "Give each hero 1 CP")


def _heroes(state: State, day: int) -> Child:
    rolls = list(log.newest_first(state.shelf, "", day))
    has_points = bool(state.game.mechanic(CharacterPoints))
    heroes = [_hero(who, day, rolls, has_points) for who in state.heroes]
    return [_award(state, day) if has_points else None, h("ol.stack", heroes)] if heroes else None


@draws(sheets.EVENING)
def _evening(state: State) -> Panel:
    """Always tonight, and everyone, whatever the log's filters show."""
    start = log.day_start(state.world.now)
    return Panel(f"Tonight, {log.day_name(start)}", _day(state, start, ""))


@draws(sheets.SUMMARY)
def _summary(state: State) -> Panel:
    character, day = state.choices.log_character, act.chosen_day(state)
    latest = next(log.newest_first(state.shelf, character, day), None)
    start = log.day_start(latest.at if latest else state.world.now)
    return Panel(log.day_name(start), _day(state, start, character))


def _day(state: State, start: int, character: str) -> Child:
    rolls = list(log.newest_first(state.shelf, character, start))
    tables = []
    for key, tallies in groupby(log.summary(rolls), key=lambda tally: tally.game):
        game = GAMES[key]
        rows = [
            ([mark(each.tier), each.outcome], str(each.seen), f"{each.expected:.1f}")
            for each in tallies
        ]
        tables.append([h("h3", game.name), data_table(("Outcome", "Rolled", "Expected"), rows)])
    claimed = sum(cards.read(roll).claimed for roll in rolls)
    return [
        h("p", plural(len(rolls), "roll") + (f", {claimed} CP claimed." if claimed else ".")),
        _heroes(state, start),
        tables,
        hint(
            "The table counts rolls whose dice and target are known, and no defences. "
            f"A day runs until {log.DAY_STARTS} in the morning."
        ),
        button("", do(back), "Done"),
    ]


@draws(sheets.CLEAR_LOG)
def _clear_log(state: State) -> Panel:
    count = plural(sum(1 for _ in act.filtered(state)), "roll")
    return Panel(
        f"Delete {count}?",
        [
            h(
                "p",
                "These are the rolls that the log’s filters show. "
                "No CP, task, countdown or fight changes.",
            ),
            row(
                button("", do(back), "Keep them"),
                button("danger", do(act.clear_log), f"Delete {count}"),
            ),
        ],
    )

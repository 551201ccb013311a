from itertools import groupby

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.log.actions import chosen_day
from aplomb.features.log.evening import cards_worst_first, has_award, points_earned, set_award
from aplomb.features.log.sheets import EVENING_SHEET, SUMMARY_SHEET
from aplomb.features.log.state import LogFilter
from aplomb.features.log.summary import count_outcomes
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints
from aplomb.model.characters import Character
from aplomb.model.rolls import LoggedRoll
from aplomb.model.words import number, plural
from aplomb.store import log
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, data_table, hint, join_with_dots, outcome_mark, row, user_text


def _hero(character: Character, day: int, rolls: list[LoggedRoll], points: bool) -> Element:
    ranked = cards_worst_first(character, rolls)
    ends = {"Best": ranked[-1:], "Worst": ranked[:1]} if ranked[1:] else {"One roll": ranked}
    lines = [
        h(
            "small",
            f"{name}: ",
            outcome_mark(card.tier),
            f"{card.headline}, {number(card.total)} · ",
            join_with_dots(card.subject[1:]),
        )
        for name, found in ends.items()
        for card in found
    ]
    gained = (
        f" +{points_earned(character, day, rolls)} CP, {number(character.points)} in all"
        if points
        else ""
    )
    return h("li.stack.hero", h("p", h("b", user_text(character.title)), gained), lines)


def _award(state: State, day: int) -> Child:
    if all(has_award(character, day) for character in state.heroes):
        take_back = button("quiet", do(set_award, day, False), "Take it back")
        return row(h("p", h("b", "Each hero has 1 CP for the evening.")), take_back)
    return button("primary", do(set_award, day, True), "Give each hero 1 CP")


def _heroes(state: State, day: int) -> Child:
    rolls = list(log.newest_first(state.records, "", day))
    has_points = bool(state.game.mechanic(CharacterPoints))
    heroes = [_hero(character, day, rolls, has_points) for character in state.heroes]
    return [_award(state, day) if has_points else None, h("ol.stack", heroes)] if heroes else None


@draws(EVENING_SHEET)
def _evening(state: State) -> SheetContent:
    """Always tonight, and everyone, whatever the log's filters show."""
    start = log.day_start(state.environment.now)
    return SheetContent(f"Tonight, {log.day_name(start)}", _day(state, start, ""))


@draws(SUMMARY_SHEET)
def _summary(state: State) -> SheetContent:
    character, day = state.selection(LogFilter).character, chosen_day(state)
    latest = next(log.newest_first(state.records, character, day), None)
    start = log.day_start(latest.at if latest else state.environment.now)
    return SheetContent(log.day_name(start), _day(state, start, character))


def _day(state: State, start: int, character: str) -> Child:
    rolls = list(log.newest_first(state.records, character, start))
    tables = []
    for key, tallies in groupby(count_outcomes(rolls), key=lambda tally: tally.game):
        game = GAMES[key]
        rows = [
            ([outcome_mark(each.tier), each.outcome], str(each.seen), f"{each.expected:.1f}")
            for each in tallies
        ]
        tables.append([h("h3", game.name), data_table(("Outcome", "Rolled", "Expected"), rows)])
    claimed = sum(cards.read(roll).points_claimed for roll in rolls)
    return [
        h("p", plural(len(rolls), "roll") + (f", {claimed} CP claimed." if claimed else ".")),
        _heroes(state, start),
        tables,
        hint(
            "The table counts rolls whose dice and target are known, and no defences. "
            f"A day runs until {log.DAY_STARTS} in the morning."
        ),
        button("", do(go_back), "Done"),
    ]

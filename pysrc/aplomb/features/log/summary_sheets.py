"""Sheets that sum up a day's play: each hero's best and worst roll, their CP, and the outcomes."""

from itertools import groupby

from aplomb.app import State, do, go_back
from aplomb.features.characters.sheets import SHARE_CHARACTER_SHEET
from aplomb.features.characters.standing import describe_standing
from aplomb.features.fight.state import health_of
from aplomb.features.log.actions import LogFilter, filtered_rolls
from aplomb.features.log.evening import (
    cards_worst_first,
    claim_all,
    has_award,
    points_earned,
    set_award,
    unclaimed_rolls,
)
from aplomb.features.log.sheets import EVENING_SHEET, SUMMARY_SHEET
from aplomb.features.log.summary import count_outcomes
from aplomb.features.rolling.calls import call_line
from aplomb.features.rolling.cards import claim_points
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints
from aplomb.model import Character, LoggedRoll, number, plural
from aplomb.store import log
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    data_table,
    draws,
    h,
    hint,
    join_with_dots,
    opens,
    outcome_mark,
    row,
    user_text,
)


def _roll_line(title: str, card: Card) -> Element:
    result = f"{card.headline}, {number(card.total)}"
    details = join_with_dots((result, *card.subject[1:]))  # the subject starts with the hero's name
    return h("small", f"{title}: ", outcome_mark(card.tier), details)


def _hero_entry(state: State, hero: Character, day: int, rolls: list[LoggedRoll]) -> Element:
    """Draw how a hero stands, and their best and worst roll of a day."""
    ranked = cards_worst_first(hero, rolls)
    if len(ranked) > 1:
        lines = [_roll_line("Best", ranked[-1]), _roll_line("Worst", ranked[0])]
    else:
        lines = [_roll_line("One roll", card) for card in ranked]
    health = health_of(state, hero) if state.game.has_fights else None
    if health and health.is_down:
        lines.insert(0, h("small.warn", f"Now {state.game.combat.health.describe(health)}"))
    facts = describe_standing(state, hero)
    if state.game.mechanic(CharacterPoints) and not state.is_kept_elsewhere(hero.id):
        when = "today" if day == log.day_start(state.environment.now) else "that day"
        facts += f" (+{points_earned(hero, day, rolls)} {when})"
    # This phone has kept their count, so the player's own copy is behind.
    is_behind = state.is_rolled_by_player(hero.id) and not state.is_kept_elsewhere(hero.id)
    send = button("quiet", opens(SHARE_CHARACTER_SHEET, hero.id), "Send to their phone")
    heading = h("p", h("b", user_text(hero.title)), f" {facts}")
    return h("li.stack.hero", heading, lines, send if is_behind else None)


def _award_button(state: State, day: int) -> Child:
    """Draw the button that gives the evening's CP or takes it back, and whom to tell of it."""
    heroes = state.heroes_recorded_here
    others = [hero.title for hero in state.heroes if state.is_kept_elsewhere(hero.id)]
    tell = call_line(f"Tell {', '.join(others)}:", "1 CP for the evening") if others else None
    if not heroes:
        return tell
    whom = heroes[0].title if len(heroes) == 1 and (others or not state.is_gm) else "Each hero"
    if all(has_award(hero, day) for hero in heroes):
        take_back = button("quiet", do(set_award, day, False), "Take it back")
        return [
            row(h("p", h("b", user_text(f"{whom} has 1 CP for the evening."))), take_back),
            tell,
        ]
    label = "Take 1 CP for the evening"
    if state.is_gm:
        label = "Give each other hero 1 CP" if others else "Give each hero 1 CP"
    return [tell, button("primary", do(set_award, day, True), label)]


def _unclaimed_section(state: State, day: int, rolls: list[LoggedRoll]) -> Child:
    """List the CP that nobody has claimed, each with its button, and one button for them all."""
    rows = []
    total = 0
    for hero, roll, claim in unclaimed_rolls(rolls, state.heroes):
        card = cards.read(roll)
        about = f"#{roll.number} {card.headline}"
        total += card.points_offered
        words = f"Claim {card.points_offered} CP"
        line = h("p", h("b", user_text(hero.title)), " ", h("small", about))
        label = f"{words}: {hero.title}, roll {roll.number}"
        action = do(claim_points, roll.id, True, claim.by_defender)
        rows.append(row(line, button("narrow", action, words, aria_label=label)))
    if not total:
        return None
    return [
        row(h("h3", f"{total} CP unclaimed"), button("narrow", do(claim_all, day), "Claim all")),
        rows,
    ]


def _heroes_section(state: State, day: int) -> Child:
    if not state.heroes:
        return None
    rolls = list(log.newest_first(state.records, "", day))
    has_points = bool(state.game.mechanic(CharacterPoints))
    entries = [_hero_entry(state, hero, day, rolls) for hero in state.heroes]
    points = (
        [_award_button(state, day), _unclaimed_section(state, day, rolls)] if has_points else None
    )
    return [points, h("ol.stack", entries)]


def _outcome_tables(rolls: list[LoggedRoll]) -> Child:
    """Draw a table for each game, of how often each outcome was rolled and was expected."""
    tables = []
    for game_key, counts in groupby(count_outcomes(rolls), key=lambda count: count.game):
        rows = [
            ([outcome_mark(each.tier), each.outcome], str(each.seen), f"{each.expected:.1f}")
            for each in counts
        ]
        table = data_table(("Outcome", "Rolled", "Expected"), rows)
        tables.append([h("h3", GAMES[game_key].name), table])
    return tables


def _day_summary(state: State, day: int, character_id: str = "", *, has_tables: bool) -> Child:
    """Draw one day's summary. With a character, the counts cover only their rolls."""
    rolls = list(log.newest_first(state.records, character_id, day))
    claimed = sum(
        cards.read(roll).points_offered
        for roll in rolls
        for claim in roll.claims
        if claim.is_made and character_id in ("", claim.hero)
    )
    tables = _outcome_tables(rolls) if has_tables else None
    small_print = f"A day runs until {log.DAY_STARTS} in the morning."
    if tables:
        counted = "The table counts rolls whose dice and target are known, and no defences."
        small_print = f"{counted} {small_print}"
    return [
        h("p", plural(len(rolls), "roll") + (f", {claimed} CP claimed." if claimed else ".")),
        _heroes_section(state, day),
        tables,
        hint(small_print),
        button("", do(go_back), "Done"),
    ]


@draws(EVENING_SHEET)
def _evening_sheet(state: State) -> SheetContent:
    """Sum up today for everyone, whatever the log's filters show."""
    day = log.day_start(state.environment.now)
    return SheetContent(f"Tonight, {log.day_name(day)}", _day_summary(state, day, has_tables=False))


@draws(SUMMARY_SHEET)
def _summary_sheet(state: State) -> SheetContent:
    """Sum up the day of the latest roll that passes the log's filters."""
    latest = next(filtered_rolls(state), None)
    day = log.day_start(latest.at if latest else state.environment.now)
    character_id = state.selection(LogFilter).character
    return SheetContent(log.day_name(day), _day_summary(state, day, character_id, has_tables=True))

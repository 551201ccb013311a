"""The sheet that shows a forecast."""

from aplomb.app import State, do
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.creatures.sheets import THE_FIGHT, Destination
from aplomb.features.fight.fighters import take_out
from aplomb.features.fight.state import current_fight
from aplomb.features.forecast import counts, gaps
from aplomb.features.forecast.progress import FIGHTS, Matchup, forecast_so_far, timer_for
from aplomb.features.forecast.sheets import FORECAST_SHEET
from aplomb.features.forecast.sides import Sides, read_sides
from aplomb.features.forecast.words import WAITING, describe_forecast, describe_share
from aplomb.games.health import as_figure
from aplomb.games.mechanics import Luck
from aplomb.model import Character, Creature
from aplomb.rules.forecast import ENDINGS, Forecast
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    data_table,
    draws,
    h,
    hint,
    opens,
    outcome_mark,
    row,
    user_text,
)

_TIERS = dict(zip(ENDINGS, (3, 2, 0, -2, -1, -4), strict=True))
_NO_PARTY = (
    "A forecast needs a hero in the fight. If the party is on other phones, tap Move to a phone "
    "in each hero’s editor there, and open the link here."
)
_TACTICS = (
    "Everyone attacks whenever they can, with their best weapon: heroes the weakest foe, and foes "
    "any hero. Nobody moves, heals, flees or uses a special ability."
)
_WITH_LUCK = " Nobody spends LUC or shakes off a condition, and an area attack takes one target."


def _lack_row(character: Character, lacked: tuple[str, ...], destination: Destination) -> Element:
    title = character.title
    names = " or ".join(filter(None, (", ".join(lacked[:-1]), lacked[-1])))
    can_leave = destination == THE_FIGHT and not isinstance(character, Creature)
    leave = button("narrow", do(take_out, character.id), "Take out", aria_label=f"Take out {title}")
    return row(
        h("p", h("b", user_text(title)), f" has no {names}."),
        leave if can_leave else None,
        button("narrow", opens(CHARACTER_SHEET, character.id), "Edit", aria_label=f"Edit {title}"),
    )


def _why_no_forecast(sides: Sides, destination: Destination) -> Child:
    if all(hero.situation.health.is_down for hero in sides.heroes):
        return h("p", "The whole party is down." if sides.heroes else _NO_PARTY)
    if not sides.groups:
        return h("p", "A forecast needs a standing foe.")
    rows = [_lack_row(*each, destination) for each in gaps.find_lacks(sides).items()]
    return [hint("A forecast needs these numbers, and does not guess."), rows] if rows else None


def _endings(forecast: Forecast, *, is_anyone_hurt: bool) -> Child:
    """Draw a bar that is divided by the share of each ending, with its legend."""
    shares = {name: forecast.endings.get(name, 0) for name in ENDINGS}
    segments = [
        h("i", data_tier=_TIERS[name], style=f"flex-grow:{count}")
        for name, count in shares.items()
        if count
    ]
    titles = {ENDINGS[0]: "Won, no new wounds"} if is_anyone_hurt else {}
    legend = [
        h(
            "li",
            outcome_mark(_TIERS[name]),
            f"{titles.get(name, name)} ",
            h("b", describe_share(count, forecast.fights)),
        )
        for name, count in shares.items()
    ]
    return h("div.bar", segments, aria_hidden=True), h("ul.legend", legend)


def _hero_table(sides: Sides, forecast: Forecast) -> Element:
    rows = []
    for index, (hero, situation) in enumerate(sides.heroes):
        down = dead = WAITING
        if forecast.fights:
            down = describe_share(forecast.downs[index], forecast.fights)
            dead = describe_share(forecast.deaths[index], forecast.fights)
        name = [user_text(hero.title), " ", h("small", as_figure(situation.health))]
        rows.append((name, "is down" if situation.health.is_down else down, dead))
    return data_table(("Hero", "Goes down", "Dies before it ends"), rows)


def _caveats(state: State, sides: Sides, destination: Destination) -> Child:
    left_out = gaps.find_left_out(sides)
    lines = [f"Ignores, for {title}: {'; '.join(each)}." for title, each in left_out.items()]
    if unarmed := gaps.list_unarmed(sides):
        lines.append(f"Has no weapon, so uses a fist: {', '.join(unarmed)}.")
    if destination != THE_FIGHT:
        lines.insert(0, "It is played as a new fight, with the party’s present wounds.")
    elif current_fight(state).ambushers:
        lines.insert(0, "Ignores the ambush, and starts at initiative.")
    if not state.settings.counts_health:
        lines.append("This phone does not count health, so everyone starts unhurt.")
    return h("div.tip", [h("p", user_text(line)) for line in lines]) if lines else None


def _figures(state: State, sides: Sides, forecast: Forecast) -> Element:
    is_done = forecast.fights >= FIGHTS
    sentence = describe_forecast(
        forecast,
        sides.game.combat.order.turn_name.lower(),
        is_anyone_down=any(hero.situation.health.is_down for hero in sides.heroes),
    )
    return h(
        "div.stack.forecast",
        h("p.forecast-sentence", sentence, role="status", aria_busy=not is_done),
        _endings(
            forecast, is_anyone_hurt=any(each.situation.health.damage for each in sides.heroes)
        ),
        _hero_table(sides, forecast),
        data_forecast=True,
        data_win=f"{forecast.wins / forecast.fights:.4f}" if forecast.fights else None,
        data_fights=forecast.fights,
        data_done=is_done,
    )


def _count_button(
    state: State, verb: str, title: str, alternative: counts.Alternative | None
) -> Element:
    """Draw the button that adds or removes a foe, with the figures that the fight would have."""
    name = h("b", user_text(f"{verb} one {title}"))
    if alternative is None:
        return button("item", None, name)
    forecast = forecast_so_far(state, alternative.matchup)
    wins, someone_down, someone_dead = (
        describe_share(count, forecast.fights)
        for count in (forecast.wins, forecast.someone_down, forecast.someone_dead)
    )
    figures = (f"Party wins {wins}", f"Someone down {someone_down}", f"A death {someone_dead}")
    return button("item", alternative.choose, name, [(" ", h("small", each)) for each in figures])


@draws(FORECAST_SHEET)
def _forecast_sheet(state: State, destination: Destination) -> SheetContent:
    sides = read_sides(state, destination)
    if reason := _why_no_forecast(sides, destination):
        return SheetContent("Forecast", reason)
    matchups = [Matchup.of(sides.heroes, sides.foes)]
    forecast = forecast_so_far(state, matchups[0])
    groups = []
    for group in sides.groups:
        fewer = counts.one_fewer(sides, group, destination)
        more = counts.one_more(sides, group, destination)
        matchups += [each.matchup for each in (fewer, more) if each]
        groups.append(h("h3", user_text(f"{len(group.members)} × {group.title}")))
        remove = _count_button(state, "Remove", group.title, fewer)
        groups.append(row(remove, _count_button(state, "Add", group.title, more)))
    timer = timer_for(state, matchups)
    tactics = _TACTICS + _WITH_LUCK if state.game.mechanic(Luck) else _TACTICS
    return SheetContent(
        "Forecast",
        _figures(state, sides, forecast),
        h("div.stack.forecast-counts", groups, on=timer, aria_busy=bool(timer)),
        _caveats(state, sides, destination),
        hint(f"It plays each fight {FIGHTS:,} times, from where it stands. {tactics}"),
    )

"""Each game's tables and our rulings, drawn from the data that grades the rolls."""

from aplomb.app import State
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.ui import Child, Element, data_table, h


def rules_tables(game: Game) -> Element:
    """Draw one game's tables and rulings under its name."""
    charts = [
        [
            h("h3", chart.title),
            h("p", chart.intro) if chart.intro else None,
            data_table(chart.head, chart.rows) if chart.rows else None,
        ]
        for chart in game.charts()
    ]
    return h("div.stack.rules", h("h2", game.name), charts, data_rules=game.key)


def rules_view(state: State) -> Child:
    """Draw the Rules tab, with the game that is being played first."""
    games = sorted(GAMES.values(), key=lambda game: game is not state.game)
    return [rules_tables(game) for game in games]

"""Each game's tables and our rulings, drawn from the data that grades the rolls."""

from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.table.state import State
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import data_table


def tables(game: Game) -> El:
    charts = [
        [
            h("h3", chart.title),
            h("p", chart.intro) if chart.intro else None,
            data_table(chart.head, chart.rows) if chart.rows else None,
        ]
        for chart in game.charts()
    ]
    return h("div.stack.rules", h("h2", game.name), charts, data_rules=game.key)


def view(state: State) -> Child:
    """The game in play comes first."""
    return [
        tables(game) for game in sorted(GAMES.values(), key=lambda each: each is not state.game)
    ]

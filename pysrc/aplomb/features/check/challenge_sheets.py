"""The sheets that choose the game and the kind of challenge."""

from aplomb.app import State, close_sheets, do
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.check.places import CHALLENGE_FOOT, CHALLENGE_TILES, CHALLENGE_TOP
from aplomb.features.check.sheets import CALL_SHEET, CHALLENGE_SHEET, GAME_SHEET
from aplomb.features.rolling.challenge import set_game, set_kind
from aplomb.features.rolling.targets import table_label_field
from aplomb.games.catalogue import GAMES, describe_call, kind_of
from aplomb.ui import Child, Element, SheetContent, draws, h, list_button, opens, row


def _table_settings(state: State) -> Child:
    return [view.in_settings(state) for view in mechanic_views(state.game)]


def _switch_game(state: State, key: str) -> State:
    return close_sheets(set_game(state, key))


@draws(GAME_SHEET)
def _draw_game_sheet(state: State) -> SheetContent:
    games = [
        list_button(game.name, game.tagline, do(_switch_game, key), game is state.game)
        for key, game in GAMES.items()
    ]
    return SheetContent("Game", games, h("h3", "Table settings"), _table_settings(state))


def _challenge_tiles(state: State) -> Element:
    """Draw a button for each kind of attempt, and for everything else that a GM can call for."""
    challenge = state.table.challenge
    current_kind = kind_of(challenge)
    tiles: list[Child] = [
        list_button(kind.name, kind.hint, do(set_kind, kind.key), kind is current_kind)
        for kind in state.game.offered_kinds()
        if kind is current_kind or not (kind.is_for_fights or kind.target_type == "stat")
    ]
    tiles += [view.in_kinds() for view in mechanic_views(state.game)]
    return h("div.tiles", tiles, CHALLENGE_TILES.ask(state))


def _call_button(state: State) -> Child:
    challenge = state.table.challenge
    if kind_of(challenge).is_for_fights or challenge.needs:  # a task's own sheet has it
        return None
    call = describe_call(challenge)
    detail = call or "Name a stat or skill, and each player gets one button for it."
    return list_button("What to roll", detail, opens(CALL_SHEET, False), bool(call))


@draws(CHALLENGE_SHEET)
def _draw_challenge_sheet(state: State) -> SheetContent:
    return SheetContent(
        "Challenge",
        CHALLENGE_TOP.ask(state),
        _call_button(state),
        _challenge_tiles(state),
        table_label_field(state),
        _table_settings(state),
        row(CHALLENGE_FOOT.ask(state)),
    )

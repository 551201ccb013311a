from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.features.check.challenge import edit_challenge, set_game, set_kind
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.check.target_sheets import label_field
from aplomb.features.countdowns.views import countdowns_button
from aplomb.features.party.sheets import PARTY_SHEET
from aplomb.features.scenes.playing import resume_scene, waiting_scene
from aplomb.features.scenes.sheets import SCENES_SHEET
from aplomb.features.tasks.sheets import TASK_SHEET
from aplomb.games.catalogue import GAMES, describe_needs, kind_of
from aplomb.shell.sheets import CHALLENGE_SHEET, GAME_SHEET
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, list_button, row


def _table_settings(state: State) -> Child:
    return [view.in_settings(state) for view in mechanic_views(state.game)]


@draws(GAME_SHEET)
def _game(state: State) -> SheetContent:
    games = [
        list_button(each.name, each.kinds[0].hint, do(set_game, key), each is state.game)
        for key, each in GAMES.items()
    ]
    return SheetContent("Game", [games, h("h3", "Table settings"), _table_settings(state)])


@draws(CHALLENGE_SHEET)
def _challenge(state: State) -> SheetContent:
    current = state.table.challenge
    kinds = [
        list_button(kind.name, kind.hint, do(set_kind, kind.key), kind is kind_of(current))
        for kind in state.game.offered_kinds()
        if not kind.is_for_fights or kind is kind_of(current)
    ]
    needs = describe_needs(current).capitalize() or "A long task, or a contest."
    several = [
        list_button("Party check", "Everyone rolls.", opens(PARTY_SHEET)),
        list_button("Several rolls", needs, opens(TASK_SHEET), bool(current.needs))
        if kind_of(current).series
        else None,
    ]
    waiting = waiting_scene(state)
    return SheetContent(
        "Challenge",
        [
            list_button(f"Resume {waiting.title}", "", do(resume_scene, waiting.id))
            if waiting
            else None,
            h(
                "div.tiles",
                kinds,
                [view.in_kinds() for view in mechanic_views(state.game)],
                countdowns_button(state),
                several,
            ),
            label_field(current, do_with(edit_challenge)),
            _table_settings(state),
            row(
                button("", opens(SCENES_SHEET), "Scenes"),
                button("", opens(PASTE_SHEET, False), "Open a link"),
            ),
        ],
    )

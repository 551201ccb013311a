"""The frame: top bar, challenge line, card, controls and tabs, with a view or sheet over them."""

from aplomb.app.drafts import TextField, drafts_in_open_sheet
from aplomb.app.navigation import dismiss_notice, go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.controls import roll_controls
from aplomb.features.fight import view as fight_view
from aplomb.features.log import view as log_view
from aplomb.features.odds import view as odds_view
from aplomb.shell import loading, rules_view
from aplomb.shell.stage import challenge_line, ongoing_row, roll_stage, scene_button
from aplomb.shell.tabs import tab_bar
from aplomb.shell.top_bar import top_bar, undo_buttons
from aplomb.ui.fields import with_drafts
from aplomb.ui.sheets import draw_sheet
from aplomb.ui.tree import Child, Element, Tree, h, walk_with_paths
from aplomb.ui.widgets import button, icon, user_text

NO_SHEET = h("dialog", id="sheet")


def _notices(state: State, here: bool) -> Element:
    notice = state.notice
    if not (notice and here):
        return h("div.notices")
    box = h(
        "div.notice.alert" if notice.alert else "div.notice",
        h("p", notice.text, role="alert" if notice.alert else None),
        button("quiet", do(dismiss_notice), icon("close"), aria_label="Dismiss"),
        key=notice.text,
    )
    return h("div.notices", box)


def _side(state: State) -> Element:
    """Draw the view that is open over the table; or on a wide screen, what goes beside the card."""
    body: Child = None
    if state.view == "odds":
        body = odds_view.odds_view(state)
    elif state.view == "log":
        body = log_view.log_view(state)
    elif state.view == "rules":
        body = rules_view.rules_view(state)
    elif state.device.wide:
        body = [odds_view.odds_summary(state), log_view.latest_rolls(state)]
    title = "Odds and latest rolls" if state.view == "roll" else state.view.title()
    return h("section.side", body, key=state.view, aria_label=title, tabindex=0 if body else None)


def side_of(tree: Tree) -> Element | None:
    last = tree[1].body[-1:]
    return last[0] if isinstance(last, tuple) and last else None


def with_side(tree: Tree, state: State) -> Tree:
    top, main, *rest = tree
    parts = [each for each in main.body[:-1] if isinstance(each, Element)]
    return top, main._replace(body=(*parts, _side(state))), *rest


def field_values(state: State) -> dict[str, str]:
    fields = (each.on for _, each in walk_with_paths((_dialog(state),)))
    return {each.title: each.value for each in fields if isinstance(each, TextField)}


def _dialog(state: State) -> Element:
    content = None
    if state.sheets:
        top = state.sheets[-1]
        loading.load(top.sheet.module)
        title, body = draw_sheet(state, top)
        inside, typed = h("div.sheet-body", body), drafts_in_open_sheet(state)
        nested = len(state.sheets) > 1
        heading = h("h2", user_text(title), id="sheet-title", tabindex=-1, autofocus=True)
        close = button("quiet", do(go_back), "Back" if nested else "Close")
        way_back = undo_buttons(state, since=state.sheets_since)
        content = h(
            "div.sheet",
            h("div.sheet-top", heading, way_back, close),
            _notices(state, here=True),
            h("p.unseen.said", aria_live="polite"),
            with_drafts(inside, typed) if typed else inside,
            key=top,
            data_sheet=top.sheet.name,
        )
    return h("dialog", content, id="sheet", aria_labelledby="sheet-title" if content else None)


def draw_screen(state: State, side: Element | None = None) -> Tree:
    """An earlier `side` may stand in, so that a card need not wait for what is beside it."""
    fighting, turns, order = state.table.fighting, None, None
    if fighting:
        turns, order, shown, pad = fight_view.fight_screen(state, scene_button(state))
    else:
        shown, pad = roll_stage(state), roll_controls(state)
    notices = _notices(state, here=not state.sheets)
    parts = (
        challenge_line(state),
        order,
        h("div.between", ongoing_row(state), notices),
        shown,
        pad,
        side or _side(state),
    )
    main = h("main", parts, data_view=state.view)
    current = "fight" if fighting and state.view == "roll" else state.view
    return top_bar(state, turns), main, tab_bar(current, state.game.has_fights), _dialog(state)

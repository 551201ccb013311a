"""The whole screen: the top bar, the table, the tabs, and any view or sheet that is open."""

from functools import lru_cache

from aplomb.app import State, dismiss_notice, do, go_back
from aplomb.app.drafts import TextField, drafts_in_open_sheet
from aplomb.shell import loading
from aplomb.shell.top_bar import top_bar, undo_buttons
from aplomb.ui import (
    ABOVE_CARD,
    ONGOING,
    ONGOING_TOOLS,
    SIDE_PANEL,
    TABLE,
    TABS,
    Child,
    Element,
    Tab,
    Tree,
    button,
    draw_sheet,
    h,
    icon,
    user_text,
    walk_with_paths,
    with_drafts,
)

NO_SHEET = h("dialog", id="sheet")


def _notice_area(state: State, *, shows_notice: bool) -> Element:
    """Draw a place for the notice. The screen and the open sheet each have one; one shows it."""
    notice = state.notice
    if not (notice and shows_notice):
        return h("div.notices")
    box = h(
        "div.notice.alert" if notice.alert else "div.notice",
        h("p", notice.text, role="alert" if notice.alert else None),
        button("quiet", do(dismiss_notice), icon("close"), aria_label="Dismiss"),
        key=notice.text,
    )
    return h("div.notices", box)


def _between(state: State) -> Element:
    """Draw what is under way, and the notice. On a short screen they share one row."""
    ongoing = None
    if any(buttons := ONGOING.ask(state)):
        ongoing = h("div.ongoing-row", h("div.slide", buttons), ONGOING_TOOLS.ask(state))
    is_crowded = ongoing and state.notice and not state.sheets
    notices = _notice_area(state, shows_notice=not state.sheets)
    return h("div.between.crowded" if is_crowded else "div.between", ongoing, notices)


def _tabs(state: State) -> tuple[Tab, ...]:
    return tuple(filter(None, TABS.ask(state)))


@lru_cache(maxsize=16)
def _tab_bar(tabs: tuple[Tab, ...], current: str) -> Element:
    buttons = [
        button(
            "", tap, icon(name), name.title(), aria_current=name == current or None, data_tab=name
        )
        for name, tap, _ in tabs
    ]
    return h("nav.tabs", buttons, aria_label="Views")


def _side_panel(state: State) -> Element:
    """Draw the view that is open over the table; or on a wide screen, what goes beside the card."""
    body: Child = None
    if state.view != "roll":
        body = [tab.draw(state) for tab in _tabs(state) if tab.name == state.view and tab.draw]
    elif state.device.wide:
        body = SIDE_PANEL.ask(state)
    title = "Odds and latest rolls" if state.view == "roll" else state.view.title()
    return h("section.side", body, key=state.view, aria_label=title, tabindex=0 if body else None)


def _sheet_dialog(state: State) -> Element:
    """Draw the dialog that holds the top sheet. It is empty if no sheet is open."""
    if not state.sheets:
        return NO_SHEET
    opened = state.sheets[-1]
    loading.load(opened.sheet.module)
    content = draw_sheet(state, opened)
    body = h("div.sheet-body", content.body)
    if drafts := drafts_in_open_sheet(state):
        body = with_drafts(body, drafts)
    header = h(
        "div.sheet-top",
        h("h2", user_text(content.title), id="sheet-title", tabindex=-1, autofocus=True),
        undo_buttons(state, since=state.sheets_since),
        button("quiet", do(go_back), "Back" if len(state.sheets) > 1 else "Close"),
    )
    sheet = h(
        "div.sheet",
        header,
        _notice_area(state, shows_notice=True),
        h("p.unseen.said", aria_live="polite"),  # the page fills it in for screen readers
        body,
        key=opened,
        data_sheet=opened.sheet.name,
    )
    # Players look at this phone to scan a QR code, and a secret target may lie behind the sheet.
    has_code = any("data-qr" in element.attrs for _, element in walk_with_paths((body,)))
    return h("dialog", sheet, id="sheet", aria_labelledby="sheet-title", data_hides_screen=has_code)


def draw_screen(state: State, side: Element | None = None) -> Tree:
    """Draw the top bar, the main area, the tabs and the sheet's dialog, in that order.

    `side` is an earlier side panel to use again, so that a card need not wait for a new one.
    """
    table = TABLE.first(state)
    assert table
    main = h(
        "main",
        ABOVE_CARD.ask(state),
        _between(state),
        table.stage,
        table.controls,
        side or _side_panel(state),
        data_view=state.view,
    )
    tabs = _tab_bar(_tabs(state), table.tab if state.view == "roll" else state.view)
    return top_bar(state), main, tabs, _sheet_dialog(state)


def side_panel_of(tree: Tree) -> Element | None:
    """Give the side panel of a screen, which is the last thing in its main area."""
    children = tree[1].body
    return children[-1] if isinstance(children, tuple) and children else None


def redraw_side_panel(tree: Tree, state: State) -> Tree:
    """Draw a screen's side panel again, and leave the rest of it as it is."""
    top, main, *rest = tree
    others = [child for child in main.body[:-1] if isinstance(child, Element)]
    return top, main._replace(body=(*others, _side_panel(state))), *rest


def field_values(state: State) -> dict[str, str]:
    """Give the value behind each field of the open sheet, by the field's title."""
    handlers = (element.on for _, element in walk_with_paths((_sheet_dialog(state),)))
    return {field.title: field.value for field in handlers if isinstance(field, TextField)}

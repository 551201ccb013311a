"""The menu, with this phone's settings and whatever the features add to it."""

from aplomb.app import State, do, do_with, edit_record, go_back, request_effect, set_role
from aplomb.app.session import NOT_SAVING
from aplomb.model import TEXT_SIZES, THEMES
from aplomb.model.immutable import replace
from aplomb.shell.sheets import MENU_SHEET, UPDATE_SHEET
from aplomb.ui import (
    MENU_ENTRIES,
    MENU_WARNINGS,
    RESCUE_BUTTONS,
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    option_buttons,
    row,
    toggle,
)
from aplomb.ui.tips import install_tip

_OFFLINE_STATUS = {
    "ready": "Ready offline: the whole app is on this phone.",
    "pending": "Saving the app on this phone, for when there is no signal…",
    "failed": "Not yet ready offline: some files could not be saved. It tries again when you are "
    "back online. Rolling works.",
    "unavailable": "This browser cannot keep the app for offline use. If you came from a chat "
    "app, open the page in your usual browser. Rolling works.",
}
_PLAIN_HTTP = (
    "On plain http the app cannot work offline, use the share sheet or the clipboard, or keep "
    "the screen awake. Rolling works."
)


def _set_text_size(state: State, size: str) -> State:
    state = state.with_record(replace(state.settings, text_size=size))
    return state.undoable("setting", "the change of text size")


def _device_settings(state: State) -> Child:
    """Draw the choices of theme and text size, and a switch for each extra that works here."""
    settings = state.settings
    change = do_with(edit_record, settings)
    themes = {name: name.title() for name in THEMES}
    theme = option_buttons(
        "Theme", themes, settings.theme, lambda name: change(replace(settings, theme=name))
    )
    sizes = {size: f"{size}%" if size.isdigit() else "Phone’s" for size in TEXT_SIZES}
    text_size = option_buttons("Text size", sizes, settings.text_size, do_with(_set_text_size))
    awake = toggle(
        "Keep the screen awake", "", settings.awake, lambda on: change(replace(settings, awake=on))
    )
    vibrate = toggle(
        "Vibrate on a roll", "", settings.vibrate, lambda on: change(replace(settings, vibrate=on))
    )
    return [
        theme,
        h("div.text-sizes", h("b", "Text size"), text_size),
        awake if state.device.can_stay_awake else None,
        vibrate if state.device.can_vibrate else None,
    ]


@draws(MENU_SHEET)
def _draw_menu_sheet(state: State) -> SheetContent:
    return SheetContent(
        "Menu",
        MENU_WARNINGS.ask(state),
        h("div.tiles", MENU_ENTRIES.ask(state)),
        toggle("I am the GM", "Foes, scenes and awards", state.is_gm, do_with(set_role)),
        _device_settings(state),
        h("p.tip.warn", NOT_SAVING) if state.records.pending else None,
        hint(_OFFLINE_STATUS[state.device.offline] if state.device.secure else _PLAIN_HTTP),
        install_tip(state),
    )


@draws(UPDATE_SHEET)
def _draw_update_sheet(state: State) -> SheetContent:
    """Ask before an update that would lose unsaved records or typed text."""
    is_unsaved = bool(state.records.pending)
    lost = "what this browser has refused to save" if is_unsaved else "text that you typed and left"
    warning = h("p", f"Updating reloads the page, and that loses {lost}.")
    buttons = row(
        button("", do(go_back), "Not now"),
        RESCUE_BUTTONS.ask(state) if is_unsaved else None,
        button("danger", do(request_effect, "update"), "Update anyway"),
    )
    return SheetContent("Update now?", warning, buttons)

"""The menu: settings, being offline, your data, and the credits."""

from dataclasses import replace

from aplomb import __version__
from aplomb.app.editing import edit_record
from aplomb.app.navigation import go_back, request_effect
from aplomb.app.session import NOT_SAVING
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.backup.actions import back_up
from aplomb.features.backup.sheets import DATA_SHEET
from aplomb.features.backup.views import room_section
from aplomb.features.characters.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.features.countdowns.views import countdown_list_button
from aplomb.features.log.sheets import EVENING_SHEET
from aplomb.features.scenes.sheets import SCENES_SHEET
from aplomb.games.mechanics import CharacterPoints
from aplomb.model.settings import THEMES
from aplomb.shell.sheets import ABOUT_SHEET, MENU_SHEET, UPDATE_SHEET
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tips import install_tip
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, list_button, option_buttons, row, toggle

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


def _menu_tiles(state: State) -> Element:
    """Draw the buttons that lead to other sheets."""
    tiles: list[Child] = [
        list_button("Scenes", "Prepare an evening", opens(SCENES_SHEET)),
        list_button("Open a link", "Or paste a stat block", opens(PASTE_SHEET, THE_FIGHT)),
        list_button("Your data", "Back up and restore", opens(DATA_SHEET)),
        list_button("About", "Credits and licences", opens(ABOUT_SHEET)),
    ]
    detail = "A CP for each hero" if state.game.mechanic(CharacterPoints) else "How it went"
    tiles.append(list_button("End the evening", detail, opens(EVENING_SHEET)))
    return h("div.tiles", tiles, countdown_list_button(state))


def _device_settings(state: State) -> Child:
    """Draw the choice of theme, and a switch for each extra that this phone can do."""
    settings = state.settings
    change = do_with(edit_record, settings)
    themes = {name: name.title() for name in THEMES}
    theme = option_buttons(
        "Theme", themes, settings.theme, lambda name: change(replace(settings, theme=name))
    )
    awake = toggle(
        "Keep the screen awake", "", settings.awake, lambda on: change(replace(settings, awake=on))
    )
    vibrate = toggle(
        "Vibrate on a roll", "", settings.vibrate, lambda on: change(replace(settings, vibrate=on))
    )
    return [
        theme,
        awake if state.device.can_stay_awake else None,
        vibrate if state.device.can_vibrate else None,
    ]


@draws(MENU_SHEET)
def _draw_menu_sheet(state: State) -> SheetContent:
    body = [
        room_section(state),
        _menu_tiles(state),
        _device_settings(state),
        h("p.tip.warn", NOT_SAVING) if state.records.pending else None,
        hint(_OFFLINE_STATUS[state.device.offline] if state.device.secure else _PLAIN_HTTP),
        install_tip(state),
    ]
    return SheetContent("Menu", body)


@draws(UPDATE_SHEET)
def _draw_update_sheet(state: State) -> SheetContent:
    """Ask before an update that would lose unsaved records or typed text."""
    if state.records.pending:
        lost = "what this browser has refused to save"
        backup_button = button("primary", do(back_up), "Back up")
    else:
        lost = "text that you typed and left"
        backup_button = None
    warning = h("p", f"Updating reloads the page, and that loses {lost}.")
    buttons = row(
        button("", do(go_back), "Not now"),
        backup_button,
        button("danger", do(request_effect, "update"), "Update anyway"),
    )
    return SheetContent("Update now?", [warning, buttons])


@draws(ABOUT_SHEET)
def _draw_about_sheet(state: State) -> SheetContent:
    body = [
        h("p", "An unofficial aid for two games. It has no accounts and sends nothing anywhere."),
        h("p", h("cite", "Dungeons of Olde"), ", © 2016–2017 Jeff George, dungeonsofolde.com."),
        h(
            "p",
            h("cite", "What’s OLD is NEW"),
            ", by Russ Morrissey, EN Publishing, woinrpg.com. The supporting figures come "
            "from its Rules Reference Document (woinrules.com), which is offered under "
            "CC BY 4.0 (creativecommons.org/licenses/by/4.0/legalcode).",
        ),
        h("p", "It runs on PyScript, Pyodide and Python."),
        h("a.button", "Licences", href=state.device.licences, target="_blank"),
    ]
    return SheetContent(f"Aplomb {__version__}", body)

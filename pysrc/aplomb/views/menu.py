"""The menu: settings, being offline, your data, and the credits."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb import __version__
from aplomb.model.seat import THEMES
from aplomb.model.words import plural, quoted
from aplomb.table import log, sheets
from aplomb.table.actions.data import back_up, delete_unreadable
from aplomb.table.actions.editing import edit
from aplomb.table.actions.screen import ask_page, back
from aplomb.table.session import NOT_SAVING, unreadable
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.mechanics import views_of
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, item, options, row, toggle

_OFFLINE = {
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
_INSTALL = {
    "prompt": "Install Aplomb to open it from your home screen, with or without a signal.",
    "menu": "To keep Aplomb at hand, choose Install or Add to Home Screen in the browser’s menu.",
    "ios": "Safari clears a site’s rolls, characters and offline copy after seven days without a "
    "visit. To keep them, tap Safari’s Share button, then Add to Home Screen. The installed app "
    "starts empty: carry things over with a backup.",
}


def install_hint(state: State) -> El | None:
    """Shown beside characters and the log, where a player has something to lose."""
    how = state.device.install
    if not how or state.device.offline != "ready":
        return None
    install = button("narrow", do(ask_page, "install"), "Install") if how == "prompt" else None
    return h("div.row.tip", h("p", _INSTALL[how]), install)


def fault_hint(state: State, keys: Iterable[str]) -> El | None:
    faults = [fault for key in keys if (fault := state.shelf.fault(key))]
    return h("p.tip.warn", unreadable(faults)) if faults else None


@draws(sheets.MENU)
def _menu(state: State) -> Panel:
    device, settings = state.device, state.settings
    themes, set = {name: name.title() for name in THEMES}, asking(edit, settings)
    awake = toggle(
        "Keep the screen awake", "", settings.awake, lambda on: set(replace(settings, awake=on))
    )
    vibrate = toggle(
        "Vibrate on a roll", "", settings.vibrate, lambda on: set(replace(settings, vibrate=on))
    )
    return Panel(
        "Menu",
        [
            h(
                "div.tiles",
                item("Scenes", "Prepare an evening", sheet(sheets.SCENES)),
                item("Open a link", "Or paste a stat block", sheet(sheets.PASTE)),
                item("Your data", "Back up and restore", sheet(sheets.DATA)),
                item("About", "Credits and licences", sheet(sheets.ABOUT)),
                [view.in_menu() for view in views_of(state.game)],
            ),
            options(
                "Theme", themes, settings.theme, lambda name: set(replace(settings, theme=name))
            ),
            awake if device.can_stay_awake else None,
            vibrate if device.can_vibrate else None,
            h("p.tip.warn", NOT_SAVING) if state.shelf.pending else None,
            hint(_OFFLINE[device.offline] if device.secure else _PLAIN_HTTP),
            install_hint(state),
        ],
    )


def _unreadable(state: State) -> Child:
    faults = [(key, why) for key in state.shelf.keys("") if (why := state.shelf.fault(key))]
    if not faults:
        return None
    rows = [
        row(
            h("p", h("b", quoted(key)), " ", h("small", why)),
            button("narrow.danger", do(delete_unreadable, key), "Delete"),
        )
        for key, why in faults[:20]
    ]
    return [
        h("h3", f"{plural(len(faults), 'record')} that cannot be read"),
        hint("These are kept untouched, and go into a backup as they are."),
        rows,
    ]


@draws(sheets.DATA)
def _data(state: State) -> Panel:
    rolls = plural(len(log.keys(state.shelf)), "roll")
    chooser = h(
        "input.unseen", type="file", accept=".json,application/json,text/plain", data_restore=True
    )
    return Panel(
        "Your data",
        [
            h("p", f"Your characters, scenes, settings and {rolls} are kept on this phone only."),
            row(
                button("primary", do(back_up), "Back up"),
                h("label.button", "Restore a backup", chooser),
            ),
            hint(
                "A backup holds the fight in progress, tasks and countdowns too. Restoring first "
                "says what it would add, change and keep. Where two phones have changed the same "
                "thing, the later change stands."
            ),
            _unreadable(state),
        ],
    )


@draws(sheets.UPDATE)
def _update(state: State) -> Panel:
    full = bool(state.shelf.pending)
    lost = "what this browser has refused to save" if full else "text that you typed and left"
    return Panel(
        "Update now?",
        [
            h("p", f"Updating reloads the page, and that loses {lost}."),
            row(
                button("", do(back), "Not now"),
                button("primary", do(back_up), "Back up") if full else None,
                button("danger", do(ask_page, "update"), "Update anyway"),
            ),
        ],
    )


@draws(sheets.ABOUT)
def _about(state: State) -> Panel:
    return Panel(
        f"Aplomb {__version__}",
        [
            h(
                "p",
                "An unofficial aid for two games. It has no accounts and sends nothing anywhere.",
            ),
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
        ],
    )

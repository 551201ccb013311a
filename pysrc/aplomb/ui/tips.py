from collections.abc import Iterable

from aplomb.app.navigation import request_effect
from aplomb.app.session import describe_unreadable
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button

_INSTALL = {
    "prompt": "Install Aplomb to open it from your home screen, with or without a signal.",
    "menu": "To keep Aplomb at hand, choose Install or Add to Home Screen in the browser’s menu.",
    "ios": "Safari clears a site’s rolls, characters and offline copy after seven days without a "
    "visit. To keep them, tap Safari’s Share button, then Add to Home Screen. The installed app "
    "starts empty: carry things over with a backup.",
}


def install_tip(state: State) -> Element | None:
    """Shown beside characters and the log, where a player has something to lose."""
    how = state.device.install
    if not how or state.device.offline != "ready":
        return None
    install = (
        button("narrow", do(request_effect, "install"), "Install") if how == "prompt" else None
    )
    return h("div.row.tip", h("p", _INSTALL[how]), install)


def unreadable_tip(state: State, keys: Iterable[str]) -> Element | None:
    faults = [fault for key in keys if (fault := state.records.read_error(key))]
    return h("p.tip.warn", describe_unreadable(faults)) if faults else None

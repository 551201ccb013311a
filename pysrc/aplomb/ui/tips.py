"""Tips about keeping data safe, which several features show."""

from collections.abc import Iterable

from aplomb.app import State, do, request_effect
from aplomb.app.session import describe_unreadable
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button

_INSTALL_ADVICE = {
    "prompt": "Install Aplomb to open it from your home screen, with or without a signal.",
    "menu": "To keep Aplomb at hand, choose Install or Add to Home Screen in the browser’s menu.",
    "ios": "Safari clears a site’s rolls, characters and offline copy after seven days without a "
    "visit. To keep them, tap Safari’s Share button, then Add to Home Screen. The installed app "
    "starts empty: carry things over with a backup.",
}


def install_tip(state: State) -> Element | None:
    """Suggest installing the app, if it can be installed and is ready to work offline."""
    method = state.device.install
    if not method or state.device.offline != "ready":
        return None
    install = None
    if method == "prompt":
        install = button("narrow", do(request_effect, "install"), "Install")
    return h("div.row.tip", h("p", _INSTALL_ADVICE[method]), install)


def unreadable_tip(state: State, keys: Iterable[str]) -> Element | None:
    """Warn about the records with these keys that cannot be read, if there are any."""
    errors = [error for key in keys if (error := state.records.read_error(key))]
    return h("p.tip.warn", describe_unreadable(errors)) if errors else None

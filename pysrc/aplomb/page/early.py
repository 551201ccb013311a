"""Taps that came before Python was ready, on a portrait that may not have been the real screen."""

import json

from aplomb.sharing import links
from aplomb.table.state import State
from aplomb.table.taps import Tap
from aplomb.views import portrait
from aplomb.views.screen import screen
from aplomb.views.tree import El, Tree, along, name_of, walk


def _buttons(tree: Tree) -> list[tuple[object, str]]:
    """What each does, and its name less the odds, which follow the target."""
    return [(each.on, name_of(each).partition(",")[0]) for _, each in walk(tree) if each.on]


class Early:
    """`sort` is "own", "link" or "nothing", and `text` the portrait that the boot script drew."""

    def __init__(self, sort: str, text: str) -> None:
        self._sort = sort
        self.shown = portrait.decode(json.loads(text)) if text else portrait.FRAME
        self._first: State | None = None
        self._open, self._address = True, ""

    def _true_portrait(self, state: State) -> Tree:
        """With what its buttons do; or nothing, if the player was shown anything else."""
        if self._sort == "own":
            real = portrait.own(state)
        else:
            link = links.read(self._address)
            if not link or state.seat.fighting or any(step.fuse for step in link.steps):
                return ()  # the buttons are not rolling for the link's challenge
            real = portrait.awaiting(state, state.game.key)
        return real if portrait.encode(real) == portrait.encode(self.shown) else ()

    def began(self, state: State, address: str) -> None:
        self._first, self._address = state, address

    def meant(self, path: tuple[int, ...], state: State) -> Tap | None:
        """What this tap does now. After one is refused so are the rest, which may lean on it."""
        first = self._first
        was_open, self._open = self._open, False
        if not (was_open and first) or state.layered:
            return None
        if any(each.notice and each.notice.alert for each in (first, state)):
            return None
        found: list[El] = along(self._true_portrait(first), path)
        if len(found) < len(path) or any("data-unknown" in each.attrs for each in found):
            return None
        tap = found[-1].on
        if state.deals != first.deals or not isinstance(tap, Tap):
            return None  # a second roll would hide one that nobody has seen
        if _buttons(tuple(found[-1:]))[0] not in _buttons(screen(state)):
            return None
        # Only what sets up the next roll leaves the rest of the screen as it was seen.
        self._open = any(each.attrs.get("class", "").startswith("controls") for each in found)
        return tap

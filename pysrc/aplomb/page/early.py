"""Taps that came before Python was ready, on a portrait that may not have been the real screen."""

from dataclasses import replace
from functools import cached_property

from aplomb.sharing import links
from aplomb.table.state import Notice, State
from aplomb.table.taps import Tap
from aplomb.views import portrait
from aplomb.views.screen import screen
from aplomb.views.tree import Tree, along, walk


def _rolls(tree: Tree) -> list[object]:
    return [each.on for _, each in walk(tree) if "roll" in each.attrs.get("class", "").split()]


class Early:
    """`own` is whether `shown` was the player's own table; `first` is what the start found."""

    def __init__(self, shown: Tree, first: State, address: str, *, own: bool) -> None:
        self._shown, self._first, self._address, self._own = shown, first, address, own
        self._open = True
        self._refused: dict[str, None] = {}
        self._said = ""

    @cached_property
    def _portrait(self) -> Tree:
        """With what its buttons do; or nothing, if the player was shown anything else."""
        state = self._first
        if state.notice and state.notice.alert:
            return ()
        if self._own:
            real = portrait.own(state)
        else:
            link = links.read(self._address)
            if not link or state.seat.fighting or any(step.fuse for step in link.steps):
                return ()  # the buttons are not rolling for the link's challenge
            real = portrait.awaiting(state, state.game.key)
            if _rolls(real) != _rolls(portrait.own(state)):
                return ()  # such as for an attack, whose weapons the player has not seen
        return real if portrait.encode(real) == portrait.encode(self._shown) else ()

    def meant(self, path: tuple[int, ...], state: State) -> Tap | None:
        """What this tap does now. After one is refused so are the rest, which may lean on it."""
        was_open, self._open = self._open, False
        if not was_open or state.layered or (state.notice and state.notice.alert):
            return None
        if state.deals != self._first.deals:  # a second roll would hide one that nobody has seen
            return None
        found = along(self._portrait, path)
        if not found or len(found) < len(path) or any("data-unknown" in at.attrs for at in found):
            return None
        tap = found[-1].on
        if not isinstance(tap, Tap) or all(each.on != tap for _, each in walk(screen(state))):
            return None
        # Only what sets up the next roll leaves the rest of the screen as it was seen.
        self._open = any(each.attrs.get("class") == "controls" for each in found)
        return tap

    def refusing(self, state: State, name: str) -> State:
        """Names each tap that did not count, after whatever the start itself had to say."""
        self._refused[f"“{name}”"] = None
        rolled = state.deals != self._first.deals
        why = "one roll was already made" if rolled else "the screen had changed"
        notice = state.notice or Notice("", alert=True)
        earlier = notice.text.removesuffix(self._said).strip()
        self._said = f"Tapped early, {' and '.join(self._refused)} did not count: {why}."
        return replace(state, notice=notice._replace(text=f"{earlier} {self._said}".strip()))

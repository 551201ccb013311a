"""Taps that came before Python was ready, on a portrait that may not have been the real screen."""

from dataclasses import replace
from functools import cached_property

from aplomb.app.state import Notice, State
from aplomb.app.taps import Tap
from aplomb.model.scenes import CountdownStep
from aplomb.sharing import links
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.shell.frame import draw_screen
from aplomb.shell.snapshots import encode, link_snapshot, table_snapshot
from aplomb.ui.tree import Tree, elements_on_path, walk_with_paths


def _rolls(tree: Tree) -> list[object]:
    return [
        each.on
        for _, each in walk_with_paths(tree)
        if "roll" in each.attrs.get("class", "").split()
    ]


class EarlyTaps:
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
            real = table_snapshot(state)
        else:
            link = links.read(self._address)
            steps = links.steps_in(link) if isinstance(link, StepLink | SceneLink) else ()
            has_countdown = any(isinstance(step, CountdownStep) for step in steps)
            if not link or state.table.fighting or has_countdown:
                return ()  # the buttons are not rolling for the link's challenge
            real = link_snapshot(state, state.game.key)
            if _rolls(real) != _rolls(table_snapshot(state)):
                return ()  # such as for an attack, whose weapons the player has not seen
        return real if encode(real) == encode(self._shown) else ()

    def meant(self, path: tuple[int, ...], state: State) -> Tap | None:
        """What this tap does now. After one is refused so are the rest, which may lean on it."""
        was_open, self._open = self._open, False
        if not was_open or state.can_go_back or (state.notice and state.notice.alert):
            return None
        if (
            state.cards_shown != self._first.cards_shown
        ):  # a second roll would hide one that nobody has seen
            return None
        found = elements_on_path(self._portrait, path)
        if not found or len(found) < len(path) or any("data-unknown" in at.attrs for at in found):
            return None
        tap = found[-1].on
        if not isinstance(tap, Tap) or all(
            each.on != tap for _, each in walk_with_paths(draw_screen(state))
        ):
            return None
        # Only what sets up the next roll leaves the rest of the screen as it was seen.
        self._open = any(each.attrs.get("class") == "controls" for each in found)
        return tap

    def refusing(self, state: State, name: str) -> State:
        """Names each tap that did not count, after whatever the start itself had to say."""
        self._refused[f"“{name}”"] = None
        rolled = state.cards_shown != self._first.cards_shown
        why = "one roll was already made" if rolled else "the screen had changed"
        notice = state.notice or Notice("", alert=True)
        earlier = notice.text.removesuffix(self._said).strip()
        self._said = f"Tapped early, {' and '.join(self._refused)} did not count: {why}."
        return replace(state, notice=notice._replace(text=f"{earlier} {self._said}".strip()))

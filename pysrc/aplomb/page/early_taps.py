"""Judges the taps that were made on a snapshot, before Python was ready.

Such a tap counts only if the snapshot turns out to have matched the real screen.
"""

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


def _roll_button_taps(tree: Tree) -> list[object]:
    return [
        element.on
        for _, element in walk_with_paths(tree)
        if "roll" in element.attrs.get("class", "").split()
    ]


def _has_alert(state: State) -> bool:
    return state.notice is not None and state.notice.alert


class EarlyTaps:
    """Decides, one tap at a time, which early taps count, and reports those that do not."""

    def __init__(self, shown: Tree, first_state: State, address: str, *, own: bool) -> None:
        self._shown = shown  # the snapshot that the boot script drew
        self._first_state = first_state  # as it was just after `address` had been opened
        self._address = address
        self._is_own_table = own  # whether the snapshot was of the player's table, not for a link
        self._is_accepting = True
        self._refused_names: dict[str, None] = {}  # an ordered set
        self._refusal = ""  # the sentence that was last added to the notice

    @cached_property
    def _verified_snapshot(self) -> Tree:
        """The snapshot that was shown, with what its buttons do. It is empty if that was wrong."""
        state = self._first_state
        if _has_alert(state):
            return ()
        if self._is_own_table:
            expected = table_snapshot(state)
        else:
            link = links.read(self._address)
            steps = links.steps_in(link) if isinstance(link, StepLink | SceneLink) else ()
            has_countdown = any(isinstance(step, CountdownStep) for step in steps)
            if not link or state.table.fighting or has_countdown:
                return ()  # the buttons are not rolling for the link's challenge
            expected = link_snapshot(state, state.game.key)
            if _roll_button_taps(expected) != _roll_button_taps(table_snapshot(state)):
                return ()  # such as for an attack, whose weapons the player has not seen
        return expected if encode(expected) == encode(self._shown) else ()

    def _has_rolled(self, state: State) -> bool:
        return state.cards_shown != self._first_state.cards_shown

    def accept(self, path: tuple[int, ...], state: State) -> Tap | None:
        """Give what the button at this path in the snapshot does, or None to refuse the tap.

        Once a tap is refused, so are all later ones, since they may depend on it.
        """
        if not self._is_accepting:
            return None
        self._is_accepting = False
        if state.can_go_back or _has_alert(state):
            return None
        if self._has_rolled(state):  # a second roll would hide one that nobody has seen
            return None
        elements = elements_on_path(self._verified_snapshot, path)
        if not elements or len(elements) < len(path):
            return None
        if any("data-unknown" in element.attrs for element in elements):
            return None  # that part of the snapshot was left blank
        tap = elements[-1].on
        if not isinstance(tap, Tap):
            return None
        if all(element.on != tap for _, element in walk_with_paths(draw_screen(state))):
            return None  # the screen has no such button any more
        # Only what sets up the next roll leaves the rest of the screen as it was seen.
        self._is_accepting = any(element.attrs.get("class") == "controls" for element in elements)
        return tap

    def with_refusal(self, state: State, name: str) -> State:
        """Add a button's name to the notice of refused taps, after anything else that it says."""
        self._refused_names[f"“{name}”"] = None
        names = " and ".join(self._refused_names)
        why = "one roll was already made" if self._has_rolled(state) else "the screen had changed"
        notice = state.notice or Notice("", alert=True)
        other_text = notice.text.removesuffix(self._refusal).strip()
        self._refusal = f"Tapped early, {names} did not count: {why}."
        return replace(state, notice=notice._replace(text=f"{other_text} {self._refusal}".strip()))

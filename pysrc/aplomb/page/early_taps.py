"""Judges the taps that were made on a snapshot, before Python was ready.

Such a tap counts only if the snapshot turns out to have matched the real screen.
"""

from functools import cached_property

from aplomb.app import Notice, State, Tap, do
from aplomb.features.rolling.choices import called_choice
from aplomb.features.rolling.making import roll_check
from aplomb.games.mechanics import RollChoice
from aplomb.model import CountdownStep
from aplomb.model.immutable import replace
from aplomb.sharing import links
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.shell.frame import draw_screen
from aplomb.shell.snapshots import encode, link_snapshot, table_snapshot
from aplomb.ui import Tree, elements_on_path, walk_with_paths


def _roll_button_taps(tree: Tree) -> list[object]:
    return [
        element.on
        for _, element in walk_with_paths(tree)
        if "roll" in element.attrs.get("class", "").split()
    ]


def _as_called_roll(tap: Tap, state: State) -> Tap | None:
    """Give the tap for the roll that the GM has called for, if the player tapped that very roll."""
    called = called_choice(state)
    if not (called and state.character):
        return None
    for choice in state.game.roll_choices(state.character):
        if tap == do(roll_check, choice.ref) and _is_same_roll(choice, called):
            return do(roll_check, called.ref)
    return None


def _is_same_roll(own: RollChoice, called: RollChoice) -> bool:
    # A called skill may have its attribute after its name, as in "stealth (AGI)".
    is_named_alike = called.name == own.name or called.name.startswith(f"{own.name} (")
    return (
        is_named_alike
        and own._replace(ref=called.ref, name=called.name, note=called.note) == called
    )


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
            expected = link_snapshot(state, state.game.key)
        return expected if encode(expected) == encode(self._shown) else ()

    @cached_property
    def _link_set_a_challenge(self) -> bool:
        """Whether the link has left a challenge on the table, and not a countdown or a fight."""
        state = self._first_state
        link = links.read(self._address)
        if isinstance(link, StepLink):
            step = link.step  # a countdown runs beside an earlier challenge, which stays the step
        elif isinstance(link, SceneLink) and link.steps:
            step = state.step  # a scene goes on from wherever this phone had got to
        else:
            return False
        return not (isinstance(step, CountdownStep) or state.table.fighting)

    def _tap_for_link(self, tap: Tap) -> Tap | None:
        """Give what a tap on the controls means now that the link has been read, if anything."""
        state = self._first_state
        if not self._link_set_a_challenge:
            return None
        shown = _roll_button_taps(self._verified_snapshot)
        if tap not in shown or shown == _roll_button_taps(table_snapshot(state)):
            return tap
        # The link has brought roll buttons that the player has not seen, such as their weapons.
        return _as_called_roll(tap, state)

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
        is_control = any(element.attrs.get("class") == "controls" for element in elements)
        if is_control and not self._is_own_table:
            tap = self._tap_for_link(tap)
        if tap is None:
            return None
        if all(element.on != tap for _, element in walk_with_paths(draw_screen(state))):
            return None  # the screen has no such button any more
        # Only what sets up the next roll leaves the rest of the screen as it was seen.
        self._is_accepting = is_control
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

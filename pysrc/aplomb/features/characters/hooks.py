"""What the character sheets need from later features. The shell provides it."""

from collections.abc import Callable
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.sharing.links import Link
from aplomb.ui.tree import Child


class CharacterHooks(NamedTuple):
    open_link: Callable[[State, Link], State]  # for pasted text that holds a link
    more_buttons: Callable[[State], Child]  # they go beneath the list of characters

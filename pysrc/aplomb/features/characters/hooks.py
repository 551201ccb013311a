"""What the character sheets need from later features. The shell provides it."""

from collections.abc import Callable
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.model.characters import Character
from aplomb.sharing.links import Link
from aplomb.ui.tree import Child


class CharacterHooks(NamedTuple):
    """Functions of features that this one may not import."""

    open_link: Callable[[State, Link], State]  # opens a link that was found in pasted text
    more_buttons: Callable[[State], Child]  # draws buttons beneath the list of characters
    health_button: Callable[[State, Character], Child]  # draws the way to a character's health

"""What an action may ask the page to do."""

from collections.abc import Callable
from typing import Any, Literal

from aplomb.model.immutable import immutable
from aplomb.store.records import Store


@immutable()
class Announce:
    """Have a screen reader announce some text."""

    text: str


@immutable()
class Send:
    """Send text by the phone's share sheet, or else copy it to the clipboard."""

    text: str
    link: str = ""
    share: bool = True  # false to copy it even where there is a share sheet


@immutable()
class Download:
    """Save text as a file."""

    name: str
    media_type: str
    text: str
    is_backup: bool = False


@immutable()
class WriteDirectly:
    """Run an action that writes to storage as it goes, to learn how much will fit."""

    action: Callable[[Any, Store], Any]  # from the state and the store to the next state


@immutable()
class ReadClipboard:
    """Run an action on the clipboard's text, which is None if the browser will not give it."""

    action: Callable[[Any, str | None], Any]  # from the state and the text to the next state


Effect = (
    Announce
    | Send
    | Download
    | WriteDirectly
    | ReadClipboard
    | Literal["vibrate", "scroll_to_card", "focus_error", "update", "install"]
)

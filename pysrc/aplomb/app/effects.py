"""What an action may ask the page to do."""

from typing import Literal, NamedTuple


class Announce(NamedTuple):
    """Have a screen reader announce some text."""

    text: str


class Send(NamedTuple):
    """Send text by the phone's share sheet, or else copy it to the clipboard."""

    text: str
    link: str = ""
    share: bool = True  # false to copy it even where there is a share sheet


class Download(NamedTuple):
    """Save text as a file."""

    name: str
    media_type: str
    text: str
    is_backup: bool = False


Effect = (
    Announce
    | Send
    | Download
    | Literal["vibrate", "scroll_to_card", "focus_error", "update", "install", "restore", "paste"]
)

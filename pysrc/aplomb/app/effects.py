"""What an action may ask the page to do."""

from typing import Literal, NamedTuple


class Say(NamedTuple):
    text: str


class Send(NamedTuple):
    """By the share sheet if that is wanted and there is one, and otherwise by the clipboard."""

    text: str
    link: str = ""
    share: bool = True


class Download(NamedTuple):
    name: str
    media_type: str
    text: str
    is_backup: bool = False


Effect = (
    Say
    | Send
    | Download
    | Literal["vibrate", "scroll_to_card", "focus_error", "update", "install", "restore", "paste"]
)

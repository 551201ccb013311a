from dataclasses import dataclass
from typing import ClassVar

from aplomb.model.fields import Id, Stamp

THEMES = ("auto", "dark", "light")
# The settings that a link can carry, with their names on the screen.
TABLE_SETTINGS = {"fail_forward": "failing forward", "exceptional": "exceptional outcomes"}


@dataclass(frozen=True)
class Settings:
    """The table's choices and this phone's, shared by every tab."""

    KIND: ClassVar = "settings"

    id: Id
    fail_forward: bool = False
    exceptional: bool = True
    theme: str = "auto"
    awake: bool = False
    vibrate: bool = False
    set_here: tuple[Id, ...] = ()  # the table settings that this phone's owner chose, and sends
    stamps: tuple[Stamp, ...] = ()

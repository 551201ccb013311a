"""The saved settings: the optional rules that the group plays by, and this phone's preferences."""

from typing import ClassVar

from aplomb.model.fields import Id, Stamp
from aplomb.model.immutable import immutable

THEMES = ("auto", "dark", "light")
# Each size of text, in percent. "auto" follows the phone's own setting.
TEXT_SIZES = ("auto", "100", "125", "150")
# The settings that a link can carry, with their names on the screen.
TABLE_SETTINGS = {"fail_forward": "failing forward", "exceptional": "exceptional outcomes"}


@immutable()
class Settings:
    """The table's choices and this phone's, shared by every tab."""

    KIND: ClassVar = "settings"

    id: Id
    fail_forward: bool = False  # whether a failure in O.L.D./N.E.W. succeeds with a setback
    # Whether an opposed attempt in Dungeons of Olde has more outcomes than Success and Failure.
    exceptional: bool = True
    counts_health: bool = True  # false for a table that keeps hit points on paper
    theme: str = "auto"  # one of `THEMES`
    awake: bool = False  # whether to keep the screen awake
    vibrate: bool = False  # whether a roll makes the phone vibrate
    # The rest of these fields stay on this phone.
    text_size: str = "auto"  # one of `TEXT_SIZES`
    is_gm: bool = False  # false on a player's phone
    # The names of the `TABLE_SETTINGS` that its owner chose. A player's links carry only those.
    set_here: tuple[Id, ...] = ()
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed

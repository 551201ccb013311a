"""The types of saved fields. Each carries its limit, which is checked when a record is read."""

import zlib
from collections.abc import Sized
from typing import Annotated

from aplomb.model.immutable import immutable
from aplomb.rules import LimitError, limits
from aplomb.rules.limits import Limit


@immutable()
class LengthLimit:
    """The most characters in a text, or items in a list."""

    name: str  # it starts the message when a value is refused
    most: int
    unit: str = "characters"  # what is counted

    def check(self, value: Sized) -> None:
        """Refuse a value that is too long."""
        if len(value) > self.most:
            raise LimitError(
                f"{self.name} can hold {self.most:,} {self.unit} at most, not {len(value):,}."
            )


LABEL = LengthLimit("A label", 120)
SCENE_STEPS = LengthLimit("A scene", 30, "steps")

Label = Annotated[str, LABEL]
Name = Annotated[str, LengthLimit("A name", 120)]
Note = Annotated[str, LengthLimit("A note", 400)]
Id = Annotated[str, LengthLimit("An id", 60)]
Adjustment = Annotated[int, limits.ADJUSTMENT]
Modifier = Annotated[int, limits.MODIFIER]
Luck = Annotated[int, limits.LUCK]
Power = Annotated[int, Limit("The number of dice spent on power", 0, limits.POOL.high)]
Pool = Annotated[int, limits.POOL]
Target = Annotated[int, limits.TARGET]
Armour = Annotated[int, limits.ARMOUR]
MaxHealth = Annotated[int, Limit("Health", 0, 99_999)]
Damage = Annotated[int, Limit("Damage", 0, 99_999)]
Score = Annotated[int, limits.SCORE]
Grade = Annotated[int, limits.GRADE]
Exposure = Annotated[int, Limit("A loss of SOAK", 0, 2)]  # 1 halves it, and 2 takes it all
Side = Annotated[int, Limit("A side of a contest", 0, 1)]
RollNumber = Annotated[int, Limit("A roll’s number", 1, 10**9)]
Time = Annotated[int, Limit("A time", 0, 10**13 - 1)]  # milliseconds since 1970


@immutable()
class Stamp:
    """When one field of a record was last changed. See `store/stamps.py`."""

    part: Id  # the field's path, such as "stats.Brawn.modifier", or the name of a group of fields
    at: Time


def new_id(moment: int, token: str) -> str:
    """Make an id that sorts by its time. The token keeps the ids of two tabs apart."""
    return f"{moment:013}-{token}"


def short_id(text: str) -> str:
    """Make an id for links from another id, which it does not give away."""
    return f"{zlib.crc32(text.encode()):08x}"


def time_of_id(record_id: str) -> int:
    """Give the time that an id from `new_id` starts with."""
    return int(record_id[:13])

"""What the jotter saves."""

from typing import ClassVar

from aplomb.model.fields import Id, Label, Stamp
from aplomb.model.immutable import immutable


@immutable()
class Jotting:
    KIND: ClassVar = "jotting"

    id: Id
    place: Label = ""
    weather: Label = ""
    stamps: tuple[Stamp, ...] = ()

    @property
    def title(self):
        return "Jotting"

"""A link that is too long for one QR code travels as several, which wait here for the rest."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from aplomb.model.fields import Id, LengthLimit, Time

MOST_CODES = LengthLimit("A set", 60, "codes")


@dataclass(frozen=True)
class ScannedCodes:
    """The codes of one set that have been scanned so far. The id is the set's checksum."""

    KIND: ClassVar = "scannedcodes"

    id: Id
    texts: Annotated[tuple[str, ...], MOST_CODES]  # empty for each that is still to come
    changed: Time = 0

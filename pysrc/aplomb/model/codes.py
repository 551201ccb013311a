"""A link that is too long for one QR code travels as several, which wait here for the rest."""

from typing import Annotated, ClassVar

from aplomb.model.fields import Id, LengthLimit, Time
from aplomb.model.immutable import immutable

MOST_CODES = LengthLimit("A set", 60, "codes")


@immutable()
class ScannedCodes:
    """The QR codes of one set that have been scanned so far."""

    KIND: ClassVar = "scannedcodes"

    id: Id  # the set's checksum
    # Each code's piece of the link, in order. It is empty for a code that is still to come.
    texts: Annotated[tuple[str, ...], MOST_CODES]
    changed: Time = 0  # when the latest was scanned

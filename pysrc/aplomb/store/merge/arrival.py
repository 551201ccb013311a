"""What has come from another phone, and what its merge has got to."""

from collections.abc import Mapping
from typing import NamedTuple

from aplomb.store.kinds import Record
from aplomb.store.merge.questions import Questions
from aplomb.store.records import Records


class Arrival(NamedTuple):
    """The records that have come from another phone."""

    records: tuple[Record, ...]
    unreadable: Mapping[str, str] = {}  # what that phone could not read, by key
    by_link: bool = False  # whether they came by a link or a QR code, and not in a backup
    versions: Mapping[str, int] = {}  # the format that each came in, by its key here


class Merging(NamedTuple):
    """What a kind of record is told, when one of its records is to be merged."""

    before: Records  # this phone's, as the merge began
    records: Records  # with what has been merged so far
    arrival: Arrival
    questions: Questions
    spare_id: str  # for a record that must be kept beside another of its id

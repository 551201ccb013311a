"""Working out what it would do to take in another phone's records.

A backup, a link and a QR code all come through here, so they give the same result.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aplomb.store.kinds import Record
from aplomb.store.merge import merging
from aplomb.store.merge.arrival import Arrival
from aplomb.store.merge.questions import Question, Questions
from aplomb.store.migrations import arrivals
from aplomb.store.records import Changes, Records


class Merge(NamedTuple):
    """What taking in an arrival would do."""

    changes: Changes
    incoming: Sequence[Record]  # what arrived, under the ids that it has on this phone
    renamed: dict[str, str]  # the original's id, by the id of each character who is a copy
    questions: Sequence[Question]


def merge(
    records: Records, arrival: Arrival, answers: Mapping[str, str], now: int, token: str
) -> Merge:
    """Work out a merge, with the `answers` that have been given to its questions so far."""
    questions = Questions(answers)
    current, arrival, renamed = arrivals.make_current(records, arrival, questions)
    merged, incoming = merging.merge(current, arrival, questions, now, token)
    changes = {key: merged.text(key) for key in merged.changed_since(records)}
    return Merge(changes, incoming, renamed, questions.asked)

"""What has arrived from another phone, kept while the player decides whether to merge it."""

from collections.abc import Mapping
from typing import NamedTuple

from aplomb.app import State
from aplomb.features.backup.preview import Preview
from aplomb.sharing.links import Link
from aplomb.store.merge.arrival import Arrival


class Offer(NamedTuple):
    """A backup, a character or a scene that has arrived, and waits to be accepted."""

    arrival: Arrival
    answers: Mapping[str, str]  # the answers so far to the merge's questions, by question id
    preview: Preview
    link: Link | None = None  # the link that it came in; None for a backup
    address: str = ""  # what the address bar shows meanwhile, so that it outlasts a reload


class WaitingOffer(NamedTuple):
    """Holds the offer that waits for an answer, if there is one."""

    offer: Offer | None = None


def waiting_offer(state: State) -> Offer | None:
    return state.selection(WaitingOffer).offer


def with_offer(state: State, offer: Offer | None) -> State:
    """Set the offer that waits for an answer. None closes it."""
    return state.with_selection(WaitingOffer(offer))

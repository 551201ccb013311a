from collections.abc import Mapping
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.backup.preview import Preview
from aplomb.sharing.links import Link
from aplomb.store.merging import Arrival


class Offer(NamedTuple):
    """A backup, a character or a scene that has arrived, and waits for a yes."""

    arrival: Arrival
    answers: Mapping[str, str]  # those chosen so far, by the id of their question
    preview: Preview
    link: Link | None = None  # what it came in, unless it is a backup
    address: str = ""  # what the address bar shows meanwhile, so that it outlasts a reload


class WaitingOffer(NamedTuple):
    """Holds the offer that waits for an answer, if there is one."""

    offer: Offer | None = None


def waiting_offer(state: State) -> Offer | None:
    return state.selection(WaitingOffer).offer


def with_offer(state: State, offer: Offer | None) -> State:
    return state.with_selection(WaitingOffer(offer))

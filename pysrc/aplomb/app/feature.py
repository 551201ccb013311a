"""How a feature says what it adds to the app.

A *place* is somewhere that features can add to, such as the menu. Its owner asks it for what they
have added, and so need not know them. Each feature lists its additions in its `feature.py`, which
is loaded at start-up. It imports the modules that do the work whole, so that they can wait.
"""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from aplomb.app.state import State
from aplomb.model.immutable import immutable
from aplomb.sharing.links import Link
from aplomb.store.kinds import RecordKind, declare

P = ParamSpec("P")
R = TypeVar("R")


class Addition(NamedTuple):
    """A function that a feature adds to a place."""

    place: "Place[..., Any]"
    part: Callable[..., Any]
    position: int


@immutable()
class Feature:
    """All that one feature adds. Its sheets need no list, since each names its own module."""

    adds: Sequence[Addition] = ()
    records: Sequence[RecordKind] = ()  # the kinds of record that it saves


_parts: dict["Place[..., Any]", list[Callable[..., Any]]] = {}


class Place(Generic[P, R]):
    """Somewhere that features add to. Each addition takes the state and `P`, and gives an `R`."""

    def add(self, part: Callable[Concatenate[State, P], R], position: int = 0) -> Addition:
        """Declare an addition. They are asked by position, and then in the order of features."""
        return Addition(self, part, position)

    @property
    def parts(self) -> Sequence[Callable[Concatenate[State, P], R]]:
        return _parts.get(self, ())

    def ask(self, state: State, *args: P.args, **keywords: P.kwargs) -> list[R]:
        """List what every addition gives."""
        return [part(state, *args, **keywords) for part in self.parts]

    def first(self, state: State, *args: P.args, **keywords: P.kwargs) -> R | None:
        """Give the first answer that is not None, and ask no further."""
        for part in self.parts:
            if (answer := part(state, *args, **keywords)) is not None:
                return answer
        return None


def install(features: Sequence[Feature]) -> None:
    """Make these the app's features, in place of any others."""
    _parts.clear()
    additions = [addition for feature in features for addition in feature.adds]
    for place, part, _ in sorted(additions, key=lambda addition: addition.position):
        _parts.setdefault(place, []).append(part)
    declare(kind for feature in features for kind in feature.records)


# What follows from any action. Each addition takes the state so far and the one before the action.
AFTER_ACTION: Place[[State], State] = Place()
# Opens a link. The flag says that it only names what is on the table already, as a new tab's does.
OPEN_LINK: Place[[Link, bool], State | None] = Place()
# Opens the bytes of a file that the player has chosen.
OPEN_FILE: Place[[bytes], State | None] = Place()
# What the address bar shows after its path.
ADDRESS: Place[[], str | None] = Place()

"""A pool that is rolled until no die is left."""

from dataclasses import dataclass

from aplomb.model.fields import Id, Label, Pool
from aplomb.model.seat import Fuse
from aplomb.rules.limits import Limit

COUNTDOWNS = Limit("The number of countdowns", 0, 20)


@dataclass(frozen=True)
class Countdown:
    """It started as its `fuse` says, and has `dice` left. `last` is its latest roll."""

    id: Id
    name: Label = ""
    fuse: Fuse = Fuse()
    dice: Pool = 0
    stopped: bool = False
    last: Id = ""

    @property
    def title(self) -> str:
        return self.name or "Countdown"

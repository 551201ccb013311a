"""What the list of countdowns keeps while the page is open."""

from typing import NamedTuple

from aplomb.model.scenes import CountdownSpec


class NewCountdown(NamedTuple):
    """The name and the speed that the next countdown will start with."""

    name: str = ""
    spec: CountdownSpec = CountdownSpec()

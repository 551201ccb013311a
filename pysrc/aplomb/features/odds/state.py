"""What the Odds tab keeps while the page is open."""

from typing import NamedTuple


class OddsSubject(NamedTuple):
    """Whether the odds are for the attack or for the check, when both have a target."""

    is_attack: bool = True

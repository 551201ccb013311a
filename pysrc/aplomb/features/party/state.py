"""What the party check keeps: who takes part, and the totals that are being called out."""

from typing import NamedTuple

from aplomb.app import table_part_changer
from aplomb.model import PartyState

with_party = table_part_changer("party", PartyState)


class CalledTotal(NamedTuple):
    """The total that is being entered from a player's own phone or dice."""

    caller: str | None = None  # the id of its hero, if one was chosen; empty for someone else
    total: int | None = None  # it waits here for the answer about sixes
    starts_new_card: bool = False

"""Who rolls for a hero, as the GM has said on their phone."""

from typing import ClassVar

from aplomb.model.characters import LedgerLine
from aplomb.model.fields import Id
from aplomb.model.immutable import immutable

ROLLED_HERE, REAL_DICE, OWN_PHONE = "here", "dice", "phone"
# The words for each way in which a hero's rolls can be made.
WAYS_TO_ROLL = {
    ROLLED_HERE: "This phone",
    REAL_DICE: "Their player, with real dice",
    OWN_PHONE: "Their player, on their own phone",
}


@immutable()
class Player:
    """The player of one hero. It is saved only on the GM's phone, and never leaves it.

    A hero on their own phone is *kept* there. The ledger in the GM's copy of them is then a working
    copy, which serves a fight and gives way whenever the hero arrives.
    """

    KIND: ClassVar = "player"

    id: Id  # the hero's
    way: Id = ROLLED_HERE  # one of `WAYS_TO_ROLL`
    ledger: tuple[LedgerLine, ...] = ()  # a kept hero's own, as it last arrived
    has_arrived: bool = False  # false while that is still the ledger that this phone had
    token: Id = ""  # random text that tells this phone's working copy from any other phone's

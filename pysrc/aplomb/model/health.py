"""What can happen to a character's hit points or HEALTH, and where that leaves them.

Each change is a line in the character's ledger. `games/health.py` adds the lines up.
"""

from typing import Annotated, ClassVar

from aplomb.model.fields import Id, MaxHealth, Name, Pool
from aplomb.model.immutable import immutable
from aplomb.rules.limits import Limit

Amount = Annotated[int, Limit("A change in health", -(10**6), 10**6)]


@immutable()
class Health:
    """How a character stands at one moment."""

    maximum: MaxHealth = 0  # 0 if it is not known
    damage: Annotated[int, Limit("The damage taken", 0, 10**9)] = 0  # taken and not yet healed
    knocked_out: bool = False  # whether the GM has ruled them down, whatever their damage
    stable: bool = False  # whether they are down, but not dying
    will_wake: bool = False  # whether it was a stun weapon that knocked them out
    # These three are for the countdown of a dying character in O.L.D./N.E.W.
    countdown_dice: Pool = 0  # what it starts with; 0 if they have none
    dice_lost: Annotated[int, Limit("The dice lost", 0, 10**6)] = 0
    was_stopped: bool = False  # whether first aid has stopped it since they last rested

    @property
    def left(self) -> int:
        return self.maximum - self.damage

    @property
    def is_down(self) -> bool:
        return self.knocked_out or 0 < self.maximum <= self.damage

    @property
    def dice_left(self) -> int:
        return max(0, self.countdown_dice - self.dice_lost)


@immutable()
class _Change:
    """Each sort of change has `WORDS` for a list of changes, with a place for its amount."""

    amount: Amount = 0  # points, unless the class says otherwise


class Injury(_Change):
    """They took damage."""

    TAG: ClassVar = "injury"
    WORDS: ClassVar = "hurt {}"


class StunInjury(Injury):
    """They took damage from a stun weapon, which knocks out and starts no countdown."""

    TAG: ClassVar = "stun"
    WORDS: ClassVar = "hurt {} by a stun weapon"


class Relapse(Injury):
    """They took damage that costs a die if it brings them down with their countdown stopped.

    Only an injury from format 3 or earlier is of this sort, which keeps the result that it had.
    """

    TAG: ClassVar = "relapse"


class Bled(Injury):
    """A turn ended in Dungeons of Olde while they were bleeding."""

    TAG: ClassVar = "bled"
    WORDS: ClassVar = "lost {} while bleeding"


class Knockout(_Change):
    """They took damage, and the GM ruled that it brought them down."""

    TAG: ClassVar = "knockout"
    WORDS: ClassVar = "hurt {}, and taken out"


class Healing(_Change):
    """They were healed by magic, a potion or anything else that the app does not roll."""

    TAG: ClassVar = "healing"
    WORDS: ClassVar = "healed {}"


class StabilisingHealing(Healing):
    """They were healed, which in Dungeons of Olde also stops them dying."""

    TAG: ClassVar = "stabilising-healing"


class Woke(_Change):
    """They woke, after a stun weapon had knocked them out."""

    TAG: ClassVar = "woke"
    WORDS: ClassVar = "woke"


class SetTo(_Change):
    """Their health was set by hand. The amount is what they then had left."""

    TAG: ClassVar = "set"
    WORDS: ClassVar = "set to {}"


class Stabilised(_Change):
    """First aid stopped them dying."""

    TAG: ClassVar = "stabilised"
    WORDS: ClassVar = "stabilised"


class WoundsBound(_Change):
    """Someone tried to bind their wounds. The amount is 0 if that failed."""

    TAG: ClassVar = "bound"
    WORDS: ClassVar = "wounds bound, +{}"


class Rested(_Change):
    """They rested, and recovered this much."""

    TAG: ClassVar = "rested"
    WORDS: ClassVar = "rested, +{}"


class TurnPassed(_Change):
    """A turn ended in Dungeons of Olde. It costs them the amount only if they were dying."""

    TAG: ClassVar = "turn"
    WORDS: ClassVar = "lost {} while dying"


class CountdownStarted(_Change):
    """The GM gave a foe a dying countdown. The amount is its dice."""

    TAG: ClassVar = "countdown"
    WORDS: ClassVar = "countdown started"


class DiceLost(_Change):
    """They rolled their dying countdown. The amount is the dice that left it."""

    TAG: ClassVar = "dice-lost"
    WORDS: ClassVar = "countdown rolled, {} lost"


HealthChange = (
    Injury
    | StunInjury
    | Relapse
    | Bled
    | Knockout
    | Healing
    | StabilisingHealing
    | Woke
    | SetTo
    | Stabilised
    | WoundsBound
    | Rested
    | TurnPassed
    | CountdownStarted
    | DiceLost
)


@immutable(kw_only=True)
class _Purpose:
    """Why the rules of injury called for a check."""

    void: bool = False  # whether a correction has removed the reason for it
    target_given: bool = False  # whether Fix has set its target, which then follows no correction


@immutable()
class StunCheck(_Purpose):
    """A check to resist being stunned by an injury."""

    TAG: ClassVar = "stun"
    cause: Id = ""  # the log entry of that injury


class RecoveryCheck(StunCheck):
    """A check to recover from being stunned."""

    TAG: ClassVar = "recovery"


@immutable()
class ConditionCheck(_Purpose):
    """A check between turns to be rid of a condition."""

    TAG: ClassVar = "condition"

    condition: Name


@immutable()
class Care(_Purpose):
    """A check that does something for a patient's health."""

    patient: Id
    patient_name: Name  # their name at the time
    health: Health  # theirs, just before
    restores: Amount = 0  # for binding wounds, what a success gives back
    ends: tuple[Name, ...] = ()  # the conditions of theirs that a success ends


class Stabilising(Care):
    """A check to stop someone dying or bleeding."""

    TAG: ClassVar = "stabilising"


class Binding(Care):
    """A check to bind someone's wounds."""

    TAG: ClassVar = "binding"


class Resting(Care):
    """A check to see how much a day's rest restores."""

    TAG: ClassVar = "resting"


class Caregiving(Care):
    """A check to look after someone, which adds to their rest."""

    TAG: ClassVar = "caregiving"


Purpose = StunCheck | RecoveryCheck | ConditionCheck | Stabilising | Binding | Resting | Caregiving

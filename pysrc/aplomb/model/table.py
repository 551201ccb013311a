"""What is on the table in one tab. It is saved, so that a reload brings it back."""

from typing import Annotated, ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.fields import Adjustment, Id
from aplomb.model.immutable import immutable
from aplomb.model.on_table import (
    Helping,
    OnTable,
    PartyCheck,
    TaskInPlay,
    WaitingTotal,
)
from aplomb.model.scenes import Step
from aplomb.model.setups import CheckState, FightTabState
from aplomb.rules.limits import Limit


@immutable()
class SecrecyState:
    """What a GM who keeps targets secret needs the phone to remember."""

    keeps_secrets: bool = False  # whether a target that is picked by hand is secret
    # The latest secret challenges that have left the table. A link with the same label finds its
    # target here.
    secrets: tuple[Challenge, ...] = ()


@immutable()
class PartyState:
    """Who takes part in a party check, and what they all add to the next one."""

    STORED_AS: ClassVar = {"adjustment": "everyone"}

    left_out: tuple[Id, ...] = ()  # the ids of the heroes who do not
    adjustment: Adjustment = 0


@immutable()
class TableState:
    """The challenge on the table, who is rolling for it, and each feature's own part."""

    KIND: ClassVar = "seat"
    STORED_AS: ClassVar = {
        "challenge_number": "asked",
        "step": "played",
        "last_roll_number": "counted",
    }
    STORED_FLAT: ClassVar = ("check", "secrecy", "party", "fight")

    id: Id = ""
    challenge: Challenge = Challenge("olde")  # its game is the one that is being played
    on_table: OnTable | None = None  # None for a plain check
    waiting_totals: tuple[WaitingTotal, ...] = ()  # the latest few
    # It goes up with each new challenge, which tells the challenge's card from earlier ones.
    challenge_number: int = 0
    step: Step | None = None  # the step that a link or a scene last put on the table
    is_on_step: bool = False  # whether the challenge is still that step's
    scene: Id = ""  # the scene that is being played, if any
    character: Id = ""  # who the next roll is for; empty for no character
    other_heroes: tuple[Id, ...] = ()  # who that last was in each other game
    # The next roll's number is higher than this, even if the roll that had it has been deleted.
    last_roll_number: Annotated[int, Limit("A roll’s number", 0, 10**9)] = 0
    fighting: bool = False  # whether the Fight tab is in use, and not the Roll tab
    check: CheckState = CheckState()
    secrecy: SecrecyState = SecrecyState()
    party: PartyState = PartyState()
    fight: FightTabState = FightTabState()

    @property
    def task(self) -> str:
        """The id of the task or the contest that is on the table, if one is."""
        return self.on_table.task if isinstance(self.on_table, TaskInPlay) else ""

    @property
    def helping(self) -> Helping | None:
        return self.on_table if isinstance(self.on_table, Helping) else None

    @property
    def is_for_party(self) -> bool:
        if isinstance(self.on_table, TaskInPlay):
            return self.on_table.for_party
        return isinstance(self.on_table, PartyCheck)

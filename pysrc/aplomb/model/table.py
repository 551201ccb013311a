"""What is on the table in one tab. It is saved, so that a reload brings it back."""

from typing import Annotated, ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.fields import Id
from aplomb.model.immutable import immutable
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
    """Who takes part in a party check."""

    left_out: tuple[Id, ...] = ()  # the ids of the heroes who do not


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
    # It goes up with each new challenge, which tells the challenge's card from earlier ones.
    challenge_number: int = 0
    step: Step | None = None  # the step that a link or a scene last put on the table
    scene: Id = ""  # the scene that is being played, if any
    task: Id = ""  # the task that the challenge belongs to, if any
    character: Id = ""  # who the next roll is for; empty for no character
    # The next roll's number is higher than this, even if the roll that had it has been deleted.
    last_roll_number: Annotated[int, Limit("A roll’s number", 0, 10**9)] = 0
    fighting: bool = False  # whether the Fight tab is in use, and not the Roll tab
    check: CheckState = CheckState()
    secrecy: SecrecyState = SecrecyState()
    party: PartyState = PartyState()
    fight: FightTabState = FightTabState()

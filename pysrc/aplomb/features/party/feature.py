"""What party checks add to the app."""

from aplomb.app import Feature, State
from aplomb.features.characters.places import LIST_BUTTONS
from aplomb.features.check.places import (
    CARD,
    CHALLENGE_TILES,
    INSTRUCTIONS,
    LEAD_BUTTON,
    WELCOME_BUTTONS,
)
from aplomb.features.party import card_view, sheets
from aplomb.features.rolling.state import shown_card
from aplomb.model import PartyStep, Roll
from aplomb.ui import Child, Element, button, h, list_button, opens, user_text


def _party_call(state: State) -> str | None:
    """Give what a step asks everyone to roll, if this phone has a party to roll it for."""
    step = state.step
    return step.party if isinstance(step, PartyStep) and len(state.heroes) > 1 else None


def _lead_button(state: State) -> Element | None:
    call = _party_call(state)
    return None if call is None else card_view.everyone_rolls_button(state, call)


def _instructions(state: State) -> Child:
    if not isinstance(step := state.step, PartyStep):
        return None
    advice = "One tap below rolls for them all" if len(state.heroes) > 1 else "Call out your total"
    return h("p", "Everyone rolls ", user_text(step.party), f". {advice}.")


def _totals_button(state: State) -> Child:
    """Draw it on the GM's phone, for a challenge that players call out their totals for."""
    challenge = state.table.challenge
    awaits_totals = (challenge.secret and challenge.has_target) or _party_call(state) is not None
    return card_view.called_totals_button() if awaits_totals else None


def _card(state: State, rolls: list[Roll]) -> Element | None:
    if len(rolls) == 1 and not shown_card(state).party:
        return None
    return card_view.party_card(state, rolls)


def _list_button(state: State) -> Child:
    return button("", opens(sheets.PARTY_SHEET), "Party check") if len(state.heroes) > 1 else None


FEATURE = Feature(
    adds=[
        LEAD_BUTTON.add(_lead_button),
        INSTRUCTIONS.add(_instructions),
        WELCOME_BUTTONS.add(_totals_button),
        CARD.add(_card),
        CHALLENGE_TILES.add(
            lambda _: list_button("Party check", "Everyone rolls.", opens(sheets.PARTY_SHEET))
        ),
        LIST_BUTTONS.add(_list_button),
    ]
)

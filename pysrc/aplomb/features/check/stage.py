"""The top half of the Roll tab: the challenge line, and the card or what stands in for it."""

from aplomb.app import State, do, unfold
from aplomb.features.check.places import (
    BESIDE_CHALLENGE,
    CARD,
    INSTRUCTIONS,
    TITLE_TAP,
    WELCOME_BUTTONS,
)
from aplomb.features.check.sheets import CHALLENGE_SHEET
from aplomb.features.rolling.calls import with_calls
from aplomb.features.rolling.card_view import check_card, plain_dice_strip
from aplomb.features.rolling.challenge import finish_help, is_first_visit, set_game
from aplomb.features.rolling.choices import current_call
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.places import CARD_BUTTONS, STEP_BUTTON
from aplomb.features.rolling.planning import plan_check
from aplomb.features.rolling.state import card_is_current, rolls_on_card
from aplomb.games import cards
from aplomb.games.catalogue import GAMES, describe_target, kind_of
from aplomb.model import Roll
from aplomb.model.immutable import immutable
from aplomb.ui import Element, button, h, icon, list_button, opens, user_text


def _challenge_title(state: State) -> Element:
    """Draw the challenge's label and target, as a button that opens its sheet or its scene's."""
    challenge = state.table.challenge
    attempt = plan_check(state).attempt(None)
    remarks = [mechanic.remark(attempt) for mechanic in state.game.mechanics]
    facts = [describe_target(challenge), *filter(None, remarks)]
    if call := current_call(state):
        facts.insert(0, f"Everyone: {call.title}" if state.table.is_for_party else call.title)
    title = challenge.label or facts.pop(0)
    if challenge.secret and challenge.has_target:
        facts.insert(0, "secret")  # first, since a long line is cut short
    return button(
        "title",
        TITLE_TAP.first(state) or (do(unfold) if state.is_folded else opens(CHALLENGE_SHEET)),
        h("b", title, dir="auto", data_cut=bool(challenge.label or call)),
        " ",
        h("small", " · ".join(facts), data_cut=bool(call)),
        icon("down") if state.is_folded else None,
    )


def challenge_line(state: State) -> Element:
    """Draw the line that says what is being rolled for. The Fight tab hides it."""
    challenge = state.table.challenge
    first_button = None
    if state.table.helping:
        first_button = button("primary", do(finish_help), "Done helping")
    elif not state.is_folded:
        first_button = button("drop", opens(CHALLENGE_SHEET), kind_of(challenge).name, icon("down"))
    return h(
        "section.challenge",
        first_button,
        _challenge_title(state),
        h("span.slot", STEP_BUTTON.ask(state)),
        None if state.is_folded else BESIDE_CHALLENGE.ask(state),
        aria_label="Challenge",
        hidden=state.table.fighting,
        data_challenge=True,
        data_game=state.game.key,
        data_target="" if challenge.target is None else challenge.target,
    )


def _challenge_hint(state: State) -> str:
    """Give the one thing that a player most needs to know before rolling for this challenge."""
    challenge = state.table.challenge
    kind = kind_of(challenge)
    if state.table.helping:
        return "Each helper rolls in turn."
    if challenge.secret and not challenge.has_target:
        return "The GM has the target."
    if challenge.needs and kind.series == "contest":
        return "A tied round goes to nobody."
    if kind.target_type == "ladder":
        return (
            "Pick a difficulty." if challenge.target is None else f"{describe_target(challenge)}."
        )
    return kind.hint


@immutable()
class GameChoice:
    """Whether the first visit's question has been answered, even with the game that was set."""

    is_made: bool = False


def _choose_game(state: State, game_key: str) -> State:
    return set_game(state, game_key).with_selection(GameChoice(is_made=True))


def _game_offer(state: State) -> Element:
    games = [
        list_button(game.name, game.tagline, do(_choose_game, key), game is state.game)
        for key, game in GAMES.items()
    ]
    return h(
        "div.welcome.games",
        h("h2", "Which game?"),
        games,
        h("p", "Then pick a difficulty below, and roll."),
        key="welcome",
        tabindex=-1,
    )


def _welcome(state: State) -> Element:
    """Draw what takes the place of the card until the challenge has been rolled for."""
    if is_first_visit(state) and not state.selection(GameChoice).is_made:
        return _game_offer(state)
    challenge = state.table.challenge
    is_set = rolls_on_card(state) or challenge.target is not None
    title = challenge.label or (describe_target(challenge) if is_set else state.game.name)
    first = _challenge_hint(state).removeprefix(f"{title}.")
    to_tap = "what to roll" if state.character else state.game.sizes.prompt
    advice = f"{first} Tap {to_tap} below."
    if call := current_call(state):
        advice = f"{first} Roll {call.title}."
    return h(
        "div.welcome",
        h("i.emblem", aria_hidden=True),
        h("h2", user_text(title), data_cut=True),
        INSTRUCTIONS.first(state) or h("p", advice.strip()),
        WELCOME_BUTTONS.ask(state),
        key="welcome",
        tabindex=-1,
    )


def _draw_card(state: State, rolls: list[Roll]) -> Element:
    """Draw the card for one or more rolls."""
    if card := CARD.first(state, rolls):
        return card
    roll = rolls[0]
    card = roll_kind(state, roll.attempt).draw_card(state, roll)
    card = card or check_card(state, roll, others=CARD_BUTTONS.ask(state, roll))
    return with_calls(state, card, rolls)


def _has_points_to_claim(roll: Roll) -> bool:
    is_unclaimed = any(claim.hero and not claim.is_made for claim in roll.claims)
    return is_unclaimed and bool(cards.read(roll).points_offered)


def roll_stage(state: State) -> Element:
    """Draw the Roll tab's latest card or its welcome, with any plain dice beneath."""
    rolls = [roll for roll in rolls_on_card(state) if roll.attempt.challenge.game == state.game.key]
    plain_dice = plain_dice_strip(state)
    card = _draw_card(state, rolls) if rolls else _welcome(state)
    if rolls and not card_is_current(state):
        if state.is_folded and not any(map(_has_points_to_claim, rolls)):
            return h("div.stage", _welcome(state))
        earlier = h("section.earlier", h("h3", "Earlier"), card, aria_label="An earlier challenge")
        return h("div.stage.moved-on", _welcome(state), earlier, plain_dice)
    selector = "div.stage.hurt" if plain_dice else "div.stage"
    # Switching between two animations makes each new card move, even if it repeats the last.
    return h(selector, card, plain_dice, data_deal=state.cards_shown % 2)

"""What a card says to call out across the table, and its button for the outcome that comes back."""

from collections.abc import Iterator, Sequence
from itertools import islice

from aplomb.app import State
from aplomb.features.rolling.help import rolls_helped_by
from aplomb.features.rolling.sheets import OUTCOME_SHEET
from aplomb.games import calling, cards
from aplomb.games.catalogue import kind_of
from aplomb.model import Character, LoggedRoll, Roll, short_id, signed
from aplomb.store import log
from aplomb.ui import Element, button, h, opens, user_text

_ROLLS_SEARCHED = 12  # for the roll that went first, which is never long before its answer


def _answers_another_phone(state: State, roll: Roll) -> bool:
    """Say whether a roll was made against a total whose roller waits to hear this one."""
    challenge = roll.attempt.challenge
    if not (kind_of(challenge).kind_without_target and challenge.rival is None):
        return False
    latest = islice(log.newest_first(state.records), _ROLLS_SEARCHED)
    return not (
        challenge.total_id and any(short_id(each.id) == challenge.total_id for each in latest)
    )


def to_say(state: State, roll: LoggedRoll) -> str:
    """Give the words that another phone needs to hear of a roll, if it needs any."""
    if not isinstance(roll, Roll) or roll.purpose:
        return "" if state.is_gm else calling.report_to_say(roll)
    card, challenge = cards.read(roll), roll.attempt.challenge
    kind = kind_of(challenge)
    if roll.real.called or roll.target_id or roll.told:
        return ""
    if card.verdict and card.verdict.help_bonus is not None:
        is_for_here = state.table.helping or rolls_helped_by(state.records, roll.id)
        words = f"help {signed(card.verdict.help_bonus)}" if card.verdict.help_bonus else "no help"
        return "" if is_for_here else words
    is_open = not card.verdict and (challenge.secret or kind.is_for_fights or kind.answered_by)
    return calling.total_to_say(roll) if is_open or _answers_another_phone(state, roll) else ""


def call_line(lead: str, words: str) -> Element:
    """Draw words to be called out, such as "Tell Pip:" and "hit for 4"."""
    return h("p.say", h("small", user_text(lead)), " ", h("b", user_text(words)), data_say=True)


def words_to_tell(state: State, roll: LoggedRoll, hero_id: str) -> str:
    """Give what a hero's player is told of a roll, if the hero was and is on their own phone."""
    is_kept = hero_id in roll.kept_elsewhere and state.is_kept_elsewhere(hero_id)
    return calling.to_tell(roll, hero_id) if is_kept else ""


def _lines_to_tell(state: State, roll: LoggedRoll) -> Iterator[Element]:
    for hero_id in roll.kept_elsewhere:
        hero = state.records.get(Character, hero_id)
        if hero and (words := words_to_tell(state, roll, hero_id)):
            yield call_line(f"Tell {hero.title}:", words)


def with_lines(card: Element, lines: Sequence[Element]) -> Element:
    """Put words to be called out on a card, above its buttons and in place of any scale."""
    if not lines or isinstance(card.body, str):
        return card
    parts = [part for part in card.body if part.attrs.get("class") != "reading"]
    place = sum(part.attrs.get("class") not in ("card-buttons", "outcomes") for part in parts)
    parts.insert(place, h("div.to-call", lines))
    return card._replace(body=tuple(parts))


def with_calls(state: State, card: Element, rolls: Sequence[LoggedRoll]) -> Element:
    """Put on the card of these rolls all that is to be called out."""
    lines = [line for roll in rolls for line in _lines_to_tell(state, roll)]
    if len(rolls) == 1 and (words := to_say(state, rolls[0])):
        lines.append(call_line("Say:", words))
    return with_lines(card, lines)


def awaits_outcome(state: State, roll: Roll) -> bool:
    """Say whether a player can finish a card with an outcome from the GM's phone."""
    challenge = roll.attempt.challenge
    if state.is_gm or cards.read(roll).verdict or not (roll.character or challenge.secret):
        return False
    return bool(kind_of(challenge).outcomes_to_tell(roll.attempt))


def outcome_button(state: State, roll: Roll) -> Element | None:
    return (
        button("primary", opens(OUTCOME_SHEET, roll.id), "Outcome")
        if awaits_outcome(state, roll)
        else None
    )

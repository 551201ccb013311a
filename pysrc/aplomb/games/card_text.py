"""A card in words: for the log, for a chat, and for a screen reader."""

from aplomb.games.cards import Card, SideTotal, dice_as_text
from aplomb.games.catalogue import GAMES
from aplomb.games.secrets import public_card
from aplomb.model import CountdownRoll, HealthRoll, LoggedRoll, PlainRoll, number, percent, signed
from aplomb.rules import Die, dice


def describe_rarity(roll: LoggedRoll) -> str:
    """Say how the dice, without any points added, compare with all that they could have shown."""
    if isinstance(roll, PlainRoll) or roll.attempt.size is None:
        return ""
    dice_set = GAMES[roll.attempt.challenge.game].dice_set(roll.attempt)
    if not dice_set.least:
        return ""
    lower = 1 - dice_set.at_least(dice.total(roll.dice) + (roll.real.total or 0))
    return f"Dice beat {percent(lower)} of throws" if lower else "The lowest throw there is"


def throws_as_text(thrown: tuple[Die, ...]) -> str:
    """Write dice tersely, such as "8+3 4"."""
    return " ".join("+".join(map(str, die.throws)) for die in thrown)


def _describe_terms(side: SideTotal) -> str:
    """Write what one side's total is made of, such as "[8→3] [4] +1"."""
    terms = []
    if side.entered_sum is not None:
        source = "said" if side.is_called else "real dice"
        terms.append(f"{source} {number(side.entered_sum)}")
    if side.dice:
        terms.append(dice_as_text(side.dice))
    terms += [f"{signed(part.value)} {part.name}".strip() for part in side.addends]
    return " ".join(terms) or "no dice"


def describe_side(side: SideTotal) -> str:
    """Write one side's sum, such as "[8→3] [4] +1 = 16"."""
    return f"{_describe_terms(side)} = {number(side.total)}"


def describe_sum(card: Card) -> str:
    """Write a card's sum, with the other side's dice if there are any."""
    if isinstance(card.roll, HealthRoll):
        return f"{dice_as_text(card.roll.dice)} {card.roll.working or number(card.total)}".strip()
    if isinstance(card.roll, CountdownRoll):
        return f"{_describe_terms(card.ours)} leaves {card.total}"
    against = f", against {_describe_terms(card.theirs)}" if card.theirs else ""
    return describe_side(card.ours) + against


def as_text(card: Card) -> str:
    """Write a card for pasting into a chat. A secret target is left out."""
    card = public_card(card)
    lines = (
        " · ".join([f"#{card.roll.number}", *card.subject, *card.tags]),
        f"{card.headline} ({card.target_text})",
        describe_sum(card),
        card.remarks,
        ", ".join(card.claims_in_words),
    )
    return "\n".join(filter(None, lines))


def as_speech(card: Card) -> str:
    """Write a card for a screen reader. The roll's number makes even a repeated result new text."""
    roller = f", {card.roll.character_name}" if card.roll.character_name else ""
    result = f"{card.headline}, total {number(card.total)}. {card.target_text}."
    return f"Roll {card.roll.number}{roller}: {result} {card.remarks}".strip()

"""Putting a card's sum and its terms into words, for someone who is new to the game."""

from aplomb.games import card_text, cards
from aplomb.games.cards import SideTotal
from aplomb.games.catalogue import GAMES, dice_notation
from aplomb.model import Roll, number, plural, signed
from aplomb.rules import dice


def _describe_dice(roll: Roll, side: SideTotal) -> str:
    if side.is_called:
        return f"The player called out {side.entered_sum}."
    if side.entered_sum is not None:
        return f"Real dice came to {side.entered_sum}."
    if not side.dice:
        return "There were no dice to throw."
    name = f"{plural(len(side.dice), 'die', 'dice')} of {side.dice[0].sides} sides"
    if roll.attempt.size is not None:
        written = dice_notation(GAMES[roll.attempt.challenge.game].dice_set(roll.attempt))
        name += f", written {written},"
    faces = " + ".join(str(face) for die in side.dice for face in die.throws)
    return f"{name} threw {faces} = {dice.total(side.dice)}."


def explain_sum(roll: Roll) -> list[str]:
    """Go through a roll from its dice to its outcome, a sentence at a time."""
    card = cards.read(roll)
    sentences = [_describe_dice(roll, card.ours)]
    if "!" in sentences[0] or any(len(die.throws) > 1 for die in roll.dice):
        sentences.append("A die with ! explodes: on its top face, it is thrown again and added.")
    for part in card.ours.addends:
        sentences.append(f"{part.name or 'The adjustment'} gives {signed(part.value)}.")
    if card.theirs:
        theirs = card_text.describe_side(card.theirs)
        sentences.append(f"The other side {'' if card.theirs.is_called else 'rolled '}{theirs}.")
    if card.others:
        return [*sentences, f"The total, {number(card.total)}, is set against each one’s DEFENSE."]
    if card.target is None:
        return [*sentences, f"The total is {number(card.total)}, with no target to meet."]
    margin = card.total - card.target
    comparison = f"{abs(margin)} {'more' if margin > 0 else 'less'} than" if margin else "equal to"
    result = f"{comparison} {number(card.target)}: {card.headline}"
    return [*sentences, f"The total, {number(card.total)}, is {result}."]


def explain_terms(roll: Roll) -> dict[str, str]:
    """Give the meaning of each of the game's own words that this card shows."""
    card = cards.read(roll)
    shown = f"{card.target_text} {card.remarks} {card_text.describe_sum(card)}"
    if card.points_offered:
        shown += " CP"
    return {term: meaning for term, meaning in GAMES[card.game].terms().items() if term in shown}

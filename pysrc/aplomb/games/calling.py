"""The words that cross the table: what a player says of a roll, and what the GM tells them.

Each number has one meaning on both phones. A total has every adjustment in it. An attacker's damage
is before armour, and the damage that a player is told is after it.
"""

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import (
    AttackSpec,
    Attempt,
    ConditionCheck,
    DiceLost,
    Healing,
    HealthChange,
    HealthRoll,
    Injury,
    Knockout,
    LoggedRoll,
    Rested,
    Roll,
    ScoreRoll,
    SetTo,
    ShakeOffRoll,
    Stabilised,
    StunCheck,
    StunInjury,
    TurnPassed,
    WoundsBound,
    number,
    plural,
)


def _describe_sixes(count: int) -> str:
    return plural(count, "six", "sixes")


def name_of_total(attempt: Attempt) -> str:
    """Give the word by which an attempt's total is called out, and asked for."""
    return kind_of(attempt.challenge).total_name


def damage_to_say(roll: Roll) -> str:
    """Give the damage that is called out with an attack, such as "damage 9, 1 six"."""
    attack, thrown = roll.attempt.attack, roll.damage_thrown
    if not (attack and roll.damage_dice.dice):
        return ""
    rules = GAMES[roll.attempt.challenge.game].combat.damage
    words, sixes = f"damage {number(rules.to_call(attack, thrown))}", rules.sixes_to_call(thrown)
    return f"{words}, {_describe_sixes(sixes)}" if sixes else words


def total_to_say(roll: Roll) -> str:
    """Give the words for a roll's total, in the order in which the other phone asks for them."""
    card, question = cards.read(roll), kind_of(roll.attempt.challenge).sixes_question
    parts = (
        "three sixes" if question and question.is_yes(roll) else "",
        f"{name_of_total(roll.attempt)} {number(card.total)}",
        damage_to_say(roll),
    )
    return ", ".join(filter(None, parts))


def report_to_say(roll: LoggedRoll) -> str:
    """Give what a player calls out of a roll that their own phone has settled, if the GM's asks."""
    card = cards.read(roll)
    match roll:
        case ScoreRoll():
            return f"{roll.score_name} {number(card.total)}"
        case ShakeOffRoll():
            return f"shake off {card.total}"
        case HealthRoll(change=DiceLost(amount=lost)):
            return f"countdown, {_describe_sixes(lost)}"
        case HealthRoll() if roll.luck:
            return f"damage {roll.change.amount}, after LUC"
        case _ if isinstance(card.health_change, Rested):
            return describe_change(card.health_change)
        case Roll() if roll.purpose:
            return total_to_say(roll)
    return ""


def describe_change(change: HealthChange | None) -> str:
    """Give the words for a change in health, which a player then makes on their own phone."""
    match change:
        case StunInjury():
            return f"hit for {change.amount} by a stun weapon"
        case Injury() | Knockout() | TurnPassed():
            return f"hit for {change.amount}"
        case Healing() | WoundsBound():
            return f"healed {change.amount}"
        case SetTo():
            return f"set to {number(change.amount)}"
        case DiceLost():
            return f"countdown, {_describe_sixes(change.amount)}"
        case Rested():
            return f"rest {change.amount}"
        case Stabilised():
            return "first aid succeeded"
    return ""


def card_before_luck(part: Roll, attack: AttackSpec) -> cards.Card:
    """Read a hit as its target's player entered it, before they spent LUC on it."""
    return cards.read(part.with_attack(attack.with_rulings(luck_called=0)))


def _tell_target(part: Roll, attack: AttackSpec) -> list[str]:
    """List what a hero is told of an attack on them, once nothing more is to be settled."""
    card = cards.read(part)
    if not card.verdict or card.awaits_damage or card.awaits_judgement:
        return []
    if attack.rulings.luck_called:  # they have been told, and have answered
        return []
    if not card.applied:
        return [card.verdict.name if card.points_offered else "a miss"]
    words = card.verdict.name if card.points_offered else "hit"
    if card.applied.amount is not None:
        words += f" for {card.applied.amount}"
    return [f"{words} by a stun weapon" if attack.traits.stuns else words, card.applied.condition]


def _tell_roller(roll: Roll) -> list[str]:
    """List what a hero is told of their own roll."""
    card, attack = cards.read(roll), roll.attempt.attack
    if not card.verdict:
        return []
    if isinstance(roll.purpose, StunCheck | ConditionCheck) and not roll.real.called:
        return [card.verdict.name, card.effect.removeprefix(roll.character_name).strip()]
    best = max((card, *card.others), key=lambda each: each.tier or 0).verdict or card.verdict
    mishaps = GAMES[card.game].combat.attacks.mishaps(card.tier) if attack else ()
    return [best.name, attack.rulings.mishap if attack and attack.rulings.mishap in mishaps else ""]


def points_to_tell(roll: LoggedRoll | None, hero_id: str) -> int:
    """Give the CP that a roll has earned a hero who is kept on their own phone."""
    if not (isinstance(roll, Roll) and hero_id in roll.kept_elsewhere):
        return 0
    earns = any(claim.hero == hero_id for claim in roll.earners)
    return cards.read(roll).points_offered if earns else 0


def to_tell(roll: LoggedRoll, hero_id: str) -> str:
    """Give what the GM tells the player of a hero who is kept on their own phone."""
    part = roll.part_on(hero_id)
    card, words = cards.read(part), []
    if isinstance(roll, Roll) and roll.character == hero_id:
        words = _tell_roller(roll)
    if isinstance(part, Roll) and part.attempt.attack and part.target_id == hero_id:
        words += _tell_target(part, part.attempt.attack)
    elif part.patient and part.patient.id == hero_id:
        # A countdown or a rest with no dice is one that they have just called out themselves.
        is_own_word = isinstance(card.health_change, DiceLost | Rested) and not part.dice
        words.append("" if is_own_word else describe_change(card.health_change))
    elif isinstance(roll, ShakeOffRoll):
        words.append(card.headline)
    if words and (points := points_to_tell(roll, hero_id)):
        words.append(f"{points} CP")
    return ", ".join(filter(None, words))

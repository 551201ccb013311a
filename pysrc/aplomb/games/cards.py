"""Reading a roll: its total, its outcome, and the words for them. Nothing here is stored."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.catalogue import GAMES, describe_target, kind_of
from aplomb.games.kind import STUMBLED, TIED_ROUND, DamageResult, Verdict
from aplomb.model.attempts import AttackSpec, Challenge, DamageFormula, NamedAdjustment
from aplomb.model.rolls import CountdownRoll, DamageRoll, EffectRoll, LoggedRoll, PlainRoll, Roll
from aplomb.model.words import number, percent, plural, signed
from aplomb.rules import Die, Rung, dice, ladder


class SideTotal(NamedTuple):
    """One side's dice, what is added to them, and the total. `given` stands for real dice."""

    dice: tuple[Die, ...]
    addends: tuple[NamedAdjustment, ...]
    total: int
    entered_sum: int | None = None


class Card(NamedTuple):
    """All that the page, the log and the exports say of one roll."""

    roll: LoggedRoll
    game: str
    kind: str
    ours: SideTotal
    headline: str
    target_text: str
    subject: tuple[str, ...]
    theirs: SideTotal | None = None
    target: int | None = None
    verdict: Verdict | None = None
    help_text: str = ""
    note: str = ""
    tags: tuple[str, ...] = ()
    points_claimed: int = 0
    damage_result: DamageResult | None = None
    awaits_damage: bool = False

    @property
    def total(self) -> int:
        return self.ours.total

    @property
    def tier(self) -> int | None:
        return self.verdict.tier if self.verdict else None

    @property
    def points_offered(self) -> int:
        return self.verdict.points if self.verdict else 0

    @property
    def remarks(self) -> str:
        condition = self.damage_result.condition if self.damage_result else ""
        return " · ".join(filter(None, (self.help_text, self.damage_words, condition, self.note)))

    @property
    def damage_name(self) -> str:
        armour = GAMES[self.game].combat.armour.title.replace("Armour", "armour")
        return (
            "damage"
            if self.damage_result and self.damage_result.includes_armour
            else f"before {armour}"
        )

    @property
    def damage_words(self) -> str:
        if not self.damage_result or self.damage_result.amount is None:
            return ""
        name = self.damage_name.replace("before", "damage before")
        return f"{self.damage_result.amount} {name}: {f'{dice_as_text(self.damage_result.dice)} {self.damage_result.working}'.strip()}"


def _plain_card(roll: PlainRoll) -> Card:
    addends = (NamedAdjustment("", roll.bonus),) if roll.bonus else ()
    ours = SideTotal(roll.dice, addends, dice.total(roll.dice) + roll.bonus)
    count, sides = len(roll.dice), roll.dice[0].sides
    match roll:
        case CountdownRoll():
            left = (
                f"{plural(roll.dice_left, 'die', 'dice')} left" if roll.dice_left else "it happens"
            )
            faces = "6" if roll.leaving_face == 6 else f"{roll.leaving_face}–6"
            kind, headline, thrown = (
                "countdown",
                f"{roll.name}: {left}",
                f"Countdown, {faces} leaves",
            )
            ours = SideTotal(roll.dice, (), roll.dice_left)
        case EffectRoll():
            bonus = signed(roll.bonus) if roll.bonus else ""
            kind, headline, thrown = "effect", roll.name, f"{count}d{sides}!{bonus}"
        case DamageRoll():
            kind, headline, thrown = (
                "damage",
                "Damage",
                str(DamageFormula(count, sides, roll.bonus)),
            )
    subject = (roll.character_name,) if roll.character_name else ()
    return Card(roll, roll.game, kind, ours, headline, target_text=thrown, subject=subject)


def _thrown(roll: Roll) -> int:
    return dice.total(roll.dice) + (roll.entered_sum or 0)


def _wording(roll: Roll, total: int, verdict: Verdict | None) -> tuple[str, str]:
    """The headline, and the start of the note."""
    challenge = roll.attempt.challenge
    kind, rungs = kind_of(challenge), GAMES[challenge.game].ladder
    if verdict:
        return verdict.headline or verdict.name, verdict.note
    if kind.target_type != "ladder":
        return kind.describe_ungraded(roll, total)
    rung, note = ladder.reached(rungs, total), "Tell the GM your total" * challenge.secret
    return f"Reaches {rung.name}" if rung else f"Below {rungs[0].name}", note


def _against(challenge: Challenge, attack: AttackSpec | None) -> str:
    told = describe_target(challenge)
    if not (attack and attack.defender_name and challenge.has_target):
        return told
    return f"{attack.defence_name} {told}".strip() + ", stunned" * attack.stunned


def _attempted(roll: Roll) -> Card:
    attempt, challenge = roll.attempt, roll.attempt.challenge
    game, target, theirs = GAMES[challenge.game], challenge.target, None
    addends = game.adjustments.addends
    ours = SideTotal(
        roll.dice, addends(attempt), game.total(attempt, _thrown(roll)), roll.entered_sum
    )
    if challenge.rival is not None and target is None:  # a number from Fix overrules their dice
        rival, thrown = (
            attempt.rival_attempt,
            dice.total(roll.their_dice) + (roll.their_entered_sum or 0),
        )
        if attempt.attack and (stumble := attempt.attack.stumble):
            stumbled = (NamedAdjustment(STUMBLED, stumble),)
            rival = replace(rival, adjustment=rival.adjustment - stumble, parts=stumbled)
        theirs = SideTotal(
            roll.their_dice, addends(rival), game.total(rival, thrown), roll.their_entered_sum
        )
        target = theirs.total
    verdict = None if target is None else kind_of(challenge).judge(roll, ours.total, target)
    if (
        verdict
        and challenge.needs
        and ours.total == target
        and kind_of(challenge).series == "contest"
    ):
        verdict = Verdict(TIED_ROUND, 0, "it goes to nobody", headline=TIED_ROUND)
    if verdict and roll.claimant is None:
        verdict = verdict._replace(points=0)
    headline, said = _wording(roll, ours.total, verdict)
    attack, damage_result, hit = attempt.attack, None, bool(verdict and verdict.tier > 0)
    if attack and hit and target is not None:
        said = (
            said if kind_of(challenge).sixes_question else ""
        )  # the rule that applied takes its place
        damage_result = (
            game.combat.damage_result(roll, attack, ours.total, target)
            if roll.damage_dice.landed
            else None
        )
    note = " · ".join(filter(None, (said, game.adjustments.remark(attempt), game.remark(attempt))))
    gift = ""
    if verdict and verdict.help_bonus is not None:
        gift = f"Give {signed(verdict.help_bonus)}" if verdict.help_bonus else "Give nothing"
    what = roll.roll_name or ("" if attempt.size is None else game.describe_size(attempt.size))
    defender = f"on {attack.defender_name}" if attack and attack.defender_name else ""
    return Card(
        roll,
        game.key,
        challenge.kind,
        ours,
        headline,
        target_text=_against(replace(challenge, target=target), attack),
        subject=tuple(filter(None, (roll.character_name, what, defender, challenge.label))),
        theirs=theirs if roll.their_dice or roll.their_entered_sum is not None else None,
        target=target,
        verdict=verdict,
        help_text=gift,
        note=note[:1].upper() + note[1:],
        tags=("entered",) * roll.entered + ("edited",) * roll.edited,
        points_claimed=verdict.points if verdict and roll.claimed else 0,
        damage_result=damage_result,
        awaits_damage=bool(attack and hit and not damage_result),
    )


@lru_cache(maxsize=512)
def read(roll: LoggedRoll) -> Card:
    return _plain_card(roll) if isinstance(roll, PlainRoll) else _attempted(roll)


def grade_against_ladder(roll: Roll) -> list[tuple[Rung, Verdict]]:
    """What a total with no target would be against each difficulty, for a GM who keeps secrets."""
    card, kind = read(roll), kind_of(roll.attempt.challenge)
    rungs = GAMES[card.game].ladder if kind.target_type == "ladder" and not card.verdict else ()
    return [(rung, kind.judge(roll, card.total, rung.target)) for rung in rungs]


def describe_rarity(roll: LoggedRoll) -> str:
    """Always of the dice alone: how their total stands among all that they could have shown."""
    if isinstance(roll, PlainRoll) or roll.attempt.size is None:
        return ""
    dice_set, shown = GAMES[roll.attempt.challenge.game].dice_set(roll.attempt), _thrown(roll)
    if not dice_set.least:
        return ""
    lower = 1 - dice_set.at_least(shown)
    return f"Dice beat {percent(lower)} of throws" if lower else "The lowest throw there is"


def challenge_passed_on(roll: Roll) -> Challenge | None:
    """The challenge that a roll which went first sets the other side."""
    card, challenge = read(roll), roll.attempt.challenge
    answer = kind_of(challenge).answered_by
    if answer is None or card.verdict:
        return None
    return Challenge(
        challenge.game,
        answer,
        int(card.total),
        challenge.label,
        needs=challenge.needs,
        plain_outcomes=not roll.attempt.exceptional,
    )


def throws_as_text(hand: tuple[Die, ...]) -> str:
    return " ".join("+".join(map(str, die.throws)) for die in hand)


def dice_as_text(hand: tuple[Die, ...]) -> str:
    return " ".join(f"[{'→'.join(map(str, die.throws))}{' LUC' * die.luck}]" for die in hand)


def _terms(hand: SideTotal) -> str:
    terms = [f"real dice {hand.entered_sum}"] if hand.entered_sum is not None else []
    terms += [dice_as_text(hand.dice)] if hand.dice else []
    terms += [f"{signed(part.value)} {part.name}".strip() for part in hand.addends]
    return " ".join(terms) or "no dice"


def describe_side(hand: SideTotal) -> str:
    return f"{_terms(hand)} = {number(hand.total)}"


def describe_sum(card: Card) -> str:
    """Such as "[8→3] [4] +1 = 16"."""
    if isinstance(card.roll, CountdownRoll):
        return f"{_terms(card.ours)} leaves {card.total}"
    against = f", against {_terms(card.theirs)}" if card.theirs else ""
    return f"{_terms(card.ours)} = {number(card.total)}{against}"


def has_secret(card: Card) -> bool:
    """Say whether a card was graded against a secret target."""
    if not (isinstance(card.roll, Roll) and card.verdict):
        return False
    challenge = card.roll.attempt.challenge
    return challenge.secret and kind_of(challenge).target_type != "stat"


def without_secret(card: Card) -> Card:
    """Without a secret target, or anything that follows from it."""
    if not (isinstance(card.roll, Roll) and has_secret(card)):
        return card
    challenge = card.roll.attempt.challenge
    headline, against = f"Total {number(card.total)}", describe_target(challenge.with_target(None))
    return Card(
        card.roll,
        card.game,
        card.kind,
        card.ours,
        headline,
        against,
        card.subject,
        tags=card.tags,
    )


def as_text(card: Card) -> str:
    """A card as it reads in a chat."""
    character = " · ".join([f"#{card.roll.number}", *card.subject, *card.tags])
    card = without_secret(card)
    claim = f"{card.points_claimed} CP claimed" if card.points_claimed else ""
    lines = (
        character,
        f"{card.headline} ({card.target_text})",
        describe_sum(card),
        card.remarks,
        claim,
    )
    return "\n".join(filter(None, lines))


def as_speech(card: Card) -> str:
    """For a screen reader. The number makes a repeated result a new sentence."""
    character = f", {card.roll.character_name}" if card.roll.character_name else ""
    result = f"{card.headline}, total {number(card.total)}. {card.target_text}."
    return f"Roll {card.roll.number}{character}: {result} {card.remarks}".strip()

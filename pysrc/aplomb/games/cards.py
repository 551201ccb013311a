"""Reading a roll: its total, its outcome, and the words for them. Nothing here is stored."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.catalogue import GAMES, describe_target, kind_of
from aplomb.games.kind import STUMBLED, TIED_ROUND, Hurt, Verdict
from aplomb.model import Blow, Challenge, Damage, Logged, Part, PlainRoll, Roll
from aplomb.model.words import number, percent, plural, signed
from aplomb.rules import Die, Rung, dice, ladder


class Hand(NamedTuple):
    """One side's dice, what is added to them, and the total. `given` stands for real dice."""

    dice: tuple[Die, ...]
    addends: tuple[Part, ...]
    total: int
    given: int | None = None


class Card(NamedTuple):
    """All that the page, the log and the exports say of one roll."""

    roll: Logged
    game: str
    kind: str
    ours: Hand
    headline: str
    against: str
    subject: tuple[str, ...]
    theirs: Hand | None = None
    target: int | None = None
    verdict: Verdict | None = None
    gift: str = ""
    note: str = ""
    marks: tuple[str, ...] = ()
    claimed: int = 0
    hurt: Hurt | None = None
    awaits_damage: bool = False

    @property
    def total(self) -> int:
        return self.ours.total

    @property
    def tier(self) -> int | None:
        return self.verdict.tier if self.verdict else None

    @property
    def offered(self) -> int:
        return self.verdict.points if self.verdict else 0

    @property
    def remarks(self) -> str:
        condition = self.hurt.condition if self.hurt else ""
        return " · ".join(filter(None, (self.gift, self.damage_words, condition, self.note)))

    @property
    def damage_name(self) -> str:
        armour = GAMES[self.game].combat.armour.title.replace("Armour", "armour")
        return "damage" if self.hurt and self.hurt.settled else f"before {armour}"

    @property
    def damage_words(self) -> str:
        if not self.hurt or self.hurt.amount is None:
            return ""
        name = self.damage_name.replace("before", "damage before")
        return f"{self.hurt.amount} {name}: {f'{chains(self.hurt.dice)} {self.hurt.rule}'.strip()}"


def _plain(roll: PlainRoll) -> Card:
    addends = (Part("", roll.bonus),) if roll.bonus else ()
    ours = Hand(roll.dice, addends, dice.total(roll.dice) + roll.bonus)
    thrown = Damage(len(roll.dice), roll.dice[0].sides, roll.bonus)
    subject = (roll.who,) if roll.who else ()
    if roll.countdown:
        left = f"{plural(roll.staying, 'die', 'dice')} left" if roll.staying else "it happens"
        against = f"Countdown, {roll.leaves}{'–6' * (roll.leaves < 6)} leaves"
        ours = Hand(roll.dice, (), roll.staying)
        return Card(roll, roll.game, "countdown", ours, f"{roll.effect}: {left}", against, subject)
    if roll.effect:
        against = f"{thrown.count}d{thrown.sides}!{signed(roll.bonus) * bool(roll.bonus)}"
        return Card(roll, roll.game, "effect", ours, roll.effect, against, subject)
    return Card(roll, roll.game, "damage", ours, "Damage", str(thrown), subject)


def _thrown(roll: Roll) -> int:
    return dice.total(roll.dice) + (roll.given or 0)


def _wording(roll: Roll, total: int, verdict: Verdict | None) -> tuple[str, str]:
    """The headline, and the start of the note."""
    challenge = roll.attempt.challenge
    kind, rungs = kind_of(challenge), GAMES[challenge.game].ladder
    if verdict:
        return verdict.said or verdict.name, verdict.note
    if kind.aim != "ladder":
        return kind.unjudged(roll, total)
    rung, note = ladder.reached(rungs, total), "Tell the GM your total" * challenge.secret
    return f"Reaches {rung.name}" if rung else f"Below {rungs[0].name}", note


def _against(challenge: Challenge, blow: Blow | None) -> str:
    told = describe_target(challenge)
    if not (blow and blow.whom and challenge.aimed):
        return told
    return f"{blow.aim} {told}".strip() + ", stunned" * blow.stunned


def _attempted(roll: Roll) -> Card:
    attempt, challenge = roll.attempt, roll.attempt.challenge
    game, target, theirs = GAMES[challenge.game], challenge.target, None
    addends = game.measure.addends
    ours = Hand(roll.dice, addends(attempt), game.total(attempt, _thrown(roll)), roll.given)
    if challenge.rival is not None and target is None:  # a number from Fix overrules their dice
        rival, thrown = attempt.theirs, dice.total(roll.theirs) + (roll.theirs_given or 0)
        if attempt.blow and (stumble := attempt.blow.stumble):
            stumbled = (Part(STUMBLED, stumble),)
            rival = replace(rival, adjustment=rival.adjustment - stumble, parts=stumbled)
        theirs = Hand(roll.theirs, addends(rival), game.total(rival, thrown), roll.theirs_given)
        target = theirs.total
    verdict = None if target is None else kind_of(challenge).judge(roll, ours.total, target)
    if (
        verdict
        and challenge.needs
        and ours.total == target
        and kind_of(challenge).lasts == "contest"
    ):
        verdict = Verdict(TIED_ROUND, 0, "it goes to nobody", said=TIED_ROUND)
    if verdict and roll.claimant is None:
        verdict = verdict._replace(points=0)
    headline, said = _wording(roll, ours.total, verdict)
    blow, hurt, hit = attempt.blow, None, bool(verdict and verdict.tier > 0)
    if blow and hit and target is not None:
        said = said if kind_of(challenge).sixes else ""  # the rule that applied takes its place
        hurt = game.combat.hurt(roll, blow, ours.total, target) if roll.wound.landed else None
    note = " · ".join(filter(None, (said, game.measure.remark(attempt), game.remark(attempt))))
    gift = ""
    if verdict and verdict.gives is not None:
        gift = f"Give {signed(verdict.gives)}" if verdict.gives else "Give nothing"
    what = roll.what or ("" if attempt.size is None else game.sized(attempt.size))
    whom = f"on {blow.whom}" if blow and blow.whom else ""
    return Card(
        roll,
        game.key,
        challenge.kind,
        ours,
        headline,
        against=_against(replace(challenge, target=target), blow),
        subject=tuple(filter(None, (roll.who, what, whom, challenge.label))),
        theirs=theirs if roll.theirs or roll.theirs_given is not None else None,
        target=target,
        verdict=verdict,
        gift=gift,
        note=note[:1].upper() + note[1:],
        marks=("entered",) * roll.entered + ("edited",) * roll.edited,
        claimed=verdict.points if verdict and roll.claimed else 0,
        hurt=hurt,
        awaits_damage=bool(blow and hit and not hurt),
    )


@lru_cache(maxsize=512)
def read(roll: Logged) -> Card:
    return _plain(roll) if isinstance(roll, PlainRoll) else _attempted(roll)


def whole_ladder(roll: Roll) -> list[tuple[Rung, Verdict]]:
    """What a total with no target would be against each difficulty, for a GM who keeps secrets."""
    card, kind = read(roll), kind_of(roll.attempt.challenge)
    rungs = GAMES[card.game].ladder if kind.aim == "ladder" and not card.verdict else ()
    return [(rung, kind.judge(roll, card.total, rung.target)) for rung in rungs]


def rarity(roll: Logged) -> str:
    """Always of the dice alone: how their total stands among all that they could have shown."""
    if isinstance(roll, PlainRoll) or roll.attempt.size is None:
        return ""
    handful, shown = GAMES[roll.attempt.challenge.game].handful(roll.attempt), _thrown(roll)
    if not handful.least:
        return ""
    lower = 1 - handful.at_least(shown)
    return f"Dice beat {percent(lower)} of throws" if lower else "The lowest throw there is"


def passed_on(roll: Roll) -> Challenge | None:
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
        plain=not roll.attempt.exceptional,
    )


def throws(hand: tuple[Die, ...]) -> str:
    return " ".join("+".join(map(str, die.throws)) for die in hand)


def chains(hand: tuple[Die, ...]) -> str:
    return " ".join(f"[{'→'.join(map(str, die.throws))}{' LUC' * die.luck}]" for die in hand)


def _terms(hand: Hand) -> str:
    terms = [f"real dice {hand.given}"] if hand.given is not None else []
    terms += [chains(hand.dice)] if hand.dice else []
    terms += [f"{signed(part.value)} {part.name}".strip() for part in hand.addends]
    return " ".join(terms) or "no dice"


def working_of(hand: Hand) -> str:
    return f"{_terms(hand)} = {number(hand.total)}"


def working(card: Card) -> str:
    """Such as "[8→3] [4] +1 = 16"."""
    if isinstance(card.roll, PlainRoll) and card.roll.countdown:
        return f"{_terms(card.ours)} leaves {card.total}"
    against = f", against {_terms(card.theirs)}" if card.theirs else ""
    return f"{_terms(card.ours)} = {number(card.total)}{against}"


def has_secret(card: Card) -> bool:
    """Say whether a card was graded against a secret target."""
    if not (isinstance(card.roll, Roll) and card.verdict):
        return False
    challenge = card.roll.attempt.challenge
    return challenge.secret and kind_of(challenge).aim != "stat"


def shareable(card: Card) -> Card:
    """Without a secret target, or anything that follows from it."""
    if not (isinstance(card.roll, Roll) and has_secret(card)):
        return card
    challenge = card.roll.attempt.challenge
    headline, against = f"Total {number(card.total)}", describe_target(challenge.aimed_at(None))
    return Card(
        card.roll,
        card.game,
        card.kind,
        card.ours,
        headline,
        against,
        card.subject,
        marks=card.marks,
    )


def as_text(card: Card) -> str:
    """A card as it reads in a chat."""
    who = " · ".join([f"#{card.roll.number}", *card.subject, *card.marks])
    card = shareable(card)
    claim = f"{card.claimed} CP claimed" if card.claimed else ""
    lines = (who, f"{card.headline} ({card.against})", working(card), card.remarks, claim)
    return "\n".join(filter(None, lines))


def spoken(card: Card) -> str:
    """For a screen reader. The number makes a repeated result a new sentence."""
    who = f", {card.roll.who}" if card.roll.who else ""
    result = f"{card.headline}, total {number(card.total)}. {card.against}."
    return f"Roll {card.roll.number}{who}: {result} {card.remarks}".strip()

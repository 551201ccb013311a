"""Working out a roll's card: its total, its outcome and the words for them. None of it is saved."""

from functools import lru_cache
from typing import NamedTuple

from aplomb.games import health_cards
from aplomb.games.catalogue import GAMES, describe_call, describe_target, kind_of
from aplomb.games.kind import STUMBLED, TIED_ROUND, DamageResult, Verdict
from aplomb.model import (
    AttackSpec,
    Attempt,
    Care,
    Caregiving,
    Challenge,
    CountdownRoll,
    DamageFormula,
    DamageRoll,
    EffectRoll,
    HealthChange,
    HealthRoll,
    LoggedRoll,
    NamedAdjustment,
    PlainRoll,
    Resting,
    Roll,
    ScoreRoll,
    ShakeOffRoll,
    name_key,
    plural,
    short_id,
    signed,
)
from aplomb.model.immutable import immutable, replace
from aplomb.rules import Die, Rung, dice, ladder


@immutable()
class SideTotal:
    """One side's dice, what is added to them, and the total."""

    dice: tuple[Die, ...]
    addends: tuple[NamedAdjustment, ...]
    total: int
    entered_sum: int | None = None  # what was entered in place of the dice's faces
    is_called: bool = False  # whether that is a player's call, with their bonus in it


class Card(NamedTuple):
    """All that the page, the log and the exports say of one roll."""

    roll: LoggedRoll
    game: str  # the game's key
    kind: str  # the key of the kind of attempt, or of plain dice, such as "damage"
    ours: SideTotal
    headline: str  # the outcome, or what stands in for one, such as "Reaches Hard"
    target_text: str  # such as "Hard, CR 12"; for plain dice, which dice they were
    subject: tuple[str, ...]  # who rolled, what, on whom and for what, as far as each is known
    theirs: SideTotal | None = None  # the other side's roll, if it was thrown or entered here
    target: int | None = None  # the number to meet, whether it was fixed or rolled
    verdict: Verdict | None = None  # None if there is no target
    help_text: str = ""  # what an assistant passes on, such as "Give +2"
    note: str = ""  # the small print under the outcome
    tags: tuple[str, ...] = ()  # "entered" for real dice, and "edited" after a correction
    damage_result: DamageResult | None = None
    awaits_damage: bool = False  # whether it is a hit whose damage dice are still to be entered
    left_to_the_gm: str = ""  # what may change an attack's damage, but the app cannot judge
    awaits_judgement: bool = False  # whether it is a hit that does nothing until the GM allows it
    ends: tuple[str, ...] = ()  # the conditions of its patient that it ends
    others: "tuple[Card, ...]" = ()  # for each of an area attack's targets after the first
    health_change: HealthChange | None = None  # what it does to the roll's patient
    effect: str = ""  # what it did to someone, such as "Orc A: 10 → 2, wounded"

    @property
    def total(self) -> int:
        return self.ours.total

    @property
    def tier(self) -> int | None:
        """How good the outcome is for the roller, from −4 to 4, if there is one."""
        return self.verdict.tier if self.verdict else None

    @property
    def applied(self) -> DamageResult | None:
        """What a hit has done, which is nothing while the GM has yet to judge it."""
        return None if self.awaits_judgement else self.damage_result

    @property
    def persistent(self) -> tuple[str, ...]:
        """The conditions that it has inflicted until a night's rest."""
        return self.applied.persistent if self.applied else ()

    @property
    def points_offered(self) -> int:
        """The character points (CP) that the outcome offers, claimed or not."""
        return self.verdict.points if self.verdict else 0

    @property
    def points_claimed(self) -> int:
        """The CP that have been claimed, by both sides together."""
        return sum(self.points_offered for claim in self.roll.claims if claim.is_made)

    @property
    def claims_in_words(self) -> list[str]:
        """Each claim that has been made, such as "1 CP claimed". Between heroes, it says whose."""
        claims = self.roll.claims if self.points_offered else []
        words = f"{self.points_offered} CP claimed"
        if len(claims) == 1:
            return [words] if claims[0].is_made else []
        return [f"{words} for {claim.name or 'Unnamed'}" for claim in claims if claim.is_made]

    @property
    def remarks(self) -> str:
        """Everything that follows from the outcome, in one line."""
        to_judge = f"GM to judge: {self.left_to_the_gm}" if self.left_to_the_gm else ""
        return " · ".join(filter(None, (self.help_text, self.results, self.note, to_judge)))

    @property
    def results(self) -> str:
        """Its damage, its conditions and what it did to each target, in one line."""
        if self.others and isinstance(self.roll, Roll):
            lines = (
                f"On {name}, {card.headline} ({card.target_text}) {card.results}".strip()
                for name, card in zip(
                    target_names(self.roll), map(read, self.roll.parts), strict=True
                )
            )
            return "; ".join(lines)
        condition = self.damage_result.condition if self.damage_result else ""
        return " · ".join(filter(None, (self.damage_words, condition, self.effect)))

    @property
    def damage_name(self) -> str:
        """The words after the amount of damage: "damage", or such as "before armour"."""
        if self.damage_result and self.damage_result.includes_armour:
            return "damage"
        armour = GAMES[self.game].combat.fighters.armour.title
        return f"before {armour.replace('Armour', 'armour')}"

    @property
    def damage_words(self) -> str:
        """The damage and how it was reached, such as "3 damage: [5] 5, less armour 2"."""
        result, roll = self.damage_result, self.roll
        if isinstance(roll, Roll) and roll.told and (self.tier or 0) > 0 and not result:
            return _describe_damage_called(roll)
        if not result or result.amount is None:
            return ""
        name = "damage" if result.includes_armour else f"damage {self.damage_name}"
        working = f"{dice_as_text(result.dice)} {result.working}".strip()
        return f"{result.amount} {name}: {working}"


def _describe_damage_called(roll: Roll) -> str:
    """Give the damage that a player called out for a hit, which the GM's phone has settled."""
    attack, thrown = roll.attempt.attack, roll.damage_thrown
    if not (attack and thrown):
        return ""
    called = GAMES[roll.attempt.challenge.game].combat.damage.to_call(attack, thrown)
    return f"{called} damage before armour: {dice_as_text(thrown)}"


@lru_cache(maxsize=2048)  # a correction reads every later card of its fight several times
def read(roll: LoggedRoll) -> Card:
    """Work out the card for any entry of the log."""
    if isinstance(roll, HealthRoll):
        return _read_health_roll(roll)
    if isinstance(roll, PlainRoll):
        return _read_plain_roll(roll)
    if len(roll.parts) > 1:
        return _read_area_attack(roll)
    card = _read_attempt(roll)
    if card.awaits_judgement:
        return card._replace(effect="Not applied until the GM has judged it")
    return _with_effect(card, roll) if roll.purpose or roll.patient else card


def target_names(roll: Roll) -> list[str]:
    """Name each fighter whom a roll attacks."""
    attacks = (part.attempt.attack for part in roll.parts)
    return [attack.defender.name for attack in attacks if attack and attack.defender.name]


def _read_area_attack(roll: Roll) -> Card:
    """Give the card for an area attack's first target, with the others' cards in it."""
    first, *others = parts = [read(part) for part in roll.parts]
    hits = sum((card.tier or 0) > 0 for card in parts)
    return first._replace(
        roll=roll,
        headline=f"Hits {hits} of {len(parts)}",
        target_text=f"{len(parts)} targets",
        subject=_describe_subject(roll),
        others=tuple(others),
        awaits_damage=any(card.awaits_damage for card in parts),
    )


def _with_effect(card: Card, roll: Roll) -> Card:
    """Add what an attack, first aid, a rest or a check against a stun has done."""
    if card.verdict is None or card.target is None:
        return card
    if roll.purpose:
        change = health_cards.change_from_care(roll, card.verdict, card.total, card.target)
    else:
        change = health_cards.change_from_attack(roll, card.damage_result)
    ends = roll.purpose.ends if change and isinstance(roll.purpose, Care) else ()
    effect = health_cards.describe_effect(roll, card.game, change, ends)
    effect = effect or health_cards.describe_check(roll, card.verdict)
    return card._replace(health_change=change, ends=ends, effect=effect)


def _read_health_roll(roll: HealthRoll) -> Card:
    change, ends = (None, ()) if roll.void else (roll.change, roll.ends)
    return Card(
        roll,
        game=roll.game,
        kind="health",
        ours=SideTotal(roll.dice, (), roll.change.amount),
        headline=roll.name,
        target_text=roll.working or "by hand",
        subject=(roll.character_name,) if roll.character_name else (),
        note="It no longer counts, after a correction" if roll.void else "",
        health_change=change,
        ends=ends,
        effect=health_cards.describe_effect(roll, roll.game, change, ends),
    )


def _faces_from(lowest: int) -> str:
    return "6" if lowest == 6 else f"{lowest}–6"


def _read_plain_roll(
    roll: ShakeOffRoll | CountdownRoll | EffectRoll | ScoreRoll | DamageRoll,
) -> Card:
    addends = (NamedAdjustment("", roll.bonus),) if roll.bonus else ()
    ours = SideTotal(roll.dice, addends, dice.total(roll.dice) + roll.bonus)
    count, sides = len(roll.dice), roll.dice[0].sides
    match roll:
        case CountdownRoll():
            left = roll.dice_left
            progress = f"{plural(left, 'die', 'dice')} left" if left else "it happens"
            kind = "countdown"
            headline = f"{roll.name}: {progress}"
            dice_text = f"Countdown, {_faces_from(roll.leaving_face)} leaves"
            ours = SideTotal(roll.dice, (), left)
        case ShakeOffRoll():
            kind = "shake off"
            is_gone = health_cards.is_shaken_off(roll)
            headline = f"No longer {roll.condition}" if is_gone else f"Still {roll.condition}"
            dice_text = f"Shake off, on {_faces_from(roll.lowest_face)}"
        case EffectRoll():
            kind = "effect"
            headline = roll.name
            dice_text = f"{count}d{sides}!{signed(roll.bonus) if roll.bonus else ''}"
        case ScoreRoll():
            kind = "order"
            headline = roll.score_name
            dice_text = "for the order"
        case DamageRoll():
            kind = "damage"
            headline = "Damage"
            dice_text = str(DamageFormula(count, sides, roll.bonus))
    return Card(
        roll,
        game=roll.game,
        kind=kind,
        ours=ours,
        headline=headline,
        target_text=dice_text,
        subject=(roll.character_name,) if roll.character_name else (),
    )


def _add_up(attempt: Attempt, thrown: tuple[Die, ...], entered_sum: int | None) -> SideTotal:
    game = GAMES[attempt.challenge.game]
    total = game.total(attempt, dice.total(thrown) + (entered_sum or 0))
    return SideTotal(thrown, game.adjustments.addends(attempt), total, entered_sum)


def _add_up_rival(roll: Roll) -> SideTotal:
    """Add up the other side's roll. A stumble is shown apart from the rest of their adjustment."""
    rival, attack = roll.attempt.rival_attempt, roll.attempt.attack
    stumble = attack.defender.stumble if attack else 0
    parts = (NamedAdjustment(STUMBLED, stumble),) if stumble else ()
    entered = roll.real.their_total
    if roll.real.their_called and entered is not None:
        return SideTotal((), parts, entered + stumble, entered, is_called=True)
    if stumble:
        rival = replace(rival, adjustment=rival.adjustment - stumble, parts=parts)
    return _add_up(rival, roll.their_dice, entered)


def _judge(roll: Roll, total: int, target: int | None) -> Verdict | None:
    """Give the kind's verdict, but nobody wins a tied round, and a foe or a rest earns no CP."""
    challenge = roll.attempt.challenge
    kind = kind_of(challenge)
    if target is None:
        return kind.verdict_named(roll, roll.told) if roll.told else None
    verdict = kind.judge(roll, total, target)
    if challenge.needs and kind.series == "contest" and total == target:
        return Verdict(TIED_ROUND, 0, "it goes to nobody", headline=TIED_ROUND)
    if challenge.needs and kind.series == "task" and verdict.tier == 0:
        verdict = verdict._replace(note="a setback does not count toward the task")
    if isinstance(roll.purpose, Caregiving):
        bonus = GAMES[challenge.game].combat.health.help_from_caregiver(total, target)
        verdict = verdict._replace(help_bonus=0 if roll.purpose.void else bonus)
    earns_points = roll.earners and not isinstance(roll.purpose, Resting)
    return verdict if earns_points else verdict._replace(points=0)


def _describe_outcome(roll: Roll, total: int, verdict: Verdict | None) -> tuple[str, str]:
    """Give a card's headline, and the start of its note."""
    if verdict:
        return verdict.headline or verdict.name, verdict.note
    challenge = roll.attempt.challenge
    kind = kind_of(challenge)
    if kind.target_type != "ladder":
        return kind.describe_ungraded(roll, total)
    if challenge.secret:
        return "Secret target", ""
    rungs = GAMES[challenge.game].ladder
    rung = ladder.reached(rungs, total)
    headline = f"Reaches {rung.name}" if rung else f"Below {rungs[0].name}"
    return headline, ""


def _describe_target_or_defence(challenge: Challenge, attack: AttackSpec | None) -> str:
    """Describe a target. For an attack on a fighter, say which DEFENSE, and if they are stunned."""
    text = describe_target(challenge)
    if not (attack and attack.defender.name and challenge.has_target):
        return text
    text = f"{attack.defence_name} {text}".strip()
    if not attack.defender.stunned:
        return text
    return (
        f"{text}, down"
        if attack.defender.health and attack.defender.health.is_down
        else f"{text}, stunned"
    )


def _describe_subject(roll: Roll) -> tuple[str, ...]:
    attempt = roll.attempt
    roll_name = roll.roll_name
    if not roll_name and attempt.size is not None:
        roll_name = GAMES[attempt.challenge.game].describe_size(attempt.size)
    if not roll.roll_name and (call := describe_call(attempt.challenge)):
        roll_name = f"{call}, {roll_name.lower()}" if roll_name else call
    names = ", ".join(target_names(roll))
    defender = f"on {names}" if names else ""
    return tuple(filter(None, (roll.character_name, roll_name, defender, attempt.challenge.label)))


def _other_call(roll: Roll) -> str:
    """Say what the GM called for, if a character rolled something else."""
    call = describe_call(roll.attempt.challenge)
    named_first = name_key(call.partition(" (")[0])
    if roll.roll_name and named_first not in name_key(roll.roll_name):
        return f"the call was for {call}"
    return ""


def _describe_mishap(attempt: Attempt, verdict: Verdict | None) -> str:
    """Say what the GM has chosen for a very bad miss."""
    attack = attempt.attack
    if not (attack and attack.rulings.mishap and verdict):
        return ""
    applies = attack.rulings.mishap in GAMES[attempt.challenge.game].combat.attacks.mishaps(
        verdict.tier
    )
    return f"chosen: {attack.rulings.mishap.lower()}" if applies else ""


def _describe_caveat(attack: AttackSpec) -> str:
    """Say if a lowered DEFENSE may not hold against this attacker, which the app cannot know."""
    if not attack.defender.caveat or attack.rulings.defence_given:
        return ""
    return f"{attack.defender.caveat}: use Fix"


def _describe_help(verdict: Verdict | None) -> str:
    if verdict is None or verdict.help_bonus is None:
        return ""
    return f"Give {signed(verdict.help_bonus)}" if verdict.help_bonus else "Give nothing"


def _as_overruled(result: DamageResult, given: int | None) -> DamageResult:
    """Put the damage that the GM has given, if any, in place of what was worked out."""
    if given is None:
        return result
    working = "set by the GM"
    if result.dice and result.amount is not None:
        working += f", in place of {result.amount}"
    if not given:  # the GM has judged that the defender is immune
        result = DamageResult(0, dice=result.dice, defender_luck_dice=result.defender_luck_dice)
    return result._replace(amount=given, working=working, includes_armour=True)


def _less_luck(result: DamageResult, attack: AttackSpec) -> DamageResult:
    """Take off what the defender's player has said that their LUC stopped."""
    luck = attack.rulings.luck_called
    if not (luck and result.amount):
        return result
    working = f"{result.working}, less LUC {luck}"
    return result._replace(amount=max(0, result.amount - luck), working=working)


def _read_attempt(roll: Roll) -> Card:
    attempt = roll.attempt
    challenge, attack = attempt.challenge, attempt.attack
    game = GAMES[challenge.game]

    ours = replace(_add_up(attempt, roll.dice, roll.real.total), is_called=roll.real.called)
    theirs = None
    target = challenge.target
    if challenge.rival is not None and target is None:  # a number from Fix overrules their dice
        theirs = _add_up_rival(roll)
        target = theirs.total
    verdict = _judge(roll, ours.total, target)
    headline, outcome_note = _describe_outcome(roll, ours.total, verdict)

    is_hit = bool(attack and verdict and verdict.tier > 0 and target is not None)
    damage_result = None
    if attack and is_hit and target is not None:
        # The damage's working shows which rule applied, so only a note about sixes is still needed.
        if not kind_of(challenge).sixes_question:
            outcome_note = ""
        if roll.damage_dice.landed:
            damage_result = game.combat.damage.damage_result(roll, attack, ours.total, target)
            damage_result = _less_luck(_as_overruled(damage_result, attack.rulings.damage), attack)

    notes = (
        outcome_note,
        game.adjustments.remark(attempt),
        game.remark(attempt),
        _describe_mishap(attempt, verdict),
        _describe_caveat(attack) if attack else "",
        _other_call(roll),
    )
    note = " · ".join(filter(None, notes))
    tags = ["called out" if roll.real.called else "entered"] if roll.real.entered else []
    if roll.edited:
        tags.append("edited")
    return Card(
        roll,
        game=game.key,
        kind=challenge.kind,
        ours=ours,
        headline=headline,
        target_text=_describe_target_or_defence(replace(challenge, target=target), attack),
        subject=_describe_subject(roll),
        theirs=theirs if roll.their_dice or roll.real.their_total is not None else None,
        target=target,
        verdict=verdict,
        help_text=_describe_help(verdict),
        note=note[:1].upper() + note[1:],
        tags=tuple(tags),
        damage_result=damage_result,
        awaits_damage=is_hit and not damage_result,
        awaits_judgement=bool(
            attack
            and damage_result
            and attack.rulings.awaits_judgement
            and attack.rulings.damage is None
        ),
        left_to_the_gm="; ".join(game.combat.damage.left_to_the_gm(attack)) if attack else "",
    )


def grade_against_ladder(roll: Roll) -> list[tuple[Rung, Verdict]]:
    """Grade a check that has no target against each difficulty, for a GM who keeps it secret."""
    card = read(roll)
    kind = kind_of(roll.attempt.challenge)
    if card.verdict or kind.target_type != "ladder":
        return []
    return [(rung, kind.judge(roll, card.total, rung.target)) for rung in GAMES[card.game].ladder]


def challenge_passed_on(roll: Roll) -> Challenge | None:
    """Give the challenge that a roll sets the other side, if it went first and awaits theirs."""
    card = read(roll)
    challenge = roll.attempt.challenge
    answering_kind = kind_of(challenge).answered_by
    if answering_kind is None or card.verdict:
        return None
    return Challenge(
        challenge.game,
        answering_kind,
        target=int(card.total),  # a plain int, because limits do not apply to a `Computed` one
        label=challenge.label,
        needs=challenge.needs,
        plain_outcomes=not roll.attempt.exceptional,
        id=challenge.id if challenge.needs else "",
        total_id=short_id(roll.id),
    )


def dice_as_text(thrown: tuple[Die, ...]) -> str:
    """Write dice for people to read, such as "[6→3 LUC] [4]"."""
    texts = []
    for die in thrown:
        faces = "→".join(map(str, die.throws))
        texts.append(f"[{faces} LUC]" if die.luck else f"[{faces}]")
    return " ".join(texts)

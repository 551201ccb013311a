"""Reading a roll: its total, its outcome, and the words for them. Nothing here is stored."""

from dataclasses import replace
from fractions import Fraction

from aplomb.rules import dice, ladder
from aplomb.rules.dice import Die
from aplomb.rules.ladder import Rung
from aplomb.table.game import Game, Verdict
from aplomb.table.games import GAMES, describe_target, rival_attempt
from aplomb.table.model import Challenge, Damage, Part, Roll
from aplomb.table.words import how_often, number, plural, signed, signed_dice

_NEVER = Fraction(0)


def game_of(roll: Roll) -> Game:
    return GAMES[roll.attempt.challenge.game]


def is_damage(roll: Roll) -> bool:
    return roll.attempt.challenge.kind == "damage"


def points(roll: Roll) -> list[Part]:
    """What is added to the dice, item by item."""
    attempt = roll.attempt
    if game_of(roll).adjusts_dice and not is_damage(roll):
        return []
    return [*attempt.parts, *([Part("", attempt.adjustment)] if attempt.adjustment else [])]


def thrown(roll: Roll) -> int:
    return dice.total(roll.dice) + (roll.given or 0)


def total(roll: Roll) -> int:
    return thrown(roll) + sum(part.value for part in points(roll))


def their_points(roll: Roll) -> int:
    return game_of(roll).points(rival_attempt(roll.attempt.challenge))


def target(roll: Roll) -> int | None:
    challenge = roll.attempt.challenge
    if challenge.target is None and challenge.rival is not None:
        return dice.total(roll.theirs) + their_points(roll)
    return challenge.target


def verdict(roll: Roll) -> Verdict | None:
    against = target(roll)
    return None if against is None else game_of(roll).verdict(roll, total(roll), against)


def whole_ladder(roll: Roll) -> list[tuple[Rung, Verdict]]:
    """What a total would be against each difficulty, for a GM who keeps the target secret."""
    game = game_of(roll)
    return [(rung, game.verdict(roll, total(roll), rung.target)) for rung in game.ladder]


def headline(roll: Roll) -> str:
    if judged := verdict(roll):
        return judged.name
    kind, game = roll.attempt.challenge.kind, game_of(roll)
    if kind != "check":
        return {"defend": "Defense", "opposed": "Rolled first"}.get(kind, kind.title())
    rung = ladder.reached(game.ladder, total(roll))
    return f"Reaches {rung.name}" if rung else f"Below {game.ladder[0].name}"


def gift(roll: Roll) -> str:
    """What an assistant tells the instigator."""
    judged = verdict(roll)
    if judged is None or judged.gives is None:
        return ""
    return f"Give {signed(judged.gives)}" if judged.gives else "Give nothing"


def note(roll: Roll) -> str:
    """The line under the dice."""
    attempt, game, reached = roll.attempt, game_of(roll), number(total(roll))
    if is_damage(roll):
        return ""
    lines = []
    if judged := verdict(roll):
        lines += [gift(roll), judged.note]
    elif attempt.challenge.kind in ("opposed", "defend"):
        lines.append(f"The other side needs {reached} or more")
    elif attempt.challenge.kind == "attack":
        lines.append(f"Meets a {game.kinds['attack'].target} of {reached} or less")
        if game.has_sixes:
            lines.append(game.verdict(roll, 0, 0).note)
    if game.adjusts_dice and attempt.added:
        lines.append(signed_dice(attempt.added))
    text = " · ".join(filter(None, [*lines, game.remark(attempt)]))
    return text[:1].upper() + text[1:]


def against(roll: Roll) -> str:
    if is_damage(roll):
        return damage_name(Damage(len(roll.dice), roll.dice[0].sides, roll.attempt.adjustment))
    return describe_target(replace(roll.attempt.challenge, target=target(roll)))


def damage_name(damage: Damage) -> str:
    return f"{damage.count}d{damage.sides}{signed(damage.bonus) if damage.bonus else ''}"


def subject(roll: Roll) -> list[str]:
    """Who rolled what, and what for."""
    size = roll.attempt.size
    plain = ""
    if size is not None:
        counted = plural(max(0, size), "die", "dice")
        plain = counted if game_of(roll).adjusts_dice else f"Stat {size}"
    return list(filter(None, (roll.who, roll.what or plain, roll.attempt.challenge.label)))


def marks(roll: Roll) -> list[str]:
    return ["entered"] * roll.entered + ["edited"] * roll.edited


def throws(hand: tuple[Die, ...]) -> str:
    return " ".join("+".join(map(str, die.throws)) for die in hand)


def rarity(roll: Roll) -> str:
    if roll.attempt.size is None:
        return ""
    game, judged = game_of(roll), verdict(roll)
    handful, shown = game.handful(roll.attempt), thrown(roll)
    if not handful.least:
        return ""
    as_well, as_badly = handful.at_least(shown), 1 - handful.at_least(shown + 1)
    if judged and game.has_sixes and roll.attempt.challenge.kind == "attack":
        # Sixes can outweigh the total, so it is the outcome that is rare or not.
        shares = game.odds(roll.attempt)
        as_well = sum((shares[name] for name in shares if game.tier(name) >= judged.tier), _NEVER)
        as_badly = 1 - as_well + shares[judged.name]
    went_well = judged.tier > 0 if judged else as_well <= as_badly
    return how_often(as_well, "this well") if went_well else how_often(as_badly, "this badly")


def passed_on(roll: Roll) -> Challenge:
    """The challenge that a first roll sets the other side."""
    challenge = roll.attempt.challenge
    kind = "attack" if challenge.kind == "defend" else "opposed"
    return Challenge(challenge.game, kind, total(roll), challenge.label)


def chains(hand: tuple[Die, ...]) -> str:
    return " ".join(f"[{'→'.join(map(str, die.throws))}{' LUC' * die.luck}]" for die in hand)


def working(roll: Roll) -> str:
    """Such as "[8→3] [4] +1 = 16"."""
    terms = [f"real dice {roll.given}"] if roll.given is not None else []
    terms += [chains(roll.dice)] if roll.dice else []
    terms += [f"{signed(part.value)} {part.name}".strip() for part in points(roll)]
    text = f"{' '.join(terms) or 'no dice'} = {number(total(roll))}"
    if roll.theirs:
        bonus = f" {signed(their_points(roll))}" if their_points(roll) else ""
        text += f", against {chains(roll.theirs)}{bonus}"
    return text


def as_text(roll: Roll) -> str:
    """A card as it reads in a chat."""
    who = " · ".join([f"#{roll.number}", *subject(roll), *marks(roll)])
    claim = f"{roll.claimed} CP claimed" if roll.claimed else ""
    lines = (who, f"{headline(roll)} ({against(roll)})", working(roll), note(roll), claim)
    return "\n".join(filter(None, lines))


def spoken(roll: Roll) -> str:
    """For a screen reader. The number makes a repeated result a new sentence."""
    who = f", {roll.who}" if roll.who else ""
    result = f"{headline(roll)}, total {number(total(roll))}. {against(roll)}."
    return f"Roll {roll.number}{who}: {result} {note(roll)}".strip()

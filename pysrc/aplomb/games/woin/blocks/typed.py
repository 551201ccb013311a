"""Reading one attack that someone has typed.

It is put into the form that a stat block prints, and read as a pasted one is. What would only be a
note on a pasted block refuses a typed attack, since it can be corrected there and then.
"""

import re

from aplomb.games.woin.blocks.attacks import read_attack
from aplomb.games.woin.blocks.creature import Attack
from aplomb.games.woin.blocks.damage_types import TYPE, split_types
from aplomb.games.woin.blocks.lines import attack_at
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, POOL, Notes
from aplomb.games.woin.blocks.text import MARKS, PUNCTUATION, tidy
from aplomb.rules.limits import AplombError

EXAMPLE = "Crossbow 5d6, 3d6+1 piercing"
_LONGEST = 300  # characters
# The DEFENSE that is aimed at, unless it is part of a remark such as "useless in melee".
_AIM = re.compile(
    r"\b(?:(?:vs?\.?|versus|against|on|at|targets) )?(?<!\bin )(?<!\binto )"
    r"(melee|ranged|mental|vital)\b(?! attacks| weapon)(?: def(?:en[cs]e)?\b)?"
)
_TO_HIT = r"\b(?:to[ -]hit|attack(?: roll)?|atk)\b"
# Words that may end a name without being part of it, as in "Bite (melee)" and "Bite: to hit".
_AFTER_NAME = re.compile(
    rf"(?:[ ,:(]+{_AIM.pattern}(?: attack)?|(?:[,:;(-] ?| (?=to)){_TO_HIT})[ ,:)=]*$", re.I
)
# Words that add nothing when they come between the dice to hit with and the damage.
_FILLER = re.compile(
    rf"{_TO_HIT}|\b(?:dice|pool|(?:on )?(?:a )?hit|for|then|and|do(?:es|ing)|deal(?:s|ing)?"
    r"|damage|dmg|dam)\b|[=>→/|]"
)
_DAMAGE_DICE = re.compile(rf"{NUMBER} ?d[0-9]++(?: ?[-+] ?{NUMBER})?")
_ENDS_IN_NUMBER = re.compile(r"(?:^|[ :(])[0-9]+(?: dice| to[ -]hit)?[ ,;:(/|)-]*$")
_DISTANCE = re.compile(r"(?:range|rng|reach|burst|cone|line|radius|stun)\b")
# How a clause starts if it is really a number for the damage, or names a DEFENSE.
_NO_REMARK = re.compile(r"[-+x×*]? ?[0-9]|[+*]|(?:vs?|versus|against)\b")


def _refusal(reason: str) -> AplombError:
    return AplombError(f"{reason} Write it like “{EXAMPLE}”.")


def _unclear(words: str) -> AplombError:
    return _refusal(f"It is not clear what “{words.strip(' ,;:.')}” is for.")


def _clauses(words: str) -> list[str]:
    clauses = (" ".join(each.split()).strip(PUNCTUATION) for each in re.split("[,;()]", words))
    return [clause for clause in clauses if clause]


def _check_dice(name: str, rest: str) -> None:
    """Refuse an attack unless its first dice are the ones to hit with, and any others its damage.

    `name` and `rest` are the words on either side of the first dice.
    """
    if DICE.search(name) or re.search(r"(?<![0-9] )\bd[0-9]{1,2}\b", rest):
        raise _refusal("Dice are written with their number, as in 1d6.")
    # A number that ends the name may be a pool without its "d6", unless two lots of dice follow.
    if re.search(r"\+[0-9]", name) or (not DICE.search(rest) and _ENDS_IN_NUMBER.search(name)):
        raise _refusal("The dice to hit with are written as 5d6, and not as a number alone.")
    if re.match(r" ?\+ ?[0-9]| ?- ?[0-9]++(?! ?d)", rest):
        raise _refusal("The first dice are the ones to hit with, and nothing is added to those.")
    if (
        re.search(r"\b(?:damage|dmg)\W*$", name)
        or re.match(rf" ?{TYPE}| ?(?:damage|dmg)\b(?! ?[:=]? ?[0-9])", rest)
        or re.search(rf"[,;] ?{_TO_HIT}:? ?{POOL}|{POOL} {_TO_HIT}", rest)
    ):
        raise _refusal("The dice to hit with must come first, and then the damage.")
    if len(DICE.findall(rest)) > 1:
        raise _refusal(
            "It has more than one lot of dice after those to hit with. Add the damage up, as in "
            "3d6 piercing/poison, and give each attack on its own."
        )
    if other := re.search("[0-9] ?(d(?!6(?![0-9]))[0-9]+)", rest):
        raise _refusal(f"This game’s damage is in d6s, and not in {other[1]}s.")


def _split_name(name: str) -> tuple[str, str]:
    """Give an attack's name, and any words after it that say how it hits."""
    trailing = ""
    while (match := _AFTER_NAME.search(name)) and match.start():
        name, trailing = name[: match.start()], f"{trailing} {match[0].lower()}"
    return name.strip(PUNCTUATION + "([=") or "Attack", trailing


def _choose_aim(words: str, marks: str) -> str:
    """Give the DEFENSE that these words name, if any. `marks` are any circled letters."""
    aims = list(dict.fromkeys([*_AIM.findall(words), *(MARKS[mark] for mark in marks)]))
    if len(aims) > 1:
        raise _refusal(f"It can be aimed at only one DEFENSE, and not at {' and '.join(aims)}.")
    return "".join(aims)


def _damage_clause(dice: str, after: str, others: list[str]) -> list[str]:
    """Give the damage as a stat block prints it, followed by the clauses that are left.

    `after` is the words after the damage dice, and `others` the clauses before them.
    """
    if re.match(r"\.?[0-9]| ?[-+x×*/] ?[0-9]", after):
        raise _unclear(dice + re.split("[,;()]", after)[0])
    types, left = split_types(after)
    if not types and (words := re.split("[,;()]", left)[0].strip(PUNCTUATION)):
        if words.isalpha() and not _DISTANCE.match(words):
            raise _refusal(f"“{words}” is no known type of damage. If it is one, add “damage”.")
        if not _DISTANCE.match(words) and not split_types(words)[0]:
            raise _unclear(words)
    clauses = others + _clauses(left)
    # The type may stand apart from the dice, as in "2d6 (piercing)" and "piercing 2d6".
    for clause in [] if types else clauses:
        types, unread = split_types(clause)
        if types and not unread:
            clauses.remove(clause)
            break
        types = ""
    return [f"{dice} {types} damage", *clauses]


def _check_lead_in(words: str, dice: str) -> None:
    """Refuse dice that the words before them make something other than damage: "dazed for 1d6"."""
    left = _FILLER.sub(" ", words).strip(PUNCTUATION + ")")
    if words.endswith("-") or (split_types(left)[1] and not _DISTANCE.match(left)):
        raise _unclear(words + dice)


def _as_bracket(rest: str) -> str:
    """Put what follows the dice to hit with into the bracket that a stat block would print."""
    rest = re.sub(r"\bplus (?=[0-9])", "+", _AIM.sub(" ", rest))
    rest = re.sub(r"\bminus (?=[0-9])", "-", " ".join(rest.split()))
    # A dash or a bar between words separates them, as a comma does.
    rest = re.sub(r"(?<=[0-9]),(?=[0-9]+ ?d[0-9])| -(?= [a-z]| [0-9]+ ?d)| ?\|", ", ", rest)
    damage = _DAMAGE_DICE.search(rest)
    before = rest[: damage.start()] if damage else rest
    # A word that follows the dice with no comma would be the DEFENSE, so it must be understood.
    first, *later = re.split("[,;(]", before)
    first = _FILLER.sub(" ", first).strip(PUNCTUATION + ")")
    if first and not _DISTANCE.match(first) and first != "no":
        raise _unclear(first)
    clauses = [each for each in _clauses(before) if _FILLER.sub("", each).strip(PUNCTUATION)]
    if damage:
        if later:
            _check_lead_in(later[-1], damage[0])
        clauses = _clauses(";".join(_FILLER.sub(" ", each) for each in clauses))
        clauses = _damage_clause(damage[0], rest[damage.end() :], clauses)
    return f"({'; '.join(clauses)})"


def _check_remark(attack: Attack) -> None:
    """Refuse an attack if what is left over looks like part of its damage or its DEFENSE."""
    remark = attack.remark
    if attack.damage is None and "no damage" not in remark and re.search(f"{TYPE}|dmg", remark):
        raise _refusal("It needs dice to hit with, and then dice for its damage or “no damage”.")
    for clause in remark.split("; "):
        is_loose_type = attack.damage and not attack.damage_type and re.search(TYPE, clause)
        has_dice = DICE.search(clause) or re.search(r"[0-9]d\b", clause)
        if is_loose_type or has_dice or _NO_REMARK.match(clause):
            raise _unclear(clause)


def read_typed_attack(typed: str) -> Attack:
    """Read an attack such as `EXAMPLE`, or refuse with the reason."""
    if len(typed) > _LONGEST:
        raise _refusal(f"An attack can have {_LONGEST} characters at most.")
    text = tidy(" ".join(typed.split()))
    marks = "".join(letter for letter in text.plain if letter in MARKS)
    text = tidy("".join(letter for letter in text.printed if letter not in MARKS))
    pool = re.search(POOL, text.plain)
    if pool is None:
        raise _refusal("It has no dice to hit with.")
    rest = text.plain[pool.end() :]
    _check_dice(text.plain[: pool.start()], rest)
    name, trailing = _split_name(text.printed[: pool.start()])
    aim = _choose_aim(f"{trailing} {rest}", marks)

    printed = tidy(f"{name} {pool[0]} {aim} {_as_bracket(rest)}")
    line = attack_at(printed, len(tidy(name).plain) + 1)
    if line is None or line.end < len(printed.plain):
        raise _unclear(rest)
    notes = Notes()
    attack = read_attack(printed, line, 0, notes, one_case=False)
    if attack is None or notes.collect():
        reason = notes.collect()[0].reason.split(". ")[0].rstrip(".")
        if reason.startswith(("The dice were read", "Only the")):
            reason = "It needs dice such as 5d6 to hit with, and one lot of damage at most"
        raise _refusal(f"{reason}.")
    _check_remark(attack)
    return attack

"""Reading one attack that someone has typed.

It is put into the form that a stat block prints, and read as a pasted one is. What would only be a
note on a pasted block refuses a typed attack, since it can be corrected there and then.
"""

import re

from aplomb.games.woin.blocks.attacks import DAMAGE_WORD, read_attack
from aplomb.games.woin.blocks.creature import Attack
from aplomb.games.woin.blocks.lines import attack_at
from aplomb.games.woin.blocks.numbers import DICE, POOL, Notes
from aplomb.games.woin.blocks.text import MARKS, PUNCTUATION, tidy
from aplomb.rules.limits import AplombError

EXAMPLE = "Crossbow 5d6, 3d6+1 piercing"
_LONGEST = 300  # characters
_AIM = re.compile(
    r"\b(?:(?:vs?\.?|against|on) )?(melee|ranged|mental|vital)\b(?! damage)(?: defen[cs]e\b)?"
)
_FILLER = re.compile(r"\b(?:to[ -]hit|attack(?: roll)?|dice|hit|for|do(?:es|ing)|deal(?:s|ing))\b")
# The start of the damage, which is made a clause of its own.
_DAMAGE_START = re.compile(r"(?:\b(?:damage|dmg):? ?(?=[0-9]))?(?<![0-9])(?=[0-9]+ ?d[0-9])")


def _refusal(reason: str) -> AplombError:
    return AplombError(f"{reason} Write it like “{EXAMPLE}”.")


def _as_printed(pool: str, rest: str) -> str:
    """Put all that follows an attack's name into a stat block's order."""
    aims = "/".join(_AIM.findall(rest))
    rest = _FILLER.sub(" ", _AIM.sub(" ", rest))
    rest = _DAMAGE_START.sub(";", rest, count=1)
    clauses = (" ".join(clause.split()).strip(PUNCTUATION) for clause in re.split("[;()]", rest))
    detail = "; ".join(filter(None, clauses))
    return f"{pool} {aims} ({detail})"


def read_typed_attack(typed: str) -> Attack:
    """Read an attack such as `EXAMPLE`, or refuse with the reason."""
    if len(typed) > _LONGEST:
        raise _refusal(f"An attack can have {_LONGEST} characters at most.")
    text = tidy(" ".join(typed.split()))
    pool = re.search(POOL, text.plain)
    if pool is None:
        raise _refusal("It has no dice to hit with.")
    name, rest = text.printed[: pool.start()], text.plain[pool.end() :]
    if re.match(r" ?[-+] ?[0-9]+(?![0-9]| ?d)", rest):
        raise _refusal("The first dice are the ones to hit with, and nothing is added to those.")
    if re.search(r"\b(?:damage|dmg)\W*$", name.lower()) or re.match(
        r"[a-z/ ]*?\b(?:damage|dmg)\b(?!:? ?[0-9])", rest
    ):
        raise _refusal("The dice to hit with must come before the damage.")
    if len(DICE.findall(rest)) > 1:
        raise _refusal("It has two lots of damage dice. Add them up, as in 3d6 piercing/poison.")

    marks = "".join(letter for letter in name if letter in MARKS)
    name = "".join(letter for letter in name if letter not in MARKS)
    if aim := re.search(r"[ ,(]+(?:melee|ranged|mental|vital)\b[ ,:)]*$", name, re.I):
        name, rest = name[: aim.start()], f"{rest} {aim[0].lower()}"
    start = f"{marks} {name.strip(PUNCTUATION + '(') or 'Attack'}".strip()
    printed = tidy(f"{start} {_as_printed(pool[0], rest)}")
    name_end = len(tidy(start).plain)
    line = attack_at(printed, name_end + 1)
    if line is None or line.end < len(printed.plain):
        raise _refusal("It cannot be read.")

    notes = Notes()
    attack = read_attack(printed, line, len(marks), notes, one_case=False)
    if attack is None or notes.collect():
        raise _refusal(notes.collect()[0].reason.split(". ")[0].rstrip(".") + ".")
    if attack.damage is None and DAMAGE_WORD.search(attack.remark.replace("no damage", "")):
        raise _refusal("It needs dice to hit with, and then dice for its damage.")
    for clause in re.split("[;,]", attack.remark):
        if re.match(r" ?[-+]? ?[0-9]", clause):
            raise _refusal(f"It is not clear what “{clause.strip()}” is for.")
    return attack

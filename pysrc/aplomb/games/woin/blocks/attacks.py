"""An attack, such as "🅜 Bite 4d6 melee (2d6+2 piercing damage; reach 2)"."""

import re

from aplomb.games.woin.blocks.creature import Attack
from aplomb.games.woin.blocks.lines import AIM, BEFORE_ATTACKS, Line, name_end
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, Notes
from aplomb.games.woin.blocks.text import MARK, MARKS, PUNCTUATION, SIGNS, Text
from aplomb.model.attempts import DamageFormula
from aplomb.rules import limits
from aplomb.rules.limits import Limit

_LEFT_OUT = "The attack was left out."
_NO_DAMAGE = "No damage was used."
_HARMS = (
    "acid|ballistic|blunt|bludgeoning|cold|crushing|cryo|electricity|fire|force|heat|holy|ion"
    "|necrotic|piercing|poison|psionic|psychic|radiation|slashing|sonic|unholy"
)
_DAMAGE = re.compile(
    rf"(?:^|[(;,:]) ?(?P<label>damage:? ?)?(?P<count>{NUMBER}) ?d(?P<sides>[0-9]++)"
    rf"(?: ?(?P<sign>[-+]) ?(?P<bonus>{NUMBER})(?! ?d[0-9]))?(?P<rest>[^;)]*)"
)
_IS_DAMAGE = re.compile(rf"damage|dmg|\b(?:{_HARMS})\b")
# "2d6+1d6", "2d6+STR", "2d6 x2" or "2d6 fire +2": the dice alone would be the wrong damage.
_SUM_GOES_ON = re.compile(
    r" ?(?:[-x] ?[0-9]|[+/×*0-9]|\.[0-9]|or [0-9])|[a-z ]*+[-+] ?[0-9]++(?! ?d[0-9])"
)
_TYPES = re.compile(r"[0-9] ?(?!d[0-9])([a-z][^;0-9]{0,60}?)damage")
_BONUS = Limit("A damage bonus", 0, limits.ADJUSTMENT.high)
_SIGN = re.compile(f"[{SIGNS}]")
# A name that was wrapped goes on in lower case, or is short.
_TWO_THINGS = re.compile(r"\S \S+ \S+\n[A-Z][a-z]")
# The end of the line before, as in "NATURAL DAMAGE 1d6 blunt Knife 4d6".
_REMARK = re.compile(rf"[ ,;]*+[a-z][^A-Z]*+(?=[A-Z])|(?i: (?:{_HARMS})(?: damage)?\n)")
_AIM_LAST = re.compile(rf" ({AIM})$")


def name_start(text: Text, line: Line, after: str) -> int:
    """Where an attack's name begins in the gap before its dice. `after` is the last line's kind."""
    start = max(
        (sign.end() for sign in _SIGN.finditer(text.plain, line.gap, line.start)), default=0
    )
    marked = bool(start) and text.plain[start - 1] in MARKS
    start = start or line.gap
    gap = text.printed[start : line.start].rstrip()
    only_name = marked or (
        after in BEFORE_ATTACKS and text.prose(start, name_end(text, line)) is None
    )
    if "\n" in gap and (not only_name or DICE.search(gap.lower()) or _TWO_THINGS.search(gap)):
        return start + gap.rindex("\n")
    remark = None if marked else _REMARK.match(gap)
    return start + (remark.end() if remark else 0)


def marks_start(text: Text, line: Line, name: int) -> int:
    """Where the circled letters before a name begin."""
    return line.gap + len(text.plain[line.gap : name].rstrip(" /" + "".join(MARKS)))


def _dice(found: re.Match[str], printed: str, notes: Notes) -> DamageFormula | None:
    count = notes.number(found["count"], limits.PLAIN_DICE, printed, _NO_DAMAGE)
    sides = notes.number(found["sides"], limits.SIDES, printed, _NO_DAMAGE)
    bonus = notes.number(found["bonus"] or "0", _BONUS, printed, _NO_DAMAGE)
    if count is None or sides is None or bonus is None:
        return None
    if sides != 6:
        notes.add(printed, f"The d{sides} was used as printed, though damage is usually in d6s.")
    return DamageFormula(count, sides, -bonus if found["sign"] == "-" else bonus)


def _harms(words: str) -> list[str]:
    types = re.split(r"damage|dmg|[0-9]|, ?(?:range|reach|burst|cone)", words)[0]
    return [word for word in re.findall("[a-z]+", types) if word not in ("or", "and", "plus", "of")]


def _find_damage(detail: str) -> re.Match[str] | None:
    """Not all dice in the brackets are damage: some count rounds, or are healed."""
    for found in _DAMAGE.finditer(detail):
        if found["label"] or _IS_DAMAGE.search(found["rest"]) or not found["rest"].strip():
            return None if _SUM_GOES_ON.match(found["rest"]) else found
    return None


def _damage(detail: str, printed: str, notes: Notes) -> tuple[DamageFormula | None, str]:
    found = _find_damage(detail)
    if not found:
        if DICE.search(detail) or re.search(r"(?<!no )damage", detail):
            notes.add(printed, f"The damage is not written like 2d6+2. {_NO_DAMAGE}")
        typed = _TYPES.search(detail)
        return None, "".join(_harms(typed[1])[:1]) if typed else ""
    damage, harms = _dice(found, printed, notes), _harms(found["rest"])
    others = detail[: found.start()] + ";" + detail[found.start("rest") :]
    if damage and (DICE.search(others) or detail.count("damage") > 1):
        notes.add(printed, f"Only the {damage} damage was used.")
    elif len(harms) > 1:
        notes.add(printed, f"Only the first type of damage, {harms[0]}, was used.")
    return damage, "".join(harms[:1])


def _aim(aims: list[str], marks: list[str], detail: str, printed: str, notes: Notes) -> str:
    ranged = re.search(r"\brange", detail)
    aim = next(iter(aims or marks), "ranged" if ranged else "melee")
    if len(set(aims or marks)) > 1:
        notes.add(printed, f"Only the first DEFENSE, {aim}, was used.")
    if aims and marks and aim not in marks:
        notes.add(printed, f"Its circled letter says {marks[0]}, but the word {aim} was used.")
    if not aims and not marks and re.search("cone|burst", detail):
        notes.add(printed, f"It names no DEFENSE, so {aim} was used.")
    return aim


def read_attack(text: Text, line: Line, start: int, one_case: bool, notes: Notes) -> Attack | None:
    """`start` is where its name begins."""
    found, printed = line.found, text.words(start, line.end)
    name = text.words(start, line.start).lstrip(" ,;:|•·?-)").rstrip(PUNCTUATION + "+(")
    if line.kind == "diceless" or not name:
        notes.add(printed, f"It has no {'dice to roll' if name else 'name'}. {_LEFT_OUT}")
        return None
    split = re.search(r" [0-9]+\n$", text.printed[start : line.start])
    unsure = split or "d" in (found["more"] or "") or DICE.search(name.lower())
    dice = notes.pool("" if unsure else found["pool"], printed, _LEFT_OUT)
    if dice is None:
        return None
    if found["more"]:
        notes.add(printed, f"Only the {dice}d6 was used to hit.")
    detail = (found["detail"] or "").strip()
    aims = re.findall(AIM, found["aims"] or found["odd"] or "")
    if not aims and (last := _AIM_LAST.search(name.lower())):
        aims, name = [last[1]], name[: -len(last[0])]
    circled = re.findall(MARK, text.plain[marks_start(text, line, start) : start])
    aim = _aim(aims, [MARKS[mark] for mark in circled], detail, printed, notes)
    if found["odd"]:
        notes.add(printed, f"“{found['odd']}” is no DEFENSE, so {aim} was used.")
    damage, harm = _damage(detail, printed, notes)
    return Attack(notes.name(name.capitalize() if one_case else name), dice, aim, damage, harm)

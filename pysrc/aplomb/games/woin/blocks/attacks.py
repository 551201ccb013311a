"""Reading an attack, such as "🅜 Bite 4d6 melee (2d6+2 piercing damage; reach 2)"."""

import re

from aplomb.games.woin.aiming import guess_aim
from aplomb.games.woin.blocks.creature import Attack
from aplomb.games.woin.blocks.damage_types import split_types
from aplomb.games.woin.blocks.lines import AIM, KINDS_BEFORE_ATTACKS, Line, attack_name_end
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, Notes
from aplomb.games.woin.blocks.text import MARK, MARKS, PUNCTUATION, SYMBOL, Text
from aplomb.model import DamageFormula
from aplomb.rules import limits, resistance
from aplomb.rules.limits import Limit

_LEFT_OUT = "The attack was left out."
_NO_DAMAGE = "No damage was used."
_DAMAGE_TYPES = "|".join(resistance.DAMAGE_TYPES)
# Dice at the start of a clause, such as "(2d6+2 piercing damage". `rest` is the words after them.
_DAMAGE_DICE = re.compile(
    rf"(?:^|[(;,:]) ?(?P<label>damage:? ?)?(?P<count>{NUMBER}) ?d(?P<sides>[0-9]++)"
    rf"(?: ?(?P<sign>[-+]) ?(?P<bonus>{NUMBER})(?! ?d[0-9]))?(?P<rest>[^;)]*)"
)
_DAMAGE_WORD = re.compile(rf"damage|dmg|\b(?:{_DAMAGE_TYPES})\b")
# "2d6+1d6", "2d6+STR", "2d6 x2" or "2d6 fire +2": the dice alone would be the wrong damage.
_SUM_GOES_ON = re.compile(
    r" ?(?:[-x] ?[0-9]|[+/×*0-9]|\.[0-9]|or [0-9])|[a-z ]*+[-+] ?[0-9]++(?! ?d[0-9])"
)
# The words between any number and "damage", as in "5 fire damage".
_WORDS_BEFORE_DAMAGE = re.compile(r"[0-9] ?(?!d[0-9])([a-z][^;0-9]{0,60}?damage)")
# More damage straight after the first, as in "2d6 piercing plus 3 fire".
_MORE_DAMAGE = re.compile(r"^[ ,]*(?:\+|plus|and) ?[0-9]")
_BONUS = Limit("A damage bonus", 0, limits.ADJUSTMENT.high)
# Several words and then a capitalised line, which are not one name: a wrapped name goes on in lower
# case, or is short.
_SEPARATE_LINES = re.compile(r"\S \S+ \S+\n[A-Z][a-z]")
# The end of the line before, as in "NATURAL DAMAGE 1d6 blunt Knife 4d6".
_PREVIOUS_REMARK = re.compile(
    rf"[ ,;]*+[a-z][^A-Z]*+(?=[A-Z])|(?i: (?:{_DAMAGE_TYPES})(?: damage)?\n)"
)
_TRAILING_AIM = re.compile(rf" ({AIM})$")


def attack_name_start(text: Text, line: Line, previous_kind: str) -> int:
    """Find where an attack's name begins, in the gap between the line before and its own dice."""
    symbols = list(SYMBOL.finditer(text.plain, line.gap_start, line.start))
    start = symbols[-1].end() if symbols else line.gap_start
    is_marked = bool(symbols) and symbols[-1][0] in MARKS
    gap = text.printed[start : line.start].rstrip()
    may_be_all_name = is_marked or (
        previous_kind in KINDS_BEFORE_ATTACKS
        and not text.has_prose(start, attack_name_end(text, line))
    )
    if "\n" in gap and (
        not may_be_all_name or DICE.search(gap.lower()) or _SEPARATE_LINES.search(gap)
    ):
        return start + gap.rindex("\n")
    if not is_marked and (remark := _PREVIOUS_REMARK.match(gap)):
        return start + remark.end()
    return start


def marks_start(text: Text, line: Line, name_start: int) -> int:
    """Find where the circled letters before an attack's name begin."""
    before_marks = text.plain[line.gap_start : name_start].rstrip(" /" + "".join(MARKS))
    return line.gap_start + len(before_marks)


def _find_damage(detail: str) -> re.Match[str] | None:
    """Find the damage in an attack's brackets, where other dice may count rounds or healing."""
    for match in _DAMAGE_DICE.finditer(detail):
        rest = match["rest"]
        if match["label"] or _DAMAGE_WORD.search(rest) or not rest.strip():
            return None if _SUM_GOES_ON.match(rest) else match
    return None


def _read_formula(match: re.Match[str], printed: str, notes: Notes) -> DamageFormula | None:
    """Read a match of `_DAMAGE_DICE`. Any note quotes `printed`, the whole attack."""
    count = notes.read_number(match["count"], limits.PLAIN_DICE, printed, _NO_DAMAGE)
    sides = notes.read_number(match["sides"], limits.SIDES, printed, _NO_DAMAGE)
    bonus = notes.read_number(match["bonus"] or "0", _BONUS, printed, _NO_DAMAGE)
    if count is None or sides is None or bonus is None:
        return None
    if sides != 6:
        notes.add(printed, f"The d{sides} was used as printed, though damage is usually in d6s.")
    return DamageFormula(count, sides, -bonus if match["sign"] == "-" else bonus)


def _read_damage(detail: str, printed: str, notes: Notes) -> tuple[DamageFormula | None, str, str]:
    """Read the damage and its types from the brackets after an attack's dice, and give the rest."""
    damage = None
    if match := _find_damage(detail):
        damage = _read_formula(match, printed, notes)
        types, left = split_types(match["rest"])
        rest = f"{detail[: match.start()]};{left}{detail[match.end() :]}"
        if damage and (
            DICE.search(rest) or _MORE_DAMAGE.search(left) or detail.count("damage") > 1
        ):
            notes.add(printed, f"Only the {damage} damage was used.")
    else:
        if DICE.search(detail) or re.search(r"(?<!no )damage", detail):
            notes.add(printed, f"The damage is not written like 2d6+2. {_NO_DAMAGE}")
        words = _WORDS_BEFORE_DAMAGE.search(detail)
        types = split_types(words[1])[0] if words else ""
        rest = detail
    clauses = (clause.strip(PUNCTUATION) for clause in re.split("[;()]", rest))
    return damage, types[:120], "; ".join(filter(None, clauses))[:400]


def _choose_aim(
    written: list[str], marked: list[str], name: str, detail: str, printed: str, notes: Notes
) -> str:
    """Choose the DEFENSE that an attack is rolled against, with a note if there is any doubt.

    One that is `written` as a word comes before one that is `marked` with a circled letter. With
    neither, it is guessed from the attack's `name` and `detail`.
    """
    stated = written or marked
    if not stated:
        return guess_aim(name, detail)
    aim = stated[0]
    if len(set(stated)) > 1:
        notes.add(printed, f"Only the first DEFENSE, {aim}, was used.")
    if marked and aim not in marked:
        notes.add(printed, f"Its circled letter says {marked[0]}, but the word {aim} was used.")
    return aim


def read_attack(
    text: Text, line: Line, name_start: int, notes: Notes, *, one_case: bool
) -> Attack | None:
    """Read an attack, or add a note and give None if it has no name or no certain pool.

    `one_case` says that the block's own capitals were lost, so that the name needs new ones.
    """
    match = line.match
    printed = text.words(name_start, line.end)
    name = text.words(name_start, line.start).lstrip(" ,;:|•·?-)").rstrip(PUNCTUATION + "+(")
    if line.kind == "diceless" or not name:
        notes.add(printed, f"It has no {'dice to roll' if name else 'name'}. {_LEFT_OUT}")
        return None

    # A number that ends the line above may be the first digits of the pool.
    may_be_split = re.search(r" [0-9]+\n$", text.printed[name_start : line.start])
    has_two_pools = "d" in (match["extra"] or "") or DICE.search(name.lower())
    dice = notes.read_pool(
        "" if may_be_split or has_two_pools else match["pool"], printed, _LEFT_OUT
    )
    if dice is None:
        return None
    if match["extra"]:
        notes.add(printed, f"Only the {dice}d6 was used to hit.")

    detail = (match["detail"] or "").strip()
    written = re.findall(AIM, match["aims"] or match["unknown"] or "")
    if not written and (trailing := _TRAILING_AIM.search(name.lower())):  # as in "Bite melee 4d6"
        written = [trailing[1]]
        name = name[: -len(trailing[0])]
    marks = re.findall(MARK, text.plain[marks_start(text, line, name_start) : name_start])
    marked = [MARKS[mark] for mark in marks]
    damage, damage_type, remark = _read_damage(detail, printed, notes)
    aim = _choose_aim(written, marked, name, remark, printed=printed, notes=notes)
    if match["unknown"]:
        notes.add(printed, f"“{match['unknown']}” is no DEFENSE, so {aim} was used.")

    name = notes.shorten_name(name.capitalize() if one_case else name)
    return Attack(name, dice, aim, damage=damage, damage_type=damage_type, remark=remark)

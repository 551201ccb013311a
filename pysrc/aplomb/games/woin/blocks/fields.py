"""DEFENSEs, SOAK, INITIATIVE and PERCEPTION: one value each, and perhaps a remark after it."""

import re

from aplomb.games.woin.blocks.lines import Line
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, Text
from aplomb.rules.limits import Limit

DEFENCES = ("MELEE DEFENSE", "RANGED DEFENSE", "MENTAL DEFENSE", "VITAL DEFENSE")
_NAMES = {name[:3].lower(): name for name in (*DEFENCES, "SOAK", "INITIATIVE", "PERCEPTION")}
_LEFT_OUT = "It was left out."
# More of the number itself: "5 + 2", "1O", or two numbers where there should be one.
_RUNS_ON = re.compile(r" ?[-+/x×*] ?[0-9]| [0-9]|[a-z%](?![a-z])")
_CONDITION = re.compile(r"[0-9]|\b(?:vs?|versus|against|only|except|unless|when|while|if)\b")
_ADJUSTED = re.compile(r"[-+] ?[0-9]")


def _amount(name: str, value: str, remark: str, printed: str, notes: Notes) -> int | None:
    if name == "SOAK" and value in ("-", "none"):
        value = "0"
    limit = Limit(name, 0, 999)
    amount = notes.number("" if _RUNS_ON.match(remark) else value, limit, printed, _LEFT_OUT)
    # Words in brackets name the armour, as in "(hide)". Bare ones may narrow it: "12 blunt".
    bare = remark.partition("(")[0].strip(PUNCTUATION)
    if amount is not None and (bare or _CONDITION.search(remark)):
        notes.add(printed, f"Only the {amount} was used, against every attack.")
    return amount


def _roll(value: str, remark: str, printed: str, notes: Notes) -> int | None:
    broken = value.endswith("d") and re.match(" [0-9]", remark)
    dice = notes.pool("" if broken else value.strip("()"), printed, _LEFT_OUT)
    if dice is not None and (DICE.search(remark) or _ADJUSTED.search(remark)):
        notes.add(printed, f"Only the {dice}d6 was used.")
    return dice


def read_fields(text: Text, lines: list[tuple[Line, int]], notes: Notes) -> dict[str, int | None]:
    """Each line comes with the place where its remark ends."""
    read: dict[str, dict[str, int | None]] = {name: {} for name in _NAMES.values()}
    for line, end in lines:
        name = _NAMES[line.found[line.kind][:3]]
        group = "amount" if line.kind == "number" else "dice"
        value, remark = line.found[group].strip(), text.plain[line.found.end(group) : end]
        printed = text.words(line.start, end).rstrip(" ,;")
        if line.kind == "number":
            read[name][printed] = _amount(name, value, remark, printed, notes)
        else:
            read[name][printed] = _roll(value, remark, printed, notes)
    values: dict[str, int | None] = {}
    for name, printings in read.items():
        distinct = set(printings.values())
        if not distinct:
            notes.missing(name)
        elif len(distinct) > 1:
            notes.add("; ".join(printings), f"{name} is printed more than once. {_LEFT_OUT}")
        values[name] = distinct.pop() if len(distinct) == 1 else None
    return values

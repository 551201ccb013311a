"""Reading the fields that hold one value each: the DEFENSEs, SOAK, INITIATIVE and PERCEPTION."""

import re

from aplomb.games.woin.blocks.lines import Line
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, Text
from aplomb.rules.limits import Limit

DEFENCES = ("MELEE DEFENSE", "RANGED DEFENSE", "MENTAL DEFENSE", "VITAL DEFENSE")
# Each field by its first three letters, since the rest is often spelt differently.
_NAMES = {
    name[:3].lower(): name for name in (*DEFENCES, "DEFENSE", "SOAK", "INITIATIVE", "PERCEPTION")
}
_LEFT_OUT = "It was left out."
# More of the number itself: "5 + 2", "1O", or two numbers where there should be one.
_RUNS_ON = re.compile(r" ?[-+/x×*] ?[0-9]| [0-9]|[a-z%](?![a-z])")
# A remark that says when the value applies, such as "(8 vs fire)".
_CONDITION = re.compile(r"[0-9]|\b(?:vs?|versus|against|only|except|unless|when|while|if)\b")
_ADJUSTED = re.compile(r"[-+] ?[0-9]")


def _read_amount(name: str, value: str, remark: str, printed: str, notes: Notes) -> int | None:
    """Read a DEFENSE or SOAK. `remark` is what follows its value, and `printed` the whole field."""
    if name == "SOAK" and value in ("-", "none"):
        value = "0"
    if _RUNS_ON.match(remark):
        value = ""  # which is noted as unreadable
    amount = notes.read_number(value, Limit(name, 0, 999), printed, _LEFT_OUT)
    # Words in brackets name the armour, as in "(hide)". Bare ones may narrow it: "12 blunt".
    bare_words = remark.partition("(")[0].strip(PUNCTUATION)
    is_narrowed = bare_words not in ("", "natural", "armor", "armour")
    if amount is not None and (is_narrowed or _CONDITION.search(remark)):
        notes.add(printed, f"Only the {amount} was used, against every attack.")
    return amount


def _read_dice(value: str, remark: str, printed: str, notes: Notes) -> int | None:
    """Read INITIATIVE or PERCEPTION. `remark` follows its value, and `printed` is all of it."""
    is_split = value.endswith("d") and re.match(" [0-9]", remark)  # as in "3d 6"
    dice = notes.read_pool("" if is_split else value.strip("()"), printed, _LEFT_OUT)
    if dice is not None and (DICE.search(remark) or _ADJUSTED.search(remark)):
        notes.add(printed, f"Only the {dice}d6 was used.")
    return dice


def read_fields(text: Text, lines: list[tuple[Line, int]], notes: Notes) -> dict[str, int | None]:
    """Give each field's value by its name: None if it is missing, unreadable or contradicted.

    Each line comes with the position at which the remark after its value ends.
    """
    # For each field, its value in each different way that it is printed.
    readings: dict[str, dict[str, int | None]] = {name: {} for name in _NAMES.values()}
    for line, remark_end in lines:
        name = _NAMES[line.match[line.kind][:3]]
        group = "amount" if line.kind == "number" else "dice"
        value = line.match[group].strip()
        remark = text.plain[line.match.end(group) : remark_end]
        printed = text.words(line.start, remark_end).rstrip(" ,;")
        if line.kind == "number":
            readings[name][printed] = _read_amount(name, value, remark, printed, notes=notes)
        else:
            readings[name][printed] = _read_dice(value, remark, printed, notes)
    shared = readings.pop("DEFENSE")
    melee, ranged, *_ = DEFENCES
    if readings[melee] or readings[ranged]:
        for printed in shared:
            notes.add(printed, f"It does not say which DEFENSE. {_LEFT_OUT}")
    else:
        readings[melee] = readings[ranged] = shared

    values: dict[str, int | None] = {}
    for name, printings in readings.items():
        distinct = set(printings.values())
        if not distinct:
            notes.add_missing(name)
        elif len(distinct) > 1:
            notes.add("; ".join(printings), f"{name} is printed more than once. {_LEFT_OUT}")
        values[name] = distinct.pop() if len(distinct) == 1 else None
    return values

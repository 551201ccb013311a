"""The run of attributes, such as "STR 6 (3d6) AGI 4 (2d6)", by which a block is first known."""

import re
from collections import Counter
from collections.abc import Iterator

from aplomb.games.woin.blocks.creature import Attribute
from aplomb.games.woin.blocks.numbers import NUMBER, POOL, SCORE, Notes
from aplomb.games.woin.blocks.text import Text
from aplomb.rules import woin

Run = list[re.Match[str]]

_EVERYONE_HAS = woin.ATTRIBUTES[:8]
_NAMES = "|".join((*woin.ATTRIBUTES, "MAG", "PSI", "SUP", "CHI")).lower()
_OTHER_SPELLINGS = {"WILL": "WIL", "LUCK": "LUC", "MAGIC": "MAG"}
_VALUE = (
    rf":? ?(?=[-0-9(]|n/a|none)(?P<score>-?{NUMBER}(?![0-9]|d[0-9])(?: [0-9]++(?!d))?|-+|n/a|none)?"
    rf" ?(?P<dice>\([^()]{{0,40}}+\)|\(?{POOL}\)?)?"
)
_KNOWN = re.compile(rf"(?P<name>will|luck|magic|{_NAMES}){_VALUE}")
# Each setting has its own name for POW.
_ANY = re.compile(rf"[ ,;|]*(?P<name>[a-z]{{3}})(?=:? ?[0-9]+ ?\([0-9]+d6\)){_VALUE}")
_LONGEST_REMARK = 100  # as in "PSI 3 (2d6) telepathy"


def _name(entry: re.Match[str]) -> str:
    name = entry["name"].upper()
    return _OTHER_SPELLINGS.get(name, name)


def _after(text: Text, at: int) -> re.Match[str] | None:
    if found := _ANY.match(text.plain, at):
        return found
    near = _KNOWN.search(text.plain, at, at + _LONGEST_REMARK)
    if not near or text.prose(at, near.start()) is not None or text.leads_into(near.start()):
        return None
    found = _KNOWN.match(text.plain, near.start())
    adjacent = not text.plain[at : near.start()].strip(" ,;|")
    return found if found and (adjacent or (found["score"] and found["dice"])) else None


def runs(text: Text) -> Iterator[Run]:
    """Other games print STR, INT and CHA too, so those alone make no run."""
    at = 0
    while first := _KNOWN.search(text.plain, at):
        run = [first]
        if first["score"] or first["dice"]:
            while (entry := _after(text, run[-1].end())) and _name(entry) != _name(first):
                run.append(entry)
        at = run[-1].end()
        if len(run) >= 3 and {"AGI", "LOG", "WIL", "LUC"} & set(map(_name, run)):
            yield run


def read_attributes(text: Text, run: Run, notes: Notes) -> tuple[Attribute, ...]:
    counts = Counter(map(_name, run))
    attributes = []
    for entry in run:
        name, printed = _name(entry), text.words(entry.start("name"), entry.end())
        if counts[name] > 1:
            notes.add(printed, f"{name} is printed more than once. It was left out.")
            continue
        score = notes.number(entry["score"] or "", SCORE, printed, "It was left out.")
        if score is not None:
            pool = (entry["dice"] or "").strip("()")
            dice = notes.pool(pool, printed, "Only the score was used.")
            attributes.append(Attribute(name, score, dice))
    if absent := [name for name in _EVERYONE_HAS if name not in counts]:
        notes.missing(" or ".join(absent) if run else "attribute")
    return tuple(attributes)

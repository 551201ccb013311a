"""Finding and reading a run of attributes, such as "STR 6 (3d6) AGI 4 (2d6)"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from aplomb.games.woin.blocks.creature import Attribute
from aplomb.games.woin.blocks.numbers import NUMBER, POOL, SCORE, Notes
from aplomb.games.woin.blocks.text import Text
from aplomb.rules import woin

# Attributes that are printed one after another. Each match has a name, a score and dice as groups.
Run = list[re.Match[str]]

_EVERYONE_HAS = woin.ATTRIBUTES[:8]
_NAMES = "|".join((*woin.ATTRIBUTES, "MAG", "PSI", "SUP", "CHI")).lower()
_OTHER_SPELLINGS = {"WILL": "WIL", "LUCK": "LUC", "MAGIC": "MAG"}
# What follows an attribute's name: its score or a dash, its dice, or both.
_VALUE = (
    rf":? ?(?=[-0-9(]|n/a|none)(?P<score>-?{NUMBER}(?![0-9]|d[0-9])(?: [0-9]++(?!d))?|-+|n/a|none)?"
    rf" ?(?P<dice>\([^()]{{0,40}}+\)|\(?{POOL}\)?)?"
)
_KNOWN_ATTRIBUTE = re.compile(rf"(?P<name>will|luck|magic|{_NAMES}){_VALUE}")
# Each game world has its own name for POW, so any three letters count if a score and dice follow.
_ANY_ATTRIBUTE = re.compile(rf"[ ,;|]*(?P<name>[a-z]{{3}})(?=:? ?[0-9]+ ?\([0-9]+d6\)){_VALUE}")
_STRAY_ATTRIBUTE = re.compile(rf"(?:{_NAMES}|magic):? ?[0-9]++(?: ?\([0-9]++d6\))?")
_UNKNOWN = "This is no attribute that the app knows. It is kept as text."
_LONGEST_REMARK = 100  # as in "PSI 3 (2d6) telepathy"
# Other numbers that a player lists among the attributes, such as "GC 1, XP: 12".
_OTHER_NUMBERS = re.compile(r"(?:[ ,;|]*+[a-z]{1,12}+:? ?[0-9]++(?: ?\([0-9]++d6\))?)*+[ ,;|]*+")


def _standard_name(entry: re.Match[str]) -> str:
    name = entry["name"].upper()
    return _OTHER_SPELLINGS.get(name, name)


def is_attribute(words: str) -> bool:
    """Say whether these words are one attribute, such as "MAG 7"."""
    return bool(_STRAY_ATTRIBUTE.fullmatch(words.lower()))


def _next_entry(text: Text, at: int) -> re.Match[str] | None:
    """Find the attribute that continues a run which has reached `at`, perhaps after a remark."""
    if entry := _ANY_ATTRIBUTE.match(text.plain, at):
        return entry
    nearby = _KNOWN_ATTRIBUTE.search(text.plain, at, at + _LONGEST_REMARK)
    if not nearby or text.has_prose(at, nearby.start()) or text.is_mid_sentence(nearby.start()):
        return None
    # Match again, since the limit on the search may have cut the entry short.
    entry = _KNOWN_ATTRIBUTE.match(text.plain, nearby.start())
    is_listed = _OTHER_NUMBERS.fullmatch(text.plain, at, nearby.start())
    if entry and (is_listed or (entry["score"] and entry["dice"])):
        return entry
    return None


def find_runs(text: Text) -> Iterator[Run]:
    """Find each run of three or more attributes, which is the main sign of a stat block."""
    at = 0
    while first := _KNOWN_ATTRIBUTE.search(text.plain, at):
        run = [first]
        if first["score"] or first["dice"]:
            while entry := _next_entry(text, run[-1].end()):
                if _standard_name(entry) == _standard_name(first):
                    break  # another run begins
                run.append(entry)
        at = run[-1].end()
        # Other games print STR, INT and CHA too, so those alone make no run.
        if len(run) >= 3 and {"AGI", "LOG", "WIL", "LUC"} & set(map(_standard_name, run)):
            yield run


def remarks_in(text: Text, run: Run) -> list[str]:
    """List what is printed between the attributes of a run."""
    return [text.words(one.end(), following.start()) for one, following in pairwise(run)]


def note_stray_attributes(after_run: str, prose: str, notes: Notes) -> None:
    """Note other numbers that end a run, and any attribute on a line of its own in the prose."""
    if after_run.strip(" ,;|") and _OTHER_NUMBERS.fullmatch(after_run.lower()):
        notes.add(after_run, _UNKNOWN)
    for line in prose.split("\n"):
        if is_attribute(line):
            notes.add(line, "This attribute stands apart from the others. It is kept as text.")


def read_attributes(text: Text, run: Run, notes: Notes) -> tuple[Attribute, ...]:
    """Read a run, with a note of each attribute that is repeated, unreadable or missing."""
    counts = Counter(map(_standard_name, run))
    for remark in remarks_in(text, run):
        if re.search("[0-9]", remark):
            notes.add(remark, _UNKNOWN)
    attributes = []
    for entry in run:
        name = _standard_name(entry)
        printed = text.words(entry.start("name"), entry.end())
        if counts[name] > 1:
            notes.add(printed, f"{name} is printed more than once. It was left out.")
            continue
        score = notes.read_number(entry["score"] or "", SCORE, printed, "It was left out.")
        if score is not None:
            pool = (entry["dice"] or "").strip("()")
            dice = notes.read_pool(pool, printed, "Only the score was used.") if pool else None
            attributes.append(Attribute(name, score, dice))
    if absent := [name for name in _EVERYONE_HAS if name not in counts]:
        notes.add_missing(" or ".join(absent) if run else "attribute")
    return tuple(attributes)

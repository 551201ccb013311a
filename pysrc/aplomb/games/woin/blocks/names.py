"""A creature's name. Where it ends is known, but where it begins may have to be guessed."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.numbers import Notes
from aplomb.games.woin.blocks.text import RULE, STOP, Text

_REACH = 400
_MOST_WORDS = 5
_SMALL_WORDS = ("of", "the", "and", "in", "from", "de", "von", "van")
_BOUNDARY = re.compile(rf"{STOP}|[0-9]d6\),?|damage[^()]{{0,60}}\)|gear -|[{RULE}|›»•·]| >")
_MENU = re.compile(r"\b(?:home|bestiary|menu|search|site|navigation|contents?|rules|monsters)\b")
_LIST = re.compile(r"gear |skills |actions [0-9]")
_GLUED = re.compile(r"(?<=[a-z]{3})[A-Z]")
_SENTENCE = re.compile(r"(?:\S+ ){3}\S+[.!][\"”]?$")


class Name(NamedTuple):
    start: int
    end: int
    sure: bool


def _capitalised(words: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in words.split())


def _last_end(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    return max((found.end() for found in pattern.finditer(text, start, end)), default=start)


def _wrapped(line: str, word: str, width: int) -> bool:
    """Whether a line ended only because the next word would not fit."""
    return width - len(word) <= len(line) <= width


def _guess(text: Text, start: int, end: int, one_case: bool) -> int:
    """The capitalised words at the end or, where case says nothing, the last two."""
    after_menu = _last_end(_MENU, text.plain, start, end)
    floor = max(after_menu, _last_end(_GLUED, text.printed, start, end) - 1)
    words = [*re.compile(r"\S+").finditer(text.printed, floor, end)][-_MOST_WORDS:]
    if one_case:
        words = words if after_menu > start else words[-2:]
    while len(words) > 1 and not one_case:
        if words[0][0][0].isupper() and _capitalised(text.printed[words[0].start() : end]):
            break
        del words[0]
    return words[0].start() if words else start


def _run_in(text: Text, floor: int, end: int, width: int) -> Name:
    """A name that has lost its line: what follows the last thing that cannot be part of one."""
    start = _last_end(_BOUNDARY, text.plain, floor, end)
    for found in re.compile(r"\n(?=(\S*))").finditer(text.printed, start, end):
        line = text.printed[text.line_start(floor, found.start()) : found.start()]
        if not _wrapped(line, found[1], width):
            start = found.end()
    words = text.printed[start:end]
    one_case = text.cut(start, end + 20).in_one_case()
    if (
        len(words.split()) <= _MOST_WORDS
        and (one_case or _capitalised(words))
        and not (_GLUED.search(words) or _MENU.search(text.plain, start, end))
        and not _LIST.search(text.plain, start, end)
    ):
        return Name(start, end, True)
    return Name(_guess(text, start, end, one_case), end, False)


def _own_line(text: Text, floor: int, end: int, width: int) -> Name:
    start = text.line_start(floor, end)
    name = text.printed[start:end]
    above = text.line_start(floor, max(floor, start - 1))
    line = text.printed[above:start].rstrip()
    if _BOUNDARY.search(text.plain, start, end):
        if _SENTENCE.search(name) and line and _capitalised(line):
            return Name(above, start, False)  # a description came between
        return _run_in(text, start, end, width)._replace(sure=False)
    if _LIST.search(text.plain, start, end) and not _capitalised(name):
        return _run_in(text, start, end, width)._replace(sure=False)
    if re.fullmatch(r"[^\W\d][-\w', ]*", line) and not _LIST.match(line.lower()):
        if name.startswith("(") or (line.endswith(",") and _capitalised(line)):
            return Name(above, end, True)
        if _wrapped(line, name.partition(" ")[0], width) and _capitalised(line):
            return Name(above, end, False)
    like_a_name = len(name.split()) <= _MOST_WORDS and not name[:1].islower()
    return Name(
        start, end, like_a_name or _capitalised(name) or text.cut(start, end + 20).in_one_case()
    )


def find_name(text: Text, floor: int, end: int, width: int) -> Name:
    """The name that ends at `end`. `width` is that of the block's longest line."""
    floor = max(floor, end - _REACH)
    if end > floor and text.starts_line(end):
        found = _own_line(text, floor, end - 1, width)
    else:
        found = _run_in(text, floor, end, width)
    return found if text.words(found.start, found.end) else Name(end, end, False)


def read_name(text: Text, found: Name, one_case: bool, notes: Notes) -> str:
    name = text.words(found.start, found.end).strip(" ,;:|-*_" + RULE)
    if not re.search(r"\w", name):
        notes.missing("name")
        return ""
    if one_case and (name.isupper() or name.islower()):
        name = re.sub(r"(?<![\w'])[^\W\d]", lambda first: first[0].upper(), name.lower())
        for word in _SMALL_WORDS:
            name = name.replace(f" {word.title()} ", f" {word} ")
    if not found.sure:
        notes.add(name, "It is not clear where the name begins. This was used.")
    return notes.name(name)

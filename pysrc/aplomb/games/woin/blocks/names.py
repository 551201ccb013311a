"""Finding a creature's name. Where it ends is known, but where it begins may take a guess."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.numbers import Notes
from aplomb.games.woin.blocks.text import RULE, SENTENCE_END, Text

_SEARCH_LENGTH = 400  # how many characters before a name's end are looked at
_MOST_WORDS = 5
_SMALL_WORDS = ("of", "the", "and", "in", "from", "de", "von", "van")
# What a name cannot hold: the end of a sentence, of a skill or of an attack, or a separator.
_BOUNDARY = re.compile(rf"{SENTENCE_END}|[0-9]d6\),?|damage[^()]{{0,60}}\)|gear -|[{RULE}|›»•·]| >")
# Words from a web page's menus, which are often copied with the first block.
_MENU_WORD = re.compile(
    r"\b(?:home|bestiary|menu|search|site|navigation|contents?|rules|monsters)\b"
)
# The start of one of the last lines of the block before.
_LIST_HEADING = re.compile(r"gear |skills |actions [0-9]")
# A capital at which a line break was lost, as in "swordGoblin".
_LOST_BREAK = re.compile(r"(?<=[a-z]{3})[A-Z]")
_NAME_LABEL = re.compile(r"^(?:character(?: name)?|name): ?", re.I)
_SENTENCE = re.compile(r"(?:\S+ ){3}\S+[.!][\"”]?$")


class NameSpan(NamedTuple):
    """Where a creature's name is."""

    start: int
    end: int
    is_certain: bool  # False if its start is a guess


def _is_capitalised(words: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in words.split())


def _after_last(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    """Give the end of the pattern's last match between two positions, or `start` if it has none."""
    return max((match.end() for match in pattern.finditer(text, start, end)), default=start)


def _was_wrapped(line: str, next_word: str, width: int) -> bool:
    """Say whether a line ended only because the next word would not fit in the page's width."""
    return width - len(next_word) <= len(line) <= width


def _guess_start(text: Text, start: int, end: int, one_case: bool) -> int:
    """Guess that a name is the last few capitalised words or, if case is no hint, the last two."""
    after_menu = _after_last(_MENU_WORD, text.plain, start, end)
    earliest = max(after_menu, _after_last(_LOST_BREAK, text.printed, start, end) - 1)
    words = re.compile(r"\S+").finditer(text.printed, earliest, end)
    word_starts = [word.start() for word in words][-_MOST_WORDS:]
    if not word_starts:
        return start
    if one_case:
        follows_menu = after_menu > start  # then all that comes after the menu is the name
        return word_starts[0] if follows_menu or len(word_starts) < 2 else word_starts[-2]
    for at in word_starts:
        if text.printed[at].isupper() and _is_capitalised(text.printed[at:end]):
            return at
    return word_starts[-1]


def _find_inline(text: Text, earliest: int, end: int, width: int) -> NameSpan:
    """Find a name that shares its line: it follows the last thing that cannot be part of a name."""
    start = _after_last(_BOUNDARY, text.plain, earliest, end)
    for line_break in re.compile(r"\n(?=(\S*))").finditer(text.printed, start, end):
        line = text.printed[text.line_start(earliest, line_break.start()) : line_break.start()]
        if not _was_wrapped(line, next_word=line_break[1], width=width):
            start = line_break.end()
    name = text.printed[start:end]
    one_case = text.cut(start, end + 20).is_one_case()
    if (
        len(name.split()) <= _MOST_WORDS
        and (one_case or _is_capitalised(name))
        and not _LOST_BREAK.search(name)
        and not _MENU_WORD.search(text.plain, start, end)
        and not _LIST_HEADING.search(text.plain, start, end)
    ):
        return NameSpan(start, end, is_certain=True)
    return NameSpan(_guess_start(text, start, end, one_case), end, is_certain=False)


def _find_on_own_line(text: Text, earliest: int, end: int, width: int) -> NameSpan:
    """Find a name that ends its line. It is usually that line, but may start on the one above."""
    start = text.line_start(earliest, end)
    line = text.printed[start:end]
    above_start = text.line_start(earliest, max(earliest, start - 1))
    above = text.printed[above_start:start].rstrip()

    has_boundary = _BOUNDARY.search(text.plain, start, end)
    if has_boundary and _SENTENCE.search(line) and above and _is_capitalised(above):
        return NameSpan(above_start, start, is_certain=False)  # this line is a description
    if has_boundary or (_LIST_HEADING.search(text.plain, start, end) and not _is_capitalised(line)):
        return _find_inline(text, start, end, width)._replace(is_certain=False)

    above_is_only_words = re.fullmatch(r"[^\W\d][-\w', ]*", above)
    if above_is_only_words and not _LIST_HEADING.match(above.lower()):
        if line.startswith("(") or (above.endswith(",") and _is_capitalised(above)):
            return NameSpan(above_start, end, is_certain=True)
        if _was_wrapped(above, line.partition(" ")[0], width) and _is_capitalised(above):
            return NameSpan(above_start, end, is_certain=False)

    is_like_a_name = len(line.split()) <= _MOST_WORDS and not line[:1].islower()
    is_certain = is_like_a_name or _is_capitalised(line) or text.cut(start, end + 20).is_one_case()
    return NameSpan(start, end, is_certain)


def find_name(text: Text, earliest: int, end: int, width: int) -> NameSpan:
    """Find the name that ends at `end`. `width` is the length of the block's longest line."""
    earliest = max(earliest, end - _SEARCH_LENGTH)
    if end > earliest and text.starts_line(end):
        span = _find_on_own_line(text, earliest, end - 1, width)
    else:
        span = _find_inline(text, earliest, end, width)
    return span if text.words(span.start, span.end) else NameSpan(end, end, is_certain=False)


def _to_title_case(name: str) -> str:
    """Capitalise each word but the small ones. `str.title` would also capitalise the s of 's."""
    name = re.sub(r"(?<![\w'])[^\W\d]", lambda first: first[0].upper(), name.lower())
    for word in _SMALL_WORDS:
        name = name.replace(f" {word.title()} ", f" {word} ")
    return name


def read_name(text: Text, span: NameSpan, notes: Notes, *, one_case: bool) -> str:
    """Read a name, with a note if it is missing or a guess.

    `one_case` says that the block's own capitals were lost, so that the name needs new ones.
    """
    name = text.words(span.start, span.end).strip(" ,;:|-*_" + RULE)
    name = _NAME_LABEL.sub("", name)
    if name.count('"') == 1:  # its partner was at the end of a spreadsheet's cell
        name = name.removeprefix('"')
    if not re.search(r"\w", name):
        notes.add_missing("name")
        return ""
    if one_case and (name.isupper() or name.islower()):
        name = _to_title_case(name)
    if not span.is_certain:
        notes.add(name, "It is not clear where the name begins. This was used.")
    return notes.shorten_name(name)

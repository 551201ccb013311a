"""Cleaning up copied text, and the signs that tell a sentence from a line of numbers.

Copying both loses and adds line breaks, so patterns run on text that has none, and look back at the
printed form only for hints. They allow for a missing space wherever a line may have ended. Every
repeat in them is bounded or possessive, which keeps the time to read a text linear in its length.
"""

import re
import string
from typing import NamedTuple

from aplomb.games.woin.blocks.layouts import (
    without_cell_quotes,
    without_markup,
    without_shorthand,
    without_tables,
)

# The circled letters that are printed before attacks, with the DEFENSE that each stands for.
MARKS = {"🅜": "melee", "🅡": "ranged", "🅞": "mental", "🅥": "vital"}
MARK = f"[{''.join(MARKS)}]"  # a pattern for any one of them
AURA = "🅐"  # is printed before an aura: an ability, in prose, that comes among the numbers
RULE = "─"  # stands for a horizontal line of any length
SYMBOLS = f"{''.join(MARKS)}{AURA}{RULE}"
SYMBOL = re.compile(f"[{SYMBOLS}]")
PUNCTUATION = " \n,;:.|•·?-"

# A table for `str.translate`, from each variant of a character to the one that patterns expect.
_STANDARD_FORMS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)),  # ligatures
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212, 0xFE63), "-"),
    **dict.fromkeys((0x2501, 0x2550), RULE),
    **dict.fromkeys((0x2018, 0x2019), "'"),
    **dict.fromkeys((0x25A1, 0xFFFC, 0xFFFD), " "),  # left where a circled letter was lost
    **dict.fromkeys(map(ord, "\v\f\r\x85\u2028\u2029"), "\n"),
    ord("½"): ".5",
    ord("¼"): ".25",
    ord("¾"): ".75",
    0xFE62: "+",
    **{
        first + letter: chr(0x1F150 + letter)  # the other alphabets of circled letters
        for first in (0x24B6, 0x24D0, 0x1F130, 0x1F170)
        for letter in (ord(each) - ord("A") for each in "AMORV")
    },
}
# Control characters, zero-width ones and the like, and Markdown's marks for bold and code.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff"
    r"\ufe0e\ufe0f\ufeff]|\*\*|`"
)
_HORIZONTAL_LINE = re.compile(rf"[-_={RULE}]{{4,}}|{RULE}+")
_HYPHENATED = re.compile(r"(?<![A-Za-z])([A-Za-z]++)-\n(?=([A-Za-z]+))")
# Words that lose their hyphen if they were broken across lines. Any other word keeps it.
_KEYWORDS = re.compile(
    "defen[cs]e|initiative|perception|damage|skills|melee|ranged|mental|vital|sentient"
    "|piercing|slashing|ballistic|electricity|poison|psionic",
    re.I,
)
# `str.lower` may change the length, and the two forms of a text must line up.
_TO_PLAIN = str.maketrans(string.ascii_uppercase + "\n[]", string.ascii_lowercase + " ()")

# Grouped by length, because a lookbehind must have a fixed width.
_ABBREVIATIONS = ("vs|ft|lb|mk|dr|mr|ms|st|lt|sq", "lbs|mrs|sgt|max|cal", "capt|prof")
# The end of a sentence, which an initial, an abbreviation or a decimal point is not.
SENTENCE_END = r"!|\.(?![0-9])(?<!(?<![\w'])[a-z]\.)" + "".join(
    rf"(?<!\b(?:{words})\.)" for words in _ABBREVIATIONS
)
_PROSE = re.compile(rf"{SENTENCE_END}|[a-z]: ?[a-z]|[{AURA}{RULE}]")
# A last word that leaves its sentence unfinished.
_LEADS_IN = re.compile(
    r"(?<!/)\b(?:an?|the|its?|his|her|their|ha(?:s|ve)|(?:gain|get|grant|make|take|use|deal)s?|does|is"
    r"|are|of|with|to|at|by|for|and|or|than|beats|against|as) $"
)


class Text(NamedTuple):
    """A text in two forms that line up letter for letter, so a position is the same in both."""

    printed: str  # with its capitals and line breaks
    plain: str  # in lower case, on one line, with round brackets in place of square ones

    def cut(self, start: int, end: int | None = None) -> "Text":
        return Text(self.printed[start:end], self.plain[start:end])

    def words(self, start: int = 0, end: int | None = None) -> str:
        """Give a part of the printed text on one line, for showing to the user."""
        return " ".join(self.printed[start:end].split())

    def starts_line(self, at: int) -> bool:
        return not at or self.printed[at - 1 : at] == "\n"

    def line_start(self, earliest: int, at: int) -> int:
        """Give the start of the line that holds `at`, or `earliest` if that is later."""
        return max(earliest, self.printed.rfind("\n", earliest, at) + 1)

    def is_mid_sentence(self, at: int) -> bool:
        """Say whether a sentence runs on into this position, as after the words "it has"."""
        return bool(_LEADS_IN.search(self.plain, max(0, at - 9), at))

    def find_prose(self, start: int, end: int) -> int | None:
        """Find the first sign of prose, such as the full stop that ends an ability's title."""
        match = _PROSE.search(self.plain, start, end)
        return match.start() if match else None

    def has_prose(self, start: int, end: int) -> bool:
        return self.find_prose(start, end) is not None

    def is_one_case(self) -> bool:
        """Say whether the text is all in capitals or all in lower case, so that case is no hint."""
        return not (re.search("[A-Z]", self.printed) and re.search("[a-z]{2}", self.printed))


def _rejoin_word(match: re.Match[str]) -> str:
    """Give the first half of a word that was broken across lines, with its hyphen or without."""
    first_half, second_half = match.groups()
    return first_half if _KEYWORDS.fullmatch(first_half + second_half) else f"{first_half}-"


def tidy(pasted: str) -> Text:
    """Put pasted text into standard characters, with no blank lines, bullets or double spaces."""
    visible = without_cell_quotes(_INVISIBLE.sub("", pasted).translate(_STANDARD_FORMS))
    standard = _HORIZONTAL_LINE.sub(RULE, without_markup(visible))
    lines = (" ".join(line.split()).lstrip("#>•* ") for line in standard.split("\n"))
    printed = without_tables(without_shorthand("\n".join(line for line in lines if line)))
    if "-\n" in printed:
        printed = _HYPHENATED.sub(_rejoin_word, printed)
    return Text(printed, printed.translate(_TO_PLAIN))

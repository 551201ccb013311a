"""Copied text in one form, and the signs that tell a sentence from a line of numbers.

Copying loses line breaks and adds them, so patterns run on text that has none, and look back at
the printed form only for hints. They allow for a missing space wherever a line may have ended.
Every repeat in them is bounded or cannot be re-entered, which keeps reading linear.
"""

import re
import string
from typing import NamedTuple

MARKS = {"🅜": "melee", "🅡": "ranged", "🅞": "mental", "🅥": "vital"}
MARK = f"[{''.join(MARKS)}]"
AURA, RULE = "🅐", "─"
SIGNS = f"{''.join(MARKS)}{AURA}{RULE}"
PUNCTUATION = " \n,;:.|•·?-"

_SAME = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)),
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
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff"
    r"\ufe0e\ufe0f\ufeff]|\*\*|`"
)
_RULED = re.compile(rf"[-_={RULE}]{{4,}}|{RULE}+")
_HYPHENATED = re.compile(r"(?<![A-Za-z])([A-Za-z]++)-\n(?=([A-Za-z]+))")
_WHOLE_WORDS = re.compile(
    "defen[cs]e|initiative|perception|damage|skills|melee|ranged|mental|vital|sentient"
    "|piercing|slashing|ballistic|electricity|poison|psionic",
    re.I,
)
# `str.lower` may change the length, and the two forms of a text must line up.
_PLAIN = str.maketrans(string.ascii_uppercase + "\n[]", string.ascii_lowercase + " ()")

_SHORTENED = ("vs|ft|lb|mk|dr|mr|ms|st|lt|sq", "lbs|mrs|sgt|max|cal", "capt|prof")
# The end of a sentence, which an initial, an abbreviation or a decimal point is not.
STOP = r"!|\.(?![0-9])(?<!(?<![\w'])[a-z]\.)" + "".join(rf"(?<!\b(?:{w})\.)" for w in _SHORTENED)
_PROSE = re.compile(rf"{STOP}|[a-z]: ?[a-z]|[{AURA}{RULE}]")
_LEADS_IN = re.compile(
    r"\b(?:an?|the|its?|his|her|their|ha(?:s|ve)|(?:gain|get|grant|make|take|use|deal)s?|does|is"
    r"|are|of|with|to|at|by|for|and|or|than|beats|against|as) $"
)


class Text(NamedTuple):
    """`plain` matches `printed` letter for letter, in lower case and on one line."""

    printed: str
    plain: str

    def cut(self, start: int, end: int | None = None) -> "Text":
        return Text(self.printed[start:end], self.plain[start:end])

    def words(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(self.printed[start:end].split())

    def starts_line(self, at: int) -> bool:
        return not at or self.printed[at - 1 : at] == "\n"

    def line_start(self, floor: int, at: int) -> int:
        return max(floor, self.printed.rfind("\n", floor, at) + 1)

    def leads_into(self, at: int) -> bool:
        """Whether a sentence runs on into this place, as in "it has SOAK 5"."""
        return bool(_LEADS_IN.search(self.plain, max(0, at - 9), at))

    def prose(self, start: int = 0, end: int | None = None) -> int | None:
        """Where the first sign of an ability's text is: each has a title with a full stop."""
        found = _PROSE.search(self.plain, start, len(self.plain) if end is None else end)
        return found.start() if found else None

    def in_one_case(self) -> bool:
        return not (re.search("[A-Z]", self.printed) and re.search("[a-z]{2}", self.printed))


def _rejoined(found: re.Match[str]) -> str:
    return found[1] if _WHOLE_WORDS.fullmatch(found[1] + found[2]) else f"{found[1]}-"


def tidy(pasted: str) -> Text:
    seen = _RULED.sub(RULE, _UNSEEN.sub("", pasted).translate(_SAME))
    lines = (" ".join(line.split()).lstrip("#>•* ") for line in seen.split("\n"))
    printed = "\n".join(line for line in lines if line)
    if "-\n" in printed:
        printed = _HYPHENATED.sub(_rejoined, printed)
    return Text(printed, printed.translate(_PLAIN))

"""Keeping what a block says besides the numbers that are read, such as gear and exploits."""

import re
from collections.abc import Iterable

from aplomb.games.woin.blocks.numbers import Notes
from aplomb.games.woin.blocks.text import SYMBOL, Text
from aplomb.model import NOTES

# A line with no words, or only a heading for numbers that have been taken out.
_EMPTY_LINE = re.compile(r"\W*(?:attributes|defen[cs]es?|offen[cs]e|speed|attacks)?\W*", re.I)


def without_spans(text: Text, spans: Iterable[tuple[int, int]]) -> list[str]:
    """Give the pieces of a text that lie outside these spans, which are in order."""
    pieces, at = [], 0
    for start, end in spans:
        if start < end:
            pieces.append(text.printed[at:start])
            at = max(at, end)
    return [*pieces, text.printed[at:]]


def join_prose(pieces: Iterable[str], notes: Notes) -> str:
    """Put pieces of text on lines of their own, with a note if they are too long to be saved."""
    lines = (line.strip(" ,;|") for line in SYMBOL.sub("\n", "\n".join(pieces)).split("\n"))
    prose = "\n".join(line for line in lines if not _EMPTY_LINE.fullmatch(line))
    if left_out := " ".join(prose[NOTES.most :].split()):
        limit = f"A sheet keeps {NOTES.most:,} characters of a block’s text."
        notes.add(left_out, f"{limit} The rest was left out.")
    return prose[: NOTES.most].rstrip()

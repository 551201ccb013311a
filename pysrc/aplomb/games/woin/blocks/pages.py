"""Splitting a page of pasted text into its stat blocks."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aplomb.games.woin.blocks.attributes import Run, find_runs
from aplomb.games.woin.blocks.descriptors import Descriptor, find_descriptor
from aplomb.games.woin.blocks.lines import DEFENCE
from aplomb.games.woin.blocks.names import NameSpan, find_name
from aplomb.games.woin.blocks.text import Text

# Two to four DEFENSEs in a row, perhaps after HEALTH.
_DEFENCES = re.compile(
    rf"(?:health:? ?[0-9]{{1,5}}[ ,;|]*)?"
    rf"(?:{DEFENCE}:? ?[-0-9]{{1,9}}(?: ?\([^()]{{0,40}}\))?[ ,;|]{{0,3}}){{2,4}}"
)
_INITIATIVE = re.compile(r"initiative:? ?[0-9]")
_INITIATIVE_WITHIN = 300  # characters after a block's DEFENSEs
_FULL_RUN = 6  # attributes; an ability that changes a creature's shape lists fewer


class Block(NamedTuple):
    """The parts of one stat block. Positions in the first three are in the whole page."""

    name: NameSpan
    descriptor: Descriptor | None
    attributes: Run
    body: Text  # all that follows the attributes, up to the next block's name
    body_start: int  # in the whole page


class _Opening(NamedTuple):
    """Where a block's numbers begin."""

    descriptor: Descriptor | None
    attributes: Run  # empty if they were not copied
    start: int
    body_start: int


def _find_candidates(text: Text) -> list[tuple[int, int, Run]]:
    """List, in order, where each run of attributes or of DEFENSEs starts and ends.

    Each comes with its attributes, which are empty for a run of DEFENSEs.
    """
    candidates = [(run[0].start(), run[-1].end(), run) for run in find_runs(text)]
    candidates += [(match.start(), match.end(), []) for match in _DEFENCES.finditer(text.plain)]
    return sorted(candidates, key=lambda candidate: candidate[0])


def _find_openings(text: Text) -> Iterator[_Opening]:
    """Find each block by its attributes or, where those were not copied, by its DEFENSEs.

    Prose may list either, so one that has no descriptor above it needs other evidence.
    """
    candidates = _find_candidates(text)
    earliest = 0  # what comes before this belongs to a block that has been found
    is_first = True
    awaits_defences = False  # whether the last block has had its attributes, but no DEFENSEs yet
    for index, (start, end, attributes) in enumerate(candidates):
        if start < earliest:
            continue
        if attributes:
            descriptor = find_descriptor(text, earliest, start)
            is_full = len(attributes) >= _FULL_RUN
            defences_follow = index + 1 < len(candidates) and not candidates[index + 1][2]
            opens = (is_full or defences_follow) if is_first else (is_full and defences_follow)
        elif awaits_defences:
            earliest = end
            awaits_defences = False
            continue
        elif text.is_mid_sentence(start):
            continue
        else:
            previous_end = candidates[index - 1][1] if index else 0
            descriptor = find_descriptor(text, max(earliest, previous_end), start)
            # A block has one INITIATIVE after its DEFENSEs, so the last must have had its own.
            has_initiative = bool(_INITIATIVE.search(text.plain, end, end + _INITIATIVE_WITHIN))
            if is_first:
                opens = has_initiative or text.plain.count("def", start, end) == 4
            else:
                opens = has_initiative and bool(_INITIATIVE.search(text.plain, previous_end, start))
        if descriptor or opens:
            yield _Opening(descriptor, attributes, start, body_start=end if attributes else start)
            earliest = end
            is_first = False
            awaits_defences = bool(attributes)


def _name_end(text: Text, opening: _Opening) -> int:
    """Find where a name ends: at its descriptor, an "Attributes" heading or its numbers."""
    if opening.descriptor:
        return opening.descriptor.start
    heading = re.search("attributes:? ?$", text.plain[max(0, opening.start - 12) : opening.start])
    return opening.start - len(heading[0]) if heading else opening.start


def find_blocks(text: Text) -> Iterator[Block]:
    """Find the stat blocks on a page, in order. Each ends where the next one's name begins."""
    openings = list(_find_openings(text))
    name_ends = [_name_end(text, opening) for opening in openings]
    names = []
    for index, (name_end, next_name_end) in enumerate(pairwise([*name_ends, len(text.plain)])):
        earliest = openings[index - 1].body_start if index else 0
        width = max(map(len, text.printed[name_end:next_name_end].split("\n")))
        names.append(find_name(text, earliest, name_end, width))
    block_ends = [*(name.start for name in names[1:]), len(text.plain)]
    for opening, name, end in zip(openings, names, block_ends, strict=False):
        body = text.cut(opening.body_start, end)
        yield Block(name, opening.descriptor, opening.attributes, body, opening.body_start)

"""Where each block on a page begins and ends."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aplomb.games.woin.blocks.attributes import Run, runs
from aplomb.games.woin.blocks.descriptors import Descriptor, find_descriptor
from aplomb.games.woin.blocks.lines import DEFENCE
from aplomb.games.woin.blocks.names import Name, find_name
from aplomb.games.woin.blocks.text import Text

_DEFENCES = re.compile(
    rf"(?:health:? ?[0-9]{{1,5}}[ ,;|]*)?"
    rf"(?:{DEFENCE}:? ?[-0-9]{{1,9}}(?: ?\([^()]{{0,40}}\))?[ ,;|]{{0,3}}){{2,4}}"
)
_INITIATIVE = re.compile(r"initiative:? ?[0-9]")
_NEAR = 300
_MOST_ATTRIBUTES = 6  # an ability that changes a creature's shape lists a few


class Block(NamedTuple):
    """`body` is all that follows the attributes, up to the next block's name."""

    name: Name
    descriptor: Descriptor | None
    attributes: Run
    body: Text


class _Start(NamedTuple):
    descriptor: Descriptor | None
    attributes: Run
    start: int
    end: int


def _starts(text: Text) -> Iterator[_Start]:
    """A block begins at its attributes or, where those were not copied, at its DEFENSEs."""
    found: list[tuple[int, int, Run]] = [
        *((run[0].start(), run[-1].end(), run) for run in runs(text)),
        *((each.start(), each.end(), []) for each in _DEFENCES.finditer(text.plain)),
    ]
    found.sort(key=lambda each: each[0])
    floor, begun, awaiting_defences = 0, False, False
    for index, (start, end, run) in enumerate(found):
        if start < floor or (not run and text.leads_into(start) and not awaiting_defences):
            continue
        if not run and awaiting_defences:
            floor, awaiting_defences = end, False
            continue
        before = found[index - 1][1] if index else 0
        descriptor = find_descriptor(text, max(floor, before) if not run else floor, start)
        if run:
            defended = index + 1 < len(found) and not found[index + 1][2]
            whole = len(run) >= _MOST_ATTRIBUTES
            begins = (whole and defended) or (not begun and (whole or defended))
        else:
            # Prose may list DEFENSEs too, but a block has one INITIATIVE to each list of them.
            followed = bool(_INITIATIVE.search(text.plain, end, end + _NEAR))
            if begun:
                begins = followed and bool(_INITIATIVE.search(text.plain, before, start))
            else:
                begins = followed or text.plain.count("def", start, end) == 4
        if descriptor or begins:
            yield _Start(descriptor, run, start, end if run else start)
            floor, begun, awaiting_defences = end, True, bool(run)


def _top(text: Text, found: _Start) -> int:
    if found.descriptor:
        return found.descriptor.start
    heading = re.search("attributes:? ?$", text.plain[max(0, found.start - 12) : found.start])
    return found.start - len(heading[0]) if heading else found.start


def blocks(text: Text) -> Iterator[Block]:
    starts = list(_starts(text))
    tops = [*(_top(text, found) for found in starts), len(text.plain)]
    names = []
    for index, top in enumerate(tops[:-1]):
        width = max(map(len, text.printed[top : tops[index + 1]].split("\n")))
        names.append(find_name(text, starts[index - 1].end if index else 0, top, width))
    ends = [*(name.start for name in names[1:]), len(text.plain)]
    for found, name, end in zip(starts, names, ends, strict=False):
        yield Block(name, found.descriptor, found.attributes, text.cut(found.end, end))

"""Finding stat blocks in pasted text, for whichever game prints them."""

from functools import lru_cache

from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature, StatBlocks
from aplomb.sharing.pasted import PASTED, has_whole_link


@lru_cache(maxsize=1)  # the preview is drawn again at each tap
def find(text: str) -> tuple[PastedCreature, ...]:
    """Give the creatures in pasted text. Text with one of the app's links in it has none."""
    PASTED.check(text)
    # A link's label may look like a stat block.
    if not text.strip() or has_whole_link(text):
        return ()
    return tuple(creature for blocks in _stat_blocks() for creature in blocks.read(text))


def _stat_blocks() -> list[StatBlocks]:
    found = (game.combat.stat_blocks for game in GAMES.values() if game.has_fights)
    return [blocks for blocks in found if blocks]


def describe_stat_block() -> str:
    """Tell the user what a stat block must have, in each game that has them."""
    return "; or ".join(blocks.describe() for blocks in _stat_blocks())

"""Finding stat blocks in pasted text, for whichever game prints them."""

from functools import lru_cache

from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature
from aplomb.sharing.pasted import PASTED, has_whole_link


@lru_cache(maxsize=1)  # the preview is drawn again at each tap
def find(text: str) -> tuple[PastedCreature, ...]:
    """A link that the app made is a link, whatever its label says."""
    PASTED.check(text)
    if not text.strip() or has_whole_link(text):
        return ()
    games = (game for game in GAMES.values() if game.has_fights)
    return tuple(found for game in games for found in game.combat.read_blocks(text))


def looked_for() -> str:
    return "; or ".join(
        filter(None, (game.combat.block_parts() for game in GAMES.values() if game.has_fights))
    )

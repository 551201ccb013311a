"""Patterns by which the boot script tells a link's game, long before Python can read the link.

The first that matches an address gives the game, or "" where only reading it can tell. An address
that matches none is no link. They mean the same to Python's and JavaScript's regular expressions.
"""

from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Countdowns

_GAP = r"(?:\s|\+|%20)*"
_START = rf"[?#&;/!]{_GAP}"
_STEP = r"(?:\d+\.)?"
_OURS = rf"{_STEP}(?:v|ff|scene|character|game|cr|label|kind|vs|vsadj){_GAP}(?:=|&|$)"


def _pair(key: str, value: str, step: str = r"(?:1\.)?") -> str:
    return rf"{_START}{step}{key}{_GAP}={_GAP}(?:{value})\b"


def hints() -> list[tuple[str, str]]:
    first, *others = GAMES
    unknown = [
        r"^[^=]*%3d|#[^=]*%3d",  # escaped once more
        rf"^(?=[^#]*[?&]{_GAP}{_OURS})[^#]*(?=#).*{_START}{_OURS}",  # in the query and the fragment
        rf"{_START}(?:character|p){_GAP}=",
        _pair("kind", "fight"),  # its screen has none of the buttons of a check
        *(
            f"^(?=.*{_pair('game', game, _STEP)})(?=.*{_pair('game', f'(?!{game})[a-z]+', _STEP)})"
            for game in GAMES
        ),
    ]
    found = [(pattern, "") for pattern in unknown]
    found += [(_pair("game", game), game) for game in GAMES]
    found.append((rf"{_START}{_STEP}game", ""))
    able = [key for key, game in GAMES.items() if game.mechanic(Countdowns)]
    found += [(_pair("kind", "countdown"), key) for key in able[:1]]
    for key in (first, *others):
        names = "|".join(rung.name.lower().replace(" ", _GAP) for rung in GAMES[key].ladder)
        found.append((_pair("cr", names), key))
    return [*found, (_START + _OURS, first)]

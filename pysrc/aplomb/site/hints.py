"""Patterns by which the boot script tells a link's game, long before Python can read the link.

The first that matches an address gives the game, or "" where only reading it can tell. An address
that matches none is no link. They mean the same to Python's and JavaScript's regular expressions.
"""

from aplomb.games.catalogue import GAMES

_SPACES = r"(?:\s|\+|%20)*"
_BEFORE_KEY = rf"[?#&;/!]{_SPACES}"
# In a scene's link, each key starts with the number of its step, as in `2.cr=9`.
_ANY_STEP = r"(?:\d+\.)?"
_FIRST_STEP = r"(?:1\.)?"
# Any key that makes an address one of our links.
_LINK_KEY = (
    rf"{_ANY_STEP}(?:v|ff|scene|character|game|cr|label|kind|vs|vsadj|roll|party)"
    rf"{_SPACES}(?:=|&|$)"
)
_UNKNOWN_GAME = ""


def _key_with_value(key: str, value: str, step: str = _FIRST_STEP) -> str:
    """Make the pattern for `key=value`. The value may itself be a pattern."""
    return rf"{_BEFORE_KEY}{step}{key}{_SPACES}={_SPACES}(?:{value})\b"


def _unpredictable_links() -> list[str]:
    """List the patterns of links whose first screen cannot be told without reading them."""
    key_in_query = rf"(?=[^#]*[?&]{_SPACES}{_LINK_KEY})"
    patterns = [
        r"^[^=]*%3d|#[^=]*%3d",  # escaped once more
        rf"^{key_in_query}[^#]*(?=#).*{_BEFORE_KEY}{_LINK_KEY}",  # keys in the fragment as well
        rf"{_BEFORE_KEY}(?:character|p){_SPACES}=",  # a character, or a packed link
        _key_with_value("kind", "fight"),  # its screen has none of the buttons of a check
        _key_with_value("kind", "countdown"),  # it is not rolled with those buttons
    ]
    for game in GAMES:
        this_game = _key_with_value("game", game, _ANY_STEP)
        another_game = _key_with_value("game", f"(?!{game})[a-z]+", _ANY_STEP)
        patterns.append(f"^(?=.*{this_game})(?=.*{another_game})")
    return patterns


def hints() -> list[tuple[str, str]]:
    """List each pattern with the key of its game, in the order in which to try them."""
    patterns = [(pattern, _UNKNOWN_GAME) for pattern in _unpredictable_links()]

    # A link may name its game. Any other mention of a game takes reading.
    patterns += [(_key_with_value("game", key), key) for key in GAMES]
    patterns.append((rf"{_BEFORE_KEY}{_ANY_STEP}game", _UNKNOWN_GAME))

    # Otherwise a difficulty given by name is for the first game that has it.
    for key, game in GAMES.items():
        names = "|".join(rung.name.lower().replace(" ", _SPACES) for rung in game.ladder)
        patterns.append((_key_with_value("cr", names), key))

    default_game = next(iter(GAMES))
    patterns.append((_BEFORE_KEY + _LINK_KEY, default_game))
    return patterns

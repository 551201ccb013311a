"""Challenges and scenes as addresses, and back again after chat apps and people have had them.

The rule throughout: an address gives the challenge that was meant, or an error that says why not.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from aplomb.games.catalogue import GAMES, check_challenge, game_named
from aplomb.games.game import Game
from aplomb.games.mechanics import FailingForward
from aplomb.model import Challenge
from aplomb.model.fields import LABEL, SCENE, Length
from aplomb.model.words import quoted, read_number
from aplomb.rules import AplombError
from aplomb.store.records import NewerError

VERSION = 1
LINK = Length("A link", 16_000)
_KEY = r"v|ff|scene|character|(?:[0-9]{1,3}\.)?(?:game|cr|label|kind|vs|vsadj)"
_FREE_TEXT = ("label", "scene")
_CUT_SHORT = "This link was cut short, so its numbers cannot be trusted. Ask for it again."

Pairs = list[tuple[str, str]]


class Link(NamedTuple):
    """One challenge, or a scene of them if `scene` is its name, or a packed character."""

    challenges: tuple[Challenge, ...] = ()
    fail_forward: bool | None = None
    scene: str | None = None
    character: str | None = None


def _escaped(text: str) -> str:
    # Chat apps read _ and ~ as formatting.
    return quote(text, safe="").replace("_", "%5F").replace("~", "%7E")


def _challenge_pairs(challenge: Challenge) -> Pairs:
    values = {
        "game": challenge.game,
        "kind": None if challenge.kind == Challenge.kind else challenge.kind,
        "cr": challenge.target,
        "vs": challenge.rival,
        "vsadj": challenge.rival_adjustment or None,
        "label": _escaped(challenge.label) or None,
    }
    return [(key, str(value)) for key, value in values.items() if value is not None]


def write(link: Link, address: str = "") -> str:
    pairs = [("v", str(VERSION))]
    if link.character is not None:
        pairs.append(("character", link.character))
    if link.scene is not None:
        pairs.append(("scene", _escaped(link.scene)))
        if not link.challenges:
            raise AplombError("A scene needs a challenge before it can be shared.")
    for step, challenge in enumerate(link.challenges, 1):
        numbered = "" if link.scene is None else f"{step}."
        pairs += [
            (numbered + key, value) for key, value in _challenge_pairs(check_challenge(challenge))
        ]
    if link.fail_forward is not None:
        pairs.append(("ff", str(int(link.fail_forward))))
    text = f"{address}#{'&'.join(f'{key}={value}' for key, value in pairs)}&end"
    LINK.check(text)
    return text


def for_table(
    challenges: tuple[Challenge, ...], fail_forward: bool, scene: str | None = None
) -> Link:
    """A link that carries the table's setting where one of its games has that setting."""
    matters = any(GAMES[each.game].mechanic(FailingForward) for each in challenges)
    return Link(challenges, fail_forward if matters else None, scene)


def _split(part: str) -> tuple[Pairs, bool]:
    """The known keys before `end`, with their values still escaped, and whether `end` came."""
    if "=" not in part and "%3d" in part.lower():  # the whole link was escaped once more
        part = unquote(part)
    pairs = []
    for piece in re.split(r"&(?:amp;)*", part.lstrip("/?#!"), flags=re.I):
        key, _, value = piece.partition("=")
        key = unquote(key).strip().lower()
        if re.fullmatch(_KEY, key):
            pairs.append((key, value))
        elif re.match(r"end(?![^\W_])", key) and "v" in dict(pairs):
            return pairs, True
    return pairs, False


def _form_spaces(value: str) -> str:
    """A query writes a space as +, but the + of "Sword+1" is a plus."""
    if " " in value or "%20" in value:
        return value
    return re.sub(r"\+(?![0-9])", " ", value)


def _known_values(address: str) -> dict[str, str] | None:
    before, _, fragment = address.partition("#")
    pairs, ended = _split(fragment)
    in_query, query_ended = _split(before.partition("?")[2])
    in_query = [(key, _form_spaces(value)) for key, value in in_query]
    if not pairs:
        pairs, ended = in_query, query_ended
    elif "v" not in dict(pairs + in_query):
        pairs += [(key, value) for key, value in in_query if key not in dict(pairs)]
    if not pairs:
        return None
    LINK.check(address)
    if "v" in dict(pairs):
        _check_version(unquote(dict(pairs)["v"]), ended)
    values: dict[str, str] = {}
    for key, escaped in pairs:
        try:
            value = unquote(escaped, errors="strict").strip()
            value.encode()
        except UnicodeError:
            raise AplombError(f"The link’s {key} holds a broken character.") from None
        if not key.endswith((*_FREE_TEXT, "character")):
            value = _unpunctuated(value)
        if values.setdefault(key, value) != value:
            raise AplombError(f"The link gives {key} twice, with different values.")
    return values


def _unpunctuated(value: str) -> str:
    """Drop the end of the sentence that a link was typed in, but not the dots of a cut."""
    return value if ".." in value else value.rstrip(".,;:!?)]>\"'”’") or value


def _check_version(text: str, ended: bool) -> None:
    version = read_number(text)
    if version is not None and version > VERSION:
        raise NewerError("This link needs a newer version of Aplomb. Update the app to open it.")
    if not ended and (version == VERSION or not text):
        raise AplombError(_CUT_SHORT)
    if version != VERSION:
        raise AplombError(f"The link’s version, v, cannot be {quoted(text)}.")


def _named_target(game: Game, text: str) -> int | None:
    return next((rung.target for rung in game.ladder if rung.name.lower() == text.lower()), None)


def _number(values: Mapping[str, str], key: str) -> int | None:
    value = read_number(values.get(key, ""))
    if key in values and value is None:
        raise AplombError(f"The link’s {key}, {quoted(values[key])}, is not a whole number.")
    return value


def _challenge(values: Mapping[str, str]) -> Challenge:
    cr = values.get("cr")
    if "game" in values:
        game = game_named(values["game"].lower())
    else:
        knows_it = [each for each in GAMES.values() if cr and _named_target(each, cr)]
        game = [*knows_it, *GAMES.values()][0]
    target = None if cr is None else _named_target(game, cr) or read_number(cr)
    if cr is not None and target is None:
        raise AplombError(
            f"The link’s cr, {quoted(cr)}, is neither a whole number nor a difficulty in "
            f"{game.name}."
        )
    kind, label = values.get("kind", Challenge.kind).lower(), values.get("label", "")
    rival, adjustment = _number(values, "vs"), _number(values, "vsadj") or 0
    return check_challenge(Challenge(game.key, kind, target, label, rival, adjustment))


def _scene(values: Mapping[str, str]) -> tuple[Challenge, ...]:
    LABEL.check(values["scene"])
    steps: dict[int, dict[str, str]] = {}
    for key, value in values.items():
        step, dot, name = key.partition(".")
        if dot:
            steps.setdefault(int(step), {})[name] = value
    SCENE.check(steps)
    if not steps or sorted(steps) != list(range(1, len(steps) + 1)):
        raise AplombError("The scene in this link is missing a challenge.")
    return tuple(_challenge(steps[step]) for step in sorted(steps))


def read(address: str) -> Link | None:
    """None for an address that is no link."""
    values = _known_values(address)
    if values is None:
        return None
    if "character" in values:
        return Link(character=values["character"])
    if values.get("ff", "0") not in ("0", "1"):
        raise AplombError(f"The link’s ff must be 1 or 0, not {quoted(values['ff'])}.")
    fail_forward = values["ff"] == "1" if "ff" in values else None
    if "scene" in values:
        return Link(_scene(values), fail_forward, values["scene"])
    if any("." in key for key in values):
        raise AplombError("This link has numbered challenges but no scene to hold them.")
    return Link((_challenge(values),), fail_forward)

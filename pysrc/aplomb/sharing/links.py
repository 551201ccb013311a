"""Challenges and scenes as addresses, and back again after chat apps and people have had them.

The rule throughout: an address gives the challenge that was meant, or an error that says why not.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from aplomb.games.catalogue import GAMES, check_step, game_named
from aplomb.games.game import Game
from aplomb.games.mechanics import Countdowns
from aplomb.model import Challenge, Fuse, Step
from aplomb.model.fields import LABEL, SCENE, Length
from aplomb.model.scenes import Edit
from aplomb.model.words import quoted, read_number
from aplomb.rules import AplombError
from aplomb.rules.limits import Limit
from aplomb.store import schema
from aplomb.store.records import NewerError

VERSION = 1
LINK = Length("A link", 16_000)
_STEP_KEY = "game|cr|label|kind|vs|vsadj|needs|secret|plain|party|dice|speed|id"
_KEY = rf"v|ff|ex|scene|sid|rev|edits|issued|character|p|(?:[0-9]{{1,3}}\.)?(?:{_STEP_KEY})"
# These count only beside a key of the first release, since other sites use them too.
_WEAK_KEYS = (
    *("ex", "sid", "rev", "edits", "issued", "p"),
    *("needs", "secret", "plain", "party", "dice", "speed", "id"),
)
_EDIT = r"(?P<editor>[a-z0-9]{0,20})\.(?P<at>[0-9]{1,13})"
_FREE_TEXT = ("label", "scene", "party")
# In place of a kind. A release that does not know one refuses the link, rather than misread it.
PACKED, PART, _COUNTDOWN, _FIGHT = "packed", "part", "countdown", "fight"
# What the text of a packed link starts with, if it holds a character.
PACKED_CHARACTER = "hero="
_CUT_SHORT = "This link was cut short, so its numbers cannot be trusted. Ask for it again."

Pairs = list[tuple[str, str]]


class CodePart(NamedTuple):
    """One of several QR codes that together hold a packed link."""

    number: int  # from 1
    total: int
    checksum: str  # the same in each code of a set
    text: str


class Link(NamedTuple):
    """One step; or a scene of them, if `scene` is its name; or a character; or part of a link."""

    steps: tuple[Step, ...] = ()
    fail_forward: bool | None = None
    scene: str | None = None
    character: str | None = None
    exceptional: bool | None = None
    sid: str = ""
    edits: tuple[Edit, ...] = ()
    issued: int = 0  # the scene's highest id for a step, if that step has been deleted
    part: CodePart | None = None


def _escaped(text: str) -> str:
    # Chat apps read _ and ~ as formatting.
    return quote(text, safe="").replace("_", "%5F").replace("~", "%7E")


def _step_pairs(step: Step, place: int, escape: Callable[[str], str]) -> Pairs:
    challenge, fuse = check_step(step).challenge, step.fuse
    kind = _COUNTDOWN if fuse else _FIGHT if step.fight else challenge.kind
    values = {
        "game": challenge.game,
        "kind": None if kind == Challenge.kind else kind,
        "cr": challenge.target,
        "vs": challenge.rival,
        "vsadj": challenge.rival_adjustment or None,
        "needs": challenge.needs or None,
        "secret": 1 if challenge.secret else None,
        "plain": 1 if challenge.plain else None,
        "party": escape(step.party) or None,
        "dice": fuse and fuse.dice,
        "speed": fuse and fuse.speed,
        "id": None if step.id in (0, place) or not place else step.id,
        "label": escape(challenge.label) or None,
    }
    return [(key, str(value)) for key, value in values.items() if value is not None]


def _pairs(link: Link, escape: Callable[[str], str]) -> tuple[Pairs, list[Pairs], Pairs]:
    """What comes before the steps, each step's own, and what comes after them."""
    if link.scene is not None and not link.steps:
        raise AplombError("A scene needs a step before it can be shared.")
    first = {
        "character": link.character,
        "scene": None if link.scene is None else escape(link.scene),
    }
    if link.sid:
        first |= {"sid": link.sid, "rev": str(max((edit.at for edit in link.edits), default=0))}
    if any(edit.editor for edit in link.edits):
        first["edits"] = "-".join(f"{edit.editor}.{edit.at}" for edit in link.edits)
    if link.issued:
        first["issued"] = str(link.issued)
    last = {"ff": link.fail_forward, "ex": link.exceptional}
    return (
        [(key, value) for key, value in first.items() if value is not None],
        [
            _step_pairs(step, 0 if link.scene is None else place, escape)
            for place, step in enumerate(link.steps, 1)
        ],
        [(key, str(int(on))) for key, on in last.items() if on is not None],
    )


def _joined(pairs: Pairs) -> str:
    return "&".join(f"{key}={value}" for key, value in pairs)


def write_packed(packed: str, address: str = "") -> str:
    text = f"{address}#v={VERSION}&kind={PACKED}&p={packed}&end"
    LINK.check(text)
    return text


def write(link: Link, address: str = "") -> str:
    if link.part:
        return f"{address}#v={VERSION}&kind={PART}&p={'-'.join(map(str, link.part))}&end"
    first, steps, last = _pairs(link, _escaped)
    numbered = [
        (key if link.scene is None else f"{place}.{key}", value)
        for place, pairs in enumerate(steps, 1)
        for key, value in pairs
    ]
    text = f"{address}#{_joined([('v', str(VERSION)), *first, *numbered, *last])}&end"
    LINK.check(text)
    return text


def compact(link: Link) -> str:
    """For packing: a bar before each step in place of its number, and next to no escapes."""
    first, steps, last = _pairs(link, lambda text: re.sub("[%&|]", lambda m: quote(m[0]), text))
    return "|".join(map(_joined, [first + last, *steps]))


def _unpacked(packed: str) -> dict[str, str]:
    from aplomb.sharing.packed import pack_record, restore_times, unsqueeze  # seldom needed

    text = unsqueeze(packed)
    if text.startswith(PACKED_CHARACTER):
        return {"character": pack_record(restore_times(text.removeprefix(PACKED_CHARACTER)))}
    if text.startswith("character="):  # as format 2 packed it
        return {"character": pack_record(text.removeprefix("character="))}
    LINK.check(text)
    parts = [
        [pair.partition("=")[::2] for pair in part.split("&") if pair] for part in text.split("|")
    ]
    in_scene = "scene" in dict(parts[0])
    pairs = [
        (f"{place}.{key}" if place and in_scene else key, value)
        for place, part in enumerate(parts)
        for key, value in part
    ]
    return _values([(key, value) for key, value in pairs if re.fullmatch(_KEY, key)])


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


def _is_ours(pairs: Pairs) -> bool:
    return any(key.rpartition(".")[2] not in _WEAK_KEYS for key, _ in pairs)


def _known_values(address: str) -> dict[str, str] | None:
    LINK.check(address)
    before, _, fragment = address.partition("#")
    pairs, ended = _split(fragment)
    in_query, query_ended = _split(before.partition("?")[2])
    in_query = [(key, _form_spaces(value)) for key, value in in_query]
    if not _is_ours(pairs):
        pairs, ended = in_query, query_ended
    elif "v" not in dict(pairs + in_query):
        pairs += [(key, value) for key, value in in_query if key not in dict(pairs)]
    if not _is_ours(pairs):
        return None
    if "v" in dict(pairs):
        _check_version(unquote(dict(pairs)["v"]), ended)
    return _values(pairs)


def _values(pairs: Pairs) -> dict[str, str]:
    values: dict[str, str] = {}
    for key, escaped in pairs:
        try:
            value = unquote(escaped, errors="strict").strip()
            value.encode()
        except UnicodeError:
            raise AplombError(f"The link’s {key} holds a broken character.") from None
        if not key.endswith((*_FREE_TEXT, "character")) and key != "p":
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
    needs = _number(values, "needs") or 0
    secret, plain = (bool(_flag(values, key)) for key in ("secret", "plain"))
    return Challenge(game.key, kind, target, label, rival, adjustment, needs, secret, plain)


def _flag(values: Mapping[str, str], key: str) -> bool | None:
    if values.get(key, "0") not in ("0", "1"):
        raise AplombError(f"The link’s {key} must be 1 or 0, not {quoted(values[key])}.")
    return values[key] == "1" if key in values else None


def _step(values: Mapping[str, str], id: int = 0) -> Step:
    kind = values.get("kind", "").lower()
    if kind not in (_COUNTDOWN, _FIGHT):
        step = Step(_challenge(values), id, values.get("party", ""))
    else:
        able = [key for key, game in GAMES.items() if kind == _FIGHT or game.mechanic(Countdowns)]
        plain = _challenge({"game": values.get("game", able[0]), "label": values.get("label", "")})
        dice = _number(values, "dice")
        if kind == _COUNTDOWN and dice is None:
            raise AplombError("A countdown’s link needs its dice, such as dice=4.")
        fuse = Fuse(dice or 0, values.get("speed", Fuse.speed).lower())
        step = Step(plain, id, fuse=fuse if kind == _COUNTDOWN else None, fight=kind == _FIGHT)
    return schema.decode(Step, schema.encode(check_step(step)))  # which checks each limit


def _scene(values: Mapping[str, str]) -> tuple[Step, ...]:
    LABEL.check(values["scene"])
    steps: dict[int, dict[str, str]] = {}
    for key, value in values.items():
        step, dot, name = key.partition(".")
        if dot:
            steps.setdefault(int(step), {})[name] = value
    SCENE.check(steps)
    if not steps or sorted(steps) != list(range(1, len(steps) + 1)):
        raise AplombError("The scene in this link is missing a step.")
    found = tuple(_step(steps[n], _number(steps[n], "id") or n) for n in sorted(steps))
    if len({step.id for step in found}) < len(found):
        raise AplombError("Two steps of the scene in this link have the same id.")
    return found


def _edits(values: Mapping[str, str]) -> tuple[Edit, ...]:
    if "edits" not in values:
        revision = Limit("The link’s rev", 0, 10**13 - 1).check(_number(values, "rev") or 0)
        return (Edit("", revision),) if revision else ()
    found = [re.fullmatch(_EDIT, each) for each in values["edits"].lower().split("-")]
    if not all(found):
        raise AplombError(f"The link’s edits cannot be {quoted(values['edits'])}.")
    times = {each["editor"]: int(each["at"]) for each in found if each}
    return tuple(Edit(editor, times[editor]) for editor in sorted(times))


def _code_part(value: str) -> CodePart:
    found = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})-([0-9a-f]{6})-([A-Za-z0-9.-]+)", value)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise AplombError("This code was damaged on the way. Scan it again.")
    return CodePart(int(found[1]), int(found[2]), found[3], found[4])


def read(address: str) -> Link | None:
    """None for an address that is no link."""
    values = _known_values(address)
    if values is None:
        return None
    if values.get("kind", "").lower() == PART:
        return Link(part=_code_part(values.get("p", "")))
    if values.get("kind", "").lower() == PACKED:
        return read_packed(values.get("p", ""))
    return _link(values)


def read_packed(packed: str) -> Link:
    return _link(_unpacked(packed))


def _link(values: Mapping[str, str]) -> Link:
    if "character" in values:
        return Link(character=values["character"])
    forward, exceptional = _flag(values, "ff"), _flag(values, "ex")
    if "scene" in values:
        sid = values.get("sid", "").lower()
        if not re.fullmatch(r"[a-z0-9]{0,20}", sid):
            raise AplombError(f"The link’s sid cannot be {quoted(sid)}.")
        return Link(
            _scene(values),
            forward,
            values["scene"],
            exceptional=exceptional,
            sid=sid,
            edits=_edits(values) if sid else (),
            issued=Limit("The link’s issued", 0, 10**12).check(_number(values, "issued") or 0),
        )
    if any("." in key for key in values):
        raise AplombError("This link has numbered challenges but no scene to hold them.")
    return Link((_step(values),), forward, exceptional=exceptional)

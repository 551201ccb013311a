"""The five things that a link can hold, and how each is written as an address and read back."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from aplomb.model import LABEL, SCENE_STEPS, Edit, Step, quoted
from aplomb.model.immutable import immutable
from aplomb.rules import AplombError
from aplomb.rules.limits import Limit
from aplomb.sharing import packed
from aplomb.sharing.address import LINK_LENGTH, VERSION, unescape, values_in
from aplomb.sharing.step_keys import Pairs, flag_in, number_in, read_step, write_step

# These go in place of a challenge's kind. A release that does not know one refuses the link.
_PACKED, _PART, _GM = "packed", "part", "gm"
# What the text of a packed link starts with, if it holds a character.
PACKED_CHARACTER = "hero="
# One item of the key `edits`: a phone, and the time at which it last edited the scene.
_EDIT = r"(?P<editor>[a-z0-9]{0,20})\.(?P<at>[0-9]{1,13})"


@immutable()
class LinkSettings:
    """The table settings that a link carries. None leaves a setting as it is."""

    fail_forward: bool | None = None
    exceptional: bool | None = None


@immutable()
class StepLink:
    """A link to one challenge, countdown or fight."""

    step: Step
    settings: LinkSettings = LinkSettings()


@immutable()
class SceneLink:
    """A link to a scene as players get it. A hand-typed one has only a name and steps."""

    name: str
    steps: tuple[Step, ...]
    settings: LinkSettings = LinkSettings()
    sid: str = ""  # what the scene is known by on every phone
    edits: tuple[Edit, ...] = ()  # when each phone last edited it
    issued: int = 0  # the scene's highest id for a step, if that step has been deleted


@immutable()
class GmSceneLink:
    """A link that takes a scene to the GM's other phone, with all that players never get."""

    records: str  # see `gm_scenes.read_records`
    settings: LinkSettings = LinkSettings()


@immutable()
class CharacterLink:
    """A link that moves a character to another phone."""

    packed: str  # see `packed.unpack_character`


class CodePart(NamedTuple):
    """One of several QR codes that together hold a packed link."""

    number: int  # from 1
    total: int
    checksum: str  # the same in each code of a set
    text: str  # this code's share of the packed text


Link = StepLink | SceneLink | GmSceneLink | CharacterLink | CodePart


def steps_in(link: StepLink | SceneLink) -> tuple[Step, ...]:
    return (link.step,) if isinstance(link, StepLink) else link.steps


def _escape(text: str) -> str:
    # Chat apps read _ and ~ as formatting.
    return quote(text, safe="").replace("_", "%5F").replace("~", "%7E")


def _escape_separators(text: str) -> str:
    """Escape only what a packed link needs to, since escapes compress badly."""
    return re.sub("[%&|]", lambda match: quote(match[0]), text)


def _settings_pairs(settings: LinkSettings) -> Pairs:
    flags = {"ff": settings.fail_forward, "ex": settings.exceptional}
    return [(key, str(int(on))) for key, on in flags.items() if on is not None]


def _scene_pairs(link: SceneLink, escape: Callable[[str], str]) -> Pairs:
    """Give the keys of the scene itself, which come before those of its steps."""
    if not link.steps:
        raise AplombError("A scene needs a step before it can be shared.")
    pairs = [("scene", escape(link.name))]
    if link.sid:
        revision = max((edit.at for edit in link.edits), default=0)
        pairs += [("sid", link.sid), ("rev", str(revision))]
    if any(edit.editor for edit in link.edits):
        pairs.append(("edits", "-".join(f"{edit.editor}.{edit.at}" for edit in link.edits)))
    if link.issued:
        pairs.append(("issued", str(link.issued)))
    return pairs


@lru_cache(maxsize=1)  # its sheet is drawn again for each code of a set
def pack_gm_scene(link: GmSceneLink) -> str:
    """Pack a GM's scene. It is never written out plainly, where a glance could read it."""
    keys = _join([("kind", _GM), *_settings_pairs(link.settings)])
    # With JSON's escapes for these two, an earlier release cannot take a note's text for keys.
    records = link.records.replace("&", r"\u0026").replace("|", r"\u007c")
    return packed.pack_text(f"{keys}|{packed.separate_times(records)}", character=True)


def _link_pairs(link: Link) -> Pairs:
    match link:
        case StepLink():
            return write_step(link.step, 0, _escape) + _settings_pairs(link.settings)
        case SceneLink():
            pairs = _scene_pairs(link, _escape)
            for place, step in enumerate(link.steps, 1):
                for key, value in write_step(step, place, _escape):
                    pairs.append((f"{place}.{key}", value))
            return pairs + _settings_pairs(link.settings)
        case GmSceneLink():
            return [("kind", _PACKED), ("p", pack_gm_scene(link))]
        case CharacterLink():
            return [("character", link.packed)]
        case CodePart():
            return [("kind", _PART), ("p", "-".join(map(str, link)))]


def _join(pairs: Pairs) -> str:
    return "&".join(f"{key}={value}" for key, value in pairs)


def _as_address(pairs: Pairs, base: str) -> str:
    address = f"{base}#v={VERSION}&{_join(pairs)}&end"
    LINK_LENGTH.check(address)
    return address


def write(link: Link, base: str = "") -> str:
    """Write a link as an address. `base` is where the app is served from."""
    return _as_address(_link_pairs(link), base)


def write_packed(packed_text: str, base: str = "") -> str:
    """Write text from `packed.pack_text` as an address that starts with `base`."""
    return _as_address([("kind", _PACKED), ("p", packed_text)], base)


def compact(link: StepLink | SceneLink) -> str:
    """Write a link's keys for packing, with a bar before each step in place of its number."""
    settings = _settings_pairs(link.settings)
    if isinstance(link, StepLink):
        groups = [settings, write_step(link.step, 0, _escape_separators)]
    else:
        groups = [_scene_pairs(link, _escape_separators) + settings]
        for place, step in enumerate(link.steps, 1):
            groups.append(write_step(step, place, _escape_separators))
    return "|".join(map(_join, groups))


def _read_scene_steps(values: Mapping[str, str]) -> tuple[Step, ...]:
    """Read the steps from numbered keys, such as `2.cr`. They must count from 1 with no gap."""
    by_place: dict[int, dict[str, str]] = {}
    for key, value in values.items():
        place, dot, name = key.partition(".")
        if dot:
            by_place.setdefault(int(place), {})[name] = value
    SCENE_STEPS.check(by_place)
    if not by_place or sorted(by_place) != list(range(1, len(by_place) + 1)):
        raise AplombError("The scene in this link is missing a step.")
    steps = [
        read_step(step_values, number_in(step_values, "id") or position)
        for position, step_values in sorted(by_place.items())
    ]
    if len({step.id for step in steps}) < len(steps):
        raise AplombError("Two steps of the scene in this link have the same id.")
    return tuple(steps)


def _read_edits(values: Mapping[str, str]) -> tuple[Edit, ...]:
    """Read when each phone last edited a scene. A link with only `rev` names no phone."""
    if "edits" not in values:
        revision = Limit("The link’s rev", 0, 10**13 - 1).check(number_in(values, "rev") or 0)
        return (Edit("", revision),) if revision else ()
    times = {}
    for text in values["edits"].lower().split("-"):
        match = re.fullmatch(_EDIT, text)
        if not match:
            raise AplombError(f"The link’s edits cannot be {quoted(values['edits'])}.")
        times[match["editor"]] = int(match["at"])
    return tuple(Edit(editor, times[editor]) for editor in sorted(times))


def _read_scene(values: Mapping[str, str], settings: LinkSettings) -> SceneLink:
    sid = values.get("sid", "").lower()
    if not re.fullmatch(r"[a-z0-9]{0,20}", sid):
        raise AplombError(f"The link’s sid cannot be {quoted(sid)}.")
    LABEL.check(values["scene"])
    return SceneLink(
        name=values["scene"],
        steps=_read_scene_steps(values),
        settings=settings,
        sid=sid,
        edits=_read_edits(values) if sid else (),
        issued=Limit("The link’s issued", 0, 10**12).check(number_in(values, "issued") or 0),
    )


def _read_code_part(text: str) -> CodePart:
    """Read the fields of a `CodePart`, which are joined by dashes."""
    match = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})-([0-9a-f]{6})-([A-Za-z0-9.-]+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise AplombError("This code was damaged on the way. Scan it again.")
    return CodePart(number=int(match[1]), total=int(match[2]), checksum=match[3], text=match[4])


def _read_settings(values: Mapping[str, str]) -> LinkSettings:
    return LinkSettings(flag_in(values, "ff"), flag_in(values, "ex"))


def _read_gm_scene(text: str) -> GmSceneLink:
    """Read the text that `pack_gm_scene` packs."""
    keys, _, records = text.partition("|")
    settings = _read_settings(unescape(re.findall(r"([^&=]*)=([^&]*)", keys)))
    return GmSceneLink(packed.restore_times(records), settings)


def _read_values(values: Mapping[str, str]) -> Link:
    """Make a link to a character, a scene or one step from its unescaped values."""
    if "character" in values:
        return CharacterLink(values["character"])
    settings = _read_settings(values)
    if "scene" in values:
        return _read_scene(values, settings)
    if any("." in key for key in values):
        raise AplombError("This link has numbered challenges but no scene to hold them.")
    return StepLink(read_step(values), settings)


def read_packed(packed_text: str) -> Link:
    """Read the link that a packed code holds, or that several hold between them."""
    text = packed.unpack_text(packed_text)
    if text.startswith(PACKED_CHARACTER):
        record = packed.restore_times(text.removeprefix(PACKED_CHARACTER))
        return CharacterLink(packed.pack_record(record))
    if text.startswith(f"kind={_GM}"):
        return _read_gm_scene(text)
    if text.startswith("character="):  # as format 2 packed it
        return CharacterLink(packed.pack_record(text.removeprefix("character=")))
    LINK_LENGTH.check(text)
    # Undo `compact`, by numbering the keys of a scene's steps again.
    pairs: Pairs = []
    for place, group in enumerate(text.split("|")):
        prefix = f"{place}." if place and "scene" in dict(pairs) else ""
        for piece in group.split("&"):
            key, _, value = piece.partition("=")
            pairs.append((prefix + key, value))
    return _read_values(unescape(pairs))


def read(address: str) -> Link | None:
    """Read an address. Give None if it is no link of ours, and refuse one that is damaged."""
    values = values_in(address)
    if values is None:
        return None
    kind = values.get("kind", "").lower()
    if kind == _PART:
        return _read_code_part(values.get("p", ""))
    if kind == _PACKED:
        return read_packed(values.get("p", ""))
    return _read_values(values)

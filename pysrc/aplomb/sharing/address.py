"""Finding our keys and values in an address, which chat apps and people may have altered.

Reading an address gives the values that were meant, or an error that says why it cannot. A link
that the app made runs from `v` to `end`, so one that was cut short can be recognised.
"""

import re
from urllib.parse import unquote

from aplomb.model import LengthLimit, quoted, read_number
from aplomb.rules import AplombError
from aplomb.sharing.step_keys import STEP_KEYS, LinkKey, Pairs
from aplomb.store.encoding import NewerError

VERSION = 1
LINK_LENGTH = LengthLimit("A link", 16_000)
# The keys that belong to a whole link, and not to one of its steps.
_LINK_KEYS = (
    LinkKey("v", "number", is_distinctive=True),
    LinkKey("ff", "flag", is_distinctive=True),
    LinkKey("ex", "flag"),
    LinkKey("scene", "text", is_distinctive=True),
    LinkKey("sid", "word"),
    LinkKey("rev", "number"),
    LinkKey("edits", "word"),
    LinkKey("issued", "number"),
    LinkKey("character", "text", is_distinctive=True),
    LinkKey("p", "text"),
)
_KEYS = {key.name: key for key in (*_LINK_KEYS, *STEP_KEYS)}
_CUT_SHORT = "This link was cut short, so its numbers cannot be trusted. Ask for it again."


def _find_key(name: str) -> LinkKey | None:
    """Look up a key. In a scene, a step's keys start with its number, as in `2.cr`."""
    if numbered := re.fullmatch(r"[0-9]{1,3}\.(.+)", name):
        return next((key for key in STEP_KEYS if key.name == numbered[1]), None)
    return _KEYS.get(name)


def _split_pairs(part: str) -> tuple[Pairs, bool]:
    """List our keys in a fragment or a query, with their values still escaped.

    Also say whether the closing `end` was there. Whatever follows it is ignored.
    """
    if "=" not in part and "%3d" in part.lower():  # the whole link was escaped once more
        part = unquote(part)
    pairs = []
    for piece in re.split(r"&(?:amp;)*", part.lstrip("/?#!"), flags=re.I):
        name, _, value = piece.partition("=")
        name = unquote(name).strip().lower()
        if _find_key(name):
            pairs.append((name, value))
        elif re.match(r"end(?![^\W_])", name) and "v" in dict(pairs):
            return pairs, True
    return pairs, False


def _restore_spaces(value: str) -> str:
    """Turn each + in a query's value back into a space, but not one such as that of "Sword+1"."""
    if " " in value or "%20" in value:
        return value
    return re.sub(r"\+(?![0-9])", " ", value)


def _is_ours(pairs: Pairs) -> bool:
    """Say whether any of these keys marks an address as one of our links."""
    return any(key.is_distinctive for name, _ in pairs if (key := _find_key(name)))


def _without_punctuation(value: str) -> str:
    """Drop the punctuation of a sentence that ended with a link.

    Several dots stay, because they show that the value was cut short.
    """
    if ".." in value:
        return value
    return value.rstrip(".,;:!?)]>\"'”’") or value


def unescape(pairs: Pairs) -> dict[str, str]:
    """Give the plain value of each key that we know. A key may repeat only with the same value."""
    values: dict[str, str] = {}
    for name, escaped in pairs:
        key = _find_key(name)
        if key is None:
            continue
        try:
            value = unquote(escaped, errors="strict").strip()
            value.encode()  # fails on half of a surrogate pair
        except UnicodeError:
            raise AplombError(f"The link’s {name} holds a broken character.") from None
        if key.holds != "text":
            value = _without_punctuation(value)
        if values.setdefault(name, value) != value:
            raise AplombError(f"The link gives {name} twice, with different values.")
    return values


def _check_version(text: str, *, has_end: bool) -> None:
    """Refuse a link whose version, `text`, is not this one, or which has lost its `end`."""
    version = read_number(text)
    if version is not None and version > VERSION:
        raise NewerError("This link needs a newer version of Aplomb. Update the app to open it.")
    if not has_end and (version == VERSION or not text):
        raise AplombError(_CUT_SHORT)
    if version != VERSION:
        raise AplombError(f"The link’s version, v, cannot be {quoted(text)}.")


def values_in(address: str) -> dict[str, str] | None:
    """Give our values from after an address's # or its ?, or None if it is no link of ours."""
    LINK_LENGTH.check(address)
    before, _, fragment = address.partition("#")
    pairs, has_end = _split_pairs(fragment)
    query_pairs, query_has_end = _split_pairs(before.partition("?")[2])
    query_pairs = [(name, _restore_spaces(value)) for name, value in query_pairs]
    if not _is_ours(pairs):
        pairs, has_end = query_pairs, query_has_end
    elif "v" not in dict(pairs + query_pairs):  # a hand-typed link may have keys in both places
        pairs += [(name, value) for name, value in query_pairs if name not in dict(pairs)]
    if not _is_ours(pairs):
        return None
    if "v" in dict(pairs):
        _check_version(unquote(dict(pairs)["v"]), has_end=has_end)
    return unescape(pairs)

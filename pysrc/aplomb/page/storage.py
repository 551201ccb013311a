"""Web Storage as a `Store`. Each record has its own key, so no tab overwrites another's roll."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

import js
from pyodide.ffi import JsException

# Every record's key starts with this, since one origin may host other sites.
PREFIX = "aplomb:"
# The prefix for what is no one's data, such as the history for Undo.
SCRATCH_PREFIX = "aplomb-"
# Text is slow to cross from JavaScript. So these kinds, of which there are many, and any text of
# this length are kept until the browser says that another tab has written, or this one has slept.
_KEPT_KINDS = ("roll:", "clearedroll:", "creature:", "character:")
_KEPT_LENGTH = 4_000


class _FetchedTexts(dict[str, str | None]):
    """Texts by their keys. One that is missing is fetched, and kept."""

    def __init__(self, fetch: Callable[[str], str | None]) -> None:
        self._fetch = fetch

    def __missing__(self, key: str) -> str | None:
        text = self[key] = self._fetch(key)
        return text


class WebStore:
    """Reads and writes one `area`, "localStorage" or "sessionStorage", and caches what it reads."""

    def __init__(self, area: str, prefix: str = PREFIX) -> None:
        self._prefix = prefix
        self._keys: list[str] | None = None  # sorted, and without the prefix
        self._texts = _FetchedTexts(self._fetch)
        self._fetched_for_event: list[str] = []  # the keys whose texts last only for this event
        try:
            self._area = getattr(js, area)
            self._get_item, self._set_item = self._area.getItem, self._area.setItem
        except (JsException, AttributeError):  # where it is blocked, it is null or it throws
            self._area = None

    def forget_texts(self) -> None:
        """Drop most cached texts. This is done for each event, so each fetches a record once."""
        for key in self._fetched_for_event:
            self._texts.pop(key, None)
        self._fetched_for_event.clear()

    def forget_all(self) -> None:
        """Drop all that is cached, because another tab may have changed anything."""
        self._keys = None
        self._texts.clear()

    def get(self, key: str) -> str | None:
        return self._texts[key]

    def get_all(self, keys: Sequence[str]) -> Iterable[str | None]:
        return map(self._texts.__getitem__, keys)

    def _note_use(self, key: str, text: str | None) -> None:
        if not key.startswith(_KEPT_KINDS) and len(text or "") < _KEPT_LENGTH:
            self._fetched_for_event.append(key)

    def _fetch(self, key: str) -> str | None:
        try:
            stored = None if self._area is None else self._get_item(self._prefix + key)
        except JsException:
            stored = None
        text = stored if isinstance(stored, str) else None
        self._note_use(key, text)
        return text

    def keys(self, prefix: str) -> Sequence[str]:
        """Give the keys that start with `prefix`, in order."""
        if self._keys is None:
            self._keys = self._fetch_keys()
        keys = self._keys
        return keys[bisect_left(keys, prefix) : bisect_left(keys, prefix + "\U0010ffff")]

    def _fetch_keys(self) -> list[str]:
        if self._area is None:
            return []
        # One long string crosses from JavaScript far faster than thousands of short ones.
        joined = js.Object.keys(self._area).sort().join("\0")
        # Our keys sort together, so only the last of them can have foreign keys after it.
        keys: list[str] = f"\0{joined}".split(f"\0{self._prefix}")[1:]
        if keys:
            keys[-1] = keys[-1].partition("\0")[0]
        return keys

    def set(self, key: str, text: str | None) -> bool:
        """Store the text, or remove the key if `text` is None. Say whether that worked."""
        if self._area is None:
            return text is None
        try:
            if text is None:
                self._area.removeItem(self._prefix + key)
            else:
                self._set_item(self._prefix + key, text)
        except JsException:
            return False
        self._texts[key] = text
        self._note_use(key, text)
        if self._keys is not None:
            index = bisect_left(self._keys, key)
            is_listed = index < len(self._keys) and self._keys[index] == key
            if is_listed and text is None:
                del self._keys[index]
            elif not is_listed and text is not None:
                self._keys.insert(index, key)
        return True

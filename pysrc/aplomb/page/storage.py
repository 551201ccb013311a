"""Web Storage as a `Store`. Each record has its own key, so no tab overwrites another's roll."""

from bisect import bisect_left
from collections.abc import Sequence

import js
from pyodide.ffi import JsException

# Every record's key starts with this, since one origin may host other sites.
PREFIX = "aplomb:"
# The prefix for what is no one's data, such as the history for Undo.
SCRATCH_PREFIX = "aplomb-"


class WebStore:
    """Reads and writes one `area`, "localStorage" or "sessionStorage", and caches what it reads."""

    def __init__(self, area: str, prefix: str = PREFIX) -> None:
        self._prefix = prefix
        self._keys: list[str] | None = None  # sorted, and without the prefix
        self._texts: dict[str, str | None] = {}
        try:
            self._area = getattr(js, area) or None
        except (JsException, AttributeError):  # where it is blocked, even naming it throws
            self._area = None

    def forget_texts(self) -> None:
        """Drop the cached texts. This is done for each event, so each fetches a record once."""
        self._texts.clear()

    def forget_keys(self) -> None:
        """Drop the cached list of keys, because another tab may have added or removed some."""
        self._keys = None

    def get(self, key: str) -> str | None:
        if key not in self._texts:
            self._texts[key] = self._fetch(key)
        return self._texts[key]

    def _fetch(self, key: str) -> str | None:
        try:
            text = None if self._area is None else self._area.getItem(self._prefix + key)
        except JsException:
            return None
        return text if isinstance(text, str) else None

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
        # Each piece after the first is one of our keys, and then any foreign keys that follow it.
        pieces = f"\0{joined}".split(f"\0{self._prefix}")
        return [piece.partition("\0")[0] for piece in pieces[1:]]

    def set(self, key: str, text: str | None) -> bool:
        """Store the text, or remove the key if `text` is None. Say whether that worked."""
        if self._area is None:
            return text is None
        try:
            if text is None:
                self._area.removeItem(self._prefix + key)
            else:
                self._area.setItem(self._prefix + key, text)
        except JsException:
            return False
        self._texts[key] = text
        if self._keys is not None:
            index = bisect_left(self._keys, key)
            is_listed = index < len(self._keys) and self._keys[index] == key
            if is_listed and text is None:
                del self._keys[index]
            elif not is_listed and text is not None:
                self._keys.insert(index, key)
        return True

"""Web Storage as a `Store`: one key a record, so that no tab ever overwrites another's roll."""

from bisect import bisect_left
from collections.abc import Sequence

import js
from pyodide.ffi import JsException

# One origin may host other sites.
PREFIX = "aplomb:"
# For what is no one's data, and so is no record.
SCRATCH_PREFIX = "aplomb-"


class WebStore:
    """`area` is localStorage or sessionStorage. Where it is blocked, even naming it throws."""

    def __init__(self, area: str, prefix: str = PREFIX) -> None:
        self._prefix = prefix
        self._keys: list[str] | None = None
        self._texts: dict[str, str | None] = {}
        try:
            self._area = getattr(js, area) or None
        except (JsException, AttributeError):
            self._area = None

    def refresh(self) -> None:
        """Within one event a record is fetched once; the next event fetches it again."""
        self._texts.clear()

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
        if self._keys is None:
            # One long string crosses from JavaScript far faster than thousands of short ones.
            names = "" if self._area is None else js.Object.keys(self._area).sort().join("\0")
            self._keys = [
                each.partition("\0")[0] for each in f"\0{names}".split(f"\0{self._prefix}")[1:]
            ]
        keys = self._keys
        return keys[bisect_left(keys, prefix) : bisect_left(keys, prefix + "\U0010ffff")]

    def set(self, key: str, text: str | None) -> bool:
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
            at = bisect_left(self._keys, key)
            known = self._keys[at : at + 1] == [key]
            self._keys[at : at + known] = [key] * (text is not None)
        return True

    def forget(self) -> None:
        self._keys = None

"""A tree of elements. Text is only ever a leaf, so nobody's words can become markup."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class El(NamedTuple):
    """`body` is text or children, never both. An element whose `key` changes is made anew."""

    tag: str
    attrs: dict[str, str]
    body: "str | tuple[El, ...]"
    key: object = None


Child = El | str | None | Iterable["Child"]


@lru_cache(maxsize=512)
def _parsed(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    return tag, " ".join(classes)


def _flattened(children: Iterable[Child], into: list[El | str]) -> list[El | str]:
    for child in children:
        if isinstance(child, (El, str)):
            if child:
                into.append(child)
        elif child is not None:
            _flattened(child, into)
    return into


def h(selector: str, *children: Child, key: object = None, **attributes: object) -> El:
    """`h("p.note", "Hello", aria_live="polite")`. Whatever is None or empty is left out."""
    tag, classes = _parsed(selector)
    attrs = {"class": classes} if classes else {}
    for name, value in attributes.items():
        if value is None or (value is False and not name.startswith("aria")):
            continue
        if isinstance(value, bool):
            value = str(value).lower() if name.startswith("aria") else ""
        attrs[name.replace("_", "-")] = str(value)
    flat = _flattened(children, [])
    if len(flat) == 1 and isinstance(flat[0], str):
        return El(tag, attrs, flat[0], key)
    body = tuple([El("span", {}, each) if isinstance(each, str) else each for each in flat])
    return El(tag, attrs, body, key)

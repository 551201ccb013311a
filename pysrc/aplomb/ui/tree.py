"""A tree of elements. Text is only ever a leaf, so nobody's words can become markup."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from aplomb.app.drafts import TextField
from aplomb.app.taps import Tap


class Dropdown(NamedTuple):
    """What a drop-down list does with the value that is chosen."""

    on_choose: Callable[[str], Tap]


class Element(NamedTuple):
    """`body` is text or children, never both. An element whose `key` changes is made anew."""

    tag: str
    attrs: dict[str, str]
    body: "str | tuple[Element, ...]"
    key: object = None
    on: Tap | TextField | Dropdown | None = None


Tree = tuple[Element, ...]
Child = Element | str | None | Iterable["Child"]


@lru_cache(maxsize=512)
def _parsed(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    return tag, " ".join(classes)


def _flattened(children: Iterable[Child], into: list[Element | str]) -> list[Element | str]:
    for child in children:
        if isinstance(child, (Element, str)):
            if child:
                into.append(child)
        elif child is not None:
            _flattened(child, into)
    return into


def h(
    selector: str,
    *children: Child,
    key: object = None,
    on: Tap | TextField | Dropdown | None = None,
    **attributes: object,
) -> Element:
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
        return Element(tag, attrs, flat[0], key, on)
    body = tuple([Element("span", {}, each) if isinstance(each, str) else each for each in flat])
    return Element(tag, attrs, body, key, on)


def elements_on_path(tree: Tree, path: Iterable[int]) -> list[Element]:
    """The elements on the way down a path of child indexes, for as far as the tree goes."""
    found: list[Element] = []
    for index in path:
        body = found[-1].body if found else tree
        if isinstance(body, str) or index >= len(body):
            break
        found.append(body[index])
    return found


def walk_with_paths(
    tree: Tree, above: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], Element]]:
    """Each element with its path, in the order of the document."""
    for index, element in enumerate(tree):
        yield (*above, index), element
        if not isinstance(element.body, str):
            yield from walk_with_paths(element.body, (*above, index))


def name_of(control: Element) -> str:
    """What a player would call it."""
    texts = (each.body for _, each in walk_with_paths((control,)) if isinstance(each.body, str))
    return control.attrs.get("aria-label") or " ".join(" ".join(texts).split())

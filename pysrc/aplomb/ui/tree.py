"""A tree of elements. Text is only ever a leaf, so nobody's words can become markup."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from aplomb.app import Tap
from aplomb.app.drafts import TextField
from aplomb.model.immutable import immutable


@immutable()
class Dropdown:
    """What a drop-down list does with the value that is chosen."""

    on_choose: Callable[[str], Tap]


# Why the camera is off. "offline" means that the library that reads codes could not be fetched.
CameraProblem = Literal["refused", "missing", "failed", "offline"]


@immutable()
class Camera:
    """Has a `video` element in a sheet show the camera, and says what to do with each QR code."""

    on_code: Callable[[str], Tap]
    on_problem: Callable[[CameraProblem], Tap]


@immutable()
class Timer:
    """Has an action run every so many seconds, for as long as its element is in the open sheet."""

    seconds: float
    on_tick: Tap


Handler = Tap | TextField | Dropdown | Camera | Timer


class Element(NamedTuple):
    """One HTML element, with what it holds and what it does."""

    tag: str
    attrs: dict[str, str]
    body: "str | tuple[Element, ...]"  # text or children, never both
    key: object = None  # when it changes, the page makes the element anew instead of updating it
    on: Handler | None = None  # what it does, such as when it is tapped or typed in


Tree = tuple[Element, ...]
Child = Element | str | None | Iterable["Child"]


@lru_cache(maxsize=512)
def _parse_selector(selector: str) -> tuple[str, str]:
    """Split a selector such as `p.tip.warn` into its tag and its class attribute."""
    tag, *classes = selector.split(".")
    return tag, " ".join(classes)


def _flatten(children: Iterable[Child], into: list[Element | str]) -> list[Element | str]:
    """Add nested children to the flat list `into`, leaving out None and empty text."""
    for child in children:
        if isinstance(child, (Element, str)):
            if child:
                into.append(child)
        elif child is not None:
            _flatten(child, into)
    return into


@lru_cache(maxsize=256)
def _span(text: str) -> Element:
    return Element("span", {}, text)


def h(
    selector: str,
    *children: Child,
    key: object = None,
    on: Handler | None = None,
    **attributes: object,
) -> Element:
    """Make an element, as in `h("p.note", "Hello", aria_live="polite")`.

    Children may be nested in lists, and those that are None or empty are left out. So are
    attributes that are None or False, except that ARIA attributes spell out "true" and "false".
    """
    tag, classes = _parse_selector(selector)
    attrs = {"class": classes} if classes else {}
    for name, value in attributes.items():
        if value is None or (value is False and not name.startswith("aria")):
            continue
        if isinstance(value, bool):
            value = str(value).lower() if name.startswith("aria") else ""
        attrs[name.replace("_", "-")] = str(value)
    flat = _flatten(children, []) if children else ()
    if len(flat) == 1 and isinstance(flat[0], str):
        return Element(tag, attrs, flat[0], key, on)
    body = tuple([_span(each) if isinstance(each, str) else each for each in flat])
    return Element(tag, attrs, body, key, on)


def elements_on_path(tree: Tree, path: Iterable[int]) -> list[Element]:
    """List the elements on the way down a path of child indexes, as far as the tree goes."""
    elements: list[Element] = []
    for index in path:
        body = elements[-1].body if elements else tree
        if isinstance(body, str) or index >= len(body):
            break
        elements.append(body[index])
    return elements


def walk_with_paths(
    tree: Tree, above: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], Element]]:
    """Give each element with its path of child indexes, in the order of the document."""
    for index, element in enumerate(tree):
        yield (*above, index), element
        if not isinstance(element.body, str):
            yield from walk_with_paths(element.body, (*above, index))


def name_of(control: Element) -> str:
    """Give what a player would call a control: its ARIA label, or else all of its text."""
    texts = (each.body for _, each in walk_with_paths((control,)) if isinstance(each.body, str))
    return control.attrs.get("aria-label") or " ".join(" ".join(texts).split())

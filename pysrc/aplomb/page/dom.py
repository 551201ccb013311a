"""Makes the document match a tree, touching only what changed so that focus stays where it is.

No reference to an element is kept between draws, and text goes in through `textContent` only.
"""

from collections.abc import Sequence
from typing import Any

from pyscript import document

from aplomb.views.tree import El


def _set(node: Any, name: str, value: str) -> None:
    if name == "style":
        node.style.cssText = value  # the page's policy refuses style attributes, but not this
    elif name != "value":
        node.setAttribute(name, value)


def create(new: El) -> Any:
    node = document.createElement(new.tag)
    for name, value in new.attrs.items():
        _set(node, name, value)
    if isinstance(new.body, str):
        node.textContent = new.body
    elif new.body:
        node.append(*map(create, new.body))
    if "value" in new.attrs:  # last, since a select needs its options first
        node.value = new.attrs["value"]
    return node


def _update(node: Any, old: El, new: El) -> None:
    if old.attrs != new.attrs:
        for name in old.attrs.keys() - new.attrs.keys():
            node.removeAttribute(name)
        for name, value in new.attrs.items():
            if old.attrs.get(name) != value:
                _set(node, name, value)
    if isinstance(new.body, str):
        if old.body != new.body:
            node.textContent = new.body
    elif isinstance(old.body, str):
        node.replaceChildren(*map(create, new.body))
    else:
        patch(node, old.body, new.body)
    if "value" in new.attrs and new.attrs["value"] != old.attrs.get("value"):
        being_typed = "data-input" in new.attrs and node.matches(":focus")
        if not being_typed:
            node.value = new.attrs["value"]


def patch(parent: Any, old: Sequence[El], new: Sequence[El]) -> None:
    if old == new:
        return
    children = parent.children
    for index, (was, now) in enumerate(zip(old, new, strict=False)):
        if was == now:
            continue
        node = children.item(index)
        if (was.tag, was.key) == (now.tag, now.key):
            _update(node, was, now)
        else:
            node.replaceWith(create(now))
    for _ in old[len(new) :]:
        parent.lastElementChild.remove()
    if added := new[len(old) :]:
        parent.append(*map(create, added))


def refill(parent: Any, new: Sequence[El]) -> None:
    """Start again below the top level, whose elements carry the listeners."""
    for node, element in zip(parent.children, new, strict=True):
        node.replaceChildren(*create(element).childNodes)
        for name, value in element.attrs.items():
            _set(node, name, value)

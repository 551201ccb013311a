"""Makes the document match a tree, touching only what changed so that focus stays where it is.

Text goes in through `textContent` only. Crossing into JavaScript is the slow part, so each
element's proxy is kept for as long as the element is on the page, and no longer.
"""

from collections.abc import Sequence
from typing import Any

import js
from pyscript import document

from aplomb.ui import Element

# Looking a method up on an element costs more than calling it, so these are looked up once.
_create_element = document.createElement
_call_set_attribute = js.Element.prototype.setAttribute.call


class Node:
    """A DOM element, with those of its children that have been looked up so far."""

    __slots__ = ("children", "element")

    def __init__(self, element: Any) -> None:
        self.element = element
        self.children: dict[int, Node] = {}

    def child(self, index: int) -> "Node":
        if index not in self.children:
            self.children[index] = Node(self.element.children.item(index))
        return self.children[index]


def _set_attribute(element: Any, name: str, value: str) -> None:
    if name == "style":
        element.style.cssText = value  # the page's policy refuses style attributes, but not this
    elif name != "value":  # a property, which the callers set last
        _call_set_attribute(element, name, value)


def _create(new: Element) -> Any:
    """Make a DOM element, with all that is inside it."""
    element = _create_element(new.tag)
    for name, value in new.attrs.items():
        _set_attribute(element, name, value)
    if isinstance(new.body, str):
        element.textContent = new.body
    elif new.body:
        element.append(*map(_create, new.body))
    if "value" in new.attrs:  # last, since a select needs its options first
        element.value = new.attrs["value"]
    return element


def _update(node: Node, old: Element, new: Element) -> None:
    """Change a DOM element that matches `old` so that it matches `new`."""
    element = node.element
    if old.attrs != new.attrs:
        for name in old.attrs.keys() - new.attrs.keys():
            element.removeAttribute(name)
        for name, value in new.attrs.items():
            if old.attrs.get(name) != value:
                _set_attribute(element, name, value)
    if isinstance(new.body, str):
        if old.body != new.body:
            element.textContent = new.body
            node.children.clear()
    elif isinstance(old.body, str):
        element.replaceChildren(*map(_create, new.body))
    else:
        patch(node, old.body, new.body)
    text = new.attrs.get("value")
    if text is not None and text != old.attrs.get("value") and text != element.value:
        element.value = text


def patch(parent: Node, old: Sequence[Element], new: Sequence[Element]) -> None:
    """Change an element's children, which match `old`, so that they match `new`."""
    if old == new:
        return
    # When the log grows, one new element at the front saves updating all that have moved down.
    if len(new) >= len(old) > 2 and new[1:] == old[: len(new) - 1]:
        parent.element.prepend(_create(new[0]))
        parent.children.clear()
        old = (new[0], *old)
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before == after:
            continue
        node = parent.child(index)
        if (before.tag, before.key) == (after.tag, after.key):
            _update(node, before, after)
        else:
            parent.children[index] = Node(_create(after))
            node.element.replaceWith(parent.children[index].element)
    for index in reversed(range(len(new), len(old))):
        parent.child(index).element.remove()
        del parent.children[index]
    if added := new[len(old) :]:
        parent.element.append(*map(_create, added))


def refill(parent: Node, new: Sequence[Element]) -> None:
    """Draw everything again but the top level, whose elements carry listeners and the sheet."""
    parent.children.clear()
    for element, tree in zip(parent.element.children, new, strict=True):
        children = () if isinstance(tree.body, str) else tree.body
        element.replaceChildren(*map(_create, children))
        for name, value in tree.attrs.items():
            _set_attribute(element, name, value)


def find(root: Node, path: Sequence[int]) -> Any:
    """Give the DOM element at the end of a path of child indexes."""
    node = root
    for index in path:
        node = node.child(index)
    return node.element

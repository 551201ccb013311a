import importlib
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.ui.tree import Element
from tests.page import fake_dom

WORDS = st.sampled_from(["a", "b", "<i>"])
ATTRS = st.dictionaries(st.sampled_from(["class", "style", "title", "value"]), WORDS, max_size=2)


def elements(body):
    return st.builds(
        Element, st.sampled_from(["p", "b"]), ATTRS, body, st.sampled_from([None, 1]), st.none()
    )


ELEMENTS = st.recursive(
    elements(WORDS), lambda inner: elements(st.lists(inner, max_size=3).map(tuple)), max_leaves=5
)


@st.composite
def histories(draw):
    """Each tree is new, or is the last with an element put in front, as when the log grows."""
    trees = [()]
    for _ in range(draw(st.integers(1, 5))):
        if draw(st.booleans()):
            trees.append(tuple(draw(st.lists(ELEMENTS, max_size=4))))
        else:
            trees.append((draw(ELEMENTS), *trees[-1][: draw(st.integers(3, 5))]))
    return trees


@pytest.fixture(scope="module")
def dom():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("js", "pyscript"):
            patch.setitem(sys.modules, name, fake_dom)
        yield importlib.import_module("aplomb.page.dom")
        del sys.modules["aplomb.page.dom"]


def check(dom, root, parent, children, above=()):
    assert len(parent.children) == len(children)
    for index, (element, wanted) in enumerate(zip(parent.children, children, strict=True)):
        attrs = dict(wanted.attrs)
        assert element.style.cssText == attrs.pop("style", None)
        assert element.value == attrs.pop("value", element.value)
        assert (element.tag, element.attrs) == (wanted.tag, attrs)
        path = (*above, index)
        assert dom.find(root, path) is element
        is_text = isinstance(wanted.body, str)
        assert element.text == (wanted.body if is_text else "")
        check(dom, root, element, () if is_text else wanted.body, path)


@settings(max_examples=settings().max_examples * 3)
@given(trees=histories())
def test_after_any_run_of_patches_the_document_is_the_tree(dom, trees):
    root = dom.Node(fake_dom.Element("div"))
    for old, new in zip(trees, trees[1:], strict=False):  # noqa: RUF007
        dom.patch(root, old, new)
        check(dom, root, root.element, new)


@given(was=ELEMENTS, now=ELEMENTS)
def test_an_element_is_kept_exactly_when_its_tag_and_key_are(dom, was, now):
    root = dom.Node(fake_dom.Element("div"))
    dom.patch(root, (), (was,))
    before = root.element.children[0]
    dom.patch(root, (was,), (now,))
    assert (root.element.children[0] is before) == ((was.tag, was.key) == (now.tag, now.key))

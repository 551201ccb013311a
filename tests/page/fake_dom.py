"""As much of a DOM as `page/dom.py` uses."""

from types import SimpleNamespace


class Children(list):
    def item(self, index):
        return self[index]


class Element:
    """A stand-in for a DOM element. Tests read its `tag`, `attrs` and `text`."""

    def __init__(self, tag):
        self.tag = tag
        self.attrs = {}
        self.value = None
        self.text = ""
        self.children = Children()
        self.parentElement = None
        self.style = SimpleNamespace(cssText=None)

    def _set_text(self, text):
        self.replaceChildren()
        self.text = text

    textContent = property(fset=_set_text)

    def setAttribute(self, name, value):
        assert name != "style", "the page's policy refuses a style attribute"
        self.attrs[name] = value

    def removeAttribute(self, name):
        self.attrs.pop(name, None)
        if name == "style":
            self.style.cssText = None

    def matches(self, selector):
        return False

    def _insert(self, index, elements):
        self.children[index:index] = elements
        for element in elements:
            element.parentElement = self

    def append(self, *elements):
        self._insert(len(self.children), elements)

    def prepend(self, *elements):
        self._insert(0, elements)

    def replaceChildren(self, *elements):
        for child in list(self.children):
            child.remove()
        self.text = ""
        self.append(*elements)

    def replaceWith(self, element):
        self.parentElement._insert(self.parentElement.children.index(self), [element])
        self.remove()

    def remove(self):
        self.parentElement.children.remove(self)
        self.parentElement = None


document = SimpleNamespace(createElement=Element)
Element.prototype = SimpleNamespace(setAttribute=SimpleNamespace(call=Element.setAttribute))

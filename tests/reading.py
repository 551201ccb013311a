"""Reading a part of the screen whole, as a player or a screen reader meets it.

A button is `[its text]`, or `[its text | what is read out]`, and a field is `<its text>`. A named
group is `{name: …}`. How something is marked follows it, as in `[Done](primary)`. Whatever is read
is first checked by `faults_in`.
"""

import random
import re
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from aplomb.app.taps import Tap
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.shell.frame import draw_screen
from aplomb.ui.tree import name_of
from tests.tabletop import walk, words

_TEXT_TAGS = {"b", "bdi", "cite", "em", "h1", "h2", "h3", "small", "summary"}
_TAGS = _TEXT_TAGS | {
    *("a", "article", "button", "details", "dialog", "div", "form", "header", "i", "img", "input"),
    *("label", "li", "main", "nav", "ol", "option", "p", "section", "select", "span", "table"),
    *("tbody", "td", "textarea", "th", "thead", "tr", "ul", "video"),
}
_VALUES = {
    "role": {"alert", "group", "img", "status", "switch"},
    "tabindex": {"0", "-1"},
    "aria-live": {"polite"},
    "aria-hidden": {"true"},
}
_MARKS = {"aria-pressed": "chosen", "aria-current": "chosen", "aria-checked": "on"}
_LOOKS = ("primary", "danger", "lucky", "foe", "down", "done")  # the classes that tell something
_UNSTYLED = {"ours", "said"}  # these only name a thing


@cache
def _styled_classes():
    sheets = (Path(__file__).parents[1] / "static/styles").rglob("*.css")
    styles = "".join(each.read_text("utf-8") for each in sheets)
    return set(re.findall(r"\.([\w-]+)", styles))


def _classes(element):
    return element.attrs.get("class", "").split()


def _faults_of(element):
    tag, attrs = element.tag, element.attrs
    rules = {
        "is no HTML element": tag in _TAGS,
        "has a class with no style": {*_classes(element)} <= _styled_classes() | _UNSTYLED
        or "icon" in _classes(element),  # the build adds their styles
        "has a class in capitals": not re.search("[A-Z]", attrs.get("class", "")),
        "has a value that means nothing": all(
            attrs[name] in values for name, values in _VALUES.items() if name in attrs
        ),
        "has no name": name_of(element) or tag not in ("button", "h2", "h3"),
        "is a group with no name": "aria-label" in attrs or attrs.get("role") != "group",
        "has a name that is not read out": "aria-label" not in attrs
        or "role" in attrs
        or tag not in ("div", "span"),
        "cannot be scrolled by keyboard": attrs.get("tabindex") == "0"
        or "card-body" not in _classes(element),
        "cannot be tapped": "data-do" in attrs or not isinstance(element.on, Tap),
    }
    return [f"{tag} {attrs} {fault}" for fault, is_kept in rules.items() if not is_kept]


def _taps_in(elements):
    """Give each tap once, but only one number of a grid."""
    taps = {}
    for each in walk(elements):
        if isinstance(each.on, Tap):
            taps.setdefault(each.on.action if name_of(each).isdigit() else name_of(each), each.on)
    return taps.values()


def faults_in(tab, elements):
    """List what a browser would not show or read out rightly, and each tap that leads nowhere."""
    faults = [fault for each in walk(elements) for fault in _faults_of(each)]
    throw = partial(random.Random(1).randint, 1)  # the tab's own dice are left as they are
    state = replace(tab.state, environment=tab.world(throw, after=0))
    for tap in _taps_in(elements):
        with suppress(AplombError):
            after = tap.run(state)
            if after.sheets and "Not possible" in words(draw_screen(after)[-1:]):
                faults.append(f"{tap} opens a sheet that cannot be drawn")
    return faults


def _marks(element):
    marks = [word for name, word in _MARKS.items() if element.attrs.get(name) == "true"]
    marks += [name for name in _LOOKS if name in _classes(element)]
    if "aria-disabled" in element.attrs:
        marks.append("disabled")
    return f"({', '.join(marks)})" if marks else ""


def _read(element):
    attrs, body = element.attrs, element.body
    if "hidden" in attrs:
        return ""
    if element.tag in ("input", "textarea"):
        return f"<{attrs.get('value') or attrs.get('placeholder', '')}>"
    if "numbers" in _classes(element):
        chosen = "".join(f"({name_of(each)} chosen)" for each in body if _marks(each))
        return f"[{name_of(body[0])}…{name_of(body[-1])}]{chosen}"
    if "pips" in _classes(element):
        return "".join("●" if "won" in _classes(each) else "○" for each in body)
    text = body if isinstance(body, str) else " ".join(" ".join(map(_read, body)).split())
    label = attrs.get("aria-label", "")
    if element.tag == "button":
        text = f"[{' | '.join(dict.fromkeys(filter(None, (text, label))))}]"
    elif label and attrs.get("role") != "img":
        text = f"{{{label}: {text}}}"
    return text and text + _marks(element)


def reading(tab, css_class):
    """Read the parts within reach that have this class."""
    parts = [each for each in walk(tab.layer) if css_class in _classes(each)]
    faults = faults_in(tab, parts)
    assert not faults, faults
    return " ".join(map(_read, parts))


def sheet(tab):
    """Read the open sheet, after its title."""
    title = next(each for each in walk(tab.layer) if each.tag == "h2")
    return f"{words([title])}: {reading(tab, 'sheet-body')}"


def notice(tab):
    return tab.state.notice.text if tab.state.notice else ""


def undo_names(tab):
    """Give the Undo button's text, and its longer title."""
    undo = tab.button("Undo")
    return name_of(undo), undo.attrs["title"]

"""The controls that views are made of. Each carries the action that it performs."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

from aplomb.app import Tap
from aplomb.model import number, signed
from aplomb.ui.tree import Child, Element, h

V = TypeVar("V")


def button(classes: str, action: Tap | None, *children: Child, **attributes: object) -> Element:
    """Draw a button. `classes` are its CSS classes, joined by dots.

    With no action it is disabled but stays focusable, so that reaching a limit never drops the
    focus. A quick second tap counts only on a button marked `data_steps`, such as − or +.
    """
    selector = f"button.{classes}" if classes else "button"
    attributes |= {"data_do": True} if action else {"aria_disabled": True}
    return h(selector, *children, type="button", key=None, on=action, **attributes)


@cache
def icon(name: str) -> Element:
    return h(f"i.icon.{name}", aria_hidden=True)


def step_button(icon_name: str, action: Tap | None, label: str) -> Element:
    """Draw a − or + button, on which quick repeated taps all count."""
    return button("", action, icon(icon_name), aria_label=label, data_steps=True)


def user_text(text: str) -> Element:
    """Draw text that someone typed. It may run right to left without reordering its neighbours."""
    return h("bdi", text)


def join_with_dots(texts: Iterable[str]) -> list[Child]:
    """Draw several pieces of typed text in a line, with dots between them."""
    return [[" · " if index else None, user_text(text)] for index, text in enumerate(texts)]


def hint(text: str) -> Element | None:
    """Draw a line of advice, or nothing if the text is empty."""
    return h("p.hint", text) if text else None


def row(*children: Child) -> Element:
    return h("div.row", *children)


def list_button(title: str, detail: str, action: Tap, current: bool = False) -> Element:
    """Draw a wide button for a list. `current` marks it as the one that is in use."""
    text = [h("b", user_text(title)), " ", h("small", detail)]
    return button("item", action, text, aria_current=current or None)


def chip(
    top: str, bottom: str, action: Tap, chosen: bool | None = None, *, steps: bool = False
) -> Element:
    """Draw a small button with a caption above a value.

    `chosen` is None unless it is one of a set of options. With `steps`, quick repeated taps count.
    """
    text = [h("small", top), " ", h("b", bottom)]
    return button("chip", action, text, aria_pressed=chosen, data_steps=steps)


def toggle(title: str, detail: str, on: bool, change: Callable[[bool], Tap]) -> Element:
    """Draw an on/off switch."""
    text = h("span", h("b", user_text(title)), " ", h("small", detail))
    knob = h("i.knob", aria_hidden=True)
    return button("toggle", change(not on), text, knob, role="switch", aria_checked=on)


def option_buttons(
    title: str, names: Mapping[V, str], chosen: V, choose: Callable[[V], Tap]
) -> Element:
    """Draw a button for each value in `names`, with the chosen one pressed."""
    buttons = [
        button("", choose(value), user_text(name), aria_pressed=value == chosen)
        for value, name in names.items()
    ]
    return h("div.options", buttons, role="group", aria_label=title)


def with_signed_values(names: Mapping[int, str]) -> dict[int, str]:
    """Put each value after its name, as in "Journeyman +1"."""
    return {value: f"{name} {signed(value)}" for value, name in names.items()}


def number_grid(
    values: Iterable[int], choose: Callable[[int], Tap], chosen: int | None = None
) -> Element:
    """Draw a button for each number, so that one can be picked without the keyboard."""
    buttons = [button("", choose(n), number(n), aria_current=n == chosen or None) for n in values]
    return h("div.numbers", buttons)


def data_table(head: Iterable[str], rows: Iterable[Iterable[Child]]) -> Element:
    return h(
        "table",
        h("thead", h("tr", [h("th", name, scope="col") for name in head])),
        h("tbody", [h("tr", [h("td", cell) for cell in cells]) for cells in rows]),
    )


def outcome_mark(tier: int | None) -> Element | None:
    """Draw the shape for how good an outcome is, so that colour is never the only difference."""
    return None if tier is None else h("i.mark", data_tier=tier, aria_hidden=True)

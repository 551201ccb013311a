"""The controls that views are made of. Each carries the action that it performs."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from aplomb.app.taps import Tap
from aplomb.model.words import signed
from aplomb.ui.tree import Child, Element, h

V = TypeVar("V")


def button(classes: str, action: Tap | None, *children: Child, **attributes: object) -> Element:
    """With no action it stays focusable, so that reaching a limit never drops the focus.

    A second tap counts only on a button marked `data_steps`, such as − or +.
    """
    selector = f"button.{classes}" if classes else "button"
    attributes |= {"data_do": True} if action else {"aria_disabled": True}
    return h(selector, *children, type="button", key=None, on=action, **attributes)


def icon(name: str) -> Element:
    return h(f"i.icon.{name}", aria_hidden=True)


def user_text(text: str) -> Element:
    """Someone's text, which may run right to left without turning its neighbours round."""
    return h("bdi", text)


def join_with_dots(texts: Iterable[str]) -> list[Child]:
    return [[" · " if index else None, user_text(text)] for index, text in enumerate(texts)]


def hint(text: str) -> Element | None:
    return h("p.hint", text) if text else None


def row(*children: Child) -> Element:
    return h("div.row", *children)


def list_button(title: str, detail: str, action: Tap, current: bool = False) -> Element:
    """A wide button in a list."""
    return button(
        "item",
        action,
        h("b", user_text(title)),
        " ",
        h("small", detail),
        aria_current=current or None,
    )


def chip(
    top: str, bottom: str, action: Tap, chosen: bool | None = None, *, steps: bool = False
) -> Element:
    return button(
        "chip", action, h("small", top), " ", h("b", bottom), aria_pressed=chosen, data_steps=steps
    )


def toggle(title: str, detail: str, on: bool, change: Callable[[bool], Tap]) -> Element:
    text = h("span", h("b", user_text(title)), " ", h("small", detail))
    knob = h("i.knob", aria_hidden=True)
    return button("toggle", change(not on), text, knob, role="switch", aria_checked=on)


def option_buttons(
    title: str, names: Mapping[V, str], chosen: V, choose: Callable[[V], Tap]
) -> Element:
    buttons = [
        button("", choose(value), user_text(name), aria_pressed=value == chosen)
        for value, name in names.items()
    ]
    return h("div.options", buttons, role="group", aria_label=title)


def with_signed_values(names: Mapping[int, str]) -> dict[int, str]:
    return {value: f"{name} {signed(value)}" for value, name in names.items()}


def number_grid(
    values: Iterable[int], choose: Callable[[int], Tap], chosen: int | None = None
) -> Element:
    return h(
        "div.numbers",
        [button("", choose(n), str(n), aria_current=n == chosen or None) for n in values],
    )


def data_table(head: Iterable[str], rows: Iterable[Iterable[Child]]) -> Element:
    return h(
        "table",
        h("thead", h("tr", [h("th", name, scope="col") for name in head])),
        h("tbody", [h("tr", [h("td", cell) for cell in cells]) for cells in rows]),
    )


def outcome_mark(tier: int | None) -> Element | None:
    """An outcome's shape, so that colour is never the only difference."""
    return None if tier is None else h("i.mark", data_tier=tier, aria_hidden=True)

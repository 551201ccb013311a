"""The controls that views are made of. Each carries the action that it performs."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from aplomb.model.words import signed
from aplomb.table.taps import Tap
from aplomb.views.tree import Child, El, h

V = TypeVar("V")


def button(classes: str, action: Tap | None, *children: Child, **attributes: object) -> El:
    """With no action it stays focusable, so that reaching a limit never drops the focus.

    A second tap counts only on a button marked `data_steps`, such as − or +.
    """
    selector = f"button.{classes}" if classes else "button"
    attributes |= {"data_do": True} if action else {"aria_disabled": True}
    return h(selector, *children, type="button", key=None, on=action, **attributes)


def icon(name: str) -> El:
    return h(f"i.icon.{name}", aria_hidden=True)


def own_words(text: str) -> El:
    """Someone's text, which may run right to left without turning its neighbours round."""
    return h("bdi", text)


def dotted(texts: Iterable[str]) -> list[Child]:
    return [[" · " if index else None, own_words(text)] for index, text in enumerate(texts)]


def hint(text: str) -> El | None:
    return h("p.hint", text) if text else None


def row(*children: Child) -> El:
    return h("div.row", *children)


def item(title: str, detail: str, action: Tap, current: bool = False) -> El:
    """A wide button in a list."""
    return button(
        "item",
        action,
        h("b", own_words(title)),
        " ",
        h("small", detail),
        aria_current=current or None,
    )


def chip(
    top: str, bottom: str, action: Tap, chosen: bool | None = None, *, steps: bool = False
) -> El:
    return button(
        "chip", action, h("small", top), " ", h("b", bottom), aria_pressed=chosen, data_steps=steps
    )


def toggle(title: str, detail: str, on: bool, set: Callable[[bool], Tap]) -> El:
    text = h("span", h("b", own_words(title)), " ", h("small", detail))
    knob = h("i.knob", aria_hidden=True)
    return button("toggle", set(not on), text, knob, role="switch", aria_checked=on)


def options(title: str, names: Mapping[V, str], chosen: V, choose: Callable[[V], Tap]) -> El:
    buttons = [
        button("", choose(value), own_words(name), aria_pressed=value == chosen)
        for value, name in names.items()
    ]
    return h("div.options", buttons, role="group", aria_label=title)


def named_values(names: Mapping[int, str]) -> dict[int, str]:
    return {value: f"{name} {signed(value)}" for value, name in names.items()}


def number_grid(
    values: Iterable[int], choose: Callable[[int], Tap], chosen: int | None = None
) -> El:
    return h(
        "div.numbers",
        [button("", choose(n), str(n), aria_current=n == chosen or None) for n in values],
    )


def data_table(head: Iterable[str], rows: Iterable[Iterable[Child]]) -> El:
    return h(
        "table",
        h("thead", h("tr", [h("th", name, scope="col") for name in head])),
        h("tbody", [h("tr", [h("td", cell) for cell in cells]) for cells in rows]),
    )


def mark(tier: int | None) -> El | None:
    """An outcome's shape, so that colour is never the only difference."""
    return None if tier is None else h("i.mark", data_tier=tier, aria_hidden=True)

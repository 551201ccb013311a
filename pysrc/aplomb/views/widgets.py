"""The controls that views are made of. Each carries the action that it performs."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from aplomb.table.actions import Action, do
from aplomb.table.actions.screen import open_sheet
from aplomb.table.state import Arg
from aplomb.table.words import number, signed
from aplomb.views.tree import Child, El, h


class Panel(NamedTuple):
    """What a sheet holds."""

    title: str
    body: Child


def sheet(name: str, *args: Arg) -> str:
    return do(open_sheet, name, *args)


def button(classes: str, action: str | None, *children: Child, **attributes: object) -> El:
    """With no action it stays focusable, so that reaching a limit never drops the focus."""
    selector = f"button.{classes}" if classes else "button"
    idle = action is None or None
    return h(selector, *children, type="button", data_do=action, aria_disabled=idle, **attributes)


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


def item(title: str, detail: str, action: str, current: bool = False) -> El:
    """A wide button in a list."""
    return button(
        "item",
        action,
        h("b", own_words(title)),
        " ",
        h("small", detail),
        aria_current=current or None,
    )


def chip(top: str, bottom: str, action: str, chosen: bool | None = None) -> El:
    return button("chip", action, h("small", top), " ", h("b", bottom), aria_pressed=chosen)


def toggle(title: str, detail: str, on: bool, action: Action, *args: Arg) -> El:
    text = h("span", h("b", own_words(title)), " ", h("small", detail))
    knob = h("i.knob", aria_hidden=True)
    return button("toggle", do(action, *args, not on), text, knob, role="switch", aria_checked=on)


def options(title: str, names: Mapping[Arg, str], chosen: Arg, action: Action, *args: Arg) -> El:
    buttons = [
        button("", do(action, *args, value), own_words(name), aria_pressed=value == chosen)
        for value, name in names.items()
    ]
    return h("div.options", buttons, role="group", aria_label=title)


def named_values(names: Mapping[int, str]) -> dict[Arg, str]:
    return {value: f"{name} {signed(value)}" for value, name in names.items()}


def stepper(title: str, detail: str, value: int, action: Action, *args: Arg, look: str = "") -> El:
    """Buttons, since a phone's keypad has no minus, around a field for large jumps."""
    field = h(
        "input",
        inputmode="numeric",
        autocomplete="off",
        aria_label=title,
        data_change=do(action, *args),
        data_whole=True,
        value=number(value),
    )
    return h(
        f"div.stepper.{look}" if look else "div.stepper",
        h("span", h("b", title), " ", h("small", detail)),
        button("", do(action, *args, value - 1), icon("minus"), aria_label=f"Lower {title}"),
        field,
        button("", do(action, *args, value + 1), icon("plus"), aria_label=f"Raise {title}"),
    )


def text_field(title: str, value: str, example: str, action: Action, *args: Arg) -> El:
    field = h(
        "input",
        dir="auto",
        autocomplete="off",
        placeholder=example,
        data_input=do(action, *args),
        value=value,
    )
    return h("label.field", h("b", title), field)


def number_form(title: str, verb: str, action: Action, *args: Arg) -> El:
    field = h("input", name="typed", inputmode="numeric", autocomplete="off")
    return h(
        "form.row",
        h("label.field", h("b", title), field),
        h("button.narrow", verb, type="submit"),
        data_submit=do(action, *args),
        data_whole=True,
    )


def number_grid(
    values: Iterable[int], action: Callable[[int], str], chosen: int | None = None
) -> El:
    return h(
        "div.numbers",
        [button("", action(n), str(n), aria_current=n == chosen or None) for n in values],
    )


def data_table(head: Iterable[str], rows: Iterable[Iterable[Child]]) -> El:
    return h(
        "table",
        h("thead", h("tr", [h("th", name, scope="col") for name in head])),
        h("tbody", [h("tr", [h("td", cell) for cell in cells]) for cells in rows]),
    )


def mark(tier: int) -> El:
    """An outcome's shape, so that colour is never the only difference."""
    return h("i.mark", data_tier=tier, aria_hidden=True)

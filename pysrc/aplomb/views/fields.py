"""Controls that take typing."""

from collections.abc import Callable

from aplomb.model.words import number, whole_number
from aplomb.table.taps import Tap
from aplomb.views.tree import El, Typed, h
from aplomb.views.widgets import button, icon


def stepper(title: str, detail: str, value: int, set: Callable[[int], Tap], look: str = "") -> El:
    """Buttons, since a phone's keypad has no minus, around a field for large jumps."""
    field = h(
        "input",
        inputmode="numeric",
        autocomplete="off",
        aria_label=title,
        on=Typed("change", lambda text: set(whole_number(text))),
        value=number(value),
    )
    return h(
        f"div.stepper.{look}" if look else "div.stepper",
        h("span", h("b", title), " ", h("small", detail)),
        button("", set(value - 1), icon("minus"), aria_label=f"Lower {title}"),
        field,
        button("", set(value + 1), icon("plus"), aria_label=f"Raise {title}"),
    )


def text_field(title: str, value: str, example: str, set: Callable[[str], Tap]) -> El:
    field = h(
        "input",
        dir="auto",
        autocomplete="off",
        placeholder=example,
        on=Typed("input", lambda text: set(text.strip())),
        value=value,
    )
    return h("label.field", h("b", title), field)


def number_form(title: str, verb: str, submit: Callable[[int], Tap]) -> El:
    field = h("input", name="typed", inputmode="numeric", autocomplete="off")
    return h(
        "form.row",
        h("label.field", h("b", title), field),
        h("button.narrow", verb, type="submit"),
        on=Typed("submit", lambda text: submit(whole_number(text))),
    )

"""Controls that take typing. `table/drafts.py` says what becomes of it."""

from collections.abc import Callable, Mapping

from aplomb.app.drafts import Draft, TextField
from aplomb.app.taps import Tap
from aplomb.model.words import number, whole_number
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, icon


def _box(field: TextField, *children: Child) -> Element:
    """Holds a field, and beneath it the reason why it is wrong."""
    return h("form.typed" if field.on_submit else "div.typed", children, on=field)


def _counted(change: Callable[[int], Tap]) -> Callable[[str], Tap]:
    return lambda text: change(whole_number(text))


def _number_input(field: TextField, label: str | None = None) -> Element:
    return h(
        "input",
        inputmode="numeric",
        autocomplete="off",
        aria_label=label,
        data_select=True,
        value=field.value,
    )


def stepper(
    title: str, detail: str, value: int, change: Callable[[int], Tap], look: str = ""
) -> Element:
    """Buttons, since a phone's keypad has no minus, around a field for large jumps."""
    field = TextField(title, number(value), _counted(change), is_number=True)
    return _box(
        field,
        h(
            f"div.stepper.{look}" if look else "div.stepper",
            h("span", h("b", title), " ", h("small", detail)),
            button(
                "", change(value - 1), icon("minus"), aria_label=f"Lower {title}", data_steps=True
            ),
            _number_input(field, title),
            button(
                "", change(value + 1), icon("plus"), aria_label=f"Raise {title}", data_steps=True
            ),
        ),
    )


def text_field(title: str, value: str, example: str, change: Callable[[str], Tap]) -> Element:
    words = h("input", dir="auto", autocomplete="off", placeholder=example, value=value)
    field = TextField(title, value, lambda text: change(text.strip()))
    return _box(field, h("label.field", h("b", title), words))


def number_form(
    title: str, verb: str, submit: Callable[[int], Tap], change: Callable[[int], Tap] | None = None
) -> Element:
    """With `set`, the number is in use as soon as it is typed, however the sheet is then left."""
    field = TextField(
        title, "", _counted(change) if change else None, _counted(submit), is_number=True
    )
    label = h("label.field", h("b", title), _number_input(field))
    return _box(field, h("div.row", label, h("button.narrow", verb, type="submit")))


def line_form(title: str, example: str, verb: str, submit: Callable[[str], Tap]) -> Element:
    text = h(
        "input", dir="auto", autocomplete="off", placeholder=example, aria_label=title, value=""
    )
    return _box(
        TextField(title, on_submit=submit, auto_submits=True),
        h("div.row.line", text, h("button.narrow", verb, type="submit")),
    )


def text_form(title: str, verb: str, submit: Callable[[str], Tap], *, small: bool) -> Element:
    """`small` makes room for what the text has brought up."""
    text = h("textarea", rows=2 if small else 4, dir="auto", autocapitalize="off", value="")
    label = h("label.field.tall", h("b.unseen" if small else "b", title), text)
    send = h("button" if small else "button.primary", verb, type="submit")
    return _box(
        TextField(title, on_submit=submit, keeps_text=True),
        h("div.short" if small else "div.stack", label, send),
    )


def with_drafts(
    element: Element, drafts: Mapping[str, Draft], draft: Draft | None = None
) -> Element:
    """Put what has been typed into the fields, and mark what was refused."""
    if draft and element.tag in ("input", "textarea"):
        marks = {"aria-invalid": "true", "aria-describedby": _id(draft)} if draft.error else {}
        return element._replace(attrs=element.attrs | marks | {"value": draft.text})
    if isinstance(element.body, str):
        return element
    reason: tuple[Element, ...] = ()
    if (
        isinstance(element.on, TextField)
        and (draft := drafts.get(element.on.title))
        and draft.error
    ):
        reason = (h("p.wrong", draft.error, id=_id(draft), role="alert"),)
    body = tuple(with_drafts(child, drafts, draft) for child in element.body)
    return element._replace(body=body + reason)


def _id(draft: Draft) -> str:
    return f"wrong-{id(draft)}"

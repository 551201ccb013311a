"""Controls that take typing. `app/drafts.py` says what becomes of the text."""

from collections.abc import Callable, Mapping

from aplomb.app import Tap
from aplomb.app.drafts import Draft, TextField
from aplomb.model import number, whole_number
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import step_button


def _field_box(field: TextField, *children: Child) -> Element:
    """Draw the box that handles a field's typing. `with_drafts` puts any error at its foot."""
    return h("form.typed" if field.on_submit else "div.typed", children, on=field)


def _parsing_number(change: Callable[[int], Tap]) -> Callable[[str], Tap]:
    """Turn a handler of whole numbers into a handler of typed text."""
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
    title: str,
    detail: str,
    value: int,
    change: Callable[[int], Tap],
    look: str = "",
    step: Callable[[int], Tap] | None = None,
) -> Element:
    """Draw a number field between − and + buttons, since a phone's keypad has no minus.

    `look` is an extra CSS class. With `step`, − and + add to the number instead of setting it.
    """
    lower, higher = (step(-1), step(1)) if step else (change(value - 1), change(value + 1))
    field = TextField(title, number(value), _parsing_number(change), is_number=True)
    controls = h(
        f"div.stepper.{look}" if look else "div.stepper",
        h("span", h("b", title), " ", h("small", detail)),
        step_button("minus", lower, f"Lower {title}"),
        _number_input(field, title),
        step_button("plus", higher, f"Raise {title}"),
    )
    return _field_box(field, controls)


def text_field(title: str, value: str, example: str, change: Callable[[str], Tap]) -> Element:
    """Draw a one-line field whose text takes effect as it is typed."""
    text = h("input", dir="auto", autocomplete="off", placeholder=example, value=value)
    field = TextField(title, value, lambda typed: change(typed.strip()))
    return _field_box(field, h("label.field", h("b", title), text))


def text_area(title: str, value: str, example: str, change: Callable[[str], Tap]) -> Element:
    """Draw a field of several lines whose text takes effect as it is typed."""
    text = h("textarea", rows=1, dir="auto", placeholder=example, value=value)
    field = TextField(title, value, lambda typed: change(typed.strip()))
    return _field_box(field, h("label.field.growing", h("b", title), text))


def number_form(
    title: str,
    verb: str,
    submit: Callable[[int], Tap],
    change: Callable[[int], Tap] | None = None,
    *,
    auto_submits: bool = False,
) -> Element:
    """Draw an empty number field, with a button named `verb` that submits it.

    With `change`, the number takes effect as it is typed, however the sheet is then left. With
    `auto_submits`, any other tap submits it.
    """
    on_type = _parsing_number(change) if change else None
    field = TextField(
        title, "", on_type, _parsing_number(submit), is_number=True, auto_submits=auto_submits
    )
    label = h("label.field", h("b", title), _number_input(field))
    return _field_box(field, h("div.row", label, h("button.narrow", verb, type="submit")))


def line_form(title: str, example: str, verb: str, submit: Callable[[str], Tap]) -> Element:
    """Draw an empty one-line field, which its own button or any other tap submits."""
    field = TextField(title, on_submit=submit, auto_submits=True)
    text = h(
        "input", dir="auto", autocomplete="off", placeholder=example, aria_label=title, value=""
    )
    return _field_box(field, h("div.row.line", text, h("button.narrow", verb, type="submit")))


def text_form(title: str, verb: str, submit: Callable[[str], Tap], *, small: bool) -> Element:
    """Draw a field of several lines, which keeps its text after it is submitted.

    `small` shrinks it, to leave room for the result.
    """
    field = TextField(title, on_submit=submit, keeps_text=True)
    text = h("textarea", rows=2 if small else 4, dir="auto", autocapitalize="off", value="")
    label = h("label.field.tall", h("b.unseen" if small else "b", title), text)
    submit_button = h("button" if small else "button.primary", verb, type="submit")
    return _field_box(field, h("div.short" if small else "div.stack", label, submit_button))


def _error_id(draft: Draft) -> str:
    """Give the HTML id that ties a field to its error message."""
    return f"wrong-{id(draft)}"


def with_drafts(
    element: Element, drafts: Mapping[str, Draft], draft: Draft | None = None
) -> Element:
    """Put what has been typed into the fields under `element`, and show why any was refused.

    `drafts` are by the title of their field. `draft` is that of the field that holds `element`.
    """
    if draft and element.tag in ("input", "textarea"):
        attrs = element.attrs | {"value": draft.text}
        if draft.error:
            attrs |= {"aria-invalid": "true", "aria-describedby": _error_id(draft)}
        return element._replace(attrs=attrs)
    if isinstance(element.body, str):
        return element
    error: tuple[Element, ...] = ()
    if isinstance(element.on, TextField):
        draft = drafts.get(element.on.title)
        if draft and draft.error:
            error = (h("p.wrong", draft.error, id=_error_id(draft), role="alert"),)
    body = tuple(with_drafts(child, drafts, draft) for child in element.body)
    return element._replace(body=body + error)

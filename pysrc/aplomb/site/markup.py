"""Prints a view's tree as HTML, so that the page is there before Python is."""

from collections.abc import Iterable
from html import escape

from aplomb.ui import Element


def markup(elements: Iterable[Element]) -> str:
    """Give the HTML for these elements.

    There is no space between tags, because the page patches them as if it had made them itself.
    """
    printed = []
    for tag, attrs, body, *_ in elements:
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in attrs.items())
        inside = escape(body, quote=False) if isinstance(body, str) else markup(body)
        printed.append(f"<{tag}{attributes}>{inside}</{tag}>")
    return "".join(printed)

"""Opening sheets, and finding the function that draws each.

A sheet's drawing function registers itself here when its module is loaded, which can wait until
the sheet first opens.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from aplomb.app import OpenSheet, Sheet, State, Tap, do, open_sheet
from aplomb.rules import AplombError
from aplomb.ui.tree import Child, h

P = ParamSpec("P")


class SheetContent:
    """What a sheet holds: its title, and children as `h` takes them."""

    def __init__(self, title: str, *body: Child) -> None:
        self.title, self.body = title, body


_DRAW_FUNCTIONS: dict[Sheet[...], Callable[..., SheetContent]] = {}


def opens(sheet: Sheet[P], *args: P.args, **_: P.kwargs) -> Tap:
    """Give the tap that opens a sheet with these arguments."""
    return do(open_sheet, OpenSheet(sheet, args))


def draws(sheet: Sheet[P]) -> Callable[[Callable[Concatenate[State, P], SheetContent]], None]:
    """Make the decorator that registers a function as the one that draws this sheet."""
    return lambda draw: _DRAW_FUNCTIONS.update({sheet: draw})


def draw_sheet(state: State, opened: OpenSheet) -> SheetContent:
    """Draw a sheet. The module that draws it must have been loaded."""
    try:
        return _DRAW_FUNCTIONS[opened.sheet](state, *opened.args)
    except AplombError as error:  # such as a character that another tab has just deleted
        return SheetContent("Not possible", h("p", str(error), role="alert"))

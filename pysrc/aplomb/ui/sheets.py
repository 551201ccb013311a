"""What draws each sheet. Its module is imported when it first opens, to keep start-up short."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from aplomb.app.navigation import open_sheet
from aplomb.app.sheets import OpenSheet, Sheet
from aplomb.app.state import State
from aplomb.app.taps import Tap, do
from aplomb.rules import AplombError
from aplomb.ui.tree import Child, h

P = ParamSpec("P")


class SheetContent(NamedTuple):
    """What a sheet holds."""

    title: str
    body: Child


_DRAWERS: dict[Sheet[...], Callable[..., SheetContent]] = {}


def opens(which: Sheet[P], *args: P.args, **_: P.kwargs) -> Tap:
    """The tap that opens a sheet."""
    return do(open_sheet, OpenSheet(which, args))


def draws(which: Sheet[P]) -> Callable[[Callable[Concatenate[State, P], SheetContent]], None]:
    return lambda drawer: _DRAWERS.update({which: drawer})


def draw_sheet(state: State, opened: OpenSheet) -> SheetContent:
    """Draw a sheet. The module that draws it must have been loaded."""
    try:
        return _DRAWERS[opened.sheet](state, *opened.args)
    except AplombError as error:  # such as a character that another tab has just deleted
        return SheetContent("Not possible", h("p", str(error), role="alert"))

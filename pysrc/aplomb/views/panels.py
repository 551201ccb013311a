"""What draws each sheet. Its module is imported when it first opens, to keep start-up short."""

from collections.abc import Callable
from importlib import import_module
from typing import Concatenate, NamedTuple, ParamSpec

from aplomb.rules import AplombError
from aplomb.table.actions.screen import open_sheet
from aplomb.table.sheets import Opened, Sheet
from aplomb.table.state import State
from aplomb.table.taps import Tap, do
from aplomb.views.tree import Child, h

P = ParamSpec("P")


class Panel(NamedTuple):
    """What a sheet holds."""

    title: str
    body: Child


_DRAWERS: dict[Sheet[...], Callable[..., Panel]] = {}


def sheet(which: Sheet[P], *args: P.args, **_: P.kwargs) -> Tap:
    """The tap that opens a sheet."""
    return do(open_sheet, Opened(which, args))


def draws(which: Sheet[P]) -> Callable[[Callable[Concatenate[State, P], Panel]], None]:
    return lambda drawer: _DRAWERS.update({which: drawer})


def panel(state: State, opened: Opened) -> Panel:
    import_module(f"aplomb.views.{opened.sheet.module}")
    try:
        return _DRAWERS[opened.sheet](state, *opened.args)
    except AplombError as error:  # such as a character that another tab has just deleted
        return Panel("Not possible", h("p", str(error), role="alert"))

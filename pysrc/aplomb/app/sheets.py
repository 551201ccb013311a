"""A sheet is a panel that opens over the screen. Each feature lists its own in its `sheets.py`."""

from typing import Any, Generic, ParamSpec

from aplomb.model.immutable import immutable

P = ParamSpec("P")


class Sheet(Generic[P]):
    """Names a sheet, and in its type the arguments that it takes, without loading what draws it."""

    def __init__(self, name: str, module: str, *, sends_records: bool = False) -> None:
        self.name = name  # the page shows it as `data-sheet`
        self.module = module  # where its `@draws` function is, after `aplomb.`
        self.sends_records = sends_records  # whether other phones can take saved data from it


@immutable()
class OpenSheet:
    """A sheet that has been opened, with its arguments."""

    sheet: Sheet[...]
    args: tuple[Any, ...]


# Shows text to select, where the browser will not copy it.
COPY_SHEET: Sheet[[str]] = Sheet("selectable", "ui.sending")

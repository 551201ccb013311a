"""The jotter's sheet."""

from aplomb.features.jotter.sheets import JOTTER_SHEET
from aplomb.features.jotter.state import Jotting

from aplomb.app import do, edit_record
from aplomb.model.immutable import replace
from aplomb.ui import SheetContent, draws, text_field


@draws(JOTTER_SHEET)
def _draw_jotter_sheet(state):
    shown = state.records.single(Jotting)

    def field(name):
        def change(text):
            return do(edit_record, shown, replace(shown, **{name: text}))

        return text_field(name.title(), getattr(shown, name), "", change)

    return SheetContent("Jotter", field("place"), field("weather"))

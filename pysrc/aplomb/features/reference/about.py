"""The sheet with the app's version and its credits."""

from aplomb import __version__
from aplomb.app import State
from aplomb.features.reference.sheets import ABOUT_SHEET
from aplomb.ui import SheetContent, draws, h


@draws(ABOUT_SHEET)
def _draw_about_sheet(state: State) -> SheetContent:
    return SheetContent(
        f"Aplomb {__version__}",
        h("p", "An unofficial aid for two games. It has no accounts and sends nothing anywhere."),
        h("p", h("cite", "Dungeons of Olde"), ", © 2016–2017 Jeff George, dungeonsofolde.com."),
        h(
            "p",
            h("cite", "What’s OLD is NEW"),
            ", by Russ Morrissey, EN Publishing, woinrpg.com. The supporting figures come "
            "from its Rules Reference Document (woinrules.com), which is offered under "
            "CC BY 4.0 (creativecommons.org/licenses/by/4.0/legalcode).",
        ),
        h("p", "It runs on PyScript, Pyodide and Python."),
        h("a.button", "Licences", href=state.device.licences, target="_blank"),
    )

"""Leaves portraits of the screen in storage, for the next start's first paint."""

import json
from contextlib import suppress
from dataclasses import replace

import js
from pyodide.ffi import JsException

from aplomb.model import Seat
from aplomb.page.storage import PREFIX
from aplomb.store import records
from aplomb.store.shelf import Source
from aplomb.table.actions.arriving import is_passed_total
from aplomb.table.state import State
from aplomb.views import portrait

# Outside the prefix of records: it is no one's data, and no release need read another's.
KEY = "aplomb-portraits"


class Portraits:
    def __init__(self, store: Source, tab: Source) -> None:
        self._store, self._tab = store, tab
        self._games: tuple[object, str] = (None, "")

    def _for_links(self, state: State) -> str:
        """Most taps change nothing that these show."""
        seat = state.seat
        who = [state.shelf.text(key) for key in state.shelf.keys("character:") if seat.character]
        basis = seat.character, who, seat.setups, seat.modifier, seat.aside, state.settings
        if basis != self._games[0]:
            self._games = basis, portrait.for_links(state)
        return self._games[1]

    def leave(self, state: State, link: str) -> None:
        """A reload finds this tab's own seat, and a new tab the seat that was saved last."""
        if state.shelf.pending:  # the next start will not find this
            return
        trees = f'"own":{portrait.text(portrait.own(state))},"games":{self._for_links(state)}'
        self._write("sessionStorage", self._tab, "seat", link, trees)
        saved = state.shelf.own(Seat)
        if saved == replace(state.seat, id=saved.id):
            # In a new tab, the table's own link leaves a fight for the challenge, and a total that
            # was passed on is a new one.
            link = "-" if state.seat.fighting or is_passed_total(state.step) else link
            self._write("localStorage", self._store, records.key_of(saved), link, trees)

    def _write(self, area: str, store: Source, key: str, link: str, trees: str) -> None:
        about = json.dumps({"seatKey": PREFIX + key, "seat": store.get(key), "link": link})
        with suppress(JsException, AttributeError):  # full or blocked: the next start shows less
            getattr(js, area).setItem(KEY, f"{about[:-1]},{trees}}}")

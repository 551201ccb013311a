"""Leaves portraits of the screen in storage, for the next start's first paint."""

import json
from contextlib import suppress
from dataclasses import replace

import js
from pyodide.ffi import JsException

from aplomb.app.state import State
from aplomb.features.check.challenge import is_passed_total
from aplomb.model.table import TableState
from aplomb.page.storage import PREFIX
from aplomb.shell.snapshots import as_json, link_snapshots_as_json, table_snapshot
from aplomb.store import encoding
from aplomb.store.records import ReadOnlyStore

# Outside the prefix of records: it is no one's data, and no release need read another's.
KEY = "aplomb-portraits"


class Snapshots:
    def __init__(self, store: ReadOnlyStore, tab: ReadOnlyStore) -> None:
        self._store, self._tab = store, tab
        self._games: tuple[object, str] = (None, "")

    def _for_links(self, state: State) -> str:
        """Most taps change nothing that these show."""
        table = state.table
        character = [
            state.records.text(key) for key in state.records.keys("character:") if table.character
        ]
        basis = (
            table.character,
            character,
            table.check.setups,
            table.check.modifier,
            table.check.suspended,
            state.settings,
        )
        if basis != self._games[0]:
            self._games = basis, link_snapshots_as_json(state)
        return self._games[1]

    def leave(self, state: State, link: str) -> None:
        """A reload finds this tab's own seat, and a new tab the seat that was saved last."""
        if state.records.pending:  # the next start will not find this
            return
        trees = f'"own":{as_json(table_snapshot(state))},"games":{self._for_links(state)}'
        self._write("sessionStorage", self._tab, "seat", link, trees)
        saved = state.records.single(TableState)
        if saved == replace(state.table, id=saved.id):
            # In a new tab, the table's own link leaves a fight for the challenge, and a total that
            # was passed on is a new one.
            link = "-" if state.table.fighting or is_passed_total(state.step) else link
            self._write("localStorage", self._store, encoding.key_of(saved), link, trees)

    def _write(self, area: str, store: ReadOnlyStore, key: str, link: str, trees: str) -> None:
        about = json.dumps({"seatKey": PREFIX + key, "seat": store.get(key), "link": link})
        with suppress(JsException, AttributeError):  # full or blocked: the next start shows less
            getattr(js, area).setItem(KEY, f"{about[:-1]},{trees}}}")

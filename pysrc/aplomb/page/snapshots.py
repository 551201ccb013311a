"""Saves snapshots of the screen, which the next start draws before Python is ready."""

import json
from contextlib import suppress

import js
from pyodide.ffi import JsException

from aplomb.app import State
from aplomb.features.rolling.challenge import is_passed_total
from aplomb.model import Character, TableState
from aplomb.model.immutable import replace
from aplomb.page.storage import PREFIX
from aplomb.shell.snapshots import as_json, link_snapshots_as_json, table_snapshot
from aplomb.store import encoding
from aplomb.store.records import ReadOnlyStore

# Outside the prefix of records: it is no one's data, and no release need read another's.
# static/scripts/snapshot.js reads it.
SNAPSHOTS_KEY = "aplomb-portraits"


class SnapshotWriter:
    """Writes the snapshots beside the saved table that they were drawn from."""

    def __init__(self, shared_store: ReadOnlyStore, tab_store: ReadOnlyStore) -> None:
        self._shared_store = shared_store
        self._tab_store = tab_store
        self._link_snapshots = ""  # as JSON
        self._link_snapshot_inputs: object = None  # all that they were drawn from

    def save(self, state: State, link: str) -> None:
        """Save snapshots for a reload, and for a new tab too if this table was saved last.

        `link` is the table's own link, under which a start may show the table's snapshot.
        """
        if state.records.pending:  # storage has refused this state, so no start will find it
            return
        own = as_json(table_snapshot(state))
        snapshots = f'"own":{own},"games":{self._draw_link_snapshots(state)}'
        _write("sessionStorage", snapshots, link, store=self._tab_store, table_key="seat")
        saved = state.records.single(TableState)
        if saved == replace(state.table, id=saved.id):
            # In a new tab, the table's own link would leave a fight for the challenge, and would
            # take the other side's total for a new one. The table's snapshot is wrong for both.
            if state.table.fighting or is_passed_total(state.step):
                link = "-"  # which matches no address
            key = encoding.key_of(saved)
            _write("localStorage", snapshots, link, store=self._shared_store, table_key=key)

    def _draw_link_snapshots(self, state: State) -> str:
        """Give each game's snapshot for a link, as JSON. Most taps change none, so it is cached."""
        table = state.table
        helpers = {each for pending in table.check.setups for each in pending.setup.helpers}
        prefix = encoding.key_prefix(Character)
        inputs = (
            table.character,
            [state.records.text(prefix + each) for each in sorted({table.character, *helpers})],
            table.check.setups,
            table.check.modifier,
            table.helping,
            state.settings,
        )
        if inputs != self._link_snapshot_inputs:
            self._link_snapshots = link_snapshots_as_json(state)
            self._link_snapshot_inputs = inputs
        return self._link_snapshots


def _write(area: str, snapshots: str, link: str, *, store: ReadOnlyStore, table_key: str) -> None:
    """Store snapshots with a copy of the saved table, by which a start can tell if they are stale.

    `snapshots` is some members of a JSON object, without the braces.
    """
    header = json.dumps(
        {"tableKey": PREFIX + table_key, "table": store.get(table_key), "link": link}
    )
    with suppress(JsException, AttributeError):  # full or blocked: the next start shows less
        getattr(js, area).setItem(SNAPSHOTS_KEY, f"{header[:-1]},{snapshots}}}")

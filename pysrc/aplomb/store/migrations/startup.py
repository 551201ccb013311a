"""Opening this browser's storage, which an earlier release may have written."""

from aplomb.model import TableState
from aplomb.rules import AplombError
from aplomb.store import encoding, log, role, saving
from aplomb.store.migrations import upgrade
from aplomb.store.records import Records, Store


def read_tab_table(records: Records, table_id: str, text: str | None) -> TableState | None:
    """Read this tab's own table, which is in an earlier format if the tab has just been updated."""
    key = encoding.key_prefix(TableState) + table_id
    if table := records.with_changes({key: text}).get(TableState, table_id):
        return table
    # Text can only be read under its own key, and an old table's id was 1, or 2 if the
    # record at 1 was damaged.
    for version in range(1, encoding.VERSION):
        for old_id in ("1", "2"):
            key = encoding.key_prefix(TableState, version) + old_id
            if text and records.with_changes({key: text}).read(key):
                return upgrade.read_tab_table(records, text)
    return None


def _needs_upgrade(records: Records) -> bool:
    """Say whether any record is stored under a key of an earlier format."""
    prefixes = set(encoding.kind_prefixes()) - {log.ROLL_PREFIX}
    return any(
        len(records.keys(prefix)) > len(records.keys(f"{prefix}v{encoding.VERSION}:"))
        for prefix in prefixes
    )


def open_records(store: Store) -> Records:
    """Give the saved records, made current. An old one goes only once its copy is saved."""
    records = Records(store, {})
    if not _needs_upgrade(records):
        return records
    for old_key, move in upgrade.list_moves(records):
        try:
            records = move(records, old_key)
            records = role.note_role(records, records.pending)
        except AplombError:  # the merge is past a limit, so both stay where they are
            continue
        if saving.write_all_or_none(store, records.pending):
            records = Records(store, {})
            store.set(old_key, None)
    return records

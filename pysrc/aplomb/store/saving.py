"""Writing changes to a store that may be full."""

from aplomb.store.records import Changes, Store


def write_until_full(store: Store, changes: Changes) -> Changes:
    """Write changes in their order, and give back those that there was no room for."""
    queue = list(changes.items())
    for index, (key, text) in enumerate(queue):
        if not store.set(key, text):
            return dict(queue[index:])
    return {}


def _write_or_put_back(store: Store, changes: Changes, old_texts: Changes) -> bool:
    refused = write_until_full(store, changes)
    if refused:
        written = [key for key in changes if key not in refused]
        write_until_full(store, {key: old_texts[key] for key in reversed(written)})
    return not refused


def write_all_or_none(store: Store, changes: Changes) -> bool:
    """Write every change, or else leave the store as it was. Say whether they were written."""
    old_texts = {key: store.get(key) for key in changes}
    growth = {key: len(text or "") - len(old_texts[key] or "") for key, text in changes.items()}
    # What takes room goes first, since a full store may refuse to have anything else put back.
    keys = sorted(changes, key=growth.__getitem__, reverse=True)
    if _write_or_put_back(store, {key: changes[key] for key in keys}, old_texts):
        return True
    makes_room = sum(growth.values()) <= 0
    return makes_room and _write_or_put_back(
        store, {key: changes[key] for key in reversed(keys)}, old_texts
    )

"""One tab's state over time. Only `Session` replaces the state, or writes to storage."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from aplomb.app.drafts import (
    TextField,
    Typing,
    all_drafts,
    drop_finished_drafts,
    handle_keystroke,
    submit_text,
    submit_waiting_text,
    update_drafts_after_tap,
)
from aplomb.app.effects import Download, Effect
from aplomb.app.state import Device, Environment, State
from aplomb.model.characters import Character
from aplomb.model.scenes import Scene
from aplomb.model.settings import Settings
from aplomb.model.table import TableState
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.store import encoding, history, log, upgrade
from aplomb.store.records import Changes, Records, Store

NOT_SAVING = (
    "Aplomb isn’t saving: this browser’s storage is full or switched off. You can keep rolling. "
    "To keep these rolls, make a backup from the menu before you close the tab."
)
_EDITED = (Character, Scene, Settings, TableState)
_LATEST = 20
# The starts of the keys that earlier formats have, for every kind of record but rolls.
_EARLIER_KINDS = ("character", "scene", "settings", "seat", "fight", "countdown")
_HISTORY_KEY = "undo"
BUG = "Something went wrong in Aplomb, and that did not work. Everything else still does."


def _is_precious(key: str) -> bool:
    return not key.startswith((encoding.kind_prefix(TableState), encoding.kind_prefix(Settings)))


def _own_seat(records: Records, record_id: str, text: str | None) -> TableState | None:
    """Read this tab's own seat, which is in an earlier format if the tab has just been updated."""
    if table := records.with_changes({encoding.key_prefix(TableState) + record_id: text}).get(
        TableState, record_id
    ):
        return table
    for version in range(1, encoding.VERSION):
        for slot in "12":
            key = encoding.key_prefix(TableState, version) + slot
            if text and records.with_changes({key: text}).read(key):
                return upgrade.own_seat(records, text)
    return None


def _has_earlier_records(records: Records) -> bool:
    return any(
        len(records.keys(f"{kind}:")) > len(records.keys(f"{kind}:v{encoding.VERSION}:"))
        for kind in _EARLIER_KINDS
    )


def _is_sending(state: State) -> bool:
    """Say whether saved records may be leaving for another phone."""
    if state.sheets and state.sheets[-1].sheet.sends_records:
        return True
    return any(isinstance(each, Download) and each.is_backup for each in state.effects)


def _as_sent(entries: tuple[history.UndoEntry, ...]) -> tuple[history.UndoEntry, ...]:
    return tuple(entry._replace(sent=True) for entry in entries)


class Storage(NamedTuple):
    """The three places where a tab keeps things."""

    records: Store  # everything that is saved, which every tab shares
    tab: Store  # this tab's own table, so that a reload does not find another tab's
    scratch: Store  # the history for Undo, which every tab shares but which is no one's data


class Features(NamedTuple):
    """All that the session knows of the features. The shell provides it."""

    hooks: Mapping[type, object]
    # Brings every feature up to date, given the state before an action and the state after it.
    follow: Callable[[State, State], State]
    # Gives the value behind each field of the open sheet, by the field's title.
    field_values: Callable[[State], Mapping[str, str]]


class Session:
    """Runs each action on the state, and saves what it has changed."""

    def __init__(self, storage: Storage, device: Device, features: Features) -> None:
        self._store, self._tab, self._scratch = storage
        self._features = features
        self.has_saved = False  # whether it has saved anything that a player would miss
        self._typing: Typing | None = None
        # The title of the field that is being typed in, and the Undo entry for that typing.
        self._typed_entry: tuple[str, history.UndoEntry] | None = None
        self._history_text: str | None = None  # as this tab last read or wrote it
        records = Records(self._store, {})
        if _has_earlier_records(records):
            records = self._upgrade(records)
        latest = records.single(TableState)
        own = _own_seat(records, latest.id, self._tab.get("seat"))
        self._was_reloaded = own is not None
        self._state = State(records, own or latest, features.hooks, device)
        self._tab.set("seat", encoding.write(own or latest))

    def _name_tab(self, new_name: str) -> None:
        """Give this tab its name in the history. After a reload it keeps the name that it had."""
        self._state = replace(self._state, tab=self._tab.get("name") or new_name)
        self._tab.set("name", self._state.tab)

    def _upgrade(self, records: Records) -> Records:
        """Take in what an earlier release has stored. Nothing goes until its successor is saved."""

        for old_key, move in upgrade.moves(records):
            try:
                moved = move(records, old_key)
            except AplombError:  # the merge is past a limit, so both stay where they are
                continue
            records = Records(self._store, self._commit(moved.pending))
            if not records.pending:
                self._store.set(old_key, None)
        return records

    @property
    def state(self) -> State:
        return self._state

    def apply(self, action: Callable[[State], State], environment: Environment) -> None:
        if any(draft.auto_submit_field for draft in all_drafts(self._state).values()):
            self._step(submit_waiting_text, environment)
        self._act(action, environment)

    def _act(self, action: Callable[[State], State], environment: Environment) -> None:
        def act_and_update_drafts(state: State) -> State:
            return update_drafts_after_tap(state, action(state), self._features.field_values)

        self.finish_typing()
        self._step(act_and_update_drafts, environment)

    def type(self, field: TextField, text: str, environment: Environment) -> None:
        def typed(state: State) -> State:
            typing = (
                self._typing if self._typing and self._typing.field.title == field.title else None
            )
            state, self._typing = handle_keystroke(state, field, text, typing)
            return state

        self._step(typed, environment, typing_in=field.title)

    def finish_typing(self) -> None:
        self._typing = self._typed_entry = None
        self._state = drop_finished_drafts(self._state)

    def submit(self, field: TextField, text: str, environment: Environment) -> None:
        self._act(lambda state: submit_text(state, field, text), environment)

    def _read_history(self, now: int) -> None:
        """Take in the entries that other tabs have added to the history, or taken from it."""
        text = self._scratch.get(_HISTORY_KEY)
        if text != self._history_text:
            self._history_text = text
            self._state = replace(self._state, history=history.read(text, now), redos=())

    def _write_history(self, entries: tuple[history.UndoEntry, ...]) -> None:
        text = history.write(entries) or None
        if not self._scratch.set(_HISTORY_KEY, text):  # so that a reload finds nothing stale
            text = None
            self._scratch.set(_HISTORY_KEY, text)
        self._history_text = text

    def _with_history(self, before: State, after: State, typing_in: str) -> State:
        """Add the way back from an action to the history. All the keystrokes in a field are one."""
        label, entries, records, table = (
            after.undo_label,
            after.history,
            before.records,
            before.table,
        )
        if entries and self._typed_entry == (typing_in, entries[-1]):
            *rest, typed = entries
            records = history.earlier_records(
                records, typed._replace(sent=False), after.environment.now, ""
            )
            label, entries, table = typed.label, tuple(rest), history.earlier_seat(table, typed)
            after = replace(after, history=entries)
        if label is None:
            return after
        changed = after.records.with_changes(
            {key: after.records.text(key) for key in records.pending}
        )
        entry = history.record(
            label, after.environment.now, (records, changed), (table, after.table)
        )
        if entry is None:
            return after
        entries = history.add(entries, entry, after.tab)
        self._typed_entry = (typing_in, entries[-1]) if typing_in else None
        return replace(after, history=entries, redos=())

    def _step(
        self, action: Callable[[State], State], environment: Environment, typing_in: str = ""
    ) -> None:
        """Run an action, turn a refusal into a notice, and save."""
        self._read_history(environment.now)
        before = self._state
        try:
            acted = action(
                replace(
                    before,
                    environment=environment,
                    undo_label=None,
                    new_rolls=(),
                    offers_redo=False,
                )
            )
            after = replace(self._features.follow(before, acted), undo_label=acted.undo_label)
            after = self._with_history(before, after, typing_in)
            if _is_sending(after):
                after = replace(after, history=_as_sent(after.history), redos=_as_sent(after.redos))
            if after.notice is before.notice:  # a notice lasts until the next action
                after = replace(after, notice=None)
            if after.table != before.table:
                table = replace(after.table, id=after.records.single(TableState).id)
                after = after.with_record(table)
                self._tab.set("seat", after.records.text(encoding.key_of(table)))
        except AplombError as error:
            self._state = before.with_notice(str(error), alert=True)
            return
        self.has_saved = self.has_saved or any(map(_is_precious, after.records.pending))
        self._state = replace(
            after, records=Records(self._store, self._commit(after.records.pending))
        )
        if after.history != before.history:
            self._write_history(after.history)
        if self._state.records.pending and not before.records.pending and not after.notice:
            self._state = self._state.with_notice(NOT_SAVING, alert=True)

    def _commit(self, changes: Changes) -> Changes:
        """Write these, removals first to make room, and return what would not go."""
        queue = sorted(changes.items(), key=lambda change: change[1] is not None)
        for done, (key, text) in enumerate(queue):
            if not self._store.set(key, text):
                return dict(queue[done:])
        return {}

    def catch_up_with_other_tabs(self, environment: Environment) -> None:
        """Catch up with what other tabs have done, such as moving on in the scene."""
        self._read_history(environment.now)
        state = self._state = replace(self._state, environment=environment, new_rolls=())
        with suppress(AplombError):
            if self._features.follow(state, state).table != state.table:
                self._step(lambda state: state, environment)

    def set_device(self, device: Device) -> None:
        self._state = replace(self._state, device=device)

    def recover(self, *, keep_seat: bool) -> None:
        """After a bug: back to the table, and away from the seat if that cannot be drawn."""
        state = self._state.back_at_table().with_notice(BUG, alert=True)
        self._state = state if keep_seat else replace(state, table=TableState(state.table.id))

    def take_effects(self) -> tuple[Effect, ...]:
        effects = self._state.effects
        self._state = replace(self._state, effects=())
        return effects

    def report_unreadable(self) -> None:
        """Check what is read most. The log and the data sheet check the rest when they open."""
        records = self._state.records
        keys = [key for kind in _EDITED for key in records.keys(encoding.kind_prefix(kind))]
        faults = [
            fault
            for key in (*keys, *log.keys(records)[-_LATEST:])
            if (fault := records.read_error(key))
        ]
        if faults and not self._state.notice:
            self._state = self._state.with_notice(describe_unreadable(faults), alert=True)


def describe_unreadable(faults: list[str]) -> str:
    return (
        f"{plural(len(faults), 'saved record')} cannot be read, and will be kept untouched. "
        f"{faults[0]} See Your data in the menu."
    )

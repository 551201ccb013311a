"""One tab's state over time. Only `Session` replaces the state, or writes to storage."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from aplomb.app.asking import Waiting, run_asking
from aplomb.app.drafts import (
    NumberInProgress,
    TextField,
    all_drafts,
    drop_finished_drafts,
    handle_keystroke,
    submit_text,
    submit_waiting_text,
    update_drafts_after_tap,
)
from aplomb.app.effects import Download, Effect, WriteDirectly
from aplomb.app.feature import AFTER_ACTION
from aplomb.app.state import Device, Environment, State, StorageUse
from aplomb.app.taps import do
from aplomb.model import Settings, TableState, plural
from aplomb.model.immutable import immutable, replace
from aplomb.rules import AplombError
from aplomb.store import encoding, log, room, saving
from aplomb.store.migrations.startup import open_records, read_tab_table
from aplomb.store.records import Records, Store
from aplomb.store.undo import history, reverting
from aplomb.store.undo.history import UndoEntry
from aplomb.store.undo.stored_history import StoredHistory

NOT_SAVING = (
    "Aplomb isn’t saving: this browser’s storage is full or switched off. You can keep rolling. "
    "To keep these rolls, make a backup from the menu before you close the tab."
)
_FILLING_UP = "Storage on this phone is filling up. Open the menu to make room."
_BUG = "Something went wrong in Aplomb, and that did not work. Everything else still does."
# At start-up, about this much text of characters and scenes is checked, and this many rolls.
_TEXT_TO_CHECK = 60_000
_ROLLS_TO_CHECK = 20
_TABLE_KEY = "seat"  # in the tab's store
_TAB_NAME_KEY = "name"  # in the tab's store


@immutable()
class Storage:
    """The three places where a tab keeps things."""

    records: Store  # everything that is saved, which every tab shares
    tab: Store  # this tab's own table, so that a reload does not find another tab's
    scratch: Store  # the history for Undo, which every tab shares but no backup includes


def describe_unreadable(errors: list[str]) -> str:
    """Give the notice for records that cannot be read, from the reason for each."""
    return (
        f"{plural(len(errors), 'saved record')} cannot be read, and will be kept untouched. "
        f"{errors[0]} See Your data in the menu."
    )


def _would_be_missed(key: str) -> bool:
    """Say whether a player would mind losing the record at this key."""
    return not key.startswith((encoding.kind_prefix(TableState), encoding.kind_prefix(Settings)))


def _follow(before: State, state: State) -> State:
    """Bring every feature up to date, after an action has turned `before` into `state`."""
    for follow in AFTER_ACTION.parts:
        state = follow(state, before)
    return state


def _is_sending(state: State) -> bool:
    """Say whether saved records may be leaving for another phone."""
    if state.sheets and state.sheets[-1].sheet.sends_records:
        return True
    return any(isinstance(effect, Download) and effect.is_backup for effect in state.effects)


class Session:
    """Runs each action on the state, and saves what it has changed."""

    def __init__(
        self, storage: Storage, device: Device, field_values: Callable[[State], Mapping[str, str]]
    ) -> None:
        """`field_values` gives the value behind each field of the open sheet, by its title."""
        self._store, self._tab_store = storage.records, storage.tab
        self._stored_history = StoredHistory(storage.scratch)
        self._field_values = field_values
        self.has_saved = False  # whether it has saved anything that a player would miss
        self._number_in_progress: NumberInProgress | None = None
        # The title of the field that is being typed in, and the Undo entry for that typing.
        self._typing_entry: tuple[str, UndoEntry] | None = None

        records = open_records(self._store)
        shared_table = records.single(TableState)
        tab_table = read_tab_table(records, shared_table.id, self._tab_store.get(_TABLE_KEY))
        self._was_reloaded = tab_table is not None
        table = tab_table or shared_table
        self._state = State(records, table, device)
        self._tab_store.set(_TABLE_KEY, encoding.write(table))

    @property
    def state(self) -> State:
        return self._state

    def apply(self, action: Callable[[State], State], environment: Environment) -> None:
        """Run a tap's action, after submitting any text that must not be left behind."""
        if any(draft.auto_submit_field for draft in all_drafts(self._state).values()):
            self._run_and_save(submit_waiting_text, environment)
        self._run_tap(action, environment)

    def type(self, field: TextField, text: str, environment: Environment) -> None:
        """Take the whole text of a field, after a keystroke in it."""

        def take_keystroke(state: State) -> State:
            number = self._number_in_progress
            if number and number.field.title != field.title:
                number = None
            state, self._number_in_progress = handle_keystroke(state, field, text, number)
            return state

        self._run_and_save(take_keystroke, environment, typing_in=field.title)

    def finish_typing(self) -> None:
        """End a run of keystrokes, so that the next one starts a new edit."""
        self._number_in_progress = None
        self._typing_entry = None
        self._state = drop_finished_drafts(self._state)

    def submit(self, field: TextField, text: str, environment: Environment) -> None:
        self._run_tap(lambda state: submit_text(state, field, text), environment)

    def catch_up_with_other_tabs(self, environment: Environment) -> None:
        """Catch up with what other tabs have done, such as moving on in the scene."""
        self._read_history(environment.now)
        self._state = replace(self._state, environment=environment, new_rolls=())
        with suppress(AplombError):
            caught_up = _follow(self._state, self._state)
            if caught_up.table != self._state.table:
                self._run_and_save(lambda state: state, environment)

    def tick(self, action: Callable[[State], State]) -> None:
        """Run a timer's action, which may change only what the open sheet shows.

        Unlike a tap it saves nothing, and leaves the notice and any typing as they are.
        """
        self._state = replace(self._state, sheet_inputs=action(self._state).sheet_inputs)

    def set_device(self, device: Device) -> None:
        self._state = replace(self._state, device=device)

    def recover(self, *, keep_table: bool) -> None:
        """Close every sheet and report a bug. Without `keep_table`, clear the table too."""
        state = self._state.back_at_table().with_notice(_BUG, alert=True)
        self._state = state if keep_table else replace(state, table=TableState(state.table.id))

    def take_effects(self) -> tuple[Effect, ...]:
        """Give what actions have asked the page to do, and forget it."""
        effects = self._state.effects
        self._state = replace(self._state, effects=())
        return effects

    def report_unreadable(self) -> None:
        """Show a notice if any of the most used records cannot be read.

        Each list of records, and the data sheet, checks the rest when it opens.
        """
        records = self._state.records
        keys = [*records.keys("settings:"), *records.keys("seat:")]
        checked = 0
        for key in (*records.keys("character:"), *records.keys("scene:")):
            if checked < _TEXT_TO_CHECK:
                keys.append(key)
                checked += len(records.text(key) or "")
        keys += log.keys(records)[-_ROLLS_TO_CHECK:]
        errors = [error for error in map(records.read_error, keys) if error]
        if errors and not self._state.notice:
            self._state = self._state.with_notice(describe_unreadable(errors), alert=True)

    def measure_storage(self) -> None:
        """Note how full storage is, and show a notice if it is time to make room."""
        use = StorageUse(room.share_used(self._state.records))
        self._state = self._state.with_selection(use)
        if use.is_high and not self._state.notice:
            self._state = self._state.with_notice(_FILLING_UP)

    def _name_tab(self, new_name: str) -> None:
        """Give this tab its name in the history. After a reload it keeps the name that it had."""
        name = self._tab_store.get(_TAB_NAME_KEY) or new_name
        self._state = replace(self._state, tab=name)
        self._tab_store.set(_TAB_NAME_KEY, name)

    def _run_tap(self, action: Callable[[State], State], environment: Environment) -> None:
        """End any typing, run an action, and update the drafts to suit its result."""

        def act_and_update_drafts(state: State) -> State:
            return update_drafts_after_tap(
                state, run_asking(state, Waiting(action)), self._field_values
            )

        self.finish_typing()
        self._run_and_save(act_and_update_drafts, environment)
        for effect in self._state.effects:
            if isinstance(effect, WriteDirectly):
                self.take_effects()
                self._run_and_save(do(effect.action, self._store).run, environment)
                self.has_saved = True

    def _run_and_save(
        self, action: Callable[[State], State], environment: Environment, typing_in: str = ""
    ) -> None:
        """Run an action and save the result, or show its refusal as a notice.

        `typing_in` is the title of the field, if the action is a keystroke.
        """
        self._read_history(environment.now)
        before = self._state
        start = replace(
            before,
            environment=environment,
            old_notice=before.notice,
            undo_label=None,
            new_rolls=(),
            reversed_label=None,
        )
        try:
            after = self._follow_up(before, action(start), typing_in)
        except AplombError as error:
            self._state = before.with_notice(str(error), alert=True)
            return
        self._save(before, after)

    def _follow_up(self, before: State, acted: State, typing_in: str) -> State:
        """Bring the features, the history, the notice and the saved table up to date."""
        after = replace(_follow(before, acted), undo_label=acted.undo_label)
        after = self._add_to_history(before, after, typing_in)
        if _is_sending(after):
            after = replace(
                after,
                history=history.mark_sent(after.history),
                redos=history.mark_sent(after.redos),
            )
        if after.notice is before.notice:  # a notice lasts until the next action
            after = replace(after, notice=None)
        if after.table != before.table:
            table = replace(after.table, id=after.records.single(TableState).id)
            after = after.with_record(table)
        return after

    def _add_to_history(self, before: State, after: State, typing_in: str) -> State:
        """Add an action's Undo entry to the history. A run of keystrokes in a field shares one."""
        now = after.environment.now
        label = after.undo_label
        old_records = before.records
        old_table = before.table
        if after.history and self._typing_entry == (typing_in, after.history[-1]):
            # Replace the last keystroke's entry with one that goes back to before the first.
            previous = after.history[-1]._replace(sent=False)
            label = previous.label
            old_records = reverting.earlier_records(old_records, previous, now, token="")
            old_table = reverting.earlier_table(old_table, previous)
            after = replace(after, history=after.history[:-1])
        if label is None:
            return after

        # Only pending keys are compared, so those that earlier keystrokes saved must be among them.
        new_texts = {key: after.records.text(key) for key in old_records.pending}
        new_records = after.records.with_changes(new_texts)
        entry = history.make_entry(label, now, (old_records, new_records), (old_table, after.table))
        if entry is None:
            return after
        entries = history.add(after.history, entry, after.tab)
        self._typing_entry = (typing_in, entries[-1]) if typing_in else None
        return replace(after, history=entries, redos=())

    def _save(self, before: State, after: State) -> None:
        """Make `after` the state, and write all that is unsaved to storage or else none of it."""
        changes = after.records.pending
        matters = any(map(_would_be_missed, changes))
        self.has_saved = self.has_saved or matters
        is_saved = saving.write_all_or_none(self._store, changes)
        self._state = replace(after, records=Records(self._store, {})) if is_saved else after
        if is_saved or not matters:  # the table and the history must not be ahead of the records
            for key, text in changes.items():
                if key.startswith(encoding.key_prefix(TableState)):
                    self._tab_store.set(_TABLE_KEY, text)
            if after.history != before.history or before.records.pending:
                self._stored_history.write(after.history)
        if not (is_saved or before.records.pending):
            said = f"{after.notice.text} " if after.notice else ""
            self._state = self._state.with_notice(said + NOT_SAVING, alert=True)

    def _read_history(self, now: int) -> None:
        """Load the stored history, if another tab has changed it."""
        entries = self._stored_history.read_if_changed(now)
        if entries is not None:
            self._state = replace(self._state, history=entries, redos=())

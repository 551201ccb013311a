"""One tab's state over time. Only `Session` replaces the state, or writes to storage."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from aplomb.model import Character, Scene, Seat, Settings
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import links, outgoing
from aplomb.store import history, records
from aplomb.store.shelf import Changes, MemoryStore, Shelf, Store
from aplomb.table import drafts, log, sheets
from aplomb.table.actions.arriving import open_link, reopen_own_link
from aplomb.table.effects import Download, Effect
from aplomb.table.following import follow
from aplomb.table.state import Device, State, World

NOT_SAVING = (
    "Aplomb isn’t saving: this browser’s storage is full or switched off. You can keep rolling. "
    "To keep these rolls, make a backup from the menu before you close the tab."
)
_EDITED = (Character, Scene, Settings, Seat)
_LATEST = 20
# The starts of the keys that earlier formats have, for every kind of record but rolls.
_EARLIER_KINDS = ("character", "scene", "settings", "seat", "fight", "countdown")
_HISTORY_KEY = "undo"
BUG = "Something went wrong in Aplomb, and that did not work. Everything else still does."


def blank_state() -> State:
    """A first visit with no link: what the static page shows."""
    shelf = Shelf(MemoryStore(), {})
    return State(shelf, shelf.own(Seat))


def _is_precious(key: str) -> bool:
    return not key.startswith((records.family(Seat), records.family(Settings)))


def _own_seat(shelf: Shelf, id: str, text: str | None) -> Seat | None:
    """Read this tab's own seat, which is in an earlier format if the tab has just been updated."""
    if seat := shelf.change({records.prefix(Seat) + id: text}).get(Seat, id):
        return seat
    for version in range(1, records.VERSION):
        for slot in "12":
            key = records.prefix(Seat, version) + slot
            if text and shelf.change({key: text}).read(key):
                from aplomb.store import upgrade  # seldom needed

                return upgrade.own_seat(shelf, text)
    return None


def _has_earlier_records(shelf: Shelf) -> bool:
    return any(
        len(shelf.keys(f"{kind}:")) > len(shelf.keys(f"{kind}:v{records.VERSION}:"))
        for kind in _EARLIER_KINDS
    )


def _is_sending(state: State) -> bool:
    """Say whether saved records may be leaving for another phone."""
    if state.sheets and state.sheets[-1].sheet.sends_records:
        return True
    return any(isinstance(each, Download) and each.is_backup for each in state.effects)


def _as_sent(entries: tuple[history.Entry, ...]) -> tuple[history.Entry, ...]:
    return tuple(entry._replace(sent=True) for entry in entries)


class Session:
    def __init__(
        self,
        store: Store,
        tab: Store,
        scratch: Store,
        device: Device,
        fields: Callable[[State], Mapping[str, str]],
    ) -> None:
        """`tab` holds this tab's own seat through a reload: another tab's may be newer.

        `scratch` holds the history for Undo, which every tab shares but which is no one's data.
        `fields` gives the value behind each field of the open sheet, by its title.
        """
        self._store, self._tab, self._scratch, self._fields = store, tab, scratch, fields
        self.has_saved = False  # something that a player would miss
        self._typing: drafts.Typing | None = None
        self._typed_entry: tuple[str, history.Entry] | None = None  # and the title of its field
        self._history_text: str | None = None  # as this tab last read or wrote it
        self._starting = True
        shelf = Shelf(store, {})
        if _has_earlier_records(shelf):
            shelf = self._upgrade(shelf)
        seat = shelf.own(Seat)
        own = _own_seat(shelf, seat.id, tab.get("seat"))
        self._reloaded = own is not None
        self._state = State(shelf, own or seat, device)
        tab.set("seat", records.write(own or seat))

    def _upgrade(self, shelf: Shelf) -> Shelf:
        """Take in what an earlier release has stored. Nothing goes until its successor is saved."""
        from aplomb.store import upgrade  # seldom needed

        for old_key, move in upgrade.moves(shelf):
            try:
                moved = move(shelf, old_key)
            except AplombError:  # the merge is past a limit, so both stay where they are
                continue
            shelf = Shelf(self._store, self._commit(moved.pending))
            if not shelf.pending:
                self._store.set(old_key, None)
        return shelf

    @property
    def state(self) -> State:
        return self._state

    @property
    def link(self) -> str:
        """What the address bar should show after its path."""
        state = self._state
        asking = (sheets.ARRIVAL, sheets.SCENE_ARRIVAL)
        if state.offer and state.sheets and state.sheets[0].sheet in asking:
            return state.offer.address
        return links.write(outgoing.for_table((state.step,), state.settings))

    def apply(self, action: Callable[[State], State], world: World) -> None:
        if any(draft.eager for draft in self._state.drafts.values()):
            self._step(drafts.flushed, world)
        self._act(action, world)

    def _act(self, action: Callable[[State], State], world: World) -> None:
        self.finish_typing()
        self._step(lambda state: drafts.tapped(state, action(state), self._fields), world)
        if "restore" in self._state.effects:
            from aplomb.table.actions import restoring  # not needed at start-up

            self.take_effects()
            self._step(lambda state: restoring.restore(state, self._commit), world)
            self.has_saved = True

    def type(self, field: drafts.Field, text: str, world: World) -> None:
        def typed(state: State) -> State:
            typing = (
                self._typing if self._typing and self._typing.field.title == field.title else None
            )
            state, self._typing = drafts.typed(state, field, text, typing)
            return state

        self._step(typed, world, typing_in=field.title)

    def finish_typing(self) -> None:
        self._typing = self._typed_entry = None
        self._state = drafts.settled(self._state)

    def submit(self, field: drafts.Field, text: str, world: World) -> None:
        self._act(lambda state: drafts.submitted(state, field, text), world)

    def _read_history(self, now: int) -> None:
        """Take in the entries that other tabs have added to the history, or taken from it."""
        text = self._scratch.get(_HISTORY_KEY)
        if text != self._history_text:
            self._history_text = text
            self._state = replace(self._state, history=history.read(text, now), redos=())

    def _write_history(self, entries: tuple[history.Entry, ...]) -> None:
        text = history.write(entries) or None
        if not self._scratch.set(_HISTORY_KEY, text):  # so that a reload finds nothing stale
            text = None
            self._scratch.set(_HISTORY_KEY, text)
        self._history_text = text

    def _with_history(self, before: State, after: State, typing_in: str) -> State:
        """Add the way back from an action to the history. All the keystrokes in a field are one."""
        label, entries, shelf, seat = after.label, after.history, before.shelf, before.seat
        if entries and self._typed_entry == (typing_in, entries[-1]):
            *rest, typed = entries
            shelf = history.earlier_records(shelf, typed._replace(sent=False), after.world.now, "")
            label, entries, seat = typed.label, tuple(rest), history.earlier_seat(seat, typed)
            after = replace(after, history=entries)
        if label is None:
            return after
        changed = after.shelf.change({key: after.shelf.text(key) for key in shelf.pending})
        entry = history.record(label, after.world.now, (shelf, changed), (seat, after.seat))
        if entry is None:
            return after
        entries = history.add(entries, entry, after.tab)
        self._typed_entry = (typing_in, entries[-1]) if typing_in else None
        return replace(after, history=entries, redos=())

    def _step(self, action: Callable[[State], State], world: World, typing_in: str = "") -> None:
        """Run an action, turn a refusal into a notice, and save."""
        self._read_history(world.now)
        before = self._state
        try:
            acted = action(
                replace(before, world=world, label=None, new_rolls=(), offers_redo=False)
            )
            after = replace(follow(before, acted), label=acted.label)
            after = self._with_history(before, after, typing_in)
            if _is_sending(after):
                after = replace(after, history=_as_sent(after.history), redos=_as_sent(after.redos))
            if after.notice is before.notice:  # a notice lasts until the next action
                after = replace(after, notice=None)
            if after.seat != before.seat:
                seat = replace(after.seat, id=after.shelf.own(Seat).id)
                after = after.saving(seat)
                self._tab.set("seat", after.shelf.text(records.key_of(seat)))
        except AplombError as error:
            self._state = before.telling(str(error), alert=True)
            return
        self.has_saved = self.has_saved or any(map(_is_precious, after.shelf.pending))
        self._state = replace(after, shelf=Shelf(self._store, self._commit(after.shelf.pending)))
        if after.history != before.history:
            self._write_history(after.history)
        if self._state.shelf.pending and not before.shelf.pending and not after.notice:
            self._state = self._state.telling(NOT_SAVING, alert=True)

    def _commit(self, changes: Changes) -> Changes:
        """Write these, removals first to make room, and return what would not go."""
        queue = sorted(changes.items(), key=lambda change: change[1] is not None)
        for done, (key, text) in enumerate(queue):
            if not self._store.set(key, text):
                return dict(queue[done:])
        return {}

    def open_address(self, address: str, world: World) -> bool:
        """False if only a later version could open it."""
        starting, self._starting = self._starting, False
        if starting:
            self._state = replace(self._state, tab=self._tab.get("name") or world.token)
            self._tab.set("name", self._state.tab)
        was = self._state.step
        self.notice_others(world)
        try:
            link = links.read(address)
        except AplombError as error:
            self._state = self._state.telling(str(error), alert=True)
            return not isinstance(error, records.NewerError)
        if link is None:
            return True
        ours = outgoing.for_table((was,), self._state.settings)
        if not (starting and link.scene is None and link.steps == ours.steps):
            self.apply(lambda state: open_link(state, link), world)
        elif not self._reloaded:
            self.apply(lambda state: reopen_own_link(state, link), world)
        return True

    def notice_others(self, world: World) -> None:
        """Catch up with what other tabs have done, such as moving on in the scene."""
        self._read_history(world.now)
        state = self._state = replace(self._state, world=world, new_rolls=())
        with suppress(AplombError):
            if follow(state, state).seat != state.seat:
                self._step(lambda state: state, world)

    def learn(self, device: Device) -> None:
        self._state = replace(self._state, device=device)

    def recover(self, *, keep_seat: bool) -> None:
        """After a bug: back to the table, and away from the seat if that cannot be drawn."""
        state = self._state.at_table().telling(BUG, alert=True)
        self._state = state if keep_seat else replace(state, seat=Seat(state.seat.id))

    def take_effects(self) -> tuple[Effect, ...]:
        effects = self._state.effects
        self._state = replace(self._state, effects=())
        return effects

    def offer(self, data: bytes, world: World) -> None:
        """Show what restoring this file would do."""
        from aplomb.store import backup  # not needed at start-up
        from aplomb.table.actions import restoring

        self.apply(lambda state: restoring.offer_backup(state, backup.read(data)), world)

    def report_faults(self) -> None:
        """Check what is read most. The log and the data sheet check the rest when they open."""
        shelf = self._state.shelf
        keys = [key for kind in _EDITED for key in shelf.keys(records.family(kind))]
        faults = [
            fault for key in (*keys, *log.keys(shelf)[-_LATEST:]) if (fault := shelf.fault(key))
        ]
        if faults and not self._state.notice:
            self._state = self._state.telling(unreadable(faults), alert=True)


def unreadable(faults: list[str]) -> str:
    return (
        f"{plural(len(faults), 'saved record')} cannot be read, and will be kept untouched. "
        f"{faults[0]} See Your data in the menu."
    )

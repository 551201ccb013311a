"""One tab's state over time. Only `Session` replaces the state, or writes to storage."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from aplomb.model import Character, Scene, Seat, Settings
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import links, outgoing
from aplomb.store import books, records
from aplomb.store.shelf import Changes, MemoryStore, Shelf, Store
from aplomb.table import drafts, log, sheets
from aplomb.table.actions import playing
from aplomb.table.actions.arriving import open_link, with_settings
from aplomb.table.effects import Effect
from aplomb.table.state import LOG_PAGE, Device, State, World

NOT_SAVING = (
    "Aplomb isn’t saving: this browser’s storage is full or switched off. You can keep rolling. "
    "To keep these rolls, make a backup from the menu before you close the tab."
)
_EDITED = (Character, Scene, Settings, Seat)
_LATEST = 20
BUG = "Something went wrong in Aplomb, and that did not work. Everything else still does."


def blank_state() -> State:
    """A first visit with no link: what the static page shows."""
    shelf = Shelf(MemoryStore(), {})
    return State(shelf, shelf.own(Seat))


def _is_precious(key: str) -> bool:
    return not key.startswith((records.family(Seat), records.family(Settings)))


def _own_seat(shelf: Shelf, id: str, text: str | None) -> Seat | None:
    """A tab's seat may be in format 1, from before it was updated."""
    if seat := shelf.change({records.prefix(Seat) + id: text}).get(Seat, id):
        return seat
    for slot in "12" if text else ():
        key = records.family(Seat) + slot
        if isinstance(early := shelf.change({key: text}).read(key), Seat):
            from aplomb.store import upgrade  # seldom needed

            return replace(upgrade.owned(shelf, early), id=id)
    return None


class Session:
    def __init__(
        self, store: Store, tab: Store, device: Device, fields: Callable[[State], Mapping[str, str]]
    ) -> None:
        """`tab` holds this tab's own seat through a reload: another tab's may be newer.

        `fields` gives the value behind each field of the open sheet, by its title.
        """
        self._store, self._tab, self._fields = store, tab, fields
        self.has_saved = False  # something that a player would miss
        self._typing: drafts.Typing | None = None
        self._state = State(Shelf(store, {}), Seat(), device)
        self.catch_up()
        shelf = self._state.shelf
        seat = shelf.own(Seat)
        own = _own_seat(shelf, seat.id, tab.get("seat"))
        seat, self._reloaded = own or seat, own is not None
        self._starting = True
        self._state = replace(self._state, seat=seat)
        tab.set("seat", records.write(seat))

    def catch_up(self) -> None:
        """Take in what an earlier release has stored. Nothing goes until its successor is saved."""
        shelf = self._state.shelf
        moved = all(shelf.keys(records.family(k)) == shelf.keys(records.prefix(k)) for k in _EDITED)
        latest = (shelf.text(key) or "" for key in log.keys(shelf)[-_LATEST:])
        if moved and not any(text.startswith('{"v":1,') and '"claimed"' in text for text in latest):
            return
        from aplomb.store import upgrade  # seldom needed

        for old_key, record in upgrade.moves(shelf):
            shelf = shelf.put(record)
            shelf = Shelf(self._store, self._commit(shelf.pending))
            if records.key_of(record) not in shelf.pending:
                self._store.set(old_key, None)
        # An older tab claims on the roll alone, since it cannot read the character.
        shelf = books.balanced(shelf, log.keys(shelf)[-LOG_PAGE:])
        self._state = replace(self._state, shelf=Shelf(self._store, self._commit(shelf.pending)))

    @property
    def state(self) -> State:
        return self._state

    @property
    def link(self) -> str:
        """What the address bar should show after its path."""
        state = self._state
        if state.sheets and state.sheets[0].sheet is sheets.ARRIVAL:  # so that it outlasts a reload
            return links.write(links.Link(character=state.sheets[0].args[0]))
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

        self._step(typed, world)

    def finish_typing(self) -> None:
        self._typing, self._state = None, drafts.settled(self._state)

    def submit(self, field: drafts.Field, text: str, world: World) -> None:
        self._act(lambda state: drafts.submitted(state, field, text), world)

    def _step(self, action: Callable[[State], State], world: World) -> None:
        """Run an action, turn a refusal into a notice, and save."""
        before = self._state
        try:
            after = playing.followed(action(replace(before, world=world)))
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
        try:
            link = links.read(address)
        except AplombError as error:
            self._state = self._state.telling(str(error), alert=True)
            return not isinstance(error, records.NewerError)
        state, starting, self._starting = self._state, self._starting, False
        ours = outgoing.for_table((state.step,), state.settings).steps
        own = starting or state.seat.challenge.secret
        if link and not (own and link.scene is None and link.steps == ours):
            self.apply(lambda state: open_link(state, link), world)
        elif link and not (starting and self._reloaded):
            # The table's own address is no reason to leave a scene, or to lose a secret target.
            self.apply(lambda state: with_settings(state.seated(fighting=False), link), world)
        return True

    def notice_others(self, world: World) -> None:
        """Another tab may have changed the scene that this one is playing."""
        if playing.followed(self._state).seat != self._state.seat:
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

        self.apply(lambda state: restoring.offer(state, backup.read(data)), world)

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

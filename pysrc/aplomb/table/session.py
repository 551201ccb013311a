"""One tab's state over time: runs an action, turns a refusal into a notice, and saves."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.rules import AplombError
from aplomb.table import actions, links, log, records
from aplomb.table.actions.challenge import open_link
from aplomb.table.model import Character, Scene, Seat, Settings
from aplomb.table.shelf import MemoryStore, Shelf, Store
from aplomb.table.state import Device, Effect, State, World
from aplomb.table.words import plural

NOT_SAVING = (
    "Aplomb isn’t saving: this browser’s storage is full or switched off. You can keep rolling. "
    "To keep these rolls, make a backup from the menu before you close the tab."
)


def blank_state() -> State:
    """A first visit with no link: what the static page shows."""
    shelf = Shelf(MemoryStore(), {})
    return State(shelf, shelf.own(Seat))


class Session:
    def __init__(self, store: Store, device: Device, tab_seat: str | None = None) -> None:
        """`tab_seat` is this tab's own seat from before a reload: another tab's may be newer."""
        shelf = Shelf(store, {})
        seat = shelf.own(Seat)
        seat = shelf.change({records.key_of(seat): tab_seat}).get(Seat, seat.id) or seat
        self.state = State(shelf, seat, device)

    @property
    def link(self) -> str:
        """What the address bar should show after its path."""
        state = self.state
        return links.write(links.for_table((state.seat.challenge,), state.settings.fail_forward))

    def tap(self, do: str, world: World, typed: str | None = None, as_number: bool = False) -> None:
        self.apply(lambda state: actions.perform(state, world, do, typed, as_number))

    def open_address(self, world: World, address: str) -> bool:
        """False if only a later version could open it."""
        try:
            link = links.read(address)
        except AplombError as error:
            self.state = self.state.telling(str(error), alert=True)
            return not isinstance(error, records.NewerError)
        if link:
            self.apply(lambda state: open_link(state, world, link))
        return True

    def apply(self, action: Callable[[State], State]) -> None:
        before = self.state
        try:
            after = action(before)
            if after.notice is before.notice:  # a notice lasts until the next action
                after = replace(after, notice=None)
            if after.seat != before.seat:
                after = after.saving(replace(after.seat, id=after.shelf.own(Seat).id))
        except AplombError as error:
            self.state = before.telling(str(error), alert=True)
            return
        self.state = replace(after, shelf=after.shelf.commit())
        if self.state.shelf.pending and not before.shelf.pending and not after.notice:
            self.state = self.state.telling(NOT_SAVING, alert=True)

    def take_effects(self) -> tuple[Effect, ...]:
        effects = self.state.effects
        self.state = replace(self.state, effects=())
        return effects

    def restore(self, data: bytes) -> None:
        from aplomb.table import backup  # not needed at start-up

        def merged(state: State) -> State:
            changes, added, updated = backup.merge(state.shelf, data)
            if not changes:
                return state.telling("Everything in that backup is already here.")
            undo = {key: state.shelf.text(key) for key in changes}
            if not state.shelf.commit_whole(changes):
                raise AplombError(
                    "Nothing was restored: this browser’s storage has no room for it."
                )
            pending = {key: text for key, text in state.shelf.pending.items() if key not in changes}
            state = replace(state, shelf=Shelf(state.shelf.store, pending))
            told = f"Restored: {plural(added, 'record')} added, {updated} brought up to date."
            return state.telling(told, undo=undo)

        self.apply(merged)

    def report_faults(self) -> None:
        """Check what is read most. The log and the data sheet check the rest when they open."""
        shelf = self.state.shelf
        kinds = (Character, Scene, Settings, Seat)
        keys = [key for kind in kinds for key in shelf.keys(records.prefix(kind))]
        faults = [fault for key in (*keys, *log.keys(shelf)[-20:]) if (fault := shelf.fault(key))]
        if faults and not self.state.notice:
            self.state = self.state.telling(unreadable(faults), alert=True)


def unreadable(faults: list[str]) -> str:
    return (
        f"{plural(len(faults), 'saved record')} cannot be read, and will be kept untouched. "
        f"{faults[0]} See Your data in the menu."
    )

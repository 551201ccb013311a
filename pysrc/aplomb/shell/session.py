"""The session with its features plugged in, and with the two things that come from outside a tap.

Those are an address, which may hold a link, and a backup file.
"""

from collections.abc import Callable

from aplomb.app.session import Features, Session, Storage
from aplomb.app.state import Device, Environment, State
from aplomb.app.taps import do
from aplomb.features.backup import actions as backup_actions
from aplomb.features.backup import state as backup_state
from aplomb.features.links.opening import open_link, reopen_own_link
from aplomb.features.links.sheets import CHARACTER_ARRIVAL_SHEET, SCENE_ARRIVAL_SHEET
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.sharing import links, outgoing
from aplomb.sharing.links import StepLink
from aplomb.shell.following import follow
from aplomb.shell.frame import field_values
from aplomb.shell.hooks import HOOKS
from aplomb.store import backup
from aplomb.store.encoding import NewerError
from aplomb.store.records import MemoryStore, Records
from aplomb.store.scenes import public_step


def blank_state() -> State:
    """Give the state of a first visit with no link, which is what the static page shows."""
    records = Records(MemoryStore(), {})
    return State(records, records.single(TableState), HOOKS)


class AppSession(Session):
    """The session that the page runs."""

    def __init__(self, storage: Storage, device: Device) -> None:
        super().__init__(storage, device, Features(HOOKS, follow, field_values))
        self._is_starting = True  # until the first address has been opened

    @property
    def link(self) -> str:
        """What the address bar should show after its path.

        While the app asks what to do with a character or a scene that has arrived, that is the link
        that brought it. Otherwise it is the link to what is on the table.
        """
        state = self.state
        if state.sheets and state.sheets[0].sheet in (CHARACTER_ARRIVAL_SHEET, SCENE_ARRIVAL_SHEET):
            offer = backup_state.waiting_offer(state)
            if offer:
                return offer.address
        return links.write(outgoing.for_step(state.step, state.settings))

    def open_address(self, address: str, environment: Environment) -> bool:
        """Open the link in an address, if it has one. Give False if it needs a later version."""
        is_starting = self._is_starting
        self._is_starting = False
        if is_starting:
            self._name_tab(environment.token)
        own_step = public_step(self.state.step)
        self.catch_up_with_other_tabs(environment)
        try:
            link = links.read(address)
        except AplombError as error:
            self._state = self._state.with_notice(str(error), alert=True)
            return not isinstance(error, NewerError)
        if is_starting and isinstance(link, StepLink) and link.step == own_step:
            # The address names what is on the table already, so a reload has nothing to open.
            if not self._was_reloaded:
                self.apply(do(reopen_own_link, link).run, environment)
        elif link is not None:
            self.apply(do(open_link, link).run, environment)
        return True

    def offer_backup(self, data: bytes, environment: Environment) -> None:
        """Show what restoring this file would do."""
        self.apply(lambda state: backup_actions.offer_backup(state, backup.read(data)), environment)

    def _run_tap(self, action: Callable[[State], State], environment: Environment) -> None:
        """Run an action, and then any restore of a backup that it asks for.

        A restore cannot be an ordinary action: it writes to storage as it goes, to learn how many
        rolls will fit.
        """
        super()._run_tap(action, environment)
        if "restore" in self.state.effects:
            self.take_effects()
            self._run_and_save(do(backup_actions.restore_backup, self._store).run, environment)
            self.has_saved = True

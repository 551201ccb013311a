"""The session with its features installed, and the two things that come from outside a tap.

Those are an address, which may hold a link, and a file.
"""

from aplomb.app import ADDRESS, OPEN_FILE, OPEN_LINK, Device, Environment, State
from aplomb.app.session import Session, Storage
from aplomb.games.secrets import public_step
from aplomb.model import TableState
from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.sharing.links import StepLink
from aplomb.shell.features import install_features
from aplomb.shell.frame import field_values
from aplomb.store.encoding import NewerError
from aplomb.store.records import MemoryStore, Records

install_features()


def blank_state() -> State:
    """Give the state of a first visit with no link, which is what the static page shows."""
    records = Records(MemoryStore(), {})
    return State(records, records.single(TableState))


class AppSession(Session):
    """The session that the page runs."""

    def __init__(self, storage: Storage, device: Device) -> None:
        super().__init__(storage, device, field_values)
        self._is_starting = True  # until the first address has been opened

    @property
    def link(self) -> str:
        """What the address bar should show after its path."""
        return ADDRESS.first(self.state) or ""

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
        is_own = is_starting and isinstance(link, StepLink) and link.step == own_step
        # A reload whose address names what is on the table already has nothing to open.
        if link is not None and not (is_own and self._was_reloaded):
            self.apply(lambda state: OPEN_LINK.first(state, link, is_own) or state, environment)
        return True

    def offer_backup(self, data: bytes, environment: Environment) -> None:
        """Show what restoring this file would do."""
        self.apply(lambda state: OPEN_FILE.first(state, data) or state, environment)

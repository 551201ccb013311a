"""What links add to the app."""

from aplomb.app import ADDRESS, OPEN_LINK, Feature, State
from aplomb.features.backup import state as backup_state
from aplomb.features.check.places import BESIDE_CHALLENGE
from aplomb.features.links.opening import open_link
from aplomb.features.links.sheets import CHARACTER_ARRIVAL_SHEET, SCENE_ARRIVAL_SHEET, SHARE_SHEET
from aplomb.model import codes
from aplomb.sharing import links, outgoing
from aplomb.store.kinds import RecordKind
from aplomb.ui import button, opens


def _address(state: State) -> str:
    """Give the link to what is on the table, or to what has arrived and awaits an answer."""
    if state.sheets and state.sheets[0].sheet in (CHARACTER_ARRIVAL_SHEET, SCENE_ARRIVAL_SHEET):
        offer = backup_state.waiting_offer(state)
        if offer:
            return offer.address
    return links.write(outgoing.for_step(state.step, state.settings))


FEATURE = Feature(
    records=[RecordKind("scannedcodes", lambda: codes.ScannedCodes, is_backed_up=False)],
    adds=[
        OPEN_LINK.add(open_link),
        ADDRESS.add(_address),
        BESIDE_CHALLENGE.add(lambda _: button("quiet", opens(SHARE_SHEET), "Share")),
    ],
)

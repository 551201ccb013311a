"""What creatures add to the app."""

from dataclasses import replace

from aplomb.app import AFTER_ACTION, Feature, State
from aplomb.features.characters.places import CLOSING_BUTTONS, LIST_BUTTONS
from aplomb.features.check.places import CHALLENGE_FOOT
from aplomb.features.creatures import editing, samples
from aplomb.features.creatures.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.model import Character, Creature
from aplomb.store import creatures
from aplomb.ui import MENU_ENTRIES, Child, button, list_button, opens

_PASTE = opens(PASTE_SHEET, THE_FIGHT)


def _update_fighters(state: State, before: State) -> State:
    if state.changed_since(before, Creature):
        return replace(state, records=creatures.update_fighters(state.records))
    return state


def _closing_buttons(state: State, character: Character) -> Child:
    return editing.closing_buttons(state, character) if isinstance(character, Creature) else None


FEATURE = Feature(
    adds=[
        AFTER_ACTION.add(_update_fighters),
        MENU_ENTRIES.add(lambda _: list_button("Open a link", "Or paste a stat block", _PASTE)),
        CHALLENGE_FOOT.add(lambda _: button("", _PASTE, "Open a link")),
        LIST_BUTTONS.add(
            lambda state: [button("", _PASTE, "Paste…"), samples.samples_button(state)], position=1
        ),
        CLOSING_BUTTONS.add(_closing_buttons),
    ]
)

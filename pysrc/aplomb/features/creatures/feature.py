"""What creatures add to the app."""

from aplomb.app import AFTER_ACTION, Feature, State
from aplomb.features.characters.places import CLOSING_BUTTONS, LIST_BUTTONS
from aplomb.features.check.places import CHALLENGE_FOOT
from aplomb.features.creatures import editing, foes, samples
from aplomb.features.creatures.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.model import Character, Creature
from aplomb.model.immutable import replace
from aplomb.store import creatures
from aplomb.ui import MENU_ENTRIES, Child, button, list_button, opens

_PASTE = opens(PASTE_SHEET, THE_FIGHT)


def _update_fighters(state: State, before: State) -> State:
    if state.changed_since(before, Creature):
        return replace(state, records=creatures.update_fighters(state.records))
    return state


def _place_new_foe(state: State, before: State) -> State:
    return foes.place_new_foe(state, before) if isinstance(before.unsaved, Creature) else state


def _closing_buttons(state: State, character: Character) -> Child:
    return editing.closing_buttons(state, character) if isinstance(character, Creature) else None


FEATURE = Feature(
    adds=[
        AFTER_ACTION.add(_update_fighters),
        AFTER_ACTION.add(_place_new_foe, position=-1),
        MENU_ENTRIES.add(lambda _: list_button("Open a link", "Or paste a stat block", _PASTE)),
        CHALLENGE_FOOT.add(lambda _: button("", _PASTE, "Open a link")),
        LIST_BUTTONS.add(
            lambda state: [button("", _PASTE, "Paste…"), samples.samples_button(state)], position=1
        ),
        CLOSING_BUTTONS.add(_closing_buttons),
    ]
)

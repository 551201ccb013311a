"""What becomes of pasted text: a link in it is opened, and stat blocks become characters.

A stat block is the list of numbers and attacks that a rulebook prints for a creature.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from aplomb.app.drafts import Drafts, TextField, drafts_in_open_sheet, submit_text
from aplomb.app.effects import Announce
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do_with
from aplomb.features.characters.foes import add_copies
from aplomb.features.characters.hooks import CharacterHooks
from aplomb.features.characters.sheets import CHARACTER_SHEET, PASTE_SHEET
from aplomb.features.check.challenge import set_challenge
from aplomb.games.combat import PastedCreature
from aplomb.model.attempts import Challenge
from aplomb.model.characters import Character
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.sharing.pasted import NoLinkError, find_link

# The title of the field, which is also the key of its draft.
PASTE_FIELD = "Paste a link, a message with one in it, or stat blocks"
_MOST_NAMES_IN_NOTICE = 4


class PasteCounts(NamedTuple):
    """How many of each pasted creature the GM has asked for."""

    by_creature: Mapping[str, int] = {}  # the keys come from `_count_key`


def pasted_text(state: State) -> str:
    draft = drafts_in_open_sheet(state).get(PASTE_FIELD)
    return draft.text if draft else ""


def open_pasted(state: State, text: str) -> State:
    """Open the link in pasted text. Stat blocks are only announced, as the sheet shows them."""
    if pasted := creatures.find(text):
        return state.with_effect(
            Announce(f"{plural(len(pasted), 'stat block')} read. Choose how many.")
        )
    try:
        return state.hooks_of(CharacterHooks).open_link(state, find_link(text))
    except NoLinkError:
        raise AplombError(
            "That text has no Aplomb link in it, and no stat block. A stat block is known by "
            f"{creatures.describe_stat_block()}."
        ) from None


def paste_from_clipboard(state: State, text: str | None) -> State:
    """Submit the clipboard's text through the paste field, if its sheet is still open."""
    if not state.sheets or state.sheets[-1].sheet is not PASTE_SHEET:
        return state
    if not text:
        problem = "The clipboard is empty, or the browser would not give it. Paste into the field."
        return state.with_notice(problem, alert=True)
    field = TextField(PASTE_FIELD, on_submit=do_with(open_pasted), keeps_text=True)
    return submit_text(state, field, text)


def _count_key(index: int, creature: PastedCreature) -> str:
    """Name a pasted creature so that its count is not passed to another when the text changes."""
    return f"{index} {creature.character.name}"


def counts_wanted(state: State, pasted: tuple[PastedCreature, ...]) -> list[int]:
    """Say how many of each creature to add. It starts at 1 for a lone one, and otherwise at 0."""
    counts = state.selection(PasteCounts).by_creature
    default = 1 if len(pasted) == 1 else 0
    return [counts.get(_count_key(index, each), default) for index, each in enumerate(pasted)]


def set_count(state: State, index: int, creature: PastedCreature, count: int) -> State:
    """Choose how many of one pasted creature to add."""
    counts = {**state.selection(PasteCounts).by_creature, _count_key(index, creature): count}
    return state.with_selection(PasteCounts(counts))


def _forget_paste(state: State) -> State:
    return state.with_selection(Drafts()).with_selection(PasteCounts())


def add_creatures(
    state: State, chosen: tuple[tuple[Character, int], ...], then_edit: bool, for_later: bool
) -> State:
    """Save pasted characters, each as many times as `chosen` says, and go to the table.

    `then_edit` opens the first of them in the editor. `for_later` leaves the table as it is, keeps
    foes out of the fight, and only closes the sheet.
    """
    if for_later:
        for character, count in chosen:
            state = add_copies(state, replace(character, out_of_fight=character.foe), count)
        return _forget_paste(go_back(state))
    first, _ = chosen[0]
    if first.game != state.game.key:
        state = set_challenge(state, Challenge(first.game))
    old_ids = {character.id for character in state.characters}
    for character, count in chosen:
        state = add_copies(state, character, count)
    added = [character for character in state.characters if character.id not in old_ids]
    has_foes = any(character.foe for character in added)
    if not has_foes or not state.character:  # foes do not displace the chosen character
        state = state.with_table(character=added[0].id)
    if has_foes:
        state = state.with_table(fighting=True)
    if len(added) <= _MOST_NAMES_IN_NOTICE:
        names = ", ".join(character.title for character in added)
    else:
        names = plural(len(added), "fighter")
    state = _forget_paste(state).back_at_table().undoable("paste", f"adding {names}")
    if then_edit:
        return state.with_sheet(CHARACTER_SHEET, added[0].id)
    return state.with_notice(f"Added {names}.")

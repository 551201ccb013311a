"""The one field for pasted text: a link, a chat message, or stat blocks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from aplomb.app.drafts import Drafts, TextField, drafts_in_open_sheet, submit_text
from aplomb.app.effects import Say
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

PASTE_FIELD = "Paste a link, a message with one in it, or stat blocks"


class PasteCounts(NamedTuple):
    """How many of each pasted creature the GM has asked for."""

    by_creature: Mapping[str, int] = {}


def _forget_paste(state: State) -> State:
    return state.with_selection(Drafts()).with_selection(PasteCounts())


def pasted_text(state: State) -> str:
    draft = drafts_in_open_sheet(state).get(PASTE_FIELD)
    return draft.text if draft else ""


def open_pasted(state: State, text: str) -> State:
    """Stat blocks are shown as soon as they are in the field, and wait there to be added."""
    if found := creatures.find(text):
        return state.with_effect(Say(f"{plural(len(found), 'stat block')} read. Choose how many."))
    try:
        return state.hooks_of(CharacterHooks).open_link(state, find_link(text))
    except NoLinkError:
        raise AplombError(
            "That text has no Aplomb link in it, and no stat block. A stat block is known by "
            f"{creatures.looked_for()}."
        ) from None


def from_clipboard(state: State, text: str | None) -> State:
    if not state.sheets or state.sheets[-1].sheet is not PASTE_SHEET:
        return state
    if not text:
        why = "The clipboard is empty, or the browser would not give it. Paste into the field."
        return state.with_notice(why, alert=True)
    field = TextField(PASTE_FIELD, on_submit=do_with(open_pasted), keeps_text=True)
    return submit_text(state, field, text)


def counts_wanted(state: State, found: tuple[PastedCreature, ...]) -> list[int]:
    """One of a lone creature, and none from a page of several, until the GM says."""
    chosen = state.selection(PasteCounts).by_creature
    return [chosen.get(_key(index, each), len(found) == 1) + 0 for index, each in enumerate(found)]


def _key(index: int, found: PastedCreature) -> str:
    return f"{index} {found.character.name}"


def set_count(state: State, index: int, found: PastedCreature, many: int) -> State:
    chosen = {**state.selection(PasteCounts).by_creature, _key(index, found): many}
    return state.with_selection(PasteCounts(chosen))


def add_creatures(
    state: State, chosen: tuple[tuple[Character, int], ...], then_edit: bool, for_later: bool
) -> State:
    if for_later:
        for character, many in chosen:
            state = add_copies(state, replace(character, out_of_fight=character.foe), many)
        return _forget_paste(go_back(state))
    game = chosen[0][0].game
    if game != state.game.key:
        state = set_challenge(state, Challenge(game))
    known = {character.id for character in state.characters}
    for character, many in chosen:
        state = add_copies(state, character, many)
    new = [character for character in state.characters if character.id not in known]
    foes = any(character.foe for character in new)
    if not (foes and state.character):
        state = state.with_table(character=new[0].id)
    state = _forget_paste(state.with_table(fighting=state.table.fighting or foes)).back_at_table()
    names = (
        ", ".join(character.title for character in new)
        if len(new) < 5
        else plural(len(new), "fighter")
    )
    state = state.undoable("paste", f"adding {names}")
    return (
        state.with_sheet(CHARACTER_SHEET, new[0].id)
        if then_edit
        else state.with_notice(f"Added {names}.")
    )

"""The one field for pasted text: a link, a chat message, or stat blocks."""

from dataclasses import replace

from aplomb.games.combat import Found
from aplomb.model import Challenge, Character
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.sharing.pasted import NoLinkError, find_link
from aplomb.table import drafts, sheets
from aplomb.table.actions.arriving import open_link
from aplomb.table.actions.cast import bring_in
from aplomb.table.actions.challenge import facing
from aplomb.table.actions.screen import back
from aplomb.table.effects import Say
from aplomb.table.fight import everyone
from aplomb.table.state import State
from aplomb.table.taps import asking

FIELD = "Paste a link, a message with one in it, or stat blocks"


def pasted(state: State) -> str:
    draft = drafts.showing(state).get(FIELD)
    return draft.text if draft else ""


def open_pasted(state: State, text: str) -> State:
    """Stat blocks are shown as soon as they are in the field, and wait there to be added."""
    if found := creatures.find(text):
        return state.causing(Say(f"{plural(len(found), 'stat block')} read. Choose how many."))
    try:
        return open_link(state, find_link(text))
    except NoLinkError:
        raise AplombError(
            "That text has no Aplomb link in it, and no stat block. A stat block is known by "
            f"{creatures.looked_for()}."
        ) from None


def from_clipboard(state: State, text: str | None) -> State:
    if not state.sheets or state.sheets[-1].sheet is not sheets.PASTE:
        return state
    if not text:
        why = "The clipboard is empty, or the browser would not give it. Paste into the field."
        return state.telling(why, alert=True)
    field = drafts.Field(FIELD, submit=asking(open_pasted), keeps=True)
    return drafts.submitted(state, field, text)


def wanted(state: State, found: tuple[Found, ...]) -> list[int]:
    """One of a lone creature, and none from a page of several, until the GM says."""
    chosen = dict(state.choices.wanted)
    return [chosen.get(_key(index, each), len(found) == 1) + 0 for index, each in enumerate(found)]


def _key(index: int, found: Found) -> str:
    return f"{index} {found.who.name}"


def want(state: State, index: int, found: Found, many: int) -> State:
    chosen = dict(state.choices.wanted) | {_key(index, found): many}
    return state.choosing(wanted=tuple(chosen.items()))


def add(state: State, chosen: tuple[tuple[Character, int], ...], then_edit: bool) -> State:
    if any(each.sheet is sheets.STEP for each in state.sheets):  # for a fight that is still to come
        for who, many in chosen:
            state = bring_in(state, replace(who, out=who.foe), many)
        return replace(back(state), drafts={}).choosing(wanted=())
    game = chosen[0][0].game
    if game != state.game.key:
        state = facing(state, Challenge(game))
    known = {who.id for who in everyone(state)}
    for who, many in chosen:
        state = bring_in(state, who, many)
    new = [who for who in everyone(state) if who.id not in known]
    foes = any(who.foe for who in new)
    if not (foes and state.character):
        state = state.seated(character=new[0].id)
    state = replace(state.seated(fighting=state.seat.fighting or foes), drafts={}).at_table()
    state = state.choosing(wanted=())
    names = ", ".join(who.title for who in new) if len(new) < 5 else plural(len(new), "fighter")
    state = state.undoable("paste", f"adding {names}")
    return (
        state.opening(sheets.CHARACTER, new[0].id)
        if then_edit
        else state.telling(f"Added {names}.")
    )

"""Choosing who rolls for a hero: this phone, or their player."""

from collections.abc import Callable

from aplomb.app import State, Tap, do_with
from aplomb.model import Character
from aplomb.model.players import OWN_PHONE, ROLLED_HERE, WAYS_TO_ROLL, Player
from aplomb.ui import Child, h, hint, option_buttons


def set_who_rolls(state: State, hero: Character, way: str) -> State:
    """Say who rolls for a hero. If that is their own phone, the ledger here is a working copy."""
    old = state.records.get(Player, hero.id) or Player(hero.id, token=state.environment.token)
    if way == old.way:
        return state
    own_ledger = hero.ledger if way == OWN_PHONE else ()
    state = state.with_record(Player(hero.id, way, own_ledger, token=old.token))
    return state.undoable("setting", f"changing who rolls for {hero.title}", local=True)


def who_rolls_field(
    state: State, hero: Character, choose: Callable[[str], Tap] | None = None
) -> Child:
    """Draw the GM's choice of who rolls for a hero."""
    player = state.records.get(Player, hero.id)
    if hero.foe or not (state.is_gm or player):
        return None
    chosen = player.way if player else ROLLED_HERE
    options = option_buttons(
        "Who rolls", WAYS_TO_ROLL, chosen, choose or do_with(set_who_rolls, hero)
    )
    kept = "Their phone keeps their figures. What this one counts is only for fights."
    return h(
        "div.stack.who-rolls",
        h("h3", "Who rolls for them?"),
        options,
        hint(kept if chosen == OWN_PHONE else ""),
    )

"""Setting the challenge: by hand, from a link, or from a scene."""

from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model import Aside, Challenge, Setup
from aplomb.store import books
from aplomb.table.state import State


def facing(state: State, challenge: Challenge) -> State:
    if challenge == state.seat.challenge:
        return state
    scene = state.seat.scene if challenge.game == state.game.key else ""
    return finish_help(state).seated(challenge=challenge, tried=False, scene=scene, tally=())


def take_on(state: State, challenge: Challenge) -> State:
    return facing(state, challenge).seated(fighting=False).at_table()


def set_game(state: State, key: str) -> State:
    same = key == state.game.key
    state = state if same else facing(state, Challenge(key))
    return replace(state.seated(fighting=state.seat.fighting and state.game.fights), sheets=())


def set_kind(state: State, kind: str) -> State:
    state = finish_help(state)
    challenge = state.seat.challenge
    if state.seat.tried and kind != challenge.kind:
        challenge = replace(challenge, label="")
    return take_on(state, challenge.of_kind(kind))


def edit_challenge(state: State, challenge: Challenge) -> State:
    return state.seated(challenge=challenge, tried=False)


def set_needs(state: State, needs: int, afresh: bool) -> State:
    challenge = replace(state.seat.challenge, needs=0 if needs == 1 else needs)
    tally = () if afresh or not challenge.needs else state.seat.tally
    return edit_challenge(state, challenge).seated(tally=tally).at_table()


def set_gm(state: State, as_gm: bool) -> State:
    return state.seated(as_gm=as_gm)


def set_secret(state: State, secret: bool) -> State:
    """The cards on show were rolled against it too."""
    shelf = state.shelf
    for roll in state.cards if state.seat.tried else ():
        attempt = replace(roll.attempt, challenge=replace(roll.attempt.challenge, secret=secret))
        shelf = books.change(shelf, replace(roll, attempt=attempt), state.world.now)
    return replace(state, shelf=shelf).seated(
        challenge=replace(state.seat.challenge, secret=secret)
    )


def _is_over(state: State) -> bool:
    if not state.seat.challenge.needs:
        return True
    from aplomb.table import progress  # not needed at start-up

    return progress.is_done(state)


def aim(state: State, target: int | None) -> State:
    challenge = state.seat.challenge
    if target is None:  # there is nothing left to hide
        challenge = replace(challenge, secret=False)
    if challenge.aimed_at(target) == state.seat.challenge:
        return state
    # Once a check has been rolled, a new difficulty is a new check, and the label is stale.
    if state.seat.tried and kind_of(challenge).aim == "ladder" and _is_over(state):
        challenge, state = Challenge(challenge.game, challenge.kind), state.seated(tally=())
    return edit_challenge(state, challenge.aimed_at(target))


def set_target(state: State, target: int | None) -> State:
    return aim(state, target).at_table()


def set_check(state: State, target: int) -> State:
    return set_target(set_kind(state, state.game.kinds[0].key), target)


def start_help(state: State, kind: str) -> State:
    seat = state.seat
    if seat.aside:
        return state.at_table()
    state = state.telling("Pick the stat being helped, then roll for each assistant.")
    aside = Aside(seat.challenge, state.setup, seat.character, seat.modifier)
    return (
        state.setting_up(Setup(), state.roller)
        .at_table()
        .seated(
            aside=aside,
            challenge=Challenge(state.game.key, kind, label=seat.challenge.label),
            tried=False,
            character="",
            modifier=0,
        )
    )


def finish_help(state: State) -> State:
    aside = state.seat.aside
    if aside is None:
        return state
    state = state.seated(aside=None, challenge=aside.challenge, tried=False)
    state = state.seated(character=aside.character, modifier=aside.modifier)
    return state.setting_up(aside.setup, state.roller)


def leave_scene(state: State) -> State:
    """Its bookmark stays, so that it can be resumed."""
    return replace(state.seated(scene=""), sheets=())

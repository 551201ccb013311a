"""Setting the challenge: by hand, from a link, or from a scene."""

from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model import Aside, Challenge, Setup
from aplomb.table.state import State

_SECRETS_KEPT = 12


def ask_afresh(state: State) -> State:
    """Make the card on show an earlier one, which says nothing of the challenge on the table."""
    return state.seated(asked=state.seat.asked + 1)


def _remember_secret(state: State) -> State:
    """Keep the target of a secret challenge as it leaves the table, for when its link is opened."""
    leaving = state.seat.challenge
    if not (leaving.label and leaving.aimed):
        return state
    secrets = [each for each in state.seat.secrets if each.label != leaving.label]
    if leaving.secret:
        secrets.append(leaving)
    return state.seated(secrets=tuple(secrets[-_SECRETS_KEPT:]))


def facing(state: State, challenge: Challenge) -> State:
    """Put another challenge on the table. A task that was there is set aside."""
    if challenge == state.seat.challenge:
        return state
    scene = state.seat.scene if challenge.game == state.game.key else ""
    keeps_secrets = challenge.secret if challenge.aimed else state.seat.keeps_secrets
    state = ask_afresh(_remember_secret(finish_help(state)))
    return state.seated(challenge=challenge, scene=scene, task="", keeps_secrets=keeps_secrets)


def take_on(state: State, challenge: Challenge) -> State:
    return facing(state, challenge).seated(fighting=False).at_table()


def take_passed_total(state: State, challenge: Challenge) -> State:
    """Face a total that the other side has rolled. A contest on the table goes on with it."""
    current = state.seat.challenge
    same_kind = (current.game, current.kind) == (challenge.game, challenge.kind)
    same_label = challenge.label == current.label or not (challenge.label and current.label)
    if current.needs and same_kind and same_label and challenge.needs in (0, current.needs):
        this_round = replace(
            current.aimed_at(challenge.target), plain=challenge.plain, secret=False
        )
        return ask_afresh(state.seated(challenge=this_round, fighting=False)).at_table()
    return ask_afresh(take_on(state, challenge))


def set_game(state: State, key: str) -> State:
    same = key == state.game.key
    state = state if same else facing(state, Challenge(key))
    return replace(state.seated(fighting=state.seat.fighting and state.game.fights), sheets=())


def set_kind(state: State, kind: str) -> State:
    state = finish_help(state)
    challenge = state.seat.challenge
    if kind != challenge.kind:
        label = "" if state.tried or challenge.needs else challenge.label
        challenge = Challenge(challenge.game, kind, label=label)
    return take_on(state, challenge)


def edit_challenge(state: State, challenge: Challenge) -> State:
    """Change the challenge by hand. While the GM keeps secrets, any new target is one."""
    if challenge.aimed and kind_of(challenge).aim != "stat":
        challenge = replace(challenge, secret=state.seat.keeps_secrets)
    return ask_afresh(state.seated(challenge=challenge))


def aim(state: State, target: int | None) -> State:
    challenge = state.seat.challenge
    if target is None:  # there is nothing left to hide
        challenge = replace(challenge, secret=False)
    if challenge.aimed_at(target) == state.seat.challenge:
        return state
    # Once a check has been rolled, a new difficulty is a new check, and the label is stale.
    if state.tried and kind_of(challenge).aim == "ladder" and not challenge.needs:
        state, challenge = _remember_secret(state), Challenge(challenge.game, challenge.kind)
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
    aside = Aside(seat.challenge, state.setup, seat.character, seat.modifier, task=seat.task)
    state = ask_afresh(state.setting_up(Setup(), state.roller).at_table())
    challenge = Challenge(state.game.key, kind, label=seat.challenge.label)
    return state.seated(aside=aside, challenge=challenge, character="", modifier=0, task="")


def help_stat(state: State, name: str, value: int) -> State:
    """Choose which of the instigator's stats the assistants help."""
    if aside := state.seat.aside:
        state = state.seated(aside=replace(aside, stat=name))
    return set_target(state, value)


def finish_help(state: State) -> State:
    aside = state.seat.aside
    if aside is None:
        return state
    state = ask_afresh(state).seated(
        aside=None,
        challenge=aside.challenge,
        task=aside.task,
        character=aside.character,
        modifier=aside.modifier,
    )
    return state.setting_up(aside.setup, state.roller)


def leave_scene(state: State) -> State:
    """Its bookmark stays, so that it can be resumed."""
    return replace(state.seated(scene=""), sheets=())

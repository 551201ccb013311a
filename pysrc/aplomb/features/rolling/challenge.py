"""Setting the challenge: by hand, from a link, or from a scene."""

from dataclasses import replace

from aplomb.app import State
from aplomb.features.rolling.state import (
    ChosenRoll,
    card_is_current,
    current_setup,
    setup_of,
    with_check,
    with_secrecy,
    with_setup,
)
from aplomb.games.catalogue import kind_of
from aplomb.games.secrets import can_be_secret
from aplomb.model import Challenge, PartyStep, Setup, Step, SuspendedAttempt

_SECRETS_KEPT = 12


def mark_card_earlier(state: State) -> State:
    """Make the card on show an earlier one, which says nothing of the challenge on the table."""
    return state.with_table(challenge_number=state.table.challenge_number + 1)


def _remember_secret(state: State) -> State:
    """Keep the target of a secret challenge as it leaves the table, for when its link is opened."""
    leaving = state.table.challenge
    if not (leaving.label and leaving.has_target):
        return state
    secrets = [each for each in state.table.secrecy.secrets if each.label != leaving.label]
    if leaving.secret:
        secrets.append(leaving)
    return with_secrecy(state, secrets=tuple(secrets[-_SECRETS_KEPT:]))


def set_challenge(state: State, challenge: Challenge) -> State:
    """Put another challenge on the table. A task that was there is set aside."""
    if challenge == state.table.challenge:
        return state
    scene = state.table.scene if challenge.game == state.game.key else ""
    keeps_secrets = challenge.secret if challenge.has_target else state.table.secrecy.keeps_secrets
    state = mark_card_earlier(_remember_secret(finish_help(state)))
    state = state.with_table(challenge=challenge, scene=scene, task="")
    return with_secrecy(state, keeps_secrets=keeps_secrets)


def show_challenge(state: State, challenge: Challenge) -> State:
    """Put a challenge on the table, and show it on the Roll tab."""
    return set_challenge(state, challenge).with_table(fighting=False).back_at_table()


def take_passed_total(state: State, challenge: Challenge) -> State:
    """Make the other side's total the target. A contest on the table takes it as its next round."""
    current = state.table.challenge
    same_kind = current.game == challenge.game and current.kind == challenge.kind
    same_label = challenge.label == current.label or not (challenge.label and current.label)
    if current.needs and same_kind and same_label and challenge.needs in (0, current.needs):
        this_round = replace(
            current.with_target(challenge.target),
            plain_outcomes=challenge.plain_outcomes,
            secret=False,
        )
        state = state.with_table(challenge=this_round, fighting=False).back_at_table()
    else:
        state = show_challenge(state, challenge)
    return mark_card_earlier(state)


def set_game(state: State, key: str) -> State:
    """Switch to another game, which starts with a blank challenge."""
    if key != state.game.key:
        state = set_challenge(state, Challenge(key))
    state = state.with_table(fighting=state.table.fighting and state.game.has_fights)
    return replace(state, sheets=())


def set_kind(state: State, kind: str) -> State:
    """Change the kind of attempt. A label or a call stays, unless it is used or is a task's."""
    state = finish_help(state)
    challenge = state.table.challenge
    if kind != challenge.kind:
        is_stale = card_is_current(state) or challenge.needs
        kept = Challenge(challenge.game) if is_stale else challenge
        challenge = Challenge(challenge.game, kind, label=kept.label, called_roll=kept.called_roll)
    return show_challenge(state, challenge)


def edit_challenge(state: State, challenge: Challenge) -> State:
    """Change the challenge by hand. While the GM keeps secrets, any new target is secret too."""
    if challenge.has_target and can_be_secret(challenge):
        challenge = replace(challenge, secret=state.table.secrecy.keeps_secrets)
    return mark_card_earlier(state.with_table(challenge=challenge))


def change_target(state: State, target: int | None) -> State:
    """Change the target, and leave any sheet open."""
    challenge = state.table.challenge
    if target is None:  # there is nothing left to hide
        challenge = replace(challenge, secret=False)
    if challenge.with_target(target) == state.table.challenge:
        return state
    # Once a check has been rolled, a new difficulty is a new check, with no label or call.
    is_single_check = kind_of(challenge).target_type == "ladder" and not challenge.needs
    if is_single_check and card_is_current(state):
        state = _remember_secret(state)
        challenge = Challenge(challenge.game, challenge.kind)
        if not state.table.scene:  # a link's step is over, but a scene's is still its place
            state = state.with_table(step=None)
    elif isinstance(step := state.step, PartyStep):
        challenge = replace(challenge, called_roll=step.party)
    return edit_challenge(state, challenge.with_target(target))


def set_target(state: State, target: int | None) -> State:
    """Change the target, and go back to the table."""
    return change_target(state, target).back_at_table()


def set_called_roll(state: State, name: str) -> State:
    """Say what is to be rolled for the challenge. An empty name leaves that to the player."""
    challenge = state.table.challenge
    if card_is_current(state) and not (challenge.needs or state.is_on_step):
        challenge = replace(challenge, label="")  # it was for the check that has been rolled
    return edit_challenge(state, replace(challenge, called_roll=name))


def set_plain_check(state: State, target: int) -> State:
    """Set a plain check against this target."""
    return set_target(set_kind(state, state.game.kinds[0].key), target)


def start_help(state: State, kind: str) -> State:
    """Suspend the attempt on the table, so that assistants can roll to help it.

    `kind` is the kind of attempt that an assistant makes.
    """
    table = state.table
    if table.check.suspended:
        return state.back_at_table()
    state = state.with_notice("Pick the stat being helped, then roll for each assistant.")
    suspended = SuspendedAttempt(
        challenge=table.challenge,
        setup=current_setup(state),
        character=table.character,
        modifier=table.check.modifier,
        task=table.task,
    )
    state = mark_card_earlier(with_setup(state, Setup(), state.roller_id).back_at_table())
    challenge = Challenge(state.game.key, kind, label=table.challenge.label)
    state = state.with_table(challenge=challenge, character="", task="")
    return with_check(state, suspended=suspended, modifier=0)


def choose_helped_stat(state: State, name: str, value: int) -> State:
    """Choose which stat of the helped character the assistants roll against."""
    if suspended := state.table.check.suspended:
        state = with_check(state, suspended=replace(suspended, stat=name))
    return set_target(state, value)


def finish_help(state: State) -> State:
    """Put the suspended attempt back on the table, if there is one, with the help it was given."""
    suspended = state.table.check.suspended
    if suspended is None:
        return state
    state = mark_card_earlier(state).with_table(
        challenge=suspended.challenge, task=suspended.task, character=suspended.character
    )
    state = with_check(state, suspended=None, modifier=suspended.modifier)
    return with_setup(state, suspended.setup, state.roller_id)


def is_passed_total(step: Step) -> bool:
    """Say whether a step's target is what the other side has rolled, and so good for one roll."""
    return kind_of(step.challenge).target_type == "number" and step.challenge.target is not None


def forget_rank_for_other_call(state: State, before: State) -> State:
    """Drop a rank that was chosen with no character, such as untrained, once the call changes."""
    setup = setup_of(state, "")
    has_new_call = before.table.challenge.called_roll != state.table.challenge.called_roll
    if not (has_new_call and before.table.challenge.called_roll) or setup != setup_of(before, ""):
        return state
    return with_setup(state, replace(setup, skill=None), "")


def show_table(state: State, fighting: bool) -> State:
    """Show the Fight tab or the Roll tab."""
    if fighting != state.table.fighting:
        state = with_check(state.with_table(fighting=fighting), plain_roll="")
        state = state.with_selection(ChosenRoll())
    return state.back_at_table()

"""Putting a challenge on the table, and changing it by hand.

A task is changed only from its own sheet. Any other change to its challenge starts a plain check,
and the task waits.
"""

from aplomb.app import State
from aplomb.features.rolling.places import ANSWER_HERE
from aplomb.features.rolling.state import (
    ChosenRoll,
    card_is_current,
    setup_of,
    with_check,
    with_secrecy,
    with_setup,
)
from aplomb.games.catalogue import kind_of
from aplomb.games.secrets import can_be_secret
from aplomb.model import (
    ASSISTANT,
    Challenge,
    CheckStep,
    ContestInPlay,
    Helping,
    InPlay,
    PartyStep,
    Roll,
    Setup,
    Step,
    WaitingTotal,
)
from aplomb.model.immutable import replace

_SECRETS_KEPT = 12
_TOTALS_KEPT = 20


def mark_card_earlier(state: State) -> State:
    """Make the card on show an earlier one, which says nothing of the challenge on the table."""
    return state.with_table(challenge_number=state.table.challenge_number + 1)


def _remember_secret(state: State) -> State:
    """Keep the target of a secret challenge as it leaves the table, for when its link is opened."""
    leaving = state.table.challenge
    if not (leaving.id and leaving.secret and leaving.has_target):
        return state
    others = [each for each in state.table.secrecy.secrets if each.id != leaving.id]
    return with_secrecy(state, secrets=(*others, leaving)[-_SECRETS_KEPT:])


def _remember_total(state: State) -> State:
    """Keep a contest's waiting total as it leaves the table, for when it is resumed."""
    leaving = state.table.on_table
    if not isinstance(leaving, ContestInPlay):
        return state
    others = [each for each in state.table.waiting_totals if each.task != leaving.task]
    if leaving.total is not None:
        others.append(WaitingTotal(leaving.task, leaving.total, leaving.total_id))
    return state.with_table(waiting_totals=tuple(others[-_TOTALS_KEPT:]))


def set_challenge(state: State, challenge: Challenge, on_table: InPlay | None = None) -> State:
    """Put another challenge on the table, and say what it is for. None is a plain check."""
    state = finish_help(state).with_table(is_on_step=False)
    if (challenge, on_table) == (state.table.challenge, state.table.on_table):
        return state
    scene = state.table.scene if challenge.game == state.game.key else ""
    keeps_secrets = challenge.secret if challenge.has_target else state.table.secrecy.keeps_secrets
    state = mark_card_earlier(_remember_total(_remember_secret(state)))
    state = state.with_table(challenge=challenge, on_table=on_table, scene=scene)
    return with_secrecy(state, keeps_secrets=keeps_secrets)


def show_challenge(state: State, challenge: Challenge, on_table: InPlay | None = None) -> State:
    """Put a challenge on the table, and show it on the Roll tab."""
    return set_challenge(state, challenge, on_table).with_table(fighting=False).back_at_table()


def answer_here(state: State, roll: Roll, challenge: Challenge) -> State:
    """Make the total of a roll that went first the target on this phone."""
    in_contest = ANSWER_HERE.first(state, roll, challenge)
    return in_contest or mark_card_earlier(
        show_challenge(state, replace(challenge, needs=0, id=""))
    )


def is_first_visit(state: State) -> bool:
    """Say whether nothing has been rolled, set or saved here, so that the game is still open."""
    is_blank = state.table.challenge == Challenge(state.game.key) and not state.table.step
    return is_blank and not (state.table.last_roll_number or state.records.keys("character:"))


def set_game(state: State, key: str) -> State:
    """Switch to another game, which starts with a blank challenge."""
    if key != state.game.key:
        state = set_challenge(state, Challenge(key))
    return state.with_table(fighting=state.table.fighting and state.game.has_fights)


def set_kind(state: State, kind: str) -> State:
    """Change the kind of attempt. A label or a call stays, unless it is used or is a task's."""
    state = finish_help(state)
    challenge = state.table.challenge
    if kind == challenge.kind:
        return state.with_table(fighting=False).back_at_table()
    kept = Challenge(challenge.game) if card_is_current(state) or state.table.task else challenge
    return show_challenge(
        state, Challenge(challenge.game, kind, label=kept.label, called_roll=kept.called_roll)
    )


def as_picked(state: State, challenge: Challenge) -> Challenge:
    """Give a challenge whose target was picked by hand. While the GM keeps secrets, it is one."""
    if challenge.has_target and can_be_secret(challenge):
        return replace(challenge, secret=state.table.secrecy.keeps_secrets)
    return challenge


def _start_check(state: State, challenge: Challenge) -> State:
    """Start a plain check by hand. A link's step is over, but a scene's is still its place."""
    state = set_challenge(state, as_picked(state, challenge))
    return state if state.table.scene else state.with_table(step=None)


def edit_challenge(state: State, challenge: Challenge) -> State:
    """Change the plain check, the party check or the help that is on the table."""
    if state.table.task:
        return _start_check(state, replace(challenge, needs=0, id=""))
    is_still_step = state.table.is_on_step and isinstance(state.step, CheckStep | PartyStep)
    state = state.with_table(challenge=as_picked(state, challenge), is_on_step=is_still_step)
    return mark_card_earlier(state)


def aim(state: State, challenge: Challenge) -> State:
    """Take the challenge on the table with another target, or with other dice to beat."""
    contest = state.table.on_table
    if isinstance(contest, ContestInPlay) and challenge.needs:  # it is for the next round
        total_id = "" if challenge.target is None else state.environment.token
        contest = replace(contest, total=challenge.target, total_id=total_id)
        return mark_card_earlier(state.with_table(challenge=challenge, on_table=contest))
    # Another secret target is another secret, which the last one's link must not open.
    return edit_challenge(_remember_secret(state), replace(challenge, id="", total_id=""))


def change_target(state: State, target: int | None) -> State:
    """Change the target, and leave any sheet open."""
    challenge = state.table.challenge
    if target is None:  # there is nothing left to hide
        challenge = replace(challenge, secret=False)
    if replace(challenge.with_target(target), total_id=challenge.total_id) == state.table.challenge:
        return state
    # Beside a task, or once a check has been rolled, a new difficulty is a new check.
    if kind_of(challenge).target_type == "ladder" and (state.table.task or card_is_current(state)):
        return _start_check(state, Challenge(challenge.game, challenge.kind, target))
    return aim(state, challenge.with_target(target))


def set_target(state: State, target: int | None) -> State:
    """Change the target, and go back to the table."""
    return change_target(state, target).back_at_table()


def set_called_roll(state: State, name: str) -> State:
    """Say what is to be rolled for the challenge. An empty name leaves that to the player."""
    challenge = state.table.challenge
    if state.table.task or (card_is_current(state) and not state.table.is_on_step):
        challenge = replace(challenge, label="")  # it was for the task, or for the last check
    return edit_challenge(state, replace(challenge, called_roll=name))


def set_plain_check(state: State, target: int) -> State:
    """Set a plain check against this target."""
    return set_target(set_kind(state, state.game.kinds[0].key), target)


def start_help(state: State, kind: str) -> State:
    """Let assistants roll, with this kind of attempt, to help with what is on the table."""
    table = state.table
    if isinstance(table.on_table, Helping):
        return state.back_at_table()
    state = state.with_notice("Pick the stat being helped, then roll for each assistant.")
    helping = Helping(table.challenge, table.on_table, state.roller_id, table.check.modifier)
    challenge = Challenge(state.game.key, kind, label=table.challenge.label)
    state = state.with_table(challenge=challenge, on_table=helping, character="")
    return with_check(mark_card_earlier(state.back_at_table()), modifier=0)


def choose_helped_stat(state: State, name: str, value: int) -> State:
    """Choose which stat of the helped character the assistants roll against."""
    if helping := state.table.helping:
        state = state.with_table(on_table=replace(helping, stat=name))
    return set_target(state, value)


def finish_help(state: State) -> State:
    """Put back on the table whatever assistants have been rolling for, if they have."""
    helping = state.table.helping
    if helping is None:
        return state
    state = mark_card_earlier(with_setup(state, Setup(), ASSISTANT))
    state = state.with_table(
        challenge=helping.challenge, on_table=helping.was, character=helping.character
    )
    return with_check(state, modifier=helping.modifier)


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

"""Keeping a secret target when another tab, or the players' link to it, comes back to the table."""

from dataclasses import replace

from aplomb.app import State
from aplomb.features.rolling.state import with_secrecy
from aplomb.games.secrets import public_challenge
from aplomb.model import Step, TableState


def follow_secrecy(state: State, before: State) -> State:
    """If another tab has made this same challenge secret or public, do the same in this one."""
    ours = state.table.challenge
    latest = state.records.single(TableState).challenge  # as any tab last saved it
    if ours != before.table.challenge or latest != replace(ours, secret=not ours.secret):
        return state
    return with_secrecy(state.with_table(challenge=latest), keeps_secrets=latest.secret)


def is_our_secret_challenge(state: State, step: Step) -> bool:
    """Say whether a link is the players' version of the secret challenge on this table."""
    ours, linked = state.table.challenge, step.challenge
    if not (ours.has_target and ours.secret):  # a player's last difficulty is not the GM's secret
        return False
    if linked == replace(ours, secret=False):
        # The link was made before the target became secret. Only a label shows that it is ours.
        return bool(ours.label)
    if not linked.secret or linked.label not in (ours.label, ""):
        return False
    public = replace(public_challenge(ours), label=linked.label)
    return linked in (public, replace(public.with_target(None), secret=True))

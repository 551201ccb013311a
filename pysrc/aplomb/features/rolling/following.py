"""Carrying a correction on to the rolls that were built on the corrected one."""

from collections.abc import Iterable

from aplomb.app import State
from aplomb.features.rolling.help import read_help, rolls_helped_by
from aplomb.features.rolling.kinds import roll_kind
from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.model import (
    Challenge,
    Character,
    ContestInPlay,
    DeletedRoll,
    Helping,
    InPlay,
    LoggedRoll,
    Roll,
    TableState,
    ledger,
    number,
    short_id,
)
from aplomb.model.immutable import replace
from aplomb.store import log, rolls

SET_SINCE = "that was set after this roll, by hand or in a merge. If it is wrong, set it again."


def mention_points_that_stand(before: State, state: State, old: LoggedRoll) -> State:
    """Say so if a correction to a claim leaves someone's CP as they were."""
    for claim in old.claims:
        was, now = (each.records.get(Character, claim.hero) for each in (before, state))
        if was and now and was.points == now.points:
            lines = (ledger.find_line(each, old.id) for each in (was, now))
            if len({line.counted_points if line else 0 for line in lines}) > 1:
                state = state.adding_notice(
                    f"{now.title} stays at {number(now.points)} CP: {SET_SINCE}"
                )
    return state


def with_help_as_it_is(state: State, roll: Roll) -> Roll:
    """Give a roll what each of its assistants' cards now says. A deleted one gives nothing."""
    parts = []
    for part in roll.attempt.parts:
        if part.help and (result := read_help(state.records, part.help)):
            parts.append(result.adjustment)
        elif not (part.help and state.records.get(DeletedRoll, part.help.roll)):
            parts.append(part)
    return replace(roll, attempt=replace(roll.attempt, parts=tuple(parts)))


def _with_total(table: TableState, total_id: str, total: int | None) -> TableState:
    """Change a total wherever it waits to be answered. None takes it away."""
    new_id = "" if total is None else total_id

    def in_challenge(challenge: Challenge) -> Challenge:
        is_its = challenge.total_id == total_id
        return replace(challenge, target=total, total_id=new_id) if is_its else challenge

    def in_contest(in_play: InPlay | None) -> InPlay | None:
        if isinstance(in_play, ContestInPlay) and in_play.total_id == total_id:
            return replace(in_play, total=total, total_id=new_id)
        return in_play

    on_table = table.on_table
    if isinstance(on_table, Helping):
        challenge = in_challenge(on_table.challenge)
        on_table = replace(on_table, challenge=challenge, was=in_contest(on_table.was))
    else:
        on_table = in_contest(on_table)
    waiting = [each for each in table.waiting_totals if each.total_id != total_id]
    if total is not None:
        waiting += [
            replace(each, total=total) for each in table.waiting_totals if each not in waiting
        ]
    return replace(
        table,
        challenge=in_challenge(table.challenge),
        on_table=on_table,
        waiting_totals=tuple(waiting),
    )


def _follow_total(state: State, old: Roll) -> tuple[State, list[Roll]]:
    """Give a corrected total to the table, and to the rolls that answered it on this phone."""
    new, total_id = state.records.get(Roll, old.id), short_id(old.id)
    if new is None:
        return replace(state, table=_with_total(state.table, total_id, None)), []
    total = int(cards.read(new).total)
    if total == cards.read(old).total:
        return state, []
    state = replace(state, table=_with_total(state.table, total_id, total))
    answers = []
    for roll in log.later_rolls_naming(state.records, old.id, total_id):
        challenge = roll.attempt.challenge
        if (challenge.total_id, challenge.target) == (total_id, cards.read(old).total):
            attempt = replace(roll.attempt, challenge=replace(challenge, target=total))
            answers.append(replace(roll, attempt=attempt))
    return state, answers


def follow_corrections(state: State, corrected: Iterable[LoggedRoll]) -> State:
    """Regrade each roll that used the help, or answered the total, of one of these."""
    said = []
    for old in (roll for roll in corrected if isinstance(roll, Roll)):
        kind = kind_of(old.attempt.challenge)
        updated: list[Roll] = []
        if cards.read(old).help_text:
            helped = rolls_helped_by(state.records, old.id)
            updated = [new for roll in helped if (new := with_help_as_it_is(state, roll)) != roll]
        elif kind.answered_by:
            state, updated = _follow_total(state, old)
        for roll in updated:
            roll = roll_kind(state, roll.attempt).follow_outcome(roll, state.environment.throw)
            state = replace(state, records=rolls.change(state.records, roll, state.environment.now))
            card = cards.read(roll)
            said.append(f"Roll {roll.number} is now {card.headline}, {number(card.total)}.")
    return state.adding_notice(" ".join(said)) if said else state

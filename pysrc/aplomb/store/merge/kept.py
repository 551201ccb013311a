"""The arrival of a hero who is kept on their own phone, and whose figures there stand."""

from aplomb.games.catalogue import GAMES
from aplomb.model import Character, LedgerLine, Roll, ledger, new_id
from aplomb.model.immutable import replace
from aplomb.model.players import Player
from aplomb.store.merge.arrival import Arrival
from aplomb.store.merge.questions import Question, Questions, question_id
from aplomb.store.players import kept_player
from aplomb.store.records import Records
from aplomb.store.totals import Total, totals_of


def _figure(total: Total, merged: Character, theirs: Character) -> LedgerLine | None:
    """Give the line that sets a total to the hero's own, in place of this phone's changes to it."""
    value = total.value(replace(merged, ledger=theirs.ledger))
    if total.value(merged) == value:
        return None
    their_ids = {line.id for line in theirs.ledger}
    left_out = (
        line.id for line in merged.ledger if total.change(line) and line.id not in their_ids
    )
    line_id = new_id(ledger.next_time(merged, 0), f"own-{total.field.removesuffix('_set')}")
    return total.with_figure(LedgerLine(line_id, is_answer=True, left_out=tuple(left_out)), value)


def _give_way(merged: Character, ours: Character, theirs: Character, now: int) -> Character:
    """Bring a working copy to the hero's own figures. `merged` has the lines of both already."""
    health_of, our_ids = GAMES[merged.game].health.health_of, {line.id for line in ours.ledger}
    if health_of(replace(merged, ledger=ours.ledger)) == health_of(
        replace(merged, ledger=theirs.ledger)
    ):
        # The figure need not give way, so this phone keeps its own lines, which Fix can correct.
        lines = (
            line
            for line in merged.ledger
            if line.id in our_ids or not (line.health or line.health_set)
        )
        merged = ledger.merge_lines(replace(merged, ledger=tuple(lines)), ours.ledger)
    figures = (_figure(total, merged, theirs) for total in totals_of(merged))
    added = [replace(line, changed=now) for line in figures if line]
    counted, own = merged.persistent_conditions(), theirs.persistent_conditions()
    if counted != own:
        line_id = new_id(ledger.next_time(merged, 0), "own-conditions")
        added.append(LedgerLine(line_id, cured=tuple(counted), inflicted=tuple(own.elements())))
    return ledger.merge_lines(merged, added)


def _may_be_from_another_phone(player: Player, theirs: Character, arrival: Arrival) -> bool:
    """Say whether a hero lacks entries that they last sent, or has new ones from others' rolls."""
    sent_ids, their_ids = ({line.id for line in each.ledger} for each in (player, theirs))
    dropped = ledger.last_drop(theirs.ledger)
    if player.has_arrived and any(each > dropped for each in sent_ids - their_ids):
        return True
    new_ids = their_ids - sent_ids
    rolls = (each for each in arrival.records if isinstance(each, Roll))
    return any(roll.id in new_ids and roll.character != theirs.id for roll in rolls)


def _is_from_their_phone(
    player: Player, theirs: Character, arrival: Arrival, questions: Questions
) -> bool:
    """Say whether a backup is a hero's own. If that is in doubt, the GM is asked."""
    if not _may_be_from_another_phone(player, theirs, arrival):
        return True
    question = Question(
        question_id(theirs.id, "phone"),
        f"Is this backup from {theirs.title}’s own phone?",
        {"yes": "Yes: its figures stand", "no": "No: keep the figures here"},
        stand_in="no",
    )
    return questions.ask(question) == "yes"


def _brings_own_figures(
    player: Player, theirs: Character, arrival: Arrival, questions: Questions
) -> bool:
    """Say whether a hero arrives as they now are on their own phone."""
    known = ledger.merge_lines(replace(theirs, ledger=player.ledger), theirs.ledger)
    has_news = known.ledger != player.ledger
    if arrival.by_link:  # only an older link of theirs does not
        return has_news or not player.has_arrived or theirs.ledger == player.ledger
    return has_news and _is_from_their_phone(player, theirs, arrival, questions)


def take_in(
    start: Records,
    records: Records,
    theirs: Character,
    arrival: Arrival,
    questions: Questions,
    now: int,
) -> Records:
    """Settle a hero's figures, if they are kept elsewhere. `start` is from before the merge."""
    player, merged = kept_player(records, theirs.id), records.get(Character, theirs.id)
    if not (player and merged):
        return records
    ours = start.get(Character, theirs.id) or theirs
    if not _brings_own_figures(player, theirs, arrival, questions):
        return records.with_record(replace(merged, ledger=ours.ledger))
    records = records.with_record(replace(player, ledger=theirs.ledger, has_arrived=True))
    return records.with_record(_give_way(merged, ours, theirs, now))

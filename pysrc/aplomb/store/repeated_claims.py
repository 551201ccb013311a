"""Finding character points (CP) that are claimed on two phones for one roll.

A player rolls, and calls out the total for the GM to enter. That makes two rolls, and nothing
shows that they are one, except that they have the same total and CP, at about the same time.
"""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.games import cards
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import time_of_id
from aplomb.model.rolls import Roll
from aplomb.model.words import number
from aplomb.store import rolls
from aplomb.store.questions import Questions
from aplomb.store.records import Records

_CALLED_OUT_WITHIN = 10 * 60_000  # milliseconds


def _may_be_one_roll(one: LedgerLine, other: LedgerLine) -> bool:
    apart = abs(time_of_id(one.id) - time_of_id(other.id))
    are_alike = (one.total, one.points) == (other.total, other.points)
    return are_alike and (one.entered or other.entered) and apart <= _CALLED_OUT_WITHIN


def _claims(lines: Iterable[LedgerLine]) -> list[LedgerLine]:
    return [line for line in lines if line.claim_changed and line.counted_points]


def seems_claimed_elsewhere(records: Records, hero: Character, roll: Roll) -> bool:
    """Say whether a hero seems to have this roll's CP already, from a roll on another phone."""
    saved = ledger.find_line(hero, roll.id)
    if saved and saved.agreed:  # a merge has asked, and has given them back if so
        return saved.unclaimed
    card = cards.read(roll)
    own = LedgerLine(roll.id, points=card.points_offered, total=card.total, entered=roll.entered)
    return any(
        _may_be_one_roll(own, line) and rolls.find(records, line.id) is None
        for line in _claims(hero.ledger)
    )


def _repeats(ours: Character, theirs: Character) -> list[LedgerLine]:
    """List the claims in one copy that seem to repeat a claim that only the other copy has."""
    unpaired = _claims(ledger.lines_only_in(theirs, ours))
    repeats = []
    for our_line in _claims(ledger.lines_only_in(ours, theirs)):
        their_line = next((each for each in unpaired if _may_be_one_roll(our_line, each)), None)
        if their_line:
            unpaired.remove(their_line)
            # The repeat is the entered one, or the later if both were, so that phones agree.
            repeats.append(max(our_line, their_line, key=lambda line: (line.entered, line.id)))
    return repeats


def settle(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character:
    """Ask whether a roll on one phone is the one whose total was entered on the other."""
    repeated = _repeats(ours, theirs)
    if not repeated:
        return merged
    once = both = merged
    for line in repeated:
        # Each answer is dated, so that it reaches the other phone. If the two phones answer
        # differently, "both" wins, since somebody had to choose it.
        agreed = replace(line, agreed=True, changed=line.changed + 1)
        given_back = replace(agreed, unclaimed=True, claim_changed=line.claim_changed + 1)
        once = ledger.merge_lines(once, [given_back])
        both = ledger.merge_lines(both, [replace(agreed, claim_changed=line.claim_changed + 2)])
    options = {
        "once": f"{number(once.points)} CP: it was the same roll",
        "both": f"{number(merged.points)} CP: they were different rolls",
    }
    text = (
        f"{merged.title} claimed CP on both phones for the same total, at about the same time. "
        "Was it one roll?"
    )
    answer = questions.ask(f"{merged.id} claims", text, options, "once")
    return once if answer == "once" else both

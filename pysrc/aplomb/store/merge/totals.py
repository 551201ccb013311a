"""The one rule by which two copies' health, CP and LUC are merged.

Ledger lines are the same only if their ids are. If both phones have changed a total since they last
met, nothing shows whether they counted the same things, so the merge asks and saves the answer.
"""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from aplomb.model import Character, LedgerLine, ledger, new_id, time_of_id
from aplomb.model.immutable import replace
from aplomb.store.merge import describing
from aplomb.store.merge.questions import Question, Questions, question_id
from aplomb.store.totals import HEALTH_SET, POINTS_SET, Total, totals_of

Lines = Sequence[LedgerLine]


def _value(total: Total, character: Character, lines: Iterable[LedgerLine]) -> Any:
    """Give what a total would be if the character's ledger held these lines, in this order."""
    return total.value(replace(character, ledger=tuple(lines)))


def _since_last_fresh(total: Total, copy: Character, before: str) -> Lines:
    """List a copy's lines before an id, from the last time that it was unhurt or had full LUC."""
    lines = [line for line in copy.ledger if line.id < before and total.is_touched_by(line)]
    count = len(lines)
    while count and _value(total, copy, lines[:count]) != _value(total, copy, ()):
        count -= 1
    return lines[count:]


def _changes(total: Total, copy: Character, other: Character, merged: Character) -> Lines:
    """List the lines by which one copy has changed a total, and that the other has not heard of.

    That is any line which the other lacks, or has with another effect. These are not listed:
    - A line from before a figure that both copies have. That figure has settled it.
    - A wound that had healed here, or LUC that was refilled, before the other started afresh.
    - A fresh start here, if the other had nothing to heal or to refill at that time.
    - A line that the other had, and has since dropped or answered a question about.
    - This copy's version of a line, if the other's version was made from it.
    """
    others, merged_lines = ({line.id: line for line in each.ledger} for each in (other, merged))
    figures = [line for line in other.ledger if total.figure(line) is not None]
    our_figures = {line.id for line in copy.ledger if total.figure(line) is not None}
    settled = max((time_of_id(line.id) for line in figures if line.id in our_figures), default=0)
    # What came before the other's fresh start matters only if this copy still had it open then.
    reset = max((line.id for line in figures if total.is_reset(line)), default="")
    still_open = _since_last_fresh(total, copy, reset)

    def effect(line: LedgerLine) -> object:
        return total.change(line) or None, total.figure(line)

    def is_new(line: LedgerLine) -> bool:
        theirs = others.get(line.id, LedgerLine(line.id))
        last_counted = max((time_of_id(line.id), *line.given, *line.taken_back))
        if effect(line) == effect(theirs) or last_counted < settled:
            return False
        if line.id < reset and line not in still_open:
            return False
        if total.is_reset(line):
            return bool(_since_last_fresh(total, other, line.id))
        if line.id not in others:  # they may have had it, and dropped it as healed
            knowing = [figure for figure in figures if line.id in figure.left_out]
            return not any(figure.is_answer or not line.changed for figure in knowing)
        # Of two versions, the later is a change. So is the earlier, if the later never knew of it.
        was_missed = bool(theirs.replaces) and theirs.replaces[0] < line.changed
        was_missed = was_missed and line.changed not in (*theirs.replaces, theirs.changed)
        return was_missed or effect(merged_lines.get(line.id, line)) != effect(theirs)

    return [line for line in copy.ledger if is_new(line)]


def _count_all_points(merged: Character, sides: Sequence[tuple[Character, Lines]]) -> int:
    """Count both phones' CP. A figure that only one has counts for the difference it made there."""
    all_answered = all(any(line.is_answer for line in changes) for _, changes in sides)
    figures = {line.id for _, changes in sides for line in changes if line.points_set is not None}
    # Two answers may each have dropped the same repeat, so then neither is counted.
    ignored = {line.id for line in merged.ledger if line.is_answer and all_answered} & figures

    def points(copy: Character, without: set[str]) -> int:
        lines = (line for line in copy.ledger if line.id not in without)
        return replace(copy, ledger=tuple(lines)).points

    differences = (points(copy, ignored) - points(copy, figures) for copy, _ in sides)
    return points(merged, figures) + sum(differences)


def _count_all(total: Total, merged: Character, sides: Sequence[tuple[Character, Lines]]) -> Any:
    """Count both phones' changes. Those that a figure knew nothing of go on top of it."""
    if total.field == POINTS_SET:
        return _count_all_points(merged, sides)
    changes = [line for _, lines in sides for line in lines]
    last = max((line.id for line in changes if line.is_answer or line.drops_wounds), default="")
    unknown = []
    for copy, lines in sides:
        if not ledger.find_line(copy, last):
            left_out = ledger.left_out_ids(each for each in copy.ledger if each in lines)
            unknown += [
                line
                for line in lines
                if line.id < last and total.change(line) and line.id not in left_out
            ]
    unknown_ids = {line.id for line in unknown if not line.replaces}
    known = [line for line in merged.ledger if line.id not in unknown_ids]
    in_order = [line for line in known if line.id <= last]
    in_order += [line for line in unknown if line.id in unknown_ids]
    return _value(total, merged, [*in_order, *(line for line in known if line.id > last)])


def _is_merged(total: Total, line: LedgerLine, merged: Character) -> bool:
    """Say whether this version of a line is the one that changes the total in the merged ledger."""
    kept = ledger.find_line(merged, line.id)
    return bool(kept and total.change(kept) and total.change(kept) == total.change(line))


def _ask(
    total: Total, merged: Character, ours: Character, theirs: Character, questions: Questions
) -> LedgerLine | None:
    """Ask which figure is right, and give the line that saves it; or None if there is no doubt."""
    here, there = _changes(total, ours, theirs, merged), _changes(total, theirs, ours, merged)
    our_value, their_value = (_value(total, merged, each.ledger) for each in (ours, theirs))
    if here and there:
        # Two rolls that the app threw are two rolls, but both phones may have counted one hit.
        are_rolls = not any(
            line.by_hand or total.figure(line) is not None for line in (*here, *there)
        )
        if are_rolls and total.field != HEALTH_SET:
            return None
    else:
        both = ledger.merge_lines(ours, theirs.ledger).ledger
        if _value(total, merged, both) == (their_value if there else our_value):
            return None

    everything = _count_all(total, merged, ((ours, here), (theirs, there)))
    choices = [  # each with the changes that it leaves out
        (everything, (), "everything counted"),
        (our_value, there, "as on this phone"),
        (their_value, here, "as on the other phone"),
    ]
    # Choices that read the same are one, and stand for the first of them.
    same = {total.describe(value): (value, dropped) for value, dropped, _ in reversed(choices)}
    options = {}
    for value, _, why in (*choices[1:], choices[0]):
        figure = total.describe(value)
        if figure in options and why != choices[0][2]:
            why = "as on both phones"
        elif figure in options:
            continue
        options[figure] = f"{figure}: {why}"
    question = Question(
        question_id(merged.id, total.name),
        f"Both phones have changed {merged.title}’s {total.name}. Which figure is right?",
        options,
        stand_in=total.describe(everything),
        details={
            "On this phone": [describing.describe_line(total, line) for line in here],
            "On the other": [describing.describe_line(total, line) for line in there],
        },
    )
    value, dropped = same[questions.ask(question)]

    # Lines that are gone from the merged ledger are listed too, so that they are not asked again.
    # Of two versions of one line, the merged one is left out only if it is the one not chosen.
    shared = {line.id for line in ours.ledger} & {line.id for line in theirs.ledger}
    left_out = {
        line.id
        for line in dropped
        if not total.is_reset(line) and (line.id not in shared or _is_merged(total, line, merged))
    }
    left_out |= {line.id for line in (*here, *there) if not ledger.find_line(merged, line.id)}
    # Two phones that give one answer to one question write the same line.
    asked = sorted((line.id, ledger.last_time(line)) for line in (*here, *there))
    token = f"agreed-{zlib.crc32(repr((total.name, asked, value)).encode()):08x}"
    answer = LedgerLine(new_id(ledger.next_time(merged, 0), token), is_answer=True)
    return total.with_figure(replace(answer, left_out=tuple(sorted(left_out))), value)


def settle(
    merged: Character, ours: Character, theirs: Character, questions: Questions, now: int
) -> Character:
    """Ask about each total that is in doubt. `merged` has the lines of both copies already."""
    if ours.ledger == theirs.ledger == merged.ledger:
        return merged
    answers = [_ask(total, merged, ours, theirs, questions) for total in totals_of(merged)]
    return ledger.merge_lines(merged, [replace(each, changed=now) for each in answers if each])

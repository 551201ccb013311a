"""Merging two copies of a character: their fields, and their CP and LUC."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.words import number, quoted, signed
from aplomb.rules import AplombError
from aplomb.store import describing, stamps
from aplomb.store.changes import Change
from aplomb.store.questions import Questions

# Links of format 1 carried no id. A character from one is given an id that starts with this.
FROM_OLD_LINK = "link-"


def _is_copy_of(copy: Character, original: Character) -> bool:
    """Say whether two characters with different ids may be one, parted by a format 1 link."""
    if not copy.name or (copy.game, copy.name) != (original.game, original.name):
        return False
    if not all(ledger.find_line(each, ledger.OPENING_TOTAL) for each in (copy, original)):
        return False
    if copy.id < original.id:  # the copy came later, and an id from a link sorts last
        return False
    alike = (copy.stats, copy.rolls) == (original.stats, original.rolls)
    return alike or copy.id.startswith(FROM_OLD_LINK)


def find_copies(ours: Sequence[Character], theirs: Sequence[Character]) -> dict[str, Character]:
    """Give the original of each character who may be a copy from a format 1 link, by its id.

    Two who are together on either phone are two characters.
    """
    on_both = {each.id for each in ours} & {each.id for each in theirs}
    originals: dict[str, Character] = {}
    paired = set(on_both)
    for one in ours:
        for other in theirs:
            for copy, original in ((one, other), (other, one)):
                if not {copy.id, original.id} & paired and _is_copy_of(copy, original):
                    originals[copy.id] = original
                    paired |= {copy.id, original.id}
    return originals


def _lines_missing_from(character: Character, other: Character) -> list[LedgerLine]:
    known = {line.id for line in character.ledger}
    return [line for line in other.ledger if line.id not in known]


def _perhaps_inside(total: LedgerLine, ours: Character, theirs: Character) -> list[LedgerLine]:
    """List the lines that a bare total may already include.

    They are those that only the copy without this total has, and that are no later than it.
    """
    if (total in ours.ledger) == (total in theirs.ledger):
        return []
    having, lacking = (ours, theirs) if total in ours.ledger else (theirs, ours)
    lines = _lines_missing_from(having, lacking)
    return [line for line in lines if (line.claim_changed or line.changed) <= total.changed]


def _count_luck_once(merged: Character, ours: Character, theirs: Character) -> Character:
    for total in merged.ledger:
        if total.id.endswith(ledger.LUCK_TOTAL):
            inside = [
                line.luck
                for line in _perhaps_inside(total, ours, theirs)
                if merged.refilled <= int(line.id[:13]) <= total.changed
            ]
            if sum(inside) > 0:
                rest = replace(total, luck=max(0, total.luck - sum(inside)))
                merged = ledger.overwrite_line(merged, rest, now=0)
    return merged


def _ask_total(
    questions: Questions, character: Character, why: str, totals: dict[int, str], likely: int
) -> int:
    options = {str(total): f"{number(total)} CP, {words}" for total, words in totals.items()}
    text = f"{why} Which total is right for {character.title}?"
    return int(questions.ask(f"{character.id} points", text, options, str(likely)))


def _settle_opening_total(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character | None:
    """Keep a bare total from an earlier release from counting twice. None if it is in no doubt."""
    opening = ledger.find_line(merged, ledger.OPENING_TOTAL)
    if opening is None or (opening in ours.ledger and opening in theirs.ledger):
        return None
    doubtful = sum(line.counted_points for line in _perhaps_inside(opening, ours, theirs))
    total = merged.points - doubtful
    # A total from a code may be later than the one here and still lack what was earned here.
    would_lose = opening not in ours.ledger and total < ours.points
    if not (doubtful or would_lose):
        return None
    both_have_one = all(ledger.find_line(each, opening.id) for each in (ours, theirs))
    if both_have_one or not total == ours.points == theirs.points:
        totals = {merged.points: "counting both", total: "counting them once"}
        totals |= {theirs.points: "as on the other phone", ours.points: "as on this phone"}
        likely = total
        if opening.points <= 0:
            likely = merged.points
        if would_lose:
            likely = ours.points
        why = "An earlier version of Aplomb saved a total, without saying which CP it includes."
        total = _ask_total(questions, merged, why, totals, likely)
    if total == merged.points:
        return merged
    rest = replace(opening, points=opening.points + total - merged.points)
    return ledger.overwrite_line(merged, rest, now=0)


def _split_by_hand(lines: Sequence[LedgerLine]) -> tuple[list[LedgerLine], list[LedgerLine]]:
    """Sort the lines that count into the changes by hand, and the rest."""
    counting = [line for line in lines if line.counted_points and not line.agreed]
    by_hand = [line for line in counting if line.id.startswith(ledger.BY_HAND)]
    return by_hand, [line for line in counting if line not in by_hand]


def _settle_corrections(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character:
    """Ask what counts, where each phone has changed the CP by hand without the other knowing."""
    our_changes, our_claims = _split_by_hand(_lines_missing_from(theirs, ours))
    their_changes, their_claims = _split_by_hand(_lines_missing_from(ours, theirs))
    here = sum(line.points for line in our_changes)
    there = sum(line.points for line in their_changes)
    if not (here and there):
        return merged
    only_ours, only_theirs = merged.points - there, merged.points - here
    totals = {only_ours: "with this phone’s change", only_theirs: "with the other phone’s"}
    if here == there:
        totals = {only_ours: "counting it once"}
    totals[merged.points] = "with both"
    # Equal changes are likely to be one, unless they are awards on top of different claims.
    is_one_change = here == there and (here < 0 or not (our_claims or their_claims))
    likely = only_ours if is_one_change or merged.points < 0 else merged.points
    why = f"CP were changed by hand on both phones: {signed(here)} here, {signed(there)} there."
    total = _ask_total(questions, merged, why, totals, likely)
    dropped = their_changes if total == only_ours else our_changes
    if total == merged.points:
        dropped = []
    elif here == there:  # both phones must drop the same one
        dropped = max(our_changes, their_changes, key=lambda lines: lines[0].id)
    for line in (*our_changes, *their_changes):
        points = 0 if line in dropped else line.points
        merged = ledger.overwrite_line(merged, replace(line, points=points, agreed=True), now=0)
    return merged


def merge(ours: Character, theirs: Character, questions: Questions) -> Character:
    if ours.game != theirs.game:
        raise AplombError(f"The character {quoted(ours.title)} is of another game here.")

    def may_replace_edit(change: Change) -> bool:
        if change.path == ("refilled",):
            return True
        name, here, there, _ = describing.character_field(ours, theirs, change.path)
        text = (
            f"{ours.title}’s {name} was set on this phone, and the other copy has no date for it."
        )
        options = {"ours": f"Keep {here}", "theirs": f"Take {there}"}
        return questions.ask(f"{ours.id} {change.path}", text, options, "ours") == "theirs"

    merged = ledger.merge_lines(stamps.merge(ours, theirs, may_replace_edit), theirs.ledger)
    merged = _count_luck_once(merged, ours, theirs)
    settled = _settle_opening_total(merged, ours, theirs, questions)
    return settled or _settle_corrections(merged, ours, theirs, questions)

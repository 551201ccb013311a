"""Merging two copies of a character: their fields, and their ledgers.

Earlier formats saved "bare totals" of CP and LUC, with no word of which rolls they include. So one
copy may count in a total what the other has as a ledger line, and that must not count twice.
"""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine, NamedRoll
from aplomb.model.fields import time_of_id
from aplomb.model.words import name_key, number, quoted, signed
from aplomb.rules import AplombError
from aplomb.store import describing, merge_health, repeated_claims, stamps
from aplomb.store.changes import Change
from aplomb.store.questions import Questions

# Links of format 1 carried no id. A character from one is given an id that starts with this.
FROM_OLD_LINK = "link-"


def _is_copy_of(copy: Character, original: Character) -> bool:
    """Say whether one character may be a copy of another, given a new id by a format 1 link."""
    if not copy.name or (copy.game, copy.name) != (original.game, original.name):
        return False
    if not all(ledger.find_line(each, ledger.OPENING_TOTAL) for each in (copy, original)):
        return False
    if copy.id < original.id:  # the copy came later, and an id from a link sorts last
        return False
    are_alike = (copy.stats, copy.rolls) == (original.stats, original.rolls)
    return are_alike or copy.id.startswith(FROM_OLD_LINK)


def find_copies(ours: Sequence[Character], theirs: Sequence[Character]) -> dict[str, Character]:
    """Give the original of each character who may be a copy from a format 1 link, by the copy's id.

    Two characters who are together on either phone are never taken for one.
    """
    originals: dict[str, Character] = {}
    paired_ids = {each.id for each in ours} & {each.id for each in theirs}
    for our_character in ours:
        for their_character in theirs:
            pair = (our_character, their_character)
            for copy, original in (pair, pair[::-1]):
                ids = {copy.id, original.id}
                if paired_ids.isdisjoint(ids) and _is_copy_of(copy, original):
                    originals[copy.id] = original
                    paired_ids |= ids
    return originals


def _lines_perhaps_in_total(
    total: LedgerLine, ours: Character, theirs: Character
) -> list[LedgerLine]:
    """List the lines that a bare total may already include.

    They are those that only the copy without this total has, and that are no later than it.
    """
    is_ours = total in ours.ledger
    if is_ours == (total in theirs.ledger):
        return []
    lines = ledger.lines_only_in(theirs, ours) if is_ours else ledger.lines_only_in(ours, theirs)
    return [line for line in lines if (line.claim_changed or line.changed) <= total.changed]


def _count_luck_once(merged: Character, ours: Character, theirs: Character) -> Character:
    """Take out of each bare total of LUC whatever the other copy has as lines of their own."""
    for total in merged.ledger:
        if not total.id.endswith(ledger.LUCK_TOTAL):
            continue
        counted_twice = sum(
            line.luck
            for line in _lines_perhaps_in_total(total, ours, theirs)
            if merged.refilled <= time_of_id(line.id) <= total.changed
        )
        if counted_twice > 0:
            reduced = replace(total, luck=max(0, total.luck - counted_twice))
            merged = ledger.overwrite_line(merged, reduced, now=0)
    return merged


def _ask_total(
    questions: Questions, character: Character, why: str, totals: dict[int, str], *, likely: int
) -> int:
    """Ask which total of CP is right. `totals` gives the words that explain each one."""
    options = {str(total): f"{number(total)} CP, {words}" for total, words in totals.items()}
    text = f"{why} Which total is right for {character.title}?"
    return int(questions.ask(f"{character.id} points", text, options, str(likely)))


def _settle_opening_total(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character | None:
    """Keep the CP in a bare total from counting twice. Give None if there is no doubt about it."""
    opening = ledger.find_line(merged, ledger.OPENING_TOTAL)
    if opening is None or (opening in ours.ledger and opening in theirs.ledger):
        return None
    doubtful = sum(line.counted_points for line in _lines_perhaps_in_total(opening, ours, theirs))
    total = merged.points - doubtful
    # A total from a QR code may be later than the one here and still lack what was earned here.
    would_lose_points = opening not in ours.ledger and total < ours.points
    if not (doubtful or would_lose_points):
        return None

    both_have_a_total = all(ledger.find_line(each, opening.id) for each in (ours, theirs))
    totals_agree = total == ours.points == theirs.points
    if both_have_a_total or not totals_agree:
        # Where two of these are equal, the later words are shown.
        totals = {
            merged.points: "counting both",
            total: "counting them once",
            theirs.points: "as on the other phone",
            ours.points: "as on this phone",
        }
        if would_lose_points:
            likely = ours.points
        elif opening.points <= 0:
            likely = merged.points
        else:
            likely = total
        why = "An earlier version of Aplomb saved a total, without saying which CP it includes."
        total = _ask_total(questions, merged, why, totals, likely=likely)
    if total == merged.points:
        return merged
    corrected = replace(opening, points=opening.points + total - merged.points)
    return ledger.overwrite_line(merged, corrected, now=0)


def _split_corrections(lines: Sequence[LedgerLine]) -> tuple[list[LedgerLine], list[LedgerLine]]:
    """Sort the lines whose CP have not been asked about into the changes by hand, and the rest."""
    unsettled = [line for line in lines if line.counted_points and not line.agreed]
    corrections = [line for line in unsettled if line.id.startswith(ledger.BY_HAND)]
    return corrections, [line for line in unsettled if line not in corrections]


def _settle_corrections(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character:
    """Ask what counts, where each phone has changed the CP by hand without the other knowing."""
    our_corrections, our_claims = _split_corrections(ledger.lines_only_in(ours, theirs))
    their_corrections, their_claims = _split_corrections(ledger.lines_only_in(theirs, ours))
    here = sum(line.points for line in our_corrections)
    there = sum(line.points for line in their_corrections)
    if not (here and there):
        return merged

    with_ours_only = merged.points - there
    with_theirs_only = merged.points - here
    if here == there:
        totals = {with_ours_only: "counting it once"}
    else:
        totals = {
            with_ours_only: "with this phone’s change",
            with_theirs_only: "with the other phone’s",
        }
    totals[merged.points] = "with both"
    # Equal changes are likely to be one, unless they are awards on top of different claims.
    is_one_change = here == there and (here < 0 or not (our_claims or their_claims))
    likely = with_ours_only if is_one_change or merged.points < 0 else merged.points
    why = f"CP were changed by hand on both phones: {signed(here)} here, {signed(there)} there."
    total = _ask_total(questions, merged, why, totals, likely=likely)

    if total == merged.points:
        dropped = []
    elif here == there:  # both phones must drop the same one
        dropped = max(our_corrections, their_corrections, key=lambda lines: lines[0].id)
    elif total == with_ours_only:
        dropped = their_corrections
    else:
        dropped = our_corrections
    for line in (*our_corrections, *their_corrections):
        points = 0 if line in dropped else line.points
        merged = ledger.overwrite_line(merged, replace(line, points=points, agreed=True), now=0)
    return merged


def _is_same_addition(one: NamedRoll, other: NamedRoll) -> bool:
    """Say whether two named rolls are one skill, or weapons that do not differ at all."""
    if one.is_weapon or other.is_weapon:
        return replace(one, id=other.id) == other
    return bool(one.name) and name_key(one.name) == name_key(other.name)


def _keep_one_of_each_addition(merged: Character, ours: Character, theirs: Character) -> Character:
    """Where both phones have added the same skill or weapon, keep only the later of the two."""
    our_ids, their_ids = ({named.id for named in each.rolls} for each in (ours, theirs))
    added_here = [named for named in merged.rolls if named.id not in their_ids]
    added_there = [named for named in merged.rolls if named.id not in our_ids]
    dropped = {
        min(one.id, other.id)
        for one in added_here
        for other in added_there
        if _is_same_addition(one, other)
    }
    if not dropped:
        return merged
    rolls = tuple(named for named in merged.rolls if named.id not in dropped)
    return stamps.edit(merged, merged, replace(merged, rolls=rolls), now=0)


def merge(ours: Character, theirs: Character, questions: Questions) -> Character:
    """Take the later change to each field and both ledgers, and ask about anything in doubt."""
    if ours.game != theirs.game:
        raise AplombError(f"The character {quoted(ours.title)} is of another game here.")

    def may_replace_edit(change: Change) -> bool:
        if change.path in describing.UNSHOWN_FIELDS:
            return True
        field = describing.describe_character_field(ours, theirs, change.path)
        text = (
            f"{ours.title}’s {field.name} was set on this phone, "
            "and the other copy has no date for it."
        )
        options = {"ours": f"Keep {field.old}", "theirs": f"Take {field.new}"}
        return questions.ask(f"{ours.id} {change.path}", text, options, "ours") == "theirs"

    merged = stamps.merge(ours, theirs, may_replace_edit)
    merged = _keep_one_of_each_addition(merged, ours, theirs)
    merged = ledger.merge_lines(merged, theirs.ledger)
    merged = _count_luck_once(merged, ours, theirs)
    merged = merge_health.settle_health(merged, ours, theirs, questions)
    merged = repeated_claims.settle(merged, ours, theirs, questions)
    settled = _settle_opening_total(merged, ours, theirs, questions)
    return settled or _settle_corrections(merged, ours, theirs, questions)

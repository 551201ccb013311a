"""Merging the fields of two copies of a character. `merge_totals` settles their totals."""

from collections.abc import Sequence

from aplomb.model import ledger
from aplomb.model.characters import Character
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.store import describing, named_rolls, stamps
from aplomb.store.changes import Change
from aplomb.store.questions import Question, Questions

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


def merge(ours: Character, theirs: Character, questions: Questions) -> Character:
    """Take the later change to each field, and the lines of both ledgers."""
    if ours.game != theirs.game:
        raise AplombError(f"The character {quoted(ours.title)} is of another game here.")
    ours, theirs = named_rolls.with_shared_ids(ours, theirs)

    def may_replace_edit(change: Change) -> bool:
        field = describing.describe_character_field(ours, theirs, change.path)
        text = (
            f"{ours.title}’s {field.name} was set on this phone, "
            "and the other copy has no date for it."
        )
        options = {"ours": f"{field.old}: as on this phone", "theirs": f"{field.new}: as there"}
        question = Question(f"{ours.id} {change.path}", text, options, stand_in="ours")
        return questions.ask(question) == "theirs"

    return ledger.merge_lines(stamps.merge(ours, theirs, may_replace_edit), theirs.ledger)

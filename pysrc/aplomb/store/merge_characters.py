"""Merging the fields of two copies of a character. `merge_totals` settles their totals."""

from aplomb.model import ledger
from aplomb.model.characters import Character
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.store import describing, named_rolls, stamps
from aplomb.store.changes import Change
from aplomb.store.questions import Question, Questions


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

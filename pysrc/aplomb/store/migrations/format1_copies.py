"""Finding the characters who came by a link of format 1, and are copies of ones with a true id."""

from collections.abc import Mapping, Sequence

from aplomb.model import Character, ledger
from aplomb.model.immutable import replace
from aplomb.store import encoding
from aplomb.store.kinds import Record
from aplomb.store.merge.questions import Question, Questions
from aplomb.store.records import Records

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


def _find_copies(ours: Sequence[Character], theirs: Sequence[Character]) -> dict[str, Character]:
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


def find_renames(
    records: Records, arriving: Sequence[Record], questions: Questions, *, by_link: bool
) -> dict[str, str]:
    """Give the id of the original for the id of each character who turns out to be a copy."""
    characters = [record for record in arriving if type(record) is Character]
    renamed = {}
    for copy_id, original in _find_copies(records.all(Character), characters).items():
        text = f"{original.title} here and the one who arrives may be the same character."
        options = {"same": "They are one", "different": "Keep both"}
        question = Question(f"{copy_id} copy", text, options, stand_in="same")
        # A link's sheet asks this with its own buttons.
        if by_link or questions.ask(question) == "same":
            renamed[copy_id] = original.id
    return renamed


def rename_in(record: Record, renamed: Mapping[str, str]) -> Record:
    """Replace each copy's id in a record with the id of their original."""
    if not renamed:
        return record
    text = encoding.write(record)
    for copy_id, original_id in renamed.items():
        text = text.replace(f'"{copy_id}"', f'"{original_id}"')
    return encoding.read(
        encoding.key_of(replace(record, id=renamed.get(record.id, record.id))), text
    )


def rename_on_this_phone(records: Records, renamed: Mapping[str, str]) -> Records:
    """Replace each copy's id with the id of their original, in every saved record."""
    for key in records.keys(prefix="") if renamed else ():
        text = records.text(key) or ""
        if any(copy_id in text for copy_id in renamed) and (record := records.read(key)):
            records = records.with_changes({key: None}).with_record(rename_in(record, renamed))
    return records

"""Making current what has arrived from a phone that runs, or once ran, an earlier release."""

import zlib
from typing import TypeVar

from aplomb.model import Character, Creature, Roll, Scene
from aplomb.model.immutable import replace
from aplomb.store import encoding, stamps
from aplomb.store.kinds import Record
from aplomb.store.merge import describing, named_rolls
from aplomb.store.merge.arrival import Arrival
from aplomb.store.merge.questions import Question, Questions
from aplomb.store.migrations import format1_copies, old_foes
from aplomb.store.migrations.format1_totals import itemise_totals
from aplomb.store.records import Records

R = TypeVar("R", bound=Record)


def character_from_link(character: Character, version: int, text: str) -> Character:
    """Finish reading a character who came in a link, whose record was this text."""
    if version == 1:  # it has no id; one made from the link is the same each time
        return replace(
            character, id=f"{format1_copies.FROM_OLD_LINK}{zlib.crc32(text.encode()):08x}"
        )
    is_old_foe = version == 2 and old_foes.becomes_creature(character)
    return old_foes.creature_from(character) if is_old_foe else character


def _of_format(arrival: Arrival, version: int, kind: type[R]) -> list[R]:
    records = (each for each in arrival.records if isinstance(each, kind))
    return [each for each in records if arrival.versions.get(encoding.key_of(each)) == version]


def _with_itemised_totals(arrival: Arrival) -> Arrival:
    rolls = sorted(_of_format(arrival, 1, Roll), key=lambda roll: roll.id, reverse=True)
    itemised: dict[Record, Record] = {
        each: itemise_totals(each, rolls) for each in _of_format(arrival, 1, Character)
    }
    return arrival._replace(records=tuple(itemised.get(each, each) for each in arrival.records))


def _with_creatures(records: Records, arrival: Arrival) -> Arrival:
    """Turn the foes of format 2 into creatures and fighters."""
    converted = old_foes.convert(_of_format(arrival, 2, Character), records.all(Creature))
    made = dict.fromkeys(record for each in converted.values() for record in each if record)
    others = [
        old_foes.scene_with_creatures(each, converted) if isinstance(each, Scene) else each
        for each in arrival.records
        if not (isinstance(each, Character) and each.id in converted)
    ]
    return arrival._replace(records=(*made, *others))


def keep_dated_edits(ours: Character | None, theirs: Character, questions: Questions) -> Character:
    """Ask before a copy that has one date for all its fields replaces an edit made here.

    Such a copy may only seem later. If an edit is kept, the date stops covering it.
    """
    their_times = stamps.times_by_part(theirs)
    date = their_times.pop(stamps.EVERY_FIELD, 0)
    if not (date and ours and ours.game == theirs.game):
        return theirs
    pair = named_rolls.with_shared_ids(ours, theirs)
    our_exact, their_exact = (stamps.times_by_part(each) | {stamps.EVERY_FIELD: 0} for each in pair)
    later, kept = stamps.later_changes(*pair), set()
    for part, ((path, old, new), *_) in later.items():
        our_time = stamps.last_changed(our_exact, part, present=old is not None)
        if our_time > stamps.last_changed(their_exact, part, present=new is not None):
            field = describing.describe_character_field(*pair, path)
            text = f"{ours.title}’s {field.name} was set on this phone, "
            text += "and the other copy has no date for it."
            options = {"ours": f"{field.old}: as on this phone", "theirs": f"{field.new}: as there"}
            if questions.ask(Question(f"{ours.id} {path}", text, options, "ours")) == "ours":
                kept.add(part)
    dated = {part: max(date, their_times.get(part, 0)) for part in later.keys() - kept}
    return stamps.with_times(theirs, their_times | dated) if kept else theirs


def make_current(
    records: Records, arrival: Arrival, questions: Questions
) -> tuple[Records, Arrival, dict[str, str]]:
    """Give both phones' records ready to merge, and the new id of each character who gets one."""
    if min(arrival.versions.values(), default=encoding.VERSION) < 3:
        arrival = _with_creatures(records, _with_itemised_totals(arrival))
    renamed = format1_copies.find_renames(
        records, arrival.records, questions, by_link=arrival.by_link
    )
    records = format1_copies.rename_on_this_phone(records, renamed)
    arriving = [format1_copies.rename_in(each, renamed) for each in arrival.records]
    for index, theirs in enumerate(arriving):
        if isinstance(theirs, Character):
            arriving[index] = keep_dated_edits(
                records.get(type(theirs), theirs.id), theirs, questions
            )
    return records, arrival._replace(records=tuple(arriving)), renamed

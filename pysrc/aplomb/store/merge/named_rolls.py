"""Matching the skills and weapons of two copies of a character, which are known by their names.

Each also has an id, so that it can be renamed. One that was added on two phones has two ids.
"""

from collections import Counter

from aplomb.model import Character
from aplomb.model.immutable import replace
from aplomb.store import stamps


def _ids_by_identity(character: Character) -> dict[object, int]:
    """Give the id of each named roll, but for any that the character has two of."""
    counts = Counter(named.identity for named in character.rolls)
    return {named.identity: named.id for named in character.rolls if counts[named.identity] == 1}


def _with_id(character: Character, old_id: int, new_id: int) -> Character:
    """Move a named roll and its stamps to another id, and note that the old id is gone."""
    times = stamps.times_by_part(character)
    old, new = f"rolls.{old_id}", f"rolls.{new_id}"
    inside = {part: at for part, at in times.items() if f"{part}.".startswith(f"{old}.")}
    times = {part: at for part, at in times.items() if part not in inside}
    times |= {new + part.removeprefix(old): at for part, at in inside.items()}
    times[old] = max([new_id, *inside.values()]) + 1
    rolls = (replace(each, id=new_id) if each.id == old_id else each for each in character.rolls)
    character = replace(character, rolls=tuple(sorted(rolls, key=lambda named: named.id)))
    return stamps.with_times(character, times)


def with_shared_ids(one: Character, other: Character) -> tuple[Character, Character]:
    """Give each skill and weapon that both copies have the later of its two ids."""
    copies = [one, other]
    our_ids, their_ids = map(_ids_by_identity, copies)
    for identity in our_ids.keys() & their_ids.keys():
        old_id, new_id = sorted((our_ids[identity], their_ids[identity]))
        earlier = 0 if our_ids[identity] == old_id else 1
        if any(named.id == new_id for named in copies[earlier].rolls):
            continue
        copies[earlier] = _with_id(copies[earlier], old_id, new_id)
        # Adding it set all of its fields, at the time that its id gives.
        later = copies[1 - earlier]
        times = {f"rolls.{new_id}.*": new_id} | stamps.times_by_part(later)
        copies[1 - earlier] = stamps.with_times(later, times)
    return copies[0], copies[1]

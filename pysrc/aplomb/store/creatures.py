"""Making fighters from a creature, and keeping them like it.

A fighter is a character with a copy of the creature's numbers. They follow each edit to the
creature, apart from the fields that were edited for them alone, which are those with a stamp.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from aplomb.model import Character, Creature
from aplomb.model.fight import Fight, Joined
from aplomb.model.immutable import fields, replace
from aplomb.rules import AplombError
from aplomb.store import encoding, schema, stamps
from aplomb.store.records import Records

_LONGEST_NAME_BEFORE_A_LETTER = 116
_LETTERED_NAME = re.compile(r"(.+) ([A-Z]{1,2})")


def make_fighter(creature: Creature, fighter_id: str, letter: str) -> Character:
    """Make a fighter who is named after a creature and a letter, as in "Goblin B"."""
    values = {field.name: getattr(creature, field.name) for field in fields(creature)}
    name = creature.name or "Foe"
    if letter:
        name = f"{name[:_LONGEST_NAME_BEFORE_A_LETTER]} {letter}"
    copy = replace(Character(**values), id=fighter_id, name=name, ledger=(), stamps=())
    return replace(copy, creature=creature.id, letter=letter, prose="", own_notes="")


def letters_used(records: Records, fight: Fight, creature_id: str) -> set[str]:
    """Give the letter of each of a creature's fighters in a fight, even if they were deleted."""
    letters = {each.letter for each in records.all(Character) if each.creature == creature_id}
    for event in fight.events:
        if isinstance(event, Joined) and event.creature == creature_id:
            letters.update(event.letters)
    return letters


def unused_letters(used: Collection[str]) -> Iterator[str]:
    """Yield A, B, … Z, AA, AB, … from after the last that is used. No letter counts as A."""
    last = max(((len(letter or "A"), letter or "A") for letter in used), default=(0, ""))
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            if (length, "".join(letters)) > last:
                yield "".join(letters)


def _follow_creature(fighter: Character, creature: Creature) -> Character:
    """Give a fighter the creature's values, in every field that was not edited for them alone."""
    like_creature = make_fighter(creature, fighter.id, fighter.letter)
    like_creature = replace(like_creature, out_of_fight=fighter.out_of_fight)
    own_parts = stamps.times_by_part(fighter)
    edited_on_creature = stamps.times_by_part(creature)
    accepted = {}
    for part, changes in stamps.changes_by_part(fighter, like_creature).items():
        path, _, new_value = changes[0]
        # A weapon or a skill that the creature has never had was added for this fighter.
        is_missing_roll = path[0] == "rolls" and len(path) == 2 and new_value is None
        if part not in own_parts and not (is_missing_roll and part not in edited_on_creature):
            accepted[part] = changes
    return stamps.apply_changes(fighter, accepted)


def _with_distinct_letters(records: Records) -> Records:
    """Where two phones have each given a new fighter the same letter, give the later the next."""
    fighters = [each for each in records.all(Character) if each.creature]
    seen = set()
    for fighter in fighters:
        if (fighter.creature, fighter.letter) in seen:
            fight = records.single(Fight, f"{fighter.game}-")
            letter = next(unused_letters(letters_used(records, fight, fighter.creature)))
            records = records.with_record(replace(fighter, letter=letter))
        seen.add((fighter.creature, fighter.letter))
    return records


def update_fighters(records: Records) -> Records:
    """Bring every fighter up to date with their creature."""
    records = _with_distinct_letters(records)
    for fighter in records.all(Character):
        if creature := records.get(Creature, fighter.creature):
            updated = _follow_creature(fighter, creature)
            if updated != fighter:
                records = records.with_record(updated)
    return records


class Listing(NamedTuple):
    """What is known of a creature without reading the whole of it."""

    id: str
    game: str
    name: str


@lru_cache(maxsize=4096)
def _listing(text: str) -> Listing | None:
    try:
        fields = encoding.parse_json(text)
        return Listing(*(schema.decode(str, fields[name]) for name in Listing._fields))
    except (AplombError, KeyError, TypeError):  # the data sheet lists what cannot be read
        return None


def list_creatures(records: Records, game_key: str) -> list[Listing]:
    """List one game's creatures, in the order of their ids."""
    texts = records.texts(records.keys(encoding.key_prefix(Creature)))
    listings = map(_listing, filter(None, texts))
    return [each for each in listings if each and each.game == game_key]


def split_name(name: str) -> tuple[str, str]:
    """Give "Goblin" and "B" for "Goblin B". The letter is empty if the name has none."""
    match = _LETTERED_NAME.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")

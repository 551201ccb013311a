"""Merging two phones' fights, and the fighters in them."""

from collections.abc import Iterable, Sequence

from aplomb.games.catalogue import game_named
from aplomb.model import Character
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.store import encoding, stamps
from aplomb.store.kinds import Record
from aplomb.store.merge import describing
from aplomb.store.merge import events as merge_events
from aplomb.store.merge.arrival import Merging
from aplomb.store.merge.questions import Question, question_id
from aplomb.store.records import Records


def _is_over(fight: Fight, other: Fight) -> bool:
    """Say whether the other copy knows this fight to be over. Undoing its end leaves a stamp."""
    was_brought_back = "began" in stamps.times_by_part(fight)
    return fight.began in other.ended and not was_brought_back


def _is_in_progress(fight: Fight, characters: Iterable[Record]) -> bool:
    """Say whether a fight has foes or an order. A lone Hurt or Defense is no fight."""
    return bool(fight.began and (fight.fighting_started or describing.foes_in(fight, characters)))


def _join(main: Fight, other: Fight) -> Fight:
    """Add to one fight the events of another that never got as far as foes or an order."""
    joined = merge_events.merge(main, replace(main, events=other.events, stamps=()))
    return replace(joined, ended=(*main.ended, other.began))


def merge(merging: Merging, theirs: Fight) -> Fight:
    """Merge two copies of one fight. Of two different fights, keep the one still in progress."""
    records, arriving = merging.before, merging.arrival.records
    ours, our_characters = records.single(Fight, f"{theirs.game}-"), records.all(Character)
    we_fight, they_fight = _is_in_progress(ours, our_characters), _is_in_progress(theirs, arriving)
    if ours.began == theirs.began:
        merged = merge_events.merge(ours, theirs)
    elif not theirs.began or _is_over(theirs, ours):
        merged = theirs if _is_over(ours, theirs) else ours
    elif _is_over(ours, theirs) or not (ours.began or theirs.began in ours.ended):
        merged = theirs
    elif ours.began and not we_fight and they_fight:
        merged = _join(theirs, ours)
    elif not they_fight:
        merged = ours
    else:
        game = game_named(ours.game).name
        text = f"This phone and the backup each have a fight in progress in {game}. Which stays?"
        if not ours.began:
            text = f"The backup has a fight in {game} that was ended on this phone."
        options = {
            "ours": f"This phone’s: {describing.describe_fight(ours, our_characters)}",
            "theirs": f"The backup’s: {describing.describe_fight(theirs, arriving)}",
        }
        question = Question(question_id(ours.id, ""), text, options, stand_in="ours")
        merged = ours if merging.questions.ask(question) == "ours" else theirs
    ended = {*ours.ended, *theirs.ended, *merged.ended} - {merged.began}
    return replace(merged, ended=tuple(sorted(ended)))


def drop_other_fighters(before: Records, merged: Records, arriving: Sequence[Record]) -> Records:
    """Remove each fighter whose fight has ended, or has given way to the other phone's."""
    their_fights = {record.game: record for record in arriving if isinstance(record, Fight)}
    arriving_ids = {record.id for record in arriving if isinstance(record, Character)}
    for fighter in merged.all(Character):
        if not fighter.creature:
            continue
        ours = before.single(Fight, f"{fighter.game}-")
        kept = merged.single(Fight, f"{fighter.game}-")
        if theirs := their_fights.get(fighter.game):
            their_fight_stands = theirs.began == kept.began
        else:  # foes that come with no fight join only a phone that has had none
            their_fight_stands = not (ours.began or ours.ended)
        stays_as_ours = before.get(Character, fighter.id) and ours.began in (0, kept.began)
        if not (stays_as_ours or (fighter.id in arriving_ids and their_fight_stands)):
            merged = merged.with_changes({encoding.key_of(fighter): None})
    return merged

"""What a merge would add, change and keep, in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards, progress
from aplomb.games.catalogue import describe_step, game_named
from aplomb.model.characters import Character
from aplomb.model.countdown import Countdown
from aplomb.model.fight import Fight
from aplomb.model.rolls import LoggedRoll
from aplomb.model.scenes import Scene
from aplomb.model.settings import Settings
from aplomb.model.task import Task
from aplomb.model.words import number, plural, quoted
from aplomb.store import describing, encoding, rolls
from aplomb.store.describing import Difference
from aplomb.store.encoding import Record
from aplomb.store.merging import Merge
from aplomb.store.questions import Question
from aplomb.store.records import Records

# Past this many, rolls that differ are counted and not listed.
_ROLLS_LISTED = 6


class Preview(NamedTuple):
    adds: list[str]
    changes: list[str]
    keeps: list[str]
    questions: Sequence[Question]


def _title(record: Record) -> str:
    """Name a record that a person would miss. The rest are bookkeeping, and have no name."""
    match record:
        case Character() | Scene() | Countdown():
            return record.title
        case Settings():
            return "Settings"
        case Task():
            return record.challenge.label or "A task"
        case Fight():
            return f"The fight in {game_named(record.id.partition('-')[0]).name}"
    return ""


def scene_differences(old: Scene, new: Scene) -> list[Difference]:
    found = [Difference("name", quoted(old.name), quoted(new.name))]
    found.append(Difference("secret targets", *("on" if s.secret else "off" for s in (old, new))))
    was, now = ({step.id: step for step in scene.steps} for scene in (old, new))
    for step_id in was | now:
        place = list(now if step_id in now else was).index(step_id) + 1
        before, after = (
            f"“{describe_step(steps[step_id])}”" if step_id in steps else describing.NONE
            for steps in (was, now)
        )
        found.append(Difference(f"step {place}", before, after))
    if [each for each in was if each in now] != [each for each in now if each in was]:
        found.append(Difference("the steps", "in one order", "in another"))
    return found


def _standing(record: Task | Countdown | Fight, records: Records) -> str:
    if isinstance(record, Task):
        score = progress.task_score(record, lambda roll_id: rolls.find(records, roll_id))
        return f"{score.ours} of {record.challenge.needs} in {plural(score.rolls, 'roll')}"
    if isinstance(record, Countdown):
        state = progress.countdown_state(record, lambda roll_id: rolls.find(records, roll_id))
        pace = "stopped" if state.stopped_at else record.spec.speed
        return f"{plural(state.dice, 'die', 'dice')}, {pace}"
    return f"{plural(len(record.events), 'event')} in" if record.events else "over"


def _differences(old: Record, new: Record, shelves: tuple[Records, Records]) -> list[Difference]:
    found = []
    match old, new:
        case Character(), Character():
            found = describing.character_differences(replace(old, id=new.id), new)
        case Settings(), Settings():
            found = describing.settings_differences(old, new)
        case Scene(), Scene():
            found = scene_differences(old, new)
        case ((Task() | Countdown() | Fight()), (Task() | Countdown() | Fight())):
            found = [Difference("", _standing(old, shelves[0]), _standing(new, shelves[1]))]
            found.append(Difference("name", quoted(_title(old)), quoted(_title(new))))
            if isinstance(old, Task) and isinstance(new, Task):
                found.append(
                    Difference("target", str(old.challenge.target), str(new.challenge.target))
                )
    return [each for each in found if each.old != each.new]


def _result(roll: LoggedRoll) -> str:
    card = cards.read(roll)
    claim = f", {card.points_claimed} CP claimed" if card.points_claimed else ""
    whose = f"{roll.character_name}’s " if roll.character_name else ""
    return f"{whose}{card.headline} ({number(card.total)}, {card.target_text}){claim}"


def _list_rolls(lines: list[str], changed: list[str], summary: str) -> None:
    if len(changed) > _ROLLS_LISTED:
        lines.append(plural(len(changed), "roll") + summary)
    else:
        lines += changed


def _add_rolls(found: Preview, records: Records, after: Records, merge: Merge) -> None:
    counts: Counter[str] = Counter()
    changed, kept, listed = [], [], set()
    for key, text in merge.changes.items():
        if not key.startswith("roll:") or after.read_error(key):
            continue
        if records.text(key) is None:
            counts["added"] += 1
        elif text is None:
            counts["gone"] += 1
        elif isinstance(old := records.read(key), LoggedRoll) and isinstance(
            new := after.read(key), LoggedRoll
        ):
            if _result(old) != _result(new):
                changed.append(f"Roll {new.number}: {_result(old)} → {_result(new)}")
                listed.add(new.id)
            elif replace(old, stamps=()) != replace(new, stamps=()):
                changed.append(f"Roll {new.number}, as it was fixed or claimed there")
    for theirs in merge.incoming:
        if theirs.id in listed:
            continue
        if isinstance(theirs, LoggedRoll) and records.text(encoding.key_of(theirs)):
            ours = after.read(encoding.key_of(theirs))
            if isinstance(ours, LoggedRoll) and ours != theirs and _result(ours) != _result(theirs):
                kept.append(f"Roll {ours.number}: {_result(ours)}, not {_result(theirs)}")
        elif isinstance(theirs, LoggedRoll) and not after.text(encoding.key_of(theirs)):
            counts["left"] += 1
    _list_rolls(found.changes, changed, ", fixed or claimed there")
    _list_rolls(found.keeps, kept, ", fixed or claimed here")
    for lines, name, words in (
        (found.adds, "added", ""),
        (found.changes, "gone", " deleted, as on that phone"),
        (found.keeps, "left", " deleted, as on this phone"),
    ):
        if counts[name]:
            lines.append(plural(counts[name], "roll") + words)


def _added(record: Record) -> str:
    if isinstance(record, Fight):
        return _title(record) if record.events else ""
    return f"{_title(record)}, a {record.KIND}"


def _as_change(difference: Difference) -> str:
    name, old, new, why = difference
    if new == describing.PRESENT:
        return f"{name} is added"
    if old == describing.PRESENT:
        return f"{name} is removed"
    if old == describing.NONE and name.startswith("step"):
        return f"{name} is added, {new}"
    return f"{name} {old} → {new}{why}".strip()


def _as_kept(difference: Difference) -> str:
    name, theirs, ours, _ = difference
    if ours == describing.PRESENT:
        return name
    if theirs == describing.PRESENT:
        return f"{name} stays removed"
    return f"{name} {ours}, not {theirs}".strip()


def preview_merge(records: Records, merge: Merge) -> Preview:
    after, found = records.with_changes(merge.changes), Preview([], [], [], merge.questions)
    copies = {true_id: copy_id for copy_id, true_id in merge.renamed.items()}
    unreadable = [key for key in merge.changes if after.read_error(key)]
    for key in merge.changes:
        new = after.read(key)
        if new is None or not _title(new):
            continue
        old = records.read(key) or records.get(Character, copies.get(new.id, ""))
        if isinstance(new, Settings):
            old = records.single(Settings)
        if old is None or (isinstance(old, Fight) and not old.events):
            found.adds.extend(filter(None, [_added(new)]))
        elif differences := _differences(old, new, (records, after)):
            told = [_as_change(each) for each in differences]
            found.changes.append(f"{_title(old)}: {', '.join(told)}")
    for theirs in merge.incoming:
        kept = after.read(encoding.key_of(theirs)) if _title(theirs) else None
        if kept is None:
            continue
        ours = records.read(encoding.key_of(theirs)) or kept
        changing = {each.name for each in _differences(ours, kept, (records, after))}
        differences = _differences(theirs, kept, (after, after))
        if differences := [each for each in differences if each.name not in changing]:
            told = [_as_kept(each) for each in differences]
            found.keeps.append(f"{_title(kept)}: {'; '.join(told)}")
    _add_rolls(found, records, after, merge)
    if unreadable:
        found.adds.append(f"{plural(len(unreadable), 'record')} that cannot be read")
    return found

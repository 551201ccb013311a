"""What a merge would add, change and keep, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aplomb.features.countdowns.state import countdown_state
from aplomb.features.tasks.state import standing_of
from aplomb.games import cards
from aplomb.games.catalogue import describe_step, game_named
from aplomb.model import (
    Character,
    Creature,
    DeletedRoll,
    FightStep,
    LoggedRoll,
    Scene,
    Settings,
    Step,
    number,
    plural,
    quoted,
)
from aplomb.model.countdown import Countdown
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.store import encoding, rolls, spoilers
from aplomb.store.kinds import Record
from aplomb.store.merge import describing
from aplomb.store.merge.describing import Difference
from aplomb.store.merge.questions import Question, question_id
from aplomb.store.receiving import Merge
from aplomb.store.records import SET_ASIDE, Records

# Past this many, rolls that differ are counted and not listed.
_ROLLS_LISTED = 6
# The name of the one difference that stands for all those which would spoil a scene for a player.
STEPS_AHEAD = "steps that you have not reached"


class Preview(NamedTuple):
    """The lines that tell a player what a merge would do, and what it needs to ask them."""

    adds: list[str]
    changes: list[str]
    keeps: list[str]  # where the two phones differ, and this phone's version stands
    questions: Sequence[Question]

    @property
    def unanswered(self) -> set[str]:
        """The ids of the questions that have no answer yet."""
        return {question.id for question in self.questions if question.answer is None}

    def decided(self, record: Record, differences: list[Difference]) -> list[Difference]:
        """Leave out the differences that depend on an answer which has not been given."""
        return [
            each for each in differences if question_id(record.id, each.name) not in self.unanswered
        ]


def _title(record: Record) -> str:
    """Name a record that a person would miss. The rest are bookkeeping, and have no name."""
    match record:
        case Settings():
            return "Settings"
        case Task():
            return record.challenge.label or "A task"
        case Fight():
            return f"The fight in {game_named(record.game).name}"
    return getattr(record, "title", "")


def _quote_step(step: Step | None) -> str:
    if step is None:
        return describing.NONE
    is_hidden = step.challenge.secret and step.challenge.has_target
    return f"“{describe_step(step)}”{' (secret)' if is_hidden else ''}"


def _quote_note(step: Step | None) -> str:
    return f"“{step.note}”" if step and step.note else describing.NONE


def _list_foes(step: FightStep, records: Records) -> str:
    counts = ((records.get(Creature, foe), count) for foe, count in Counter(step.foes).items())
    return " and ".join(f"{count} × {creature.title}" for creature, count in counts if creature)


def _step_differences(
    name: str, old: Step | None, new: Step | None, records: Records
) -> list[Difference]:
    """List the parts of two versions of a step. Only the GM is shown its note and its foes."""
    differences = [Difference(name, _quote_step(old), _quote_step(new))]
    if records.single(Settings).is_gm:
        differences.append(Difference(f"{name}’s note", _quote_note(old), _quote_note(new)))
        if isinstance(old, FightStep) and isinstance(new, FightStep) and old.foes and new.foes:
            foes = _list_foes(old, records), _list_foes(new, records)
            differences.append(Difference(f"{name}’s list of foes", *foes))
    return differences


def scene_differences(old: Scene, new: Scene, records: Records) -> list[Difference]:
    """List the parts of two versions of a scene side by side, including those that are alike."""
    differences = [
        Difference("name", quoted(old.name), quoted(new.name)),
        Difference("secret targets", "on" if old.secret else "off", "on" if new.secret else "off"),
    ]
    old_steps = {step.id: step for step in old.steps}
    new_steps = {step.id: step for step in new.steps}
    differs_ahead = False
    for step_id in old_steps | new_steps:
        place = list(new_steps if step_id in new_steps else old_steps).index(step_id) + 1
        before, after = old_steps.get(step_id), new_steps.get(step_id)
        if spoilers.is_spoiler(records, old, step_id):
            differs_ahead = differs_ahead or before != after
        else:
            differences += _step_differences(f"step {place}", before, after, records)
    if differs_ahead:
        differences.append(Difference(STEPS_AHEAD, describing.NONE, describing.PRESENT))
    old_order = [step_id for step_id in old_steps if step_id in new_steps]
    new_order = [step_id for step_id in new_steps if step_id in old_steps]
    if old_order != new_order:
        differences.append(Difference("the steps", "in one order", "in another"))
    return differences


def _describe_progress(record: Task | Countdown | Fight, records: Records) -> str:
    if isinstance(record, Task):
        score = standing_of(record, records).score
        return f"{score.ours} of {record.challenge.needs} in {plural(score.rolls, 'roll')}"
    if isinstance(record, Countdown):
        countdown = countdown_state(record, records)
        pace = "stopped" if countdown.stopped_at else record.spec.speed
        return f"{plural(countdown.dice, 'die', 'dice')}, {pace}"
    return describing.describe_fight(record, records.all(Character))


def _differences(
    old: Record, new: Record, old_records: Records, new_records: Records
) -> list[Difference]:
    """List how two versions of a record differ. Each version's rolls are in its own records."""
    compared = []
    match old, new:
        case Character(), Character() if old == new:  # as are most of a backup's creatures
            pass
        case Character(), Character():
            compared = describing.character_differences(replace(old, id=new.id), new)
        case Scene(), Scene():
            compared = scene_differences(old, new, new_records)
        case ((Task() | Countdown() | Fight()), (Task() | Countdown() | Fight())):
            old_progress = _describe_progress(old, old_records)
            new_progress = _describe_progress(new, new_records)
            compared = [
                Difference("", old_progress, new_progress),
                Difference("name", quoted(_title(old)), quoted(_title(new))),
            ]
            if isinstance(old, Task) and isinstance(new, Task):
                old_target, new_target = old.challenge.target, new.challenge.target
                compared.append(Difference("target", str(old_target), str(new_target)))
        case _ if hasattr(old, "stamps"):
            compared = describing.field_differences(old, new)
    return [each for each in compared if each.old != each.new]


def _describe_change(difference: Difference) -> str:
    name, old, new, why = difference
    if name == STEPS_AHEAD:
        return name
    if new == describing.PRESENT:
        return f"{name} is added"
    if old == describing.PRESENT:
        return f"{name} is removed"
    if old == describing.NONE and name.startswith("step"):
        return f"{name} is added, {new}"
    return f"{name} {old} → {new}{why}".strip()


def _describe_kept(difference: Difference) -> str:
    """Describe a difference in which this phone's value stands against the other's."""
    name, theirs, ours, _ = difference
    if ours == describing.PRESENT:
        return name
    if theirs == describing.PRESENT:
        return f"{name} stays removed"
    return f"{name} {ours}, not {theirs}".strip()


def _brings_an_answer(merge: Merge, ours: Character) -> bool:
    """Say whether the other phone has answered a question about a character since they last met."""
    copies = (each for each in merge.incoming if isinstance(each, Character) and each.id == ours.id)
    return any(
        line.is_answer and line not in ours.ledger for each in copies for line in each.ledger
    )


def _list_changed_records(preview: Preview, before: Records, after: Records, merge: Merge) -> None:
    """Add a line to the preview for each named record that the merge adds or changes."""
    copy_ids = {true_id: copy_id for copy_id, true_id in merge.renamed.items()}
    for key in merge.changes:
        new = after.read(key)
        if new is None or not _title(new):
            continue
        old = before.read(key) or before.get(Character, copy_ids.get(new.id, ""))
        if isinstance(new, Settings):
            old = before.single(Settings)
        if before.read_error(key):
            preview.changes.append(f"{_title(new)}, in place of a record that cannot be read")
        elif old is None or (isinstance(old, Fight) and not old.events):
            if isinstance(new, Character) and new.creature:
                preview.adds.append(f"{new.title}, in the fight")
            elif not isinstance(new, Fight):
                preview.adds.append(f"{_title(new)}, a {new.KIND}")
            elif new.events:
                preview.adds.append(_title(new))
        elif differences := preview.decided(new, _differences(old, new, before, after)):
            changes = [_describe_change(each) for each in differences]
            # A scene's changes quote whole steps and notes, which are too long to share a line.
            lines = changes if isinstance(new, Scene) else [", ".join(changes)]
            preview.changes.extend(f"{_title(old)}: {line}" for line in lines)
        elif isinstance(old, Character) and _brings_an_answer(merge, old) and not preview.questions:
            preview.changes.append(f"{old.title}: the figure that was chosen on the other phone")


def _list_kept_records(preview: Preview, before: Records, after: Records, merge: Merge) -> None:
    """Add a line to the preview for each named record in which this phone's values stand."""
    characters = (each for each in merge.incoming if isinstance(each, Character))
    arrived = after.with_changes(dict.fromkeys(after.keys(encoding.key_prefix(Character))))
    arrived = arrived.with_changes(
        {encoding.key_of(each): encoding.write(each) for each in characters}
    )
    for theirs in merge.incoming:
        merged = after.read(encoding.key_of(theirs)) if _title(theirs) else None
        if merged is None:
            continue
        ours = before.read(encoding.key_of(theirs)) or merged
        changing = {each.name for each in _differences(ours, merged, before, after)}
        kept = [
            _describe_kept(each)
            for each in preview.decided(merged, _differences(theirs, merged, arrived, after))
            if each.name not in changing and each.old != describing.NO_FIGHT
        ]
        if kept:
            preview.keeps.append(f"{_title(merged)}: {'; '.join(kept)}")


def _describe_roll(roll: LoggedRoll) -> str:
    card = cards.read(roll)
    claim = ""
    if card.points_claimed:
        claim = f", {card.points_claimed} CP claimed"
    elif card.points_offered:
        claim = ", CP not claimed"
    whose = f"{roll.character_name}’s " if roll.character_name else ""
    on_whom = (
        f" on {roll.patient.name}" if roll.patient and roll.patient.id != roll.character else ""
    )
    return f"{whose}{card.headline}{on_whom} ({number(card.total)}, {card.target_text}){claim}"


def _shorten(roll_lines: list[str], summary: str) -> list[str]:
    """Give these lines about rolls, or if they are too many, their count and then `summary`."""
    if len(roll_lines) > _ROLLS_LISTED:
        return [plural(len(roll_lines), "roll") + summary]
    return roll_lines


def _list_changed_rolls(
    preview: Preview, before: Records, after: Records, merge: Merge
) -> set[str]:
    """Add lines to the preview for the rolls that the merge adds, changes or deletes.

    Give the ids of the rolls whose results change.
    """
    added = deleted = 0
    lines = []
    regraded_ids = set()
    for key, text in merge.changes.items():
        if not key.startswith("roll:") or after.read_error(key):
            continue
        if before.get(DeletedRoll, key.removeprefix("roll:")) and (
            roll := after.get_roll(key.removeprefix("roll:"))
        ):
            lines.append(f"Roll {roll.number} is back: it was deleted here, and fixed there later")
        elif before.read(key) is None:
            added += 1
        elif text is None:
            deleted += 1
        else:
            old, new = before.read(key), after.read(key)
            if not (isinstance(old, LoggedRoll) and isinstance(new, LoggedRoll)):
                continue
            old = rolls.with_health_of(old, new)
            old_result, new_result = _describe_roll(old), _describe_roll(new)
            if old_result != new_result:
                lines.append(f"Roll {new.number}: {old_result} → {new_result}")
                regraded_ids.add(new.id)
            elif replace(old, stamps=new.stamps) != new:
                lines.append(f"Roll {new.number}, as it was fixed or claimed there")
    if added:
        preview.adds.append(plural(added, "roll"))
    preview.changes.extend(_shorten(lines, ", fixed or claimed there"))
    if deleted:
        preview.changes.append(f"{plural(deleted, 'roll')} deleted, as on that phone")
    return regraded_ids


def _list_kept_rolls(
    preview: Preview, before: Records, after: Records, arriving: list[LoggedRoll]
) -> None:
    """Add lines to the preview for the rolls that stay as this phone has fixed or deleted them."""
    still_deleted = 0
    lines = []
    for theirs in arriving:
        key = encoding.key_of(theirs)
        if before.text(key):
            ours = after.read(key)
            if isinstance(ours, LoggedRoll) and ours != theirs:
                our_result, their_result = (
                    _describe_roll(ours),
                    _describe_roll(rolls.with_health_of(theirs, ours)),
                )
                if our_result != their_result:
                    lines.append(f"Roll {ours.number}: {our_result}, not {their_result}")
        elif not after.text(key):
            still_deleted += 1
    preview.keeps.extend(_shorten(lines, ", fixed or claimed here"))
    if still_deleted:
        preview.keeps.append(f"{plural(still_deleted, 'roll')} deleted, as on this phone")


def preview_merge(before: Records, merge: Merge) -> Preview:
    """Put into words what a merge would do to this phone's records."""
    after = before.with_changes(merge.changes)
    preview = Preview(adds=[], changes=[], keeps=[], questions=merge.questions)
    _list_changed_records(preview, before, after, merge)
    _list_kept_records(preview, before, after, merge)
    regraded_ids = _list_changed_rolls(preview, before, after, merge)
    other_rolls = [
        record
        for record in merge.incoming
        if isinstance(record, LoggedRoll) and record.id not in regraded_ids
    ]
    _list_kept_rolls(preview, before, after, other_rolls)
    unreadable = [key for key in merge.changes if after.read_error(key)]
    set_aside = [
        key
        for key in unreadable
        if key.startswith(SET_ASIDE)
        and before.read_error(key.removeprefix(SET_ASIDE).rpartition(":")[0])
    ]
    if set_aside:
        preview.keeps.append(
            f"The text of {plural(len(set_aside), 'damaged record')}, under Your data"
        )
    if count := len(unreadable) - len(set_aside):
        preview.adds.append(f"{plural(count, 'record')} that cannot be read")
    return preview

"""Reading records of format 3. The readers of formats 1 and 2 finish here too.

Its ledger held changes only. A figure that was set by hand, or chosen in a merge, was saved as a
difference or as a list of lines to skip, and becomes the figure that it gave.
"""

import re
from itertools import zip_longest
from typing import Any, ClassVar

from aplomb.games.catalogue import challenge_for_task, check_challenge, game_named, is_contest
from aplomb.games.health import after_change
from aplomb.games.mechanics import Luck
from aplomb.model import (
    ASSISTANT,
    CLAIM,
    DEFENDER_CLAIM,
    Amount,
    Binding,
    Challenge,
    Character,
    ClearedRoll,
    ContestInPlay,
    Creature,
    Health,
    HealthChange,
    HealthRoll,
    Helping,
    Id,
    Injury,
    InPlay,
    LedgerLine,
    LoggedRoll,
    Modifier,
    Name,
    PartyCheck,
    PartyStep,
    PendingSetup,
    Relapse,
    Roll,
    SetTo,
    Setup,
    TableState,
    TaskInPlay,
    Time,
    challenge_of,
    ledger,
    new_id,
    short_id,
)
from aplomb.model.immutable import immutable, replace
from aplomb.model.task import Task
from aplomb.store import schema, stamps
from aplomb.store.validation import check_character

Json = dict[str, Any]
# The id of a line for LUC that arrived as a bare total ends with this.
LUCK_TOTAL = "-spent"


@immutable()
class Correction:
    """Health was set by hand, and this much was added to it."""

    TAG: ClassVar = "correction"
    amount: Amount = 0


@immutable()
class SkippedLines:
    """A merge set these lines aside. One that was fixed since counted, in its twin's place."""

    TAG: ClassVar = "overruled"
    lines: tuple[Id, ...]
    amounts: tuple[Amount, ...] = ()  # of each line at the time
    twins: tuple[Id, ...] = ()


@immutable()
class OldLine:
    """A ledger line as formats 2 and 3 stored it."""

    STORED_AS: ClassVar = {"roll_deleted": "gone"}

    id: Id
    changed: Time = 0
    roll_deleted: bool = False
    points: int = 0
    luck: int = 0
    claim_changed: Time = 0  # when a roll's CP were last claimed or given back
    unclaimed: bool = False  # whether they were given back
    agreed: bool = False
    health: HealthChange | Correction | SkippedLines | None = None
    total: int | None = None
    entered: bool = False


def take_field(value: Json, name: str, kind: Any, default: Any) -> Any:
    """Remove a field that the current format lacks, and give its checked value."""
    return schema.decode(kind, value.pop(name)) if name in value else default


def _without_health(old: OldLine) -> LedgerLine:
    line = LedgerLine(old.id, old.changed, roll_deleted=old.roll_deleted)
    # Nothing said whether LUC was spent on a roll, so a merge must not take it to have been.
    by_hand = old.entered or bool(old.luck) or bool(old.points and not old.claim_changed)
    line = replace(line, points=old.points, luck=old.luck, by_hand=by_hand)
    if old.claim_changed or old.points:
        at = old.claim_changed or old.changed or 1
        return ledger.with_points_given(line, not old.unclaimed, at)
    return line


def _skipped_ids(lines: list[OldLine]) -> dict[str, list[str]]:
    """Give the ids of the lines that each merge's answer skips, after any corrections since."""
    amounts = {line.id: getattr(line.health, "amount", 0) for line in lines}
    skipped = {}
    for line in lines:
        if isinstance(answer := line.health, SkippedLines):
            triples = zip_longest(answer.lines, answer.amounts, answer.twins)
            ids = (each if amounts.get(each, was) == was else twin for each, was, twin in triples)
            skipped[line.id] = sorted(filter(None, ids))
    return skipped


def _upgrade_lines(character: Character, lines: list[OldLine], healed: str) -> list[LedgerLine]:
    """Convert each line, going through the changes in health as format 3 did."""
    if not any(line.health for line in lines):
        return [_without_health(line) for line in lines]
    health = game_named(character.game).combat.health.unhurt(character)
    skipped = _skipped_ids([line for line in lines if line.id >= healed])
    all_skipped = {line_id for ids in skipped.values() for line_id in ids}
    upgraded, last_fixed = [], 0
    for old in lines:
        line, change = _without_health(old), old.health
        if change and old.id >= healed:
            last_fixed = max(last_fixed, old.changed)
            if isinstance(change, Correction):
                change = SetTo(health.left + change.amount)
            if isinstance(change, Injury) and health.countdown_dice:
                change = Relapse(change.amount)
            if isinstance(change, SkippedLines):
                line = replace(line, health_set=health, left_out=tuple(skipped[old.id]))
                line = replace(line, is_answer=True, changed=last_fixed)
            else:
                line = replace(line, health=change, maximum=health.maximum)
                if old.id not in all_skipped:
                    health = after_change(health, change)
        upgraded.append(line)
    return upgraded


def with_ledger(
    character: Character, lines: list[OldLine], refilled: int = 0, healed: int = 0
) -> Character:
    """Give a character the ledger for these lines, their last refill and their oldest wound."""
    check_character(character)  # their health is worked out from their stats
    lines = sorted(lines, key=lambda line: line.id)
    upgraded = _upgrade_lines(character, lines, new_id(healed, ""))
    # These ids sort before that of any roll made in the same millisecond.
    if healed:
        upgraded.append(LedgerLine(new_id(healed, ""), health_set=Health()))
    if refilled and game_named(character.game).mechanic(Luck):
        upgraded.append(LedgerLine(new_id(refilled, "-"), luck_set=0))
    for line in upgraded:
        schema.check_limits(line)
    times = stamps.times_by_part(character)
    times = {part: at for part, at in times.items() if part not in ("refilled", "healed")}
    return ledger.merge_lines(stamps.with_times(replace(character, ledger=()), times), upgraded)


def _read_character(kind: type[Character], value: Json) -> Character:
    lines = take_field(value, "ledger", tuple[OldLine, ...], ())
    refilled, healed = (take_field(value, name, Time, 0) for name in ("refilled", "healed"))
    character = _with_typed_soak(schema.decode(kind, value))
    return with_ledger(character, list(lines), refilled, healed)


def with_defenders_claim(roll: Roll) -> Roll:
    """Mark a claim as the defender's, where only they could make it and `claimed` held it."""
    if [claim.by_defender for claim in roll.claims] != [True]:
        return roll
    times = stamps.times_by_part(roll)
    times.pop(DEFENDER_CLAIM, None)
    if CLAIM in times:
        times[DEFENDER_CLAIM] = times.pop(CLAIM)
    return stamps.with_times(replace(roll, claimed=False, defender_claimed=roll.claimed), times)


def _with_old_rule_of_injury(roll: LoggedRoll) -> LoggedRoll:
    """Mark damage to someone who has a countdown, since it cost a die even if they had woken."""
    if not (roll.patient and roll.patient.health.countdown_dice):
        return roll
    if isinstance(roll, HealthRoll) and isinstance(roll.change, Injury):
        return replace(roll, change=Relapse(roll.change.amount))
    if isinstance(roll, Roll) and roll.attempt.attack:
        return roll.with_attack(roll.attempt.attack.with_rulings(is_relapse=True))
    return roll


def _with_typed_soak(character: Character) -> Character:
    """Take a line such as "SOAK 5 (heat)" out of the notes, which left it to the GM."""
    notes = character.resistance.notes.split("; ")
    soak_lines = [note for note in notes if note.lower().startswith("soak")]
    reader = game_named(character.game).combat.stat_blocks if len(soak_lines) == 1 else None
    if not (reader and (types := reader.read_soak_types(soak_lines[0]))):
        return character
    notes.remove(soak_lines[0])
    return character.with_resistance(soak_types=types, notes="; ".join(notes))


def _read_roll(value: Any) -> LoggedRoll:
    fields = dict(value) if isinstance(value, dict) else {}
    change, purpose = fields.get("change"), fields.get("purpose")
    if isinstance(change, dict) and change.get("type") == Correction.TAG:
        fields["change"] = change | {"type": SetTo.TAG}
    if isinstance(purpose, dict) and "restores_at_most" in purpose:
        fields["purpose"] = purpose = dict(purpose)
        purpose["restores"] = purpose.pop("restores_at_most")
    roll = _with_old_rule_of_injury(schema.decode_one_of(LoggedRoll, fields or value))
    if isinstance(roll, HealthRoll) and isinstance(roll.change, SetTo):
        return replace(roll, change=SetTo(roll.health.left + roll.change.amount))
    if isinstance(roll, HealthRoll) and roll.hit_sort is not None:
        called = re.match(r"[0-9]{1,5}", roll.working)  # only its words kept what was called out
        return replace(roll, called=int(called[0]) if called else 0)
    if not isinstance(roll, Roll):
        return roll
    if isinstance(binding := roll.purpose, Binding):
        most = game_named(roll.attempt.challenge.game).combat.health.binding_restores(
            binding.health
        )
        return replace(roll, purpose=replace(binding, restores=min(binding.restores, most)))
    return with_defenders_claim(roll)


@immutable()
class SuspendedAttempt:
    """An attempt that waited while assistants rolled, with its own copy of its setup."""

    challenge: Challenge
    setup: Setup
    character: Id = ""
    modifier: Modifier = 0
    stat: Name = ""
    task: Id = ""


def in_play(challenge: Challenge, task_id: str, for_party: bool = False) -> InPlay | None:
    """State what an old table's challenge was for."""
    if not task_id:
        return PartyCheck() if for_party else None
    if is_contest(challenge):
        total_id = "" if challenge.target is None else short_id(task_id)
        return ContestInPlay(task_id, for_party, challenge.target, total_id)
    return TaskInPlay(task_id, for_party)


def read_table(value: Json) -> TableState:
    """Read a table, which did not say what its challenge was for."""
    task_id = take_field(value, "task", Id, "")
    waiting = take_field(value, "aside", SuspendedAttempt, None)
    table = schema.decode(TableState, value)
    challenge, step = check_challenge(waiting.challenge if waiting else table.challenge), table.step
    is_on_step = step is not None and replace(step.challenge, secret=challenge.secret) == challenge
    if step and is_on_step:
        challenge = replace(challenge_of(step), secret=challenge.secret)
    for_party = isinstance(step, PartyStep) and challenge.called_roll == step.party
    on_table = in_play(challenge, waiting.task if waiting else task_id, for_party)
    if waiting is None:
        return replace(table, challenge=challenge, on_table=on_table, is_on_step=is_on_step)
    setups = [replace(each, character=each.character or ASSISTANT) for each in table.check.setups]
    setups = [each for each in setups if each.character != waiting.character]
    setups.append(PendingSetup(challenge.game, waiting.setup, waiting.character))
    return replace(
        table,
        on_table=Helping(challenge, on_table, waiting.character, waiting.modifier, waiting.stat),
        is_on_step=is_on_step,
        check=replace(table.check, setups=tuple(setups)),
    )


def with_shared_id(task: Task) -> Task:
    """Give a task the id that links know it by."""
    challenge = replace(challenge_for_task(task.challenge), id=short_id(task.source or task.id))
    return replace(task, challenge=challenge)


def decode(kind: type, value: Json) -> Any:
    """Turn the JSON of a format 3 record into a `kind`, or refuse with the reason."""
    if kind is Roll:
        return _read_roll(value)
    if kind is ClearedRoll and "roll" in value:
        value = value | {"roll": schema.encode(_read_roll(value["roll"]))}
    if kind is TableState:
        return read_table(value)
    if kind is Task:
        return with_shared_id(schema.decode(Task, value))
    if kind in (Character, Creature):
        return _read_character(kind, value)
    return schema.decode(kind, value)

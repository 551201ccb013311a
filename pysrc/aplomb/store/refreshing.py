"""Keeping the "7 → 4" on every card equal to what the patient's ledger gives.

A roll holds a copy of its patient's health, so that its card needs no other record and outlasts a
foe. The copies are brought up to date here, last of all. That is no fix, and gets no stamp.
"""

from collections.abc import Iterator

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.health import after_change, left_out_of_health
from aplomb.model import Character, Health, LoggedRoll, TurnPassed, ledger, with_part
from aplomb.model.immutable import replace
from aplomb.store import encoding, log, long_lists, players, rolls
from aplomb.store.records import Records

_AFTER_EVERY_ID = "~"


def _with_health(records: Records, part: LoggedRoll, health: Health, left_out: bool) -> Records:
    if part.patient and (part.patient.health, part.patient.left_out) != (health, left_out):
        whole = rolls.find(records, part.id) or part
        return rolls.save(records, with_part(whole, part.with_health(health, left_out)))
    return records


def refresh_from_ledger(records: Records, character: Character, first_id: str = "") -> Records:
    """Refresh the rolls that have changed a character's health, from the one with this id on."""
    left_out, steps = left_out_of_health(character), GAMES[character.game].health.history(character)
    health_before = {step.line.id: step.before for step in steps}
    dropped = ledger.last_drop(character.ledger)
    for line in character.ledger:
        may_be_for_health = line.health or line.replaces
        is_in_reach = may_be_for_health and line.id >= max(first_id, dropped)
        whole = rolls.find(records, line.id) if is_in_reach else None
        roll = whole.part_on(character.id) if whole else None
        if not (roll and roll.patient and roll.patient.id == character.id):
            continue
        # A link brings a line without its roll, which may have been fixed on the other phone.
        if line.id in left_out or line.health != cards.read(roll).health_change:
            records = _with_health(records, roll, roll.patient.health, left_out=True)
        elif line.health:
            records = _with_health(records, roll, health_before[line.id], left_out=False)
    return records


def _first_id_affected(old: Character | None, new: Character) -> str | None:
    """Give the id of the first line whose figures a change may have altered, if there is one."""
    if not any(line.health or line.replaces for line in reversed(new.ledger)):
        return None
    rules = GAMES[new.game].combat.health
    if old is None or rules.unhurt(old).countdown_dice != rules.unhurt(new).countdown_dice:
        return ""
    old_end, new_end = long_lists.without_shared_items(old, new)
    differing = set(old_end.ledger) ^ set(new_end.ledger)
    return min((min((line.id, *line.left_out)) for line in differing), default=None)


def _health_after(roll: LoggedRoll, before: Health) -> Health:
    change = cards.read(roll).health_change
    return after_change(before, change) if change else before


def _rolls_on(records: Records, patient_id: str, first_id: str) -> Iterator[LoggedRoll]:
    """Go through the log's rolls that count toward a patient's health, from this id on."""
    for key in log.keys(records):
        if key >= log.ROLL_PREFIX + first_id and patient_id in (records.text(key) or ""):
            roll = records.read(key)
            part = roll.part_on(patient_id) if isinstance(roll, LoggedRoll) else None
            if (
                part
                and part.patient
                and part.patient.id == patient_id
                and not part.patient.left_out
            ):
                yield part


def _refresh_from_log(before: Records, records: Records, corrected: LoggedRoll) -> Records:
    """Refresh the rolls after a corrected one, where no ledger reaches back that far.

    A foe's ledger goes when the fight ends, and a hero's drops wounds that healed long ago. It
    never had those that another phone counted.
    """
    assert corrected.patient
    patient_id = corrected.patient.id
    rules = GAMES[cards.read(corrected).game].combat.health
    character = records.get(Character, patient_id)
    dropped = ledger.last_drop(character.ledger) if character else _AFTER_EVERY_ID

    def is_out_of_reach(roll: LoggedRoll) -> bool:
        return roll.id < dropped or patient_id in players.counted_elsewhere(records, roll)

    if not is_out_of_reach(corrected):
        return records
    old_rolls, new_rolls = (
        {
            roll.id: roll
            for roll in _rolls_on(each, patient_id, corrected.id)
            if is_out_of_reach(roll)
        }
        for each in (before, records)
    )
    uncorrected = health = corrected.patient.health
    for roll_id in sorted(old_rolls | new_rolls):
        old, new = old_rolls.get(roll_id), new_rolls.get(roll_id)
        if old and old.patient:
            # What happened between two rolls, such as a turn spent dying, still happens.
            maximum = old.patient.health.maximum
            uncorrected, health = (
                rules.with_maximum(uncorrected, maximum),
                rules.with_maximum(health, maximum),
            )
            lost = old.patient.health.damage - uncorrected.damage
            if lost > 0 and rules.is_dying(uncorrected):
                health = after_change(health, TurnPassed(lost))
            else:
                health = replace(health, damage=max(0, health.damage + lost))
            uncorrected = _health_after(old, old.patient.health)
        if new and new.patient:
            if old and old.patient != new.patient:  # Undo has put its copy back already
                health = new.patient.health
            records = _with_health(records, new, health, left_out=False)
            health = _health_after(new, health)
    return records


def refresh_health(before: Records, records: Records) -> Records:
    """Refresh every card that the changes since `before` bear on."""
    patients: dict[str, LoggedRoll] = {}
    for roll in reversed(rolls.corrected_between(before, records)):
        patients |= {part.patient.id: part for part in roll.parts if part.patient}
    for first_corrected in patients.values():
        records = _refresh_from_log(before, records, first_corrected)

    for key in records.changed_since(before):
        character = records.read(key) if key.startswith(encoding.key_prefix(Character)) else None
        if isinstance(character, Character):
            first_id = _first_id_affected(before.get(Character, character.id), character)
            if first_id is not None:
                records = refresh_from_ledger(records, character, first_id)
    return records

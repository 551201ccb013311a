"""Moving what an earlier release has stored to this format's keys, at start-up.

Rolls stay where they are. A record may have been moved already, and then written again by a tab
that still runs the earlier release. A character, a scene or the settings are then merged with the
moved copy; for anything else, the moved copy stands.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from aplomb.games import cards
from aplomb.games.catalogue import is_contest
from aplomb.games.secrets import step_as_played
from aplomb.model import (
    ASSISTANT,
    AttackSetup,
    Bookmark,
    Challenge,
    Character,
    ClearedRoll,
    CountdownRoll,
    Creature,
    DeletedRoll,
    FightSetup,
    FightTabState,
    Roll,
    Rolled,
    Scene,
    Settings,
    StartedAgain,
    TableState,
    step_source,
)
from aplomb.model.codes import ScannedCodes
from aplomb.model.countdown import Countdown
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.rules import tasks
from aplomb.store import encoding, schema
from aplomb.store.kinds import Record
from aplomb.store.merge import merging
from aplomb.store.merge import scenes as merge_scenes
from aplomb.store.merge import totals as merge_totals
from aplomb.store.merge.questions import Questions
from aplomb.store.migrations import format1, format2, format3, old_foes
from aplomb.store.migrations.arrivals import keep_dated_edits
from aplomb.store.migrations.format1_totals import itemise_totals
from aplomb.store.migrations.format2 import OldBookmark, OldProgress
from aplomb.store.records import Records

# A function that takes the key of an old record, and saves that record in the current format.
Move = Callable[[Records, str], Records]
# What each old foe becomes, by their id.
_Foes = dict[str, old_foes.Converted]


def _old_keys(records: Records, kind: type) -> list[str]:
    """List the keys of earlier formats that can be moved. A damaged record is never overwritten."""
    keys = []
    for key in records.keys(encoding.kind_prefix(kind)):
        if key.startswith(encoding.key_prefix(kind)):
            continue
        old = records.read(key)
        # A table or the settings can take the next free id, if the record at theirs is damaged.
        if old and (kind in (TableState, Settings) or not records.read_error(encoding.key_of(old))):
            keys.append(key)
    return keys


def _parse_record(text: str | None) -> tuple[int, dict[str, Any]]:
    """Give the format and the other fields of a record that is known to be readable."""
    fields = encoding.parse_json(text or "")
    return fields.pop("v"), fields


def _version(records: Records, key: str) -> int:
    version, _ = _parse_record(records.text(key))
    return version


def _format_1_rolls(records: Records) -> list[Roll]:
    """List the rolls that a format 1 character's totals may include, newest first."""
    old_rolls = []
    for key in reversed(records.keys(encoding.key_prefix(Roll))):
        roll = records.read(key)
        if isinstance(roll, Roll) and _version(records, key) == 1:
            old_rolls.append(roll)
    return old_rolls


def _move_character(records: Records, key: str, old_rolls: list[Roll], foes: _Foes) -> Records:
    character = records.read(key)
    assert isinstance(character, Character)
    if _version(records, key) == 1:
        character = itemise_totals(character, old_rolls)
    to_save: list[Character | None] = [character]
    if character.id in foes and _version(records, key) == 2:
        to_save = list(foes[character.id])
    for new in filter(None, to_save):
        if saved := records.get(type(new), new.id):
            # Two tabs of one phone have counted nothing twice, so each stand-in answer is right.
            merged = merging.merge_record(saved, keep_dated_edits(saved, new, Questions({})))
            new = merge_totals.settle(merged, saved, new, Questions({}), now=0)
        records = records.with_record(new)
    return records


def _move_as_it_is(records: Records, key: str) -> Records:
    record = records.read(key)
    assert record
    if isinstance(record, TableState):
        record = replace(record, id=records.single(TableState).id)
    return records if records.text(encoding.key_of(record)) else records.with_record(record)


def _move_scene(records: Records, key: str, foes: _Foes) -> Records:
    scene = records.read(key)
    assert isinstance(scene, Scene)
    scene = old_foes.scene_with_creatures(scene, foes)
    saved = records.get(Scene, scene.id)
    if saved is None:
        return records.with_record(scene)
    spare_id = f"{scene.id}-{scene.revision}"
    for merged in merge_scenes.merge(saved, scene, Questions({}), spare_id, by_link=False):
        records = records.with_record(merged)
    return records


def _move_settings(records: Records, key: str) -> Records:
    old = records.read(key)
    assert isinstance(old, Settings)
    saved = records.single(Settings)
    moved: Record = replace(old, id=saved.id)
    if records.get(Settings, saved.id):
        moved = merging.merge_record(saved, moved)
    return records.with_record(moved)


def _move_countdown(records: Records, key: str) -> Records:
    _, fields = _parse_record(records.text(key))
    old = schema.decode(format2.OldCountdown, fields)
    if records.get(Countdown, old.id):
        return records
    last_roll = records.get(CountdownRoll, old.last_roll)
    dice_lost = len(last_roll.dice) - last_roll.dice_left if last_roll else 0
    return records.with_record(format2.upgrade_countdown(old, dice_lost))


def _move_fight(records: Records, key: str, shown_attack: str) -> Records:
    """Save an old fight, and put what was set up for its next attacks in the table.

    `shown_attack` is the id of the roll on the Fight tab's card, which may be of another game.
    """
    _, fields = _parse_record(records.text(key))
    old = schema.decode(format2.OldFight, fields)
    if records.get(Fight, old.id):
        return records
    game = old.id.partition("-")[0]
    roll = records.get(Roll, shown_attack)
    if roll is None or roll.attempt.challenge.game != game:
        shown_attack = ""
    records = records.with_record(format2.upgrade_fight(old, shown_attack))

    attacks = [
        AttackSetup(
            game=game,
            character=fighter.id,
            target=fighter.target,
            number=fighter.number,
            once=fighter.once,
            luck=fighter.luck,
            damage_luck=fighter.damage_luck,
        )
        for fighter in old.fighters
    ]
    table = records.single(TableState)
    fight_tab = FightTabState(
        attacks=(*table.fight.attacks, *attacks),
        fights=(*table.fight.fights, FightSetup(game, old.numbers, old.weapon)),
    )
    return records.with_record(replace(table, fight=fight_tab))


def _upgrade_bookmark(scene: Scene, old: OldBookmark, changed: int) -> Bookmark:
    """Turn a bookmark that lists the steps to come into one that lists the steps passed."""
    step_ids = [step.id for step in scene.steps]
    remaining = [step_id for step_id in old.steps if step_id in step_ids]
    position = step_ids.index(remaining[0]) if remaining else len(step_ids)
    step_in_play = old.steps[0] if old.steps else 0
    return Bookmark(scene.id, step_in_play, passed=tuple(step_ids[:position]), changed=changed)


def _build_task(
    records: Records, challenge: Challenge, roll_ids: tuple[str, ...], source: str
) -> Task:
    """Make a task from a bare list of its rolls. `source` names its scene's step, if it has one."""
    events: list[Rolled | StartedAgain] = []
    margins: list[int] = []
    for roll_id in roll_ids:
        score = tasks.score(margins, challenge.needs, contest=is_contest(challenge))
        if score.is_over(challenge.needs):  # in format 2, a roll after the end started it again
            events, margins = [*events, StartedAgain(len(events) + 1)], []
        events.append(Rolled(len(events) + 1, roll_id))
        roll = records.get(Roll, roll_id)
        if (
            roll
            and roll.attempt.challenge.needs
            and (target := cards.read(roll).target) is not None
        ):
            margins.append(cards.read(roll).total - target)
    return format3.with_shared_id(
        Task(source or "format-2", challenge, source, events=tuple(events))
    )


def _read_old_table(records: Records, text: str | None) -> tuple[TableState, OldProgress]:
    """Read a table of format 1 or 2, and apart from it the progress that it stored."""
    version, fields = _parse_record(text)
    if version > 1:
        return format2.read_table(fields)
    table, old = format1.read_table(fields)
    # The one setup of format 1 cannot have been for a character who is not in its game.
    games = {character.id: character.game for character in records.all(Character)}
    setups = []
    for pending in table.check.setups:
        if pending.character != ASSISTANT and games.get(pending.character) != pending.game:
            pending = replace(pending, character="")
        setups.append(pending)
    check = replace(table.check, setups=tuple(setups))
    return replace(table, check=check), old


def _with_task(table: TableState, task_id: str) -> TableState:
    if table.helping or not task_id:
        return table
    return replace(table, on_table=format3.in_play(table.challenge, task_id, table.is_for_party))


def _move_tasks(
    records: Records, table: TableState, old: OldProgress
) -> tuple[Records, TableState]:
    """Save each task that an old table stored, and point the table at the one that is in play."""
    rolls_by_source = {task.step: task.rolls for task in old.step_tasks if task.rolls}
    for scene in records.all(Scene):
        for step in scene.steps:
            source = step_source(scene, step)
            roll_ids = rolls_by_source.get(source)
            if roll_ids and step.challenge.needs:
                challenge = step_as_played(scene, step).challenge
                records = records.with_record(_build_task(records, challenge, roll_ids, source))
                if roll_ids == old.task_rolls:
                    table = _with_task(table, source)
    if table.challenge.needs and not table.task:
        task = _build_task(records, table.challenge, old.task_rolls, source="")
        records = records.with_record(task)
        table = _with_task(table, task.id)
    return records, table


def _move_table(records: Records, key: str) -> Records:
    """Save an old table, with its bookmarks and tasks as records of their own."""
    table_id = records.single(TableState).id
    if records.get(TableState, table_id):
        return records
    table, old = _read_old_table(records, records.text(key))
    # Old bookmarks have no times, so their positions stand in and keep them in order.
    for position, bookmark in enumerate(old.bookmarks, 1):
        if scene := records.get(Scene, bookmark.scene):
            records = records.with_record(_upgrade_bookmark(scene, bookmark, changed=position))
    records, table = _move_tasks(records, table, old)
    if old.as_gm:
        settings = replace(records.single(Settings), is_gm=True)
        records = records.with_record(settings)
    return records.with_record(replace(table, id=table_id))


def read_tab_table(records: Records, text: str) -> TableState:
    """Read the old table that one tab kept for itself.

    Before format 3, its task and its setups for a fight come from the shared table, where the
    upgrade has put them.
    """
    version, fields = _parse_record(text)
    shared = records.single(TableState)
    if version == 3:
        return replace(format3.read_table(fields), id=shared.id)
    table, _ = _read_old_table(records, text)
    task_id = shared.task if replace(shared.challenge, id="") == table.challenge else ""
    return replace(_with_task(table, task_id), id=shared.id, fight=shared.fight)


def list_moves(records: Records) -> list[tuple[str, Move]]:
    """List each old key with the function that moves its record, in the order to run them."""

    def keys_of(kind: type, *versions: int) -> list[str]:
        keys = _old_keys(records, kind)
        return [key for key in keys if _version(records, key) in versions] if versions else keys

    old_rolls = _format_1_rolls(records) if keys_of(Character, 1) else []
    characters = [
        each for each in map(records.read, keys_of(Character, 2)) if isinstance(each, Character)
    ]
    foes = old_foes.convert(characters, records.all(Creature)) if characters else {}

    # A table of format 2 is later than one of format 1, so it goes first.
    table_keys = sorted(keys_of(TableState, 1, 2), reverse=True)
    shown_attack = ""
    if table_keys:
        _, old = _read_old_table(records, records.text(table_keys[0]))
        shown_attack = old.shown_attack

    unchanged = (
        TableState,
        Fight,
        Countdown,
        Task,
        Bookmark,
        ScannedCodes,
        ClearedRoll,
        DeletedRoll,
    )
    move_character = partial(_move_character, old_rolls=old_rolls, foes=foes)
    moves_by_kind: list[tuple[list[str], Move]] = [
        ([key for kind in unchanged for key in keys_of(kind, 3)], _move_as_it_is),
        # Scenes can be moved only while their foes have not been.
        (keys_of(Scene), partial(_move_scene, foes=foes)),
        ([*keys_of(Creature), *keys_of(Character)], move_character),
        (keys_of(Settings), _move_settings),
        (keys_of(Countdown, 2), _move_countdown),
        (table_keys, _move_table),
        (keys_of(Fight, 2), partial(_move_fight, shown_attack=shown_attack)),
    ]
    return [(key, move) for keys, move in moves_by_kind for key in keys]

"""Editing a scene, telling its public parts from its private ones, and matching up its versions.

The private parts are those that players never get: secret targets, notes, the foes in a fight, and
the switch that makes the whole scene secret.
"""

import zlib
from collections.abc import Sequence

from aplomb.games.secrets import public_challenge, public_step, public_steps, step_as_played
from aplomb.model import Edit, FightStep, Scene, Stamp, Step, assign_step_ids, sid_from_name
from aplomb.model.immutable import replace
from aplomb.store import changes, schema

# This is added to the name of our version of a scene, when a merge keeps both.
COPY_SUFFIX = " (my version)"
# The name of the private part that is `Scene.secret`. A target or foes go by their step's id.
SECRET_SWITCH = "secret"


def note_part(step: Step) -> str:
    """Name the private part that is a step's note."""
    return f"{step.id}.note"


def content(scene: Scene) -> tuple[str, list[Step]]:
    """Give the name and the public steps without their ids, to tell if two scenes read the same."""
    return scene.name, [replace(step, id=0) for step in public_steps(scene)]


def private_parts(scene: Scene) -> dict[str, object]:
    """Give the value of each private part that a scene has, by the part's name."""
    parts: dict[str, object] = {SECRET_SWITCH: True} if scene.secret else {}
    for step in scene.steps:
        challenge = step_as_played(scene, step).challenge
        if isinstance(step, FightStep) and step.foes:
            parts[str(step.id)] = step.foes
        elif challenge.has_target and challenge != public_challenge(challenge):
            parts[str(step.id)] = (challenge.target, challenge.rival, challenge.rival_adjustment)
        if step.note:
            parts[note_part(step)] = step.note
    return parts


def differing_private_parts(one: Scene, other: Scene) -> set[str]:
    """Name the private parts that differ between two versions of a scene."""
    parts, other_parts = private_parts(one), private_parts(other)
    return {name for name in parts | other_parts if parts.get(name) != other_parts.get(name)}


def private_times(scene: Scene) -> dict[str, int]:
    """Give the time of the last edit to each private part, by the part's name."""
    return {stamp.part: stamp.at for stamp in scene.private_stamps}


def with_private_times(scene: Scene, times: dict[str, int]) -> Scene:
    """Stamp the private parts with these times, leaving out any for steps that are gone."""
    parts = {SECRET_SWITCH, *(str(step.id) for step in scene.steps), *map(note_part, scene.steps)}
    stamps = [Stamp(part, at) for part, at in sorted(times.items()) if part in parts]
    return replace(scene, private_stamps=tuple(stamps))


def with_edits(scene: Scene, edits: Sequence[Edit]) -> Scene:
    return replace(scene, edits=tuple(sorted(edits, key=lambda each: each.editor)))


def edit(saved: Scene, shown: Scene, edited: Scene, now: int, token: str) -> Scene:
    """Change `saved` wherever `edited` differs from `shown`, and date that as this phone's edit."""
    numbered = assign_step_ids(replace(edited, issued=saved.issued))
    edited = replace(shown, name=edited.name, secret=edited.secret, steps=numbered.steps)
    differences = changes.compare(schema.encode(shown), schema.encode(edited))
    if not differences:
        return saved
    new_values = [(change.path, change.new) for change in differences]
    scene = schema.decode(Scene, changes.set_fields(schema.encode(saved), new_values))

    # In a secret scene, a step that arrived with a public target stays public until it is edited.
    still_public: tuple[int, ...] = ()
    if scene.secret:
        old_steps = [replace(step, note="") for step in saved.steps]
        unedited_ids = {step.id for step in scene.steps if replace(step, note="") in old_steps}
        still_public = tuple(step_id for step_id in saved.public_steps if step_id in unedited_ids)
    editor = saved.editor or token[-6:]
    scene = replace(scene, issued=numbered.issued, editor=editor, public_steps=still_public)

    at = max(now, saved.revision + 1)
    new_times = dict.fromkeys(differing_private_parts(scene, saved), at)
    scene = with_private_times(scene, private_times(saved) | new_times)
    edits_elsewhere = [each for each in saved.edits if each.editor != editor]
    return with_edits(scene, [*edits_elsewhere, Edit(editor, at, own=True)])


def undated_edit(scene: Scene) -> Edit:
    """Make a stand-in edit for a hand-typed scene. The same text gives the same edit."""
    name, steps = content(scene)
    text = repr((name, schema.encode(tuple(steps))))
    return Edit(f"t{zlib.crc32(text.encode()):08x}", 0)


def find_counterpart(step: Step, candidates: Sequence[Step]) -> Step | None:
    """Find the step that has the same label as this one, or differs only in its id."""
    label = step.challenge.label
    for other in candidates:
        if (label and other.challenge.label == label) or replace(other, id=step.id) == step:
            return other
    return None


def with_our_step_ids(theirs: Scene, ours: Scene) -> Scene:
    """Give each of their steps the id of its counterpart among ours, or else a new id.

    This is for a hand-typed link, which numbers its steps only by their positions.
    """
    unmatched = list(public_steps(ours))
    steps = []
    for step in theirs.steps:
        counterpart = find_counterpart(step, unmatched)
        if counterpart:
            unmatched.remove(counterpart)
        steps.append(replace(step, id=counterpart.id if counterpart else 0))
    return assign_step_ids(replace(theirs, steps=tuple(steps), issued=ours.issued))


def align_for_comparison(ours: Scene, theirs: Scene) -> tuple[Scene, Scene]:
    """Prepare two versions for listing their differences, with one id for each shared step.

    A step that differs only in its private parts is given as ours in both.
    """
    if not theirs.revision:
        theirs = with_our_step_ids(theirs, ours)
    our_steps = tuple(step_as_played(ours, step) for step in ours.steps)
    ours_by_public_step = {public_step(step): step for step in our_steps}
    their_steps = tuple(ours_by_public_step.get(step, step) for step in public_steps(theirs))
    return (
        replace(ours, steps=our_steps, secret=False),
        replace(theirs, steps=their_steps, secret=False),
    )


def find_match(known: Sequence[Scene], theirs: Scene) -> Scene | None:
    """Find the scene on this phone that an arriving one is a version of."""
    same_sid = next((scene for scene in known if scene.sid == theirs.sid), None)
    if same_sid and content(same_sid) == content(theirs):
        return same_sid
    if theirs.sid == sid_from_name(theirs.name):  # hand-typed, so the same text is the same scene
        for scene in known:
            original = replace(scene, name=scene.name.removesuffix(COPY_SUFFIX))
            if content(original) == content(theirs):
                return scene
    return same_sid

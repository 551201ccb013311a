"""What a GM has prepared, and how far this phone has played it."""

import zlib
from typing import Annotated, ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.fields import SCENE_STEPS, Id, Label, LengthLimit, Name, Stamp, Time
from aplomb.model.immutable import immutable, replace
from aplomb.rules import limits
from aplomb.rules.limits import Limit


@immutable()
class CountdownSpec:
    """How a countdown starts."""

    dice: Annotated[int, Limit("The number of dice in a countdown", 1, limits.POOL.high)] = 3
    speed: str = "slow"  # or "medium" or "fast"; it sets which faces take a die out of the pool


@immutable()
class _BaseStep:
    """What every step has. A countdown or a fight uses only its challenge's game and label."""

    challenge: Challenge
    id: Time = 0  # unique within its scene; 0 until it is saved in one
    note: Annotated[str, LengthLimit("A note", 1_000)] = ""  # for the GM alone


class CheckStep(_BaseStep):
    """A challenge for one roller."""


@immutable(kw_only=True)
class PartyStep(_BaseStep):
    """A challenge for the whole party."""

    party: Name  # the stat or skill that everyone rolls


@immutable(kw_only=True)
class CountdownStep(_BaseStep):
    """A step that starts a countdown."""

    STORED_AS: ClassVar = {"spec": "fuse"}

    spec: CountdownSpec


@immutable(kw_only=True)
class FightStep(_BaseStep):
    """A step that starts a fight."""

    MARK: ClassVar = "fight"

    # A creature's id for each foe that it brings into the fight. Players never get them.
    foes: Annotated[tuple[Id, ...], LengthLimit("A fight", 40, "fighters")] = ()


# Reading a record tries the members of a union in order, so the least distinctive comes last.
Step = FightStep | CountdownStep | PartyStep | CheckStep


@immutable()
class Edit:
    """The time of one phone's latest edit to a scene."""

    editor: Id  # it stands for the phone; empty if the edit is from a format that did not say which
    at: Time
    own: bool = False  # whether this phone, or one whose backup it restored, made the edit


@immutable()
class Scene:
    """Steps that a GM has prepared, in order."""

    KIND: ClassVar = "scene"
    STORED_AS: ClassVar = {"public_steps": "told"}

    id: Id  # the id of this phone's copy
    name: Label
    sid: Id  # the shared id, which the scene is known by on every phone that it reaches
    steps: Annotated[tuple[Step, ...], SCENE_STEPS] = ()
    secret: bool = False  # whether its targets are left out when it is shared
    issued: Time = 0  # the highest id that any of its steps has had
    # Each phone's latest edit. They show whether one copy includes another's changes.
    edits: tuple[Edit, ...] = ()
    editor: Id = ""  # what this phone is called in `edits`, once it has made one
    # In a secret scene, the ids of the steps that arrived with a public target.
    public_steps: tuple[Time, ...] = ()
    # The last edit to what players never get: `secret`, and a step's target, foes or note.
    private_stamps: tuple[Stamp, ...] = ()

    @property
    def title(self) -> str:
        return self.name or "Unnamed scene"

    @property
    def revision(self) -> int:
        """The time of the latest edit on any phone."""
        return max((edit.at for edit in self.edits), default=0)


@immutable()
class Bookmark:
    """How far this phone has played a scene. Every tab follows it."""

    KIND: ClassVar = "bookmark"

    id: Id  # the same as the scene's
    step: Time = 0  # the id of the step in play; 0 once the scene is finished
    passed: tuple[Time, ...] = ()  # the ids of the steps before it, when it was reached
    changed: Time = 0  # when it last moved
    played: tuple[Time, ...] = ()  # the ids of all the steps that have been in play on this phone

    @property
    def reached(self) -> set[int]:
        """The ids of the steps that are no surprise. An older bookmark knows only those passed."""
        return {*(self.played or self.passed), self.step} - {0}


def sid_from_id(scene_id: str) -> str:
    """Make the `sid` of a scene that was made on this phone."""
    return f"{zlib.crc32(scene_id.encode()):08x}"


def sid_from_name(name: str) -> str:
    """Make the `sid` of a scene from a hand-typed link, which has only a name to go by."""
    return f"n{zlib.crc32(name.encode()):08x}"


def assign_step_ids(scene: Scene) -> Scene:
    """Give each new step an id that no step of this scene has had."""
    issued = max([scene.issued, *(step.id for step in scene.steps)])
    steps = []
    for step in scene.steps:
        if not step.id:
            issued += 1
            step = replace(step, id=issued)
        steps.append(step)
    return replace(scene, steps=tuple(steps), issued=issued)


def step_source(scene: Scene, step: Step) -> str:
    """Give the `source` of the task, countdown or fight that a step starts."""
    return f"step-{scene.sid}-{step.id}"


def challenge_of(step: Step) -> Challenge:
    """Give the challenge that a step puts on the table. A party's roll is the called one."""
    if isinstance(step, PartyStep):
        return replace(step.challenge, called_roll=step.party)
    return step.challenge

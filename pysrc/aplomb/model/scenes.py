"""What a GM has prepared, and how far this phone has played it."""

import zlib
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.fields import SCENE_STEPS, Id, Label, LengthLimit, Name, Stamp, Time
from aplomb.rules import limits
from aplomb.rules.limits import Limit


@dataclass(frozen=True)
class CountdownSpec:
    """How a countdown starts."""

    dice: Annotated[int, Limit("The number of dice in a countdown", 1, limits.POOL.high)] = 3
    speed: str = "slow"


@dataclass(frozen=True)
class _BaseStep:
    """What every step has. A countdown or a fight uses only its challenge's game and label."""

    challenge: Challenge
    id: Time = 0  # 0 until it is saved in a scene


class CheckStep(_BaseStep):
    """A challenge for one roller."""


@dataclass(frozen=True, kw_only=True)
class PartyStep(_BaseStep):
    """A challenge for the whole party."""

    party: Name  # the stat or skill that everyone rolls


@dataclass(frozen=True, kw_only=True)
class CountdownStep(_BaseStep):
    """A step that starts a countdown."""

    STORED_AS: ClassVar = {"spec": "fuse"}

    spec: CountdownSpec


@dataclass(frozen=True, kw_only=True)
class FightStep(_BaseStep):
    """A step that starts a fight."""

    MARK: ClassVar = "fight"

    foes: Annotated[tuple[Id, ...], LengthLimit("A fight", 40, "fighters")] = ()  # no link has them


# Reading a record tries the members of a union in order, so the one with least to tell it by is last.
Step = FightStep | CountdownStep | PartyStep | CheckStep


@dataclass(frozen=True)
class Edit:
    """The time of one phone's latest edit to a scene."""

    editor: Id  # stands for the phone; empty for edits from before phones were told apart
    at: Time
    own: bool = False  # whether this phone, or one whose backup it restored, made the edit


@dataclass(frozen=True)
class Scene:
    """Steps that a GM has prepared, in order."""

    KIND: ClassVar = "scene"
    STORED_AS: ClassVar = {"public_steps": "told"}

    id: Id
    name: Label
    sid: Id  # what the scene is known by on every phone that it reaches
    steps: Annotated[tuple[Step, ...], SCENE_STEPS] = ()
    secret: bool = False
    issued: Time = 0  # the highest id that any of its steps has had
    edits: tuple[Edit, ...] = ()  # which show whether one copy includes another's changes
    editor: Id = ""  # what this phone is called in `edits`, once it has made one
    public_steps: tuple[Time, ...] = ()  # steps of a secret scene that arrived with a public target
    # The last edit to each thing that no link carries: `secret`, and each step's target or foes.
    private_stamps: tuple[Stamp, ...] = ()

    @property
    def title(self) -> str:
        return self.name or "Unnamed scene"

    @property
    def revision(self) -> int:
        """The time of the latest edit on any phone."""
        return max((edit.at for edit in self.edits), default=0)


@dataclass(frozen=True)
class Bookmark:
    """How far this phone has played the scene with this id. Every tab follows it."""

    KIND: ClassVar = "bookmark"

    id: Id
    step: Time = 0  # the id of the step in play; 0 once the scene is finished
    passed: tuple[Time, ...] = ()  # the ids of the steps before it, when it was reached
    changed: Time = 0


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
        steps.append(replace(step, id=step.id or issued))
    return replace(scene, steps=tuple(steps), issued=issued)


def step_source(scene: Scene, step: Step) -> str:
    """Name a step, for the task, countdown or fight that it starts."""
    return f"step-{scene.sid}-{step.id}"

"""What a GM has prepared, and how far this phone has played it."""

import zlib
from dataclasses import dataclass, replace
from typing import Annotated

from aplomb.model.fields import SCENE, Id, Label, Length, Moment, Name, Stamp
from aplomb.model.rolls import Challenge
from aplomb.rules import limits
from aplomb.rules.limits import Limit


@dataclass(frozen=True)
class Fuse:
    """How a countdown starts."""

    dice: Annotated[int, Limit("The number of dice in a countdown", 1, limits.POOL.high)] = 3
    speed: str = "slow"


@dataclass(frozen=True)
class Step:
    """A challenge, which may be for the whole `party` to roll; or a countdown; or a fight."""

    challenge: Challenge
    id: Moment = 0  # 0 until it is saved
    party: Name = ""
    fuse: Fuse | None = None
    fight: bool = False
    foes: Annotated[tuple[Id, ...], Length("A fight", 40, "fighters")] = ()


@dataclass(frozen=True)
class Edit:
    """The time of one phone's latest edit to a scene."""

    editor: Id  # stands for the phone; empty for edits from before phones were told apart
    at: Moment
    own: bool = False  # whether this phone, or one whose backup it restored, made the edit


@dataclass(frozen=True)
class Scene:
    """Steps that a GM has prepared, in order."""

    id: Id
    name: Label
    sid: Id  # what the scene is known by on every phone that it reaches
    steps: Annotated[tuple[Step, ...], SCENE] = ()
    secret: bool = False
    issued: Moment = 0  # the highest id that any of its steps has had
    edits: tuple[Edit, ...] = ()  # which show whether one copy includes another's changes
    editor: Id = ""  # what this phone is called in `edits`, once it has made one
    told: tuple[Moment, ...] = ()  # steps of a secret scene that arrived with a public target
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

    id: Id
    step: Moment = 0  # the id of the step in play; 0 once the scene is finished
    passed: tuple[Moment, ...] = ()  # the ids of the steps before it, when it was reached
    changed: Moment = 0


def sid_from_id(scene_id: str) -> str:
    """Make the `sid` of a scene that was made on this phone."""
    return f"{zlib.crc32(scene_id.encode()):08x}"


def sid_from_name(name: str) -> str:
    """Make the `sid` of a scene from a hand-typed link, which has only a name to go by."""
    return f"n{zlib.crc32(name.encode()):08x}"


def number_steps(scene: Scene) -> Scene:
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

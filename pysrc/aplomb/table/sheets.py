"""Every sheet, with the arguments that it takes. `views/<module>.py` draws `<module>.<name>`."""

from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec

if TYPE_CHECKING:
    from aplomb.table.taps import Tap

P = ParamSpec("P")


class Sheet(Generic[P]):
    def __init__(self, path: str, *, sends_records: bool = False) -> None:
        self.module, self.name = path.split(".")
        self.sends_records = sends_records  # whether other phones can take saved data from it


class Opened(NamedTuple):
    sheet: Sheet[...]
    args: tuple[Any, ...]


GAME: Sheet[[]] = Sheet("challenge.game")
CHALLENGE: Sheet[[]] = Sheet("challenge.challenge")
TARGET: Sheet[[]] = Sheet("challenge.target")
RIVAL: Sheet[[]] = Sheet("challenge.rival")

SETUP: Sheet[[]] = Sheet("setup.setup")
SIZES: Sheet[[]] = Sheet("setup.sizes")
POOL: Sheet[[]] = Sheet("setup.pool")
DAMAGE: Sheet[[]] = Sheet("setup.damage")
REAL: Sheet[[]] = Sheet("real.real")
SKILL: Sheet[[str]] = Sheet("setup.skill")

TASK: Sheet[[]] = Sheet("progress.task")
TASK_TARGET: Sheet[[]] = Sheet("progress.task-target")
PARTY: Sheet[[]] = Sheet("party.party")
PARTY_SKILL: Sheet[[str]] = Sheet("party.party-skill")
PARTY_FIX: Sheet[[]] = Sheet("party.party-fix")
PARTY_TARGET: Sheet[[]] = Sheet("party.party-target")
CALLED: Sheet[[]] = Sheet("party.called")
COUNTDOWNS: Sheet[[]] = Sheet("countdowns.countdowns")
COUNTDOWN: Sheet[[str]] = Sheet("countdowns.countdown")
SHARE_COUNTDOWN: Sheet[[str]] = Sheet("share.share-countdown")

CAST: Sheet[[]] = Sheet("cast.cast")
DELETE_FOES: Sheet[[]] = Sheet("cast.delete-foes")
ORDER: Sheet[[]] = Sheet("cast.order")
STANCE: Sheet[[]] = Sheet("stance.stance")
SPOKEN: Sheet[[]] = Sheet("stance.spoken")
ANY_WEAPON: Sheet[[]] = Sheet("stance.any-weapon")

# By the id of a roll.
WOUND: Sheet[[str]] = Sheet("blow.wound")
WOUND_LUCK: Sheet[[str]] = Sheet("blow.wound-luck")
ARMOUR: Sheet[[str]] = Sheet("blow.armour")
FIX: Sheet[[str]] = Sheet("details.fix")
FIX_TARGET: Sheet[[str]] = Sheet("details.fix-target")
FIX_OWNER: Sheet[[str]] = Sheet("details.fix-owner")
FIX_PICK: Sheet[[str, str]] = Sheet("details.fix-pick")  # and the id of its new owner
FIX_DIE: Sheet[["Tap", tuple[int, ...]]] = Sheet("details.fix-die")  # a fix, and the faces so far
DETAILS: Sheet[[str]] = Sheet("details.details")
SHARE_TOTAL: Sheet[[str]] = Sheet("share.share-total")

# By the id of a character, and then the place of a named roll.
ROSTER: Sheet[[]] = Sheet("characters.roster")
CHARACTER: Sheet[[str]] = Sheet("editor.character")
NAMED_ROLL: Sheet[[str, int]] = Sheet("editor.named-roll")
WEAPON: Sheet[[str, int]] = Sheet("editor.weapon")
NUMBERS: Sheet[[str, int]] = Sheet("editor.numbers")
DELETE_CHARACTER: Sheet[[str]] = Sheet("characters.delete-character")
SHARE_CHARACTER: Sheet[[str]] = Sheet("share.share-character", sends_records=True)

# By the id of a scene, and then the place of a step in it.
SCENES: Sheet[[]] = Sheet("scenes.scenes")
SCENE: Sheet[[str]] = Sheet("scenes.scene")
STEP: Sheet[[str, int]] = Sheet("step.step")
STEPS: Sheet[[]] = Sheet("scenes.steps")
SHARE_SCENE: Sheet[[str]] = Sheet("share.share-scene", sends_records=True)

SHARE: Sheet[[]] = Sheet("share.share")
SELECTABLE: Sheet[[str]] = Sheet("share.selectable")
PASTE: Sheet[[]] = Sheet("paste.paste")
SUMMARY: Sheet[[]] = Sheet("log.summary")
EVENING: Sheet[[]] = Sheet("log.evening")
CLEAR_LOG: Sheet[[]] = Sheet("log.clear-log")
MENU: Sheet[[]] = Sheet("menu.menu")
DATA: Sheet[[]] = Sheet("menu.data")
RESTORE: Sheet[[]] = Sheet("arrivals.restore")
ARRIVAL: Sheet[[]] = Sheet("arrivals.arrival")
SCENE_ARRIVAL: Sheet[[]] = Sheet("arrivals.scene-arrival")
MORE_CODES: Sheet[[str]] = Sheet("arrivals.more-codes")
UPDATE: Sheet[[]] = Sheet("menu.update")
ABOUT: Sheet[[]] = Sheet("menu.about")

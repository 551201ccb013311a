"""The records in a link to the GM's other phone: a scene, and the creatures that its fights name.

They travel exactly as they are saved, so they merge as they would from a backup.
"""

from typing import Any, TypeVar

from aplomb.model import Creature, FightStep, Scene, Settings
from aplomb.rules import AplombError
from aplomb.sharing import outgoing
from aplomb.sharing.links import GmSceneLink
from aplomb.store import encoding
from aplomb.store.records import Records

R = TypeVar("R", Scene, Creature)


def creatures_in(scene: Scene, records: Records) -> list[Creature]:
    """List the creatures that a scene's fights name."""
    foes = {foe for step in scene.steps if isinstance(step, FightStep) for foe in step.foes}
    return [*filter(None, (records.get(Creature, foe) for foe in sorted(foes)))]


def make_link(scene: Scene, creatures: list[Creature], settings: Settings) -> GmSceneLink:
    """Make the link that holds a scene with its foes, its secret targets and its notes."""
    texts = [encoding.write(scene), *map(encoding.write, creatures)]
    return GmSceneLink(f"[{','.join(texts)}]", outgoing.settings_to_send(scene.steps, settings))


def _read_record(kind: type[R], value: Any) -> R:
    fields = value if isinstance(value, dict) else {}
    encoding.check_version(fields.get("v"))
    key = f"{encoding.key_prefix(kind, fields['v'])}{fields.get('id')}"
    record = encoding.from_json(key, fields)
    assert isinstance(record, kind)
    return record


def read_records(link: GmSceneLink) -> tuple[Scene, list[Creature]]:
    """Give a link's scene and its creatures, or refuse with the reason."""
    try:
        values = encoding.parse_json(link.records)
        if not (isinstance(values, list) and values):
            raise AplombError("Its records are missing.")
        return _read_record(Scene, values[0]), [_read_record(Creature, each) for each in values[1:]]
    except AplombError as error:
        raise AplombError(f"The scene in this link cannot be opened. {error}") from None

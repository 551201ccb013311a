"""Which steps of a scene a player's phone holds, but must not show yet."""

from aplomb.model import Bookmark, Scene, Settings
from aplomb.store.records import Records


def is_spoiler(records: Records, scene: Scene, step_id: int) -> bool:
    """Say whether this is a player's phone that has not reached a step, and so must not show it."""
    bookmark = records.get(Bookmark, scene.id) or Bookmark(scene.id)
    return not (records.single(Settings).is_gm or step_id in bookmark.reached)

"""Opening a link that holds records, or one of a set of QR codes, and taking in a scene."""

from aplomb.app import State
from aplomb.features.backup.actions import answered_merge, apply_merge, make_offer, need_offer
from aplomb.features.backup.state import with_offer
from aplomb.features.links import gm_scenes
from aplomb.features.links.link_settings import apply_link_settings
from aplomb.features.links.sheets import (
    CHARACTER_ARRIVAL_SHEET,
    MORE_CODES_SHEET,
    SCENE_ARRIVAL_SHEET,
)
from aplomb.features.scenes.playing import (
    is_finished,
    mention_missing_foes,
    move_bookmark,
    play_step,
    resume_scene,
)
from aplomb.model import (
    Bookmark,
    Scene,
    assign_step_ids,
    sid_from_name,
)
from aplomb.model.codes import ScannedCodes
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing import links, packed
from aplomb.sharing.links import CharacterLink, CodePart, GmSceneLink, Link, SceneLink, StepLink
from aplomb.store import scenes
from aplomb.store.merge.arrival import Arrival

_SETS_OF_CODES_KEPT = 4


def open_records(state: State, link: Link, address: str = "") -> State:
    """Open a link that holds a character, a scene, or one of the QR codes for either.

    `address` is what to show in the address bar if the link has to wait for an answer.
    """
    if isinstance(link, CodePart):
        return _receive_code(state, link)
    if isinstance(link, GmSceneLink):
        return gm_scenes.offer_gm_scene(state, link)
    if isinstance(link, CharacterLink):
        arrival = Arrival((packed.unpack_character(link.packed),), by_link=True)
        state = make_offer(state, arrival, link, address or _address_of(link))
        return state.back_at_table().with_sheet(CHARACTER_ARRIVAL_SHEET)
    if isinstance(link, StepLink):
        raise AplombError("These codes hold neither a character nor a scene.")
    arrival = Arrival((_scene_from_link(state, link),), by_link=True)
    state = make_offer(state, arrival, link, address or _address_of(link))
    if need_offer(state).preview.questions:
        return state.back_at_table().with_sheet(SCENE_ARRIVAL_SHEET)
    return accept_scene(state)


def _address_of(link: Link) -> str:
    try:
        return links.write(link)
    except AplombError:  # it came packed, and is too long written out; it will not outlast a reload
        return ""


def _receive_code(state: State, part: CodePart) -> State:
    """Save one QR code of a set, and open the set once it is complete.

    The codes go into storage, since a camera opens each in a new tab.
    """
    known = state.records.get(ScannedCodes, part.checksum)
    texts = list(known.texts) if known and len(known.texts) == part.total else [""] * part.total
    texts[part.number - 1] = part.text

    other_sets = [each for each in state.records.all(ScannedCodes) if each.id != part.checksum]
    other_sets.sort(key=lambda each: each.changed, reverse=True)
    state = state.without_records(other_sets[_SETS_OF_CODES_KEPT - 1 :])
    state = state.with_record(ScannedCodes(part.checksum, tuple(texts), state.environment.now))
    if not all(texts):
        return state.back_at_table().with_sheet(MORE_CODES_SHEET, part.checksum)
    return open_records(state, links.read_packed("".join(texts)), links.write(part))


def _scene_from_link(state: State, link: SceneLink) -> Scene:
    """Make a scene of a link, filling in the ids and the history that a hand-typed one lacks."""
    scene = Scene(
        state.new_id(Scene),
        link.name,
        link.sid or sid_from_name(link.name),
        link.steps,
        issued=link.issued,
        edits=link.edits,
    )
    if not scene.edits:
        scene = replace(scene, edits=(scenes.undated_edit(scene),))
    return assign_step_ids(scene)


def _describe_scene_merge(old: Scene, arrived: Scene, merged: Scene) -> str:
    """Say whose version of a scene stands after a merge, or nothing if there was no difference."""
    if scenes.content(merged) != scenes.content(old):
        return f"{merged.title} is updated to this link’s version."
    _, merged_steps = scenes.content(merged)
    _, arrived_steps = scenes.content(arrived)
    if merged_steps != arrived_steps:
        return f"You have a later version of {merged.title}, and keep it."
    return ""


def accept_scene(state: State) -> State:
    """Merge in the scene that is waiting, say what became of any version here, and play it."""
    before = state
    offer = need_offer(state)
    merge = answered_merge(state)
    (arrived,) = merge.incoming
    assert isinstance(arrived, Scene) and isinstance(offer.link, SceneLink)
    old = state.records.get(Scene, arrived.id)
    old_count = len(state.records.all(Scene))
    state = apply_link_settings(apply_merge(state, merge), offer.link.settings)
    scene = state.records.need(Scene, arrived.id)

    if old and len(state.records.all(Scene)) > old_count:
        state = state.adding_notice("Both are kept. Yours is under Scenes, in the menu.")
    elif old and (notice := _describe_scene_merge(old, arrived, scene)):
        state = state.adding_notice(notice)

    if old and old.steps != scene.steps and is_finished(state, scene):
        last = len(scene.steps) - 1
        state = play_step(move_bookmark(state, scene, last), scene, last)
    else:
        state = resume_scene(state, scene.id)
    state = mention_missing_foes(state, scene)

    old_bookmark = before.records.get(Bookmark, scene.id)
    if old != scene or old_bookmark != state.records.get(Bookmark, scene.id):
        return state.undoable("link", f"opening {scene.title}", local=True)
    if state.settings != before.settings:
        return state.undoable("link", local=True)
    return state


def choose_scene_version(state: State, question_id: str, answer: str) -> State:
    """Answer the question of which version of a scene to play, and play it."""
    offer = need_offer(state)
    return accept_scene(with_offer(state, offer._replace(answers={question_id: answer})))

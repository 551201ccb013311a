"""Taking in a character or a scene, from a link or from QR codes."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.features.backup.actions import make_offer, need_offer, plan_merge, take_merge
from aplomb.features.backup.state import with_offer
from aplomb.features.characters.actions import play_as
from aplomb.features.links.link_settings import add_to_notice, apply_link_settings
from aplomb.features.links.sheets import (
    CHARACTER_ARRIVAL_SHEET,
    MORE_CODES_SHEET,
    SCENE_ARRIVAL_SHEET,
)
from aplomb.features.scenes.playing import go_to_step, is_finished, resume_scene
from aplomb.model import ledger
from aplomb.model.characters import Character
from aplomb.model.codes import ScannedCodes
from aplomb.model.scenes import Bookmark, Scene, assign_step_ids, sid_from_name
from aplomb.rules import AplombError
from aplomb.sharing import links, packed
from aplomb.sharing.links import CharacterLink, CodePart, Link, SceneLink, StepLink
from aplomb.store import encoding, scenes
from aplomb.store.merging import Arrival

_SETS_OF_CODES_KEPT = 4


def _scan_part(state: State, part: CodePart) -> State:
    """Keep one code of a set, in storage since a camera opens each in a new tab."""
    known = state.records.get(ScannedCodes, part.checksum)
    texts = list(known.texts) if known and len(known.texts) == part.total else [""] * part.total
    texts[part.number - 1] = part.text
    others = [each for each in state.records.all(ScannedCodes) if each.id != part.checksum]
    stale = sorted(others, key=lambda each: each.changed, reverse=True)[_SETS_OF_CODES_KEPT - 1 :]
    state = replace(
        state, records=state.records.with_changes(dict.fromkeys(map(encoding.key_of, stale)))
    )
    state = state.with_record(ScannedCodes(part.checksum, tuple(texts), state.environment.now))
    if not all(texts):
        return state.back_at_table().with_sheet(MORE_CODES_SHEET, part.checksum)
    return open_records(state, links.read_packed("".join(texts)), links.write(part))


def _scene_from(state: State, link: SceneLink) -> Scene:
    scene = Scene(
        state.new_id(Scene),
        link.name,
        link.sid or sid_from_name(link.name),
        link.steps,
        issued=link.issued,
        edits=link.edits,
    )
    return assign_step_ids(replace(scene, edits=scene.edits or (scenes.undated_edit(scene),)))


def open_records(state: State, link: Link, address: str = "") -> State:
    """`address` is what to show in the address bar if the link has to wait for an answer."""
    if isinstance(link, CodePart):
        return _scan_part(state, link)
    if isinstance(link, CharacterLink):
        arrival = Arrival((packed.unpack_character(link.packed),), by_link=True)
        state = make_offer(state, arrival, link, address or _address_of(link))
        return state.back_at_table().with_sheet(CHARACTER_ARRIVAL_SHEET)
    if isinstance(link, StepLink):
        raise AplombError("These codes hold neither a character nor a scene.")
    arrival = Arrival((_scene_from(state, link),), by_link=True)
    state = make_offer(state, arrival, link, address or _address_of(link))
    if need_offer(state).preview.questions:
        return state.back_at_table().with_sheet(SCENE_ARRIVAL_SHEET)
    return accept_scene(state)


def _address_of(link: Link) -> str:
    try:
        return links.write(link)
    except AplombError:  # it came packed, and is too long written out; it will not outlast a reload
        return ""


def _what_became_of(state: State, was: Scene, arrived: Scene) -> str:
    scene = state.records.need(Scene, was.id)
    if scenes.content(scene) == scenes.content(was):
        if scenes.content(scene)[1] == scenes.content(arrived)[1]:
            return ""
        return f"You have a later version of {scene.title}, and keep it."
    return f"{scene.title} is updated to this link’s version."


def accept_scene(state: State) -> State:
    offer, before = need_offer(state), state
    merge = plan_merge(state, offer.arrival, offer.answers)
    (arrived,) = merge.incoming
    assert isinstance(arrived, Scene) and isinstance(offer.link, SceneLink)
    was, count = state.records.get(Scene, arrived.id), len(state.records.all(Scene))
    state = apply_link_settings(take_merge(state, merge), offer.link.settings)
    scene = state.records.need(Scene, arrived.id)
    if was and len(state.records.all(Scene)) > count:
        state = add_to_notice(state, before, "Both are kept. Yours is under Scenes, in the menu.")
    elif was and (told := _what_became_of(state, was, arrived)):
        state = add_to_notice(state, before, told)
    if was and was.steps != scene.steps and is_finished(state, scene):
        state = go_to_step(state, scene.id, len(scene.steps) - 1)
    else:
        state = resume_scene(state, scene.id)
    if was == scene and before.records.get(Bookmark, scene.id) == state.records.get(
        Bookmark, scene.id
    ):
        return state if state.settings == before.settings else state.undoable("link", local=True)
    return state.undoable("link", f"opening {scene.title}", local=True)


def choose_scene(state: State, question_id: str, answer: str) -> State:
    offer = need_offer(state)
    return accept_scene(with_offer(state, offer._replace(answers={question_id: answer})))


def arriving_character(state: State) -> Character:
    (character,) = need_offer(state).arrival.records
    assert isinstance(character, Character)
    return character


def accept_character(state: State) -> State:
    offer = need_offer(state)
    merge = plan_merge(state, offer.arrival, offer.answers)
    state = play_as(take_merge(state, merge), merge.incoming[0].id)
    title = state.records.need(Character, merge.incoming[0].id).title
    if offer.preview.adds:
        state = state.with_notice(f"{title} is on this phone now.")
        return state.undoable("adding", f"adding {title}", local=True)
    return state.with_notice(f"{title} is up to date.").undoable(
        "update", f"updating {title}", local=True
    )


def accept_as_another(state: State) -> State:
    """Add the character as someone else, who is never merged with the one that was sent."""
    arriving = arriving_character(state)
    luck_lines = tuple(replace(line, points=0) for line in arriving.ledger if line.luck)
    # Its lines must not name the other character's rolls, or they would follow those rolls.
    luck_lines = tuple(replace(line, id=f"{line.id[:50]}-copy") for line in luck_lines)
    copy = ledger.merge_lines(replace(arriving, id=state.new_id(Character), ledger=()), luck_lines)
    copy = ledger.correct_points(copy, arriving.points, state.environment.now)
    state = play_as(with_offer(state.with_record(copy), None), copy.id)
    state = state.with_notice(f"{copy.title} is on this phone now.")
    return state.undoable("adding", f"adding {copy.title}", local=True)

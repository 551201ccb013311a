"""Taking in a character or a scene, from a link or from QR codes."""

from dataclasses import replace

from aplomb.model import Bookmark, Character, Scene, ledger
from aplomb.model.codes import ScannedCodes
from aplomb.model.scenes import number_steps, sid_from_name
from aplomb.rules import AplombError
from aplomb.sharing import links, packed
from aplomb.sharing.links import CodePart, Link
from aplomb.store import records, scenes
from aplomb.store.merging import Arrival
from aplomb.table import sheets
from aplomb.table.actions import playing
from aplomb.table.actions.arriving import and_telling, with_settings
from aplomb.table.actions.characters import play_as
from aplomb.table.actions.restoring import make_offer, need_offer, plan, take_merge
from aplomb.table.state import State

_SETS_OF_CODES_KEPT = 4


def _scan_part(state: State, part: CodePart) -> State:
    """Keep one code of a set, in storage since a camera opens each in a new tab."""
    known = state.shelf.get(ScannedCodes, part.checksum)
    texts = list(known.texts) if known and len(known.texts) == part.total else [""] * part.total
    texts[part.number - 1] = part.text
    others = [each for each in state.shelf.all(ScannedCodes) if each.id != part.checksum]
    stale = sorted(others, key=lambda each: each.changed, reverse=True)[_SETS_OF_CODES_KEPT - 1 :]
    state = replace(state, shelf=state.shelf.change(dict.fromkeys(map(records.key_of, stale))))
    state = state.saving(ScannedCodes(part.checksum, tuple(texts), state.world.now))
    if not all(texts):
        return state.at_table().opening(sheets.MORE_CODES, part.checksum)
    return open_records(state, links.read_packed("".join(texts)), links.write(Link(part=part)))


def _scene_from(state: State, link: Link, name: str) -> Scene:
    scene = Scene(
        state.new_id(Scene),
        name,
        link.sid or sid_from_name(name),
        link.steps,
        issued=link.issued,
        edits=link.edits,
    )
    return number_steps(replace(scene, edits=scene.edits or (scenes.undated_edit(scene),)))


def open_records(state: State, link: Link, address: str = "") -> State:
    """`address` is what to show in the address bar if the link has to wait for an answer."""
    if link.part:
        return _scan_part(state, link.part)
    if link.character is not None:
        arrival = Arrival((packed.unpack(link.character),), by_link=True)
        state = make_offer(state, arrival, link, address or _address_of(link))
        return state.at_table().opening(sheets.ARRIVAL)
    if link.scene is None:
        raise AplombError("These codes hold neither a character nor a scene.")
    arrival = Arrival((_scene_from(state, link, link.scene),), by_link=True)
    state = make_offer(state, arrival, link, address or _address_of(link))
    if need_offer(state).preview.questions:
        return state.at_table().opening(sheets.SCENE_ARRIVAL)
    return accept_scene(state)


def _address_of(link: Link) -> str:
    try:
        return links.write(link)
    except AplombError:  # it came packed, and is too long written out; it will not outlast a reload
        return ""


def _what_became_of(state: State, was: Scene, arrived: Scene) -> str:
    scene = state.shelf.need(Scene, was.id)
    if scenes.content(scene) == scenes.content(was):
        if scenes.content(scene)[1] == scenes.content(arrived)[1]:
            return ""
        return f"You have a later version of {scene.title}, and keep it."
    return f"{scene.title} is updated to this link’s version."


def accept_scene(state: State) -> State:
    offer, before = need_offer(state), state
    merge = plan(state, offer.arrival, offer.answers)
    (arrived,) = merge.incoming
    assert isinstance(arrived, Scene) and offer.link
    was, count = state.shelf.get(Scene, arrived.id), len(state.shelf.all(Scene))
    state = with_settings(take_merge(state, merge), offer.link)
    scene = state.shelf.need(Scene, arrived.id)
    if was and len(state.shelf.all(Scene)) > count:
        state = and_telling(state, before, "Both are kept. Yours is under Scenes, in the menu.")
    elif was and (told := _what_became_of(state, was, arrived)):
        state = and_telling(state, before, told)
    if was and was.steps != scene.steps and playing.is_finished(state, scene):
        state = playing.go_to_step(state, scene.id, len(scene.steps) - 1)
    else:
        state = playing.resume(state, scene.id)
    if was == scene and before.shelf.get(Bookmark, scene.id) == state.shelf.get(Bookmark, scene.id):
        return state if state.settings == before.settings else state.undoable("link", local=True)
    return state.undoable("link", f"opening {scene.title}", local=True)


def choose_scene(state: State, question_id: str, answer: str) -> State:
    offer = need_offer(state)
    return accept_scene(replace(state, offer=offer._replace(answers={question_id: answer})))


def arriving_character(state: State) -> Character:
    (character,) = need_offer(state).arrival.records
    assert isinstance(character, Character)
    return character


def accept_character(state: State) -> State:
    offer = need_offer(state)
    merge = plan(state, offer.arrival, offer.answers)
    state = play_as(take_merge(state, merge), merge.incoming[0].id)
    title = state.shelf.need(Character, merge.incoming[0].id).title
    if offer.preview.adds:
        state = state.telling(f"{title} is on this phone now.")
        return state.undoable("adding", f"adding {title}", local=True)
    return state.telling(f"{title} is up to date.").undoable(
        "update", f"updating {title}", local=True
    )


def accept_as_another(state: State) -> State:
    """Add the character as someone else, who is never merged with the one that was sent."""
    arriving = arriving_character(state)
    luck_lines = tuple(replace(line, points=0) for line in arriving.ledger if line.luck)
    # Its lines must not name the other character's rolls, or they would follow those rolls.
    luck_lines = tuple(replace(line, id=f"{line.id[:50]}-copy") for line in luck_lines)
    copy = ledger.merge_lines(replace(arriving, id=state.new_id(Character), ledger=()), luck_lines)
    copy = ledger.correct_points(copy, arriving.points, state.world.now)
    state = play_as(replace(state.saving(copy), offer=None), copy.id)
    state = state.telling(f"{copy.title} is on this phone now.")
    return state.undoable("adding", f"adding {copy.title}", local=True)

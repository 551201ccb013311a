"""Opening a link."""

import zlib
from dataclasses import replace

from aplomb.model import Scene
from aplomb.model.stamps import numbered
from aplomb.sharing import outgoing
from aplomb.sharing.links import Link
from aplomb.table import sheets
from aplomb.table.actions.challenge import leave_scene
from aplomb.table.actions.editing import edit
from aplomb.table.actions.playing import begin, followed, resume
from aplomb.table.state import State
from aplomb.table.taps import do


def _and_telling(state: State, before: State, text: str) -> State:
    """A link may have two things to say. The first one's Undo stays."""
    if state.notice and state.notice is not before.notice:
        return replace(state, notice=state.notice._replace(text=f"{state.notice.text} {text}"))
    return state.telling(text)


def with_settings(state: State, link: Link) -> State:
    settings = state.settings
    wanted = {"failing forward": link.fail_forward, "exceptional outcomes": link.exceptional}
    now = {"failing forward": settings.fail_forward, "exceptional outcomes": settings.exceptional}
    changed = {name: on for name, on in wanted.items() if on not in (None, now[name])}
    if not changed:
        return state
    forward, exceptional = map(bool, (now | changed).values())
    edited = replace(settings, fail_forward=forward, exceptional=exceptional)
    told = " and ".join(f"{name} {'on' if on else 'off'}" for name, on in changed.items())
    undo = do(edit, edited, settings).run
    return edit(state, settings, edited).telling(
        f"This link turned {told}.", undo=undo, of=f"turning {told}"
    )


def _copy_of(state: State, link: Link, fresh: Scene) -> Scene | None:
    """A link from before scenes had marks is known by its name."""
    known = state.shelf.all(Scene)
    bare = [replace(step, id=0) for step in fresh.steps]
    marked = (each for each in known if outgoing.mark_of(each) == fresh.source)
    alike = (
        each
        for each in known
        if each.name == fresh.name and [replace(step, id=0) for step in each.steps] == bare
        if not (link.mark and each.source)
    )
    return next(marked, None) or next(alike, None)


def _open_scene(state: State, before: State, link: Link, name: str) -> State:
    mark = link.mark or f"n{zlib.crc32(name.encode()):08x}"
    fresh = numbered(Scene(state.new_id(Scene), name, link.steps, source=mark), 1)
    fresh, known = replace(fresh, revision=link.revision), _copy_of(state, link, fresh)
    if known is None:
        return resume(state.saving(fresh), fresh.id)
    if known.source and (link.revision > known.revision or not link.mark):
        updated = replace(known, name=name, steps=fresh.steps, revision=link.revision)
        state = followed(edit(state, known, updated))
        if (known.name, known.steps) != (name, fresh.steps):
            state = _and_telling(
                state, before, f"{updated.title} is updated to this link’s version."
            )
    elif known.source and link.revision < known.revision:
        state = _and_telling(
            state, before, f"You have a later version of {known.title}, and keep it."
        )
    return resume(state, known.id)


def open_link(state: State, link: Link) -> State:
    if link.character is not None:
        from aplomb.sharing.packed import unpack  # not needed at start-up

        unpack(link.character)
        return state.at_table().opening(sheets.ARRIVAL, link.character)
    before, state = state, with_settings(state, link)
    if link.scene is not None:
        return _open_scene(state, before, link, link.scene)
    step, scene = link.steps[0], state.shelf.get(Scene, state.seat.scene)
    name = f"link-{zlib.crc32(repr(step).encode()):08x}"
    if step.fuse and step.challenge.game == state.game.key:  # it runs beside whatever is going on
        from aplomb.table.actions import countdowns  # not needed at start-up

        return countdowns.arrive(state, step.challenge.label, step.fuse, name).at_table()
    state = begin(leave_scene(state), step, name)
    if scene:
        return _and_telling(state, before, f"{scene.title} waits. Tap the challenge to resume it.")
    return state

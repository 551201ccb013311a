"""Taking in a scene that the GM has sent from their other phone, with its creatures."""

from aplomb.app import State, set_role
from aplomb.features.backup.actions import answered_merge, apply_merge, make_offer, need_offer
from aplomb.features.links.link_settings import apply_link_settings
from aplomb.features.links.sheets import GM_SCENE_ARRIVAL_SHEET
from aplomb.features.scenes.sheets import SCENES_SHEET
from aplomb.model import Scene, plural
from aplomb.sharing.gm_scenes import read_records
from aplomb.sharing.links import GmSceneLink
from aplomb.store.merge.arrival import Arrival


def offer_gm_scene(state: State, link: GmSceneLink) -> State:
    """Open a GM's link. It waits on a player's phone, and wherever the two copies differ.

    The offer gets no address, because the address bar can be copied and sent to the players.
    """
    scene, creatures = read_records(link)
    state = make_offer(state, Arrival((scene, *creatures)), link)
    preview = need_offer(state).preview
    if state.is_gm and not (preview.changes or preview.keeps or preview.questions):
        return accept_gm_scene(state)
    return state.back_at_table().with_sheet(GM_SCENE_ARRIVAL_SHEET)


def continue_as_gm(state: State, link: GmSceneLink) -> State:
    """Make this the GM's phone, and open the link again with nothing hidden."""
    return offer_gm_scene(set_role(state, is_gm=True), link)


def accept_gm_scene(state: State) -> State:
    """Merge in the scene that is waiting, and list it. It is not played, as it may be for later."""
    offer, merge = need_offer(state), answered_merge(state)
    link, preview = offer.link, offer.preview
    assert isinstance(link, GmSceneLink)
    arrived, *creatures = merge.incoming
    is_new = state.records.get(Scene, arrived.id) is None
    state = apply_link_settings(apply_merge(state, merge), link.settings)
    title = state.records.need(Scene, arrived.id).title
    foes = f", with {plural(len(creatures), 'creature')}" if creatures else ""
    if is_new:
        notice = f"{title} is on this phone now{foes}."
    elif preview.adds or preview.changes:
        notice = f"{title} is updated."
    else:
        notice = f"{title} stays as it is on this phone."
    state = state.back_at_table().with_sheet(SCENES_SHEET).adding_notice(notice)
    return state.undoable("link", f"opening {title}", local=True)

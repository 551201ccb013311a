"""The sheet that asks what to do with a scene that has come from the GM's other phone."""

from aplomb.app import State, do, go_back
from aplomb.features.backup.actions import need_offer
from aplomb.features.backup.views import draw_preview, main_button
from aplomb.features.links.gm_scenes import accept_gm_scene, continue_as_gm
from aplomb.features.links.sheets import GM_SCENE_ARRIVAL_SHEET
from aplomb.model import Scene
from aplomb.sharing.links import GmSceneLink
from aplomb.ui import SheetContent, button, draws, h, hint, row, user_text


def _ask_if_gm(scene: Scene, link: GmSceneLink) -> SheetContent:
    """Ask on a player's phone, and show nothing of what the link holds but the scene's name."""
    return SheetContent(
        "This link is for the GM",
        h("p", "It holds the foes, secret targets and notes of ", user_text(scene.title), "."),
        hint("Opening it makes this the GM’s phone. A player needs the link from Share scene."),
        row(
            button("", do(go_back), "I am a player"),
            button("", do(continue_as_gm, link), "I am the GM"),
        ),
    )


@draws(GM_SCENE_ARRIVAL_SHEET)
def _gm_scene_arrival_sheet(state: State) -> SheetContent:
    offer = need_offer(state)
    scene, preview = offer.arrival.records[0], offer.preview
    assert isinstance(scene, Scene) and isinstance(offer.link, GmSceneLink)
    if not state.is_gm:
        return _ask_if_gm(scene, offer.link)
    has_news = preview.adds or preview.changes or preview.questions
    answers = h(
        "div.row.built",
        button("", do(go_back), "No thanks") if has_news else None,
        main_button(preview, "Update" if has_news else "Done", do(accept_gm_scene)),
    )
    return SheetContent("From your other phone", draw_preview(preview), answers)

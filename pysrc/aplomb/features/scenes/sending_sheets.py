"""The two sheets that send a scene: to the players, and whole to the GM's other phone."""

from aplomb.app import State
from aplomb.features.scenes.editing import scene_to_edit
from aplomb.features.scenes.scene_sheets import scene_secrecy_switch
from aplomb.features.scenes.sheets import SEND_SCENE_SHEET, SHARE_SCENE_SHEET
from aplomb.model import plural
from aplomb.rules import LimitError
from aplomb.sharing import codes, gm_scenes, links, outgoing
from aplomb.ui import RESCUE_BUTTONS, SheetContent, draws, h, hint
from aplomb.ui.sending import draw_sender, link_sender, notes_to_send


@draws(SHARE_SCENE_SHEET)
def _share_scene_sheet(state: State, scene_id: str) -> SheetContent:
    scene = scene_to_edit(state, scene_id)
    caption = f"{scene.title}: {plural(len(scene.steps), 'step')}"
    try:
        sender = link_sender(state, outgoing.for_scene(scene, state.settings), caption)
    except LimitError as error:
        advice = "Shorten its labels, or make two scenes of it."
        return SheetContent("Too long for a link", h("p", f"{error} {advice}", role="alert"))
    return SheetContent(
        "Share the scene",
        sender,
        hint("Players get no foes, notes or secret targets."),
        scene_secrecy_switch(scene),
    )


@draws(SEND_SCENE_SHEET)
def _send_scene_sheet(state: State, scene_id: str) -> SheetContent:
    scene = scene_to_edit(state, scene_id)
    creatures, switch = notes_to_send(state, gm_scenes.creatures_in(scene, state.records))
    link, base = gm_scenes.make_link(scene, creatures, state.settings), state.device.address
    try:
        address = links.write(link, base)
    except LimitError as error:
        advice = "Make a backup instead, and restore it on your other phone, under Your data."
        if switch and any(each.prose or each.own_notes for each in creatures):
            advice += " Or try it without the abilities and notes."
        refusal = h("p", f"{error} {advice}", role="alert")
        return SheetContent("Too long for a link", refusal, switch, RESCUE_BUTTONS.ask(state))
    # The warning is in the line that goes with the link, so that it shows in a chat too.
    line = f"Not for players: {scene.title}, with its foes, secret targets and notes"
    sender = draw_sender(state, line, address, codes.for_gm_scene(link, base))
    return SheetContent("For the GM only", sender, switch)

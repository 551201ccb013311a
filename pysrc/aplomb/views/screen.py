"""The frame: top bar, challenge line, card, controls and tabs, with a view or sheet over them."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any, cast

from aplomb.rules import AplombError
from aplomb.table.actions import do
from aplomb.table.actions.challenge import finish_help, go_to_step, leave_scene
from aplomb.table.actions.screen import ask_page, back, dismiss, show, undo
from aplomb.table.games import describe_target
from aplomb.table.model import Scene
from aplomb.table.state import Sheet, State
from aplomb.views.card import stage
from aplomb.views.controls import controls
from aplomb.views.tree import El, h
from aplomb.views.widgets import Panel, button, icon, own_words, sheet

VIEWS = ("roll", "odds", "log", "rules")
# The module that draws each sheet. It is imported when first opened, to keep start-up short.
SHEETS = {
    name: module
    for module, names in {
        "challenge": "game challenge target rival",
        "setup": "setup sizes pool damage",
        "real": "real",
        "details": "fix fix-target details",
        "characters": "roster character named-roll arrival group",
        "scenes": "scenes scene step",
        "share": "share share-total share-scene share-character selectable paste",
        "log": "summary clear-log",
        "menu": "menu data about",
    }.items()
    for name in names.split()
}
_STATUS = {"ready": "Ready offline", "unavailable": "Online only", "failed": "Not yet offline"}


def _drawer(module: str, name: str) -> Callable[..., Any]:
    function = getattr(import_module(f"aplomb.views.{module}"), name.replace("-", "_"))
    return cast(Callable[..., Any], function)


def _top(state: State) -> El:
    character, device = state.character, state.device
    who = (character.name or "Unnamed") if character else "No character"
    status = "Not saving" if state.shelf.pending else _STATUS.get(device.offline, "")
    update = button("update", do(ask_page, "update"), "Update") if device.update else None
    return h(
        "header.top",
        h("h1.unseen", "Aplomb"),
        button("drop.game", sheet("game"), h("span", state.game.short_name), icon("down")),
        button("drop.who", sheet("roster"), own_words(who), icon("down")),
        h("span.slot", update),
        button(
            "menu",
            sheet("menu"),
            h("span.unseen", "Menu "),
            h("small.warn" if state.shelf.pending else "small", status),
            icon("bars"),
        ),
    )


def _scene_button(state: State) -> El | None:
    scene, step = state.shelf.get(Scene, state.seat.scene), state.seat.step
    if scene is None or state.seat.aside:
        return None
    count = len(scene.challenges)
    more = step + 1 < count
    action = do(go_to_step, scene.id, step + 1) if more else do(leave_scene)
    return button(
        "chip",
        action,
        h("small", f"{min(step + 1, count)} of {count}"),
        " ",
        h("b", "Next" if more else "End"),
    )


def _challenge(state: State) -> El:
    challenge, game, settings = state.seat.challenge, state.game, state.settings
    facts = [describe_target(challenge)]
    if game.fails_forward and settings.fail_forward and challenge.kind != "attack":
        facts.append("failing forward")
    if game.has_exceptional and not settings.exceptional and challenge.kind == "opposed":
        facts.append("plain outcomes")
    title = challenge.label or facts.pop(0)
    if state.seat.aside:
        kind = button("primary", do(finish_help), "Done helping")
    else:
        kind = button("drop", sheet("challenge"), game.kinds[challenge.kind].name, icon("down"))
    return h(
        "section.challenge",
        kind,
        button(
            "title",
            sheet("challenge"),
            h("b", title, dir="auto"),
            " ",
            h("small", " · ".join(facts)),
        ),
        h("span.slot", _scene_button(state)),
        button("quiet", sheet("share"), "Share"),
        aria_label="Challenge",
        data_challenge=True,
        data_game=game.key,
        data_target="" if challenge.target is None else challenge.target,
    )


def _notices(state: State, here: bool) -> El:
    notice = state.notice
    if not (notice and here):
        return h("div.notices")
    box = h(
        "div.notice.alert" if notice.alert else "div.notice",
        h("p", notice.text, role="alert" if notice.alert else None),
        button("", do(undo), "Undo") if notice.undo else None,
        button("quiet", do(dismiss), icon("close"), aria_label="Dismiss"),
        key=notice.text,
    )
    return h("div.notices", box)


def _side(state: State) -> El:
    if state.view != "roll":
        body = _drawer(state.view, "view")(state)
    elif state.device.wide:
        body = [_drawer(module, "glance")(state) for module in ("odds", "log")]
    else:
        body = None
    title = "Odds and latest rolls" if state.view == "roll" else state.view.title()
    return h("section.side", body, key=state.view, aria_label=title, tabindex=0 if body else None)


def _panel(state: State, top: Sheet) -> Panel:
    try:
        return cast(Panel, _drawer(SHEETS[top.name], top.name)(state, *top.args))
    except AplombError as error:  # such as a character that another tab has just deleted
        return Panel("Not possible", h("p", str(error), role="alert"))


def _dialog(state: State) -> El:
    content = None
    if state.sheets:
        top = state.sheets[-1]
        panel = _panel(state, top)
        nested = len(state.sheets) > 1
        heading = h("h2", own_words(panel.title), id="sheet-title", tabindex=-1, autofocus=True)
        content = h(
            "div.sheet",
            h("div.sheet-top", heading, button("quiet", do(back), "Back" if nested else "Close")),
            _notices(state, here=True),
            h("p.unseen.said", aria_live="polite"),
            h("div.sheet-body", panel.body),
            key=top,
            data_sheet=top.name,
        )
    return h("dialog", content, id="sheet", aria_labelledby="sheet-title" if content else None)


@lru_cache(maxsize=len(VIEWS))
def _tabs(current: str) -> El:
    tabs = [
        button("", do(show, view), icon(view), view.title(), aria_current=view == current or None)
        for view in VIEWS
    ]
    return h("nav.tabs", tabs, aria_label="Views")


def screen(state: State) -> tuple[El, ...]:
    main = h(
        "main",
        _challenge(state),
        _notices(state, here=not state.sheets),
        stage(state),
        controls(state),
        _side(state),
        data_view=state.view,
    )
    return _top(state), main, _tabs(state.view), _dialog(state)

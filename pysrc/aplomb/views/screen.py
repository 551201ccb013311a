"""The frame: top bar, challenge line, card, controls and tabs, with a view or sheet over them."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import cast, get_args

from aplomb.games.catalogue import describe_target, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.model import Scene
from aplomb.store import history
from aplomb.table import drafts, sheets
from aplomb.table.actions.challenge import finish_help
from aplomb.table.actions.playing import go_to_step, position
from aplomb.table.actions.screen import ask_to_update, back, dismiss, show, show_table
from aplomb.table.actions.undoing import redo, undo
from aplomb.table.attempts import Planner
from aplomb.table.state import State, View
from aplomb.table.taps import do
from aplomb.views.card import stage
from aplomb.views.controls import controls
from aplomb.views.fields import with_drafts
from aplomb.views.panels import panel, sheet
from aplomb.views.tree import Child, El, Tree, h, walk
from aplomb.views.widgets import button, icon, own_words

VIEWS: tuple[View, ...] = get_args(View)
NO_SHEET = h("dialog", id="sheet")
_STATUS = {"ready": "Ready offline", "unavailable": "Online only", "failed": "Not yet offline"}


def _drawer(module: str, name: str) -> Callable[[State], Child]:
    """A view's module is imported when it first shows, to keep start-up short."""
    return cast(Callable[[State], Child], getattr(import_module(f"aplomb.views.{module}"), name))


def _undo(state: State, since: int = -1) -> Child:
    """Draw Undo, if what it would take back was done after `since`; and Redo, just after it."""
    entry = history.next_to_undo(state.history, state.tab)
    redo_button = None
    if state.offers_redo and state.redos:
        words = h("b", "Redo"), " ", h("small", state.redos[-1].label.short)
        redo_button = button("quiet.undo", do(redo), words)
    elif state.offers_redo:  # both keep their places, so that one tap too many does nothing
        redo_button = button("quiet.undo", None, h("b", "Redo"))
    if entry and entry.at > since:
        words = h("b", "Undo"), " ", h("small", entry.label.short)
        undo_button: El | None = button(
            "quiet.undo", do(undo), words, title=f"Undo {entry.label.long}"
        )
    else:
        undo_button = button("quiet.undo", None, h("b", "Undo")) if redo_button else None
    return [h("span.slot", redo_button), h("span.slot", undo_button)]


def _top(state: State, turns: Child) -> El:
    character, device = state.character, state.device
    who = character.title if character else "No character"
    status = "Not saving" if state.shelf.pending else _STATUS.get(device.offline, "")
    status_look = "small.unseen" if device.update else "small"  # Update takes its room
    update = button("update", do(ask_to_update), "Update") if device.update else None
    return h(
        "header.top",
        h("h1.unseen", "Aplomb"),
        button("drop.game", sheet(sheets.GAME), h("span", state.game.short_name), icon("down")),
        turns
        or button("drop.who", sheet(sheets.ROSTER), h("bdi", who, data_cut=True), icon("down")),
        h("span.slot", update),
        _undo(state),
        button(
            "menu",
            sheet(sheets.MENU),
            h("span.unseen", "Menu "),
            h("small.warn" if state.shelf.pending else status_look, status),
            icon("bars"),
        ),
    )


def _scene_button(state: State) -> El | None:
    scene = state.shelf.get(Scene, state.seat.scene)
    if scene is None or state.seat.aside:
        return None
    (index, there), count = position(state, scene), len(scene.steps)
    return button(
        "chip",
        do(go_to_step, scene.id, index + there),
        h("small", f"{index + 1} of {count}" if there else "Deleted"),
        " ",
        h("b", "Next" if index + there < count else "End"),
    )


def _ongoing(state: State) -> Child:
    """Draw the row of tasks and countdowns. Neither is imported until there is one."""
    tasks: list[El] = []
    countdowns: list[El] = []
    if state.shelf.keys("task:"):
        from aplomb.views import progress

        tasks = progress.buttons(state)
    if state.game.mechanic(Countdowns) and state.shelf.keys("countdown:"):
        from aplomb.views.countdowns import buttons

        countdowns = buttons(state, sharing_the_row=bool(tasks))
    if not (tasks or countdowns):
        return None
    first = 1 if state.seat.task and not state.seat.fighting else 0  # the task on the table
    manage = button("tool", sheet(sheets.COUNTDOWNS), icon("dots"), aria_label="Countdowns")
    return h(
        "div.fuses",
        h("div.slide", tasks[:first], countdowns, tasks[first:]),
        manage if countdowns else None,
    )


def _challenge(state: State) -> El:
    challenge, game = state.seat.challenge, state.game
    attempt = Planner.of(state).attempt(None)
    remarks = [mechanic.remark(attempt) for mechanic in game.mechanics]
    remarks += ["secret"] * (challenge.secret and challenge.aimed)
    facts = [describe_target(challenge), *filter(None, remarks)]
    title = challenge.label or facts.pop(0)
    if state.seat.aside:
        kind = button("primary", do(finish_help), "Done helping")
    else:
        kind = button("drop", sheet(sheets.CHALLENGE), kind_of(challenge).name, icon("down"))
    return h(
        "section.challenge",
        kind,
        button(
            "title",
            sheet(sheets.STEPS if state.shelf.get(Scene, state.seat.scene) else sheets.CHALLENGE),
            h("b", title, dir="auto", data_cut=bool(challenge.label)),
            " ",
            h("small", " · ".join(facts)),
        ),
        h("span.slot", _scene_button(state)),
        button("quiet", sheet(sheets.SHARE), "Share"),
        aria_label="Challenge",
        hidden=state.seat.fighting,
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


def side_of(tree: Tree) -> El | None:
    last = tree[1].body[-1:]
    return last[0] if isinstance(last, tuple) and last else None


def with_side(tree: Tree, state: State) -> Tree:
    top, main, *rest = tree
    parts = [each for each in main.body[:-1] if isinstance(each, El)]
    return top, main._replace(body=(*parts, _side(state))), *rest


def field_values(state: State) -> dict[str, str]:
    fields = (each.on for _, each in walk((_dialog(state),)))
    return {each.title: each.value for each in fields if isinstance(each, drafts.Field)}


def _dialog(state: State) -> El:
    content = None
    if state.sheets:
        top = state.sheets[-1]
        title, body = panel(state, top)
        inside, typed = h("div.sheet-body", body), drafts.showing(state)
        nested = len(state.sheets) > 1
        heading = h("h2", own_words(title), id="sheet-title", tabindex=-1, autofocus=True)
        close = button("quiet", do(back), "Back" if nested else "Close")
        way_back = _undo(state, since=state.sheets_since)
        content = h(
            "div.sheet",
            h("div.sheet-top", heading, way_back, close),
            _notices(state, here=True),
            h("p.unseen.said", aria_live="polite"),
            with_drafts(inside, typed) if typed else inside,
            key=top,
            data_sheet=top.sheet.name,
        )
    return h("dialog", content, id="sheet", aria_labelledby="sheet-title" if content else None)


@lru_cache(maxsize=16)
def _tabs(current: str, fights: bool) -> El:
    taps = {"roll": do(show_table, False), "fight": do(show_table, True) if fights else None}
    taps |= {view: do(show, view) for view in VIEWS[1:]}
    tabs = [
        button(
            "", tap, icon(name), name.title(), aria_current=name == current or None, data_tab=name
        )
        for name, tap in taps.items()
        if tap
    ]
    return h("nav.tabs", tabs, aria_label="Views")


def screen(state: State, side: El | None = None) -> Tree:
    """An earlier `side` may stand in, so that a card need not wait for what is beside it."""
    fighting, turns, order = state.seat.fighting, None, None
    if fighting:
        from aplomb.views import fight  # not needed at start-up

        turns, order, shown, pad = fight.parts(state, _scene_button(state))
    else:
        shown, pad = stage(state), controls(state)
    notices = _notices(state, here=not state.sheets)
    parts = (
        _challenge(state),
        order,
        h("div.between", _ongoing(state), notices),
        shown,
        pad,
        side or _side(state),
    )
    main = h("main", parts, data_view=state.view)
    current = "fight" if fighting and state.view == "roll" else state.view
    return _top(state, turns), main, _tabs(current, state.game.fights), _dialog(state)

"""Portraits: screens as plain data, which the boot script draws before Python has started.

One is of the player's own table. One for each game is for a link that has yet to be read, so it
leaves blank whatever the link may change.
"""

import json
from typing import Any

from aplomb.app.state import State
from aplomb.features.check.challenge import show_challenge
from aplomb.features.check.state import with_check
from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import Challenge
from aplomb.shell.frame import draw_screen
from aplomb.ui.tree import Element, Tree

_UNKNOWN = ("challenge", "targets")
_EMPTY = ("between", "stage")
# What the page holds until a portrait is drawn, and for good if none is known.
FRAME = (Element("header", {}, ()), Element("main", {}, ()), Element("nav", {}, ()))


def table_snapshot(state: State) -> Tree:
    """As a start would find it: with no sheet, notice or Undo, and nothing known of the phone."""
    return draw_screen(State(state.records, state.table, state.hooks))[: len(FRAME)]


def _blanked(element: Element) -> Element:
    look = element.attrs.get("class", "").partition(" ")[0]
    if look in _EMPTY:
        return Element(element.tag, {"class": look}, ())
    if look in _UNKNOWN:
        # Its first button stays, unseen, to hold the row's height.
        return element._replace(attrs=element.attrs | {"data-unknown": ""}, body=element.body[:1])
    if element.tag == "main" or look == "controls":
        parts = (_blanked(each) for each in element.body if isinstance(each, Element))
        return element._replace(body=tuple(parts))
    return element


def link_snapshot(state: State, game: str) -> Tree:
    state = show_challenge(state, Challenge(game))
    bare = with_check(state, shown=(), plain_roll="").with_table(scene="", step=None)
    return tuple(map(_blanked, table_snapshot(bare)))


def encode(tree: Tree) -> list[Any]:
    """Without what each control does, which only Python needs."""
    return [
        [tag, attrs, body if isinstance(body, str) else encode(body), *[key] * isinstance(key, str)]
        for tag, attrs, body, key, _ in tree
    ]


def decode(parts: list[Any]) -> Tree:
    return tuple(
        Element(tag, attrs, body if isinstance(body, str) else decode(body), *key[:1])
        for tag, attrs, body, *key in parts
    )


def as_json(tree: Tree) -> str:
    return json.dumps(encode(tree), ensure_ascii=False, separators=(",", ":"))


def link_snapshots_as_json(state: State) -> str:
    return "{" + ",".join(f'"{game}":{as_json(link_snapshot(state, game))}' for game in GAMES) + "}"

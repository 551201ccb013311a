"""Portraits: screens as plain data, which the boot script draws before Python has started.

One is of the player's own table. One for each game is for a link that has yet to be read, so it
leaves blank whatever the link may change.
"""

import json
from dataclasses import replace
from typing import Any

from aplomb.games.catalogue import GAMES
from aplomb.model import Challenge
from aplomb.table.actions.challenge import take_on
from aplomb.table.state import State
from aplomb.views.screen import screen
from aplomb.views.tree import El, Tree

_UNKNOWN = ("challenge", "targets")
_EMPTY = ("between", "stage")
# What the page holds until a portrait is drawn, and for good if none is known.
FRAME = (El("header", {}, ()), El("main", {}, ()), El("nav", {}, ()))


def own(state: State) -> Tree:
    """As a start would find it: with no sheet, notice or Undo, and nothing known of the phone."""
    return screen(State(state.shelf, state.seat))[: len(FRAME)]


def _blanked(element: El) -> El:
    look = element.attrs.get("class", "").partition(" ")[0]
    if look in _EMPTY:
        return El(element.tag, {"class": look}, ())
    if look in _UNKNOWN:
        # Its first button stays, unseen, to hold the row's height.
        return element._replace(attrs=element.attrs | {"data-unknown": ""}, body=element.body[:1])
    if element.tag == "main" or look == "controls":
        parts = (_blanked(each) for each in element.body if isinstance(each, El))
        return element._replace(body=tuple(parts))
    return element


def awaiting(state: State, game: str) -> Tree:
    state = take_on(state, Challenge(game))
    bare = replace(state.seat, shown=(), damage="", scene="", played=None)
    return tuple(map(_blanked, own(replace(state, seat=bare))))


def encode(tree: Tree) -> list[Any]:
    """Without what each control does, which only Python needs."""
    return [
        [tag, attrs, body if isinstance(body, str) else encode(body), *[key] * isinstance(key, str)]
        for tag, attrs, body, key, _ in tree
    ]


def decode(parts: list[Any]) -> Tree:
    return tuple(
        El(tag, attrs, body if isinstance(body, str) else decode(body), *key[:1])
        for tag, attrs, body, *key in parts
    )


def text(tree: Tree) -> str:
    return json.dumps(encode(tree), ensure_ascii=False, separators=(",", ":"))


def for_links(state: State) -> str:
    return "{" + ",".join(f'"{game}":{text(awaiting(state, game))}' for game in GAMES) + "}"

"""Snapshots: screens as plain data, which the boot script draws before Python has started.

One is of the player's own table. There is also one for each game, for a link that has yet to be
read, which leaves blank whatever the link may change.
"""

import json
from typing import Any

from aplomb.app import State
from aplomb.features.rolling.challenge import show_challenge
from aplomb.features.rolling.state import with_check
from aplomb.games.catalogue import GAMES
from aplomb.model import Challenge, CheckStep
from aplomb.shell.frame import draw_screen
from aplomb.ui import Element, Tree

# The CSS classes of the parts that a link may change. In a link's snapshot, these are hidden...
_HIDDEN_CLASSES = ("challenge", "targets")
# ...and these are emptied.
_EMPTIED_CLASSES = ("between", "stage")
# What the page holds until a snapshot is drawn, or until Python starts if there is none.
FRAME = (Element("header", {}, ()), Element("main", {}, ()), Element("nav", {}, ()))


def table_snapshot(state: State) -> Tree:
    """Draw the screen as a start would: with no sheet, notice or Undo, and for any phone."""
    return draw_screen(State(state.records, state.table))[: len(FRAME)]


def _blank_out(element: Element) -> Element:
    """Empty or hide whatever a link may change, in this element and those inside it."""
    first_class = element.attrs.get("class", "").partition(" ")[0]
    if first_class in _EMPTIED_CLASSES:
        return Element(element.tag, {"class": first_class}, ())
    if first_class in _HIDDEN_CLASSES:
        # A button stays, unseen, to hold the row's height.
        holder = (Element("button", {"class": "chip", "type": "button"}, ()),)
        return element._replace(attrs=element.attrs | {"data-unknown": ""}, body=holder)
    if element.tag == "main" or first_class == "controls":
        children = (_blank_out(child) for child in element.body if isinstance(child, Element))
        return element._replace(body=tuple(children))
    return element


def link_snapshot(state: State, game: str) -> Tree:
    """Draw the screen for a link to this game, of which nothing else is known yet."""
    challenge = Challenge(game, secret=True)  # most links have a target, which gives no odds yet
    state = show_challenge(state, challenge)
    state = with_check(state, shown=(), plain_roll="").with_table(
        scene="", step=CheckStep(challenge), is_on_step=True
    )
    return tuple(map(_blank_out, table_snapshot(state)))


def encode(tree: Tree) -> list[Any]:
    """Turn each element into a list of its tag, its attributes, its body, and its key if text.

    What each control does is left out, since only Python needs it.
    """
    encoded = []
    for tag, attrs, body, key, _ in tree:
        fields = [tag, attrs, body if isinstance(body, str) else encode(body)]
        if isinstance(key, str):
            fields.append(key)
        encoded.append(fields)
    return encoded


def decode(parts: list[Any]) -> Tree:
    """Turn what `encode` gave back into a tree, whose controls do nothing."""
    return tuple(
        Element(tag, attrs, body if isinstance(body, str) else decode(body), *optional_key[:1])
        for tag, attrs, body, *optional_key in parts
    )


def as_json(tree: Tree) -> str:
    return json.dumps(encode(tree), ensure_ascii=False, separators=(",", ":"))


def link_snapshots_as_json(state: State) -> str:
    """Give a JSON object that holds each game's link snapshot, by the game's key."""
    members = (f'"{game}":{as_json(link_snapshot(state, game))}' for game in GAMES)
    return "{" + ",".join(members) + "}"

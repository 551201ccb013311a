"""Named actions. A control carries `do(action, *args)`; a tap hands that text to `perform`.

An action takes the state, then the world if it names it, then its arguments, and returns the
next state. To refuse, it raises `AplombError`. Limits need no check of their own here: saving
a record checks all of it.
"""

import json
from collections.abc import Callable
from typing import TypeVar

from aplomb.table.state import Arg, State, World
from aplomb.table.words import whole_number

Action = Callable[..., State]
A = TypeVar("A", bound=Action)

_ACTIONS: dict[str, Action] = {}


def action(function: A) -> A:
    if _ACTIONS.setdefault(function.__name__, function) is not function:
        raise NameError(f"two actions are named {function.__name__}")
    return function


def do(function: Action, *args: Arg) -> str:
    return json.dumps([function.__name__, *args])


def perform(
    state: State, world: World, text: str, typed: str | None = None, as_number: bool = False
) -> State:
    """What was `typed` into a field becomes the action's last argument."""
    name, *args = json.loads(text)
    if typed is not None:
        args.append(whole_number(typed) if as_number else typed)
    function = _ACTIONS[name]
    if function.__code__.co_varnames[1:2] == ("world",):
        return function(state, world, *args)
    return function(state, *args)

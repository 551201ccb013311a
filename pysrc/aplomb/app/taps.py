"""A tap as a value: an action and its arguments, which the type checker has matched.

An action takes the state and then its arguments, and returns the next state. To refuse, it raises
`AplombError`. Limits need no check of their own there: saving a record checks all of it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from aplomb.app.state import State

V = TypeVar("V")
Args = TypeVarTuple("Args")


class Tap(NamedTuple):
    action: Callable[..., State]
    args: tuple[Any, ...]

    def run(self, state: State) -> State:
        return self.action(state, *self.args)


def do(action: Callable[[State, *Args], State], *args: *Args) -> Tap:
    return Tap(action, args)


def do_with(action: Callable[[State, *Args, V], State], *args: *Args) -> Callable[[V], Tap]:
    """For a control that supplies the action's last argument, such as a field."""
    return lambda value: Tap(action, (*args, value))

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
    """An action, with the arguments that it takes after the state."""

    action: Callable[..., State]
    args: tuple[Any, ...]

    def run(self, state: State) -> State:
        return self.action(state, *self.args)


def do(action: Callable[[State, *Args], State], *args: *Args) -> Tap:
    """Make the tap that runs an action with these arguments."""
    return Tap(action, args)


def do_with(action: Callable[[State, *Args, V], State], *args: *Args) -> Callable[[V], Tap]:
    """Make taps for a control, such as a field, whose value is the action's last argument."""
    return lambda value: Tap(action, (*args, value))

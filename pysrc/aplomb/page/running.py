"""Runs the camera or the timer that the open sheet holds, for only as long as it can be seen.

No action turns either on or off. They follow what is drawn, so that no way of leaving a sheet can
leave the camera on.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from pyscript import document

from aplomb.app import Tap
from aplomb.page import camera, dom
from aplomb.ui import Camera, Timer, Tree, walk_with_paths


class _Ticker:
    """Runs a timer's action again and again, until `stop`."""

    def __init__(self, timer: Timer, tick: Callable[[Tap], None]) -> None:
        self._timer = timer
        self._tick = tick
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True

    async def run(self) -> None:
        await asyncio.sleep(self._timer.seconds)
        while not self._is_stopped:
            self._tick(self._timer.on_tick)
            await asyncio.sleep(self._timer.seconds)


def _find_in_sheet(tree: Tree) -> tuple[tuple[int, ...], Camera | Timer] | None:
    """Give the open sheet's camera or timer, after the path to the element that holds it."""
    dialog_index = len(tree) - 1
    for path, element in walk_with_paths(tree[dialog_index:]):
        if isinstance(element.on, Camera | Timer):
            return (dialog_index, *path[1:]), element.on
    return None


class SheetRunner:
    """Starts and stops the open sheet's camera or timer. A sheet has at most one of them.

    `spawn` starts work in the background. `act` runs the camera's actions, and `tick` the timer's.
    """

    def __init__(
        self,
        root: dom.Node,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        act: Callable[[Tap], None],
        tick: Callable[[Tap], None],
    ) -> None:
        self._root = root
        self._spawn = spawn
        self._act = act
        self._tick = tick
        self._found: tuple[tuple[int, ...], Camera | Timer] | None = None
        self._running: camera.Scanner | _Ticker | None = None

    def update(self, tree: Tree) -> None:
        """Run what a screen that has just been drawn asks for, unless the page is hidden."""
        found = _find_in_sheet(tree)
        if found is None or document.hidden:
            self.stop()
        elif found != self._found:
            self.stop()
            self._found = found
            path, wanted = found
            if isinstance(wanted, Camera):
                self._running = camera.Scanner(dom.find(self._root, path), wanted, self._act)
            else:
                self._running = _Ticker(wanted, self._tick)
            self._spawn(self._running.run())

    def stop(self) -> None:
        if self._running:
            self._running.stop()
        self._found = self._running = None

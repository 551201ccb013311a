"""The loop: an event becomes an action, the session gives the next state, and the page draws it."""

import asyncio
import gc
import json
import os
import traceback
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import js
from pyscript import document, window
from pyscript.ffi import create_proxy

from aplomb.app import Environment, State, Tap, go_back
from aplomb.app.session import Storage
from aplomb.features.rolling.choices import roll_choices
from aplomb.features.rolling.making import roll_check
from aplomb.model.immutable import replace
from aplomb.page import dom, phone
from aplomb.page.address import AddressBar
from aplomb.page.early_taps import EarlyTaps
from aplomb.page.effects import EffectRunner
from aplomb.page.events import Controls
from aplomb.page.focus import FocusKeeper
from aplomb.page.qr import CodeDrawer
from aplomb.page.running import SheetRunner
from aplomb.page.snapshots import SNAPSHOTS_KEY, SnapshotWriter
from aplomb.page.storage import SCRATCH_PREFIX, WebStore
from aplomb.rules import AplombError, dice
from aplomb.shell.frame import NO_SHEET, draw_screen, redraw_side_panel, side_panel_of
from aplomb.shell.session import AppSession, blank_state
from aplomb.shell.snapshots import decode
from aplomb.store import backup

# A piece of work for the loop. The screen is drawn after it, unless it returns False.
Job = Callable[[], bool | None]


def _environment() -> Environment:
    """Give real dice, the time and a new token, for one action."""
    return Environment(dice.secure, int(js.Date.now()), os.urandom(4).hex())


def _listen(target: Any, event_names: str, handler: Callable[[Any], None]) -> None:
    listener = create_proxy(handler)
    for name in event_names.split():
        target.addEventListener(name, listener)


class App:
    """Connects the session to the browser.

    Wherever it appears, `asked` is whether the player caused a change. One that came from outside
    takes them by surprise, so a tap just after it may not count.
    """

    def __init__(self) -> None:
        self.root = dom.Node(document.getElementById("app"))
        self.address_bar = AddressBar()
        self.store = WebStore("localStorage")
        tab_store = WebStore("sessionStorage")
        self.scratch = WebStore("localStorage", SCRATCH_PREFIX)
        device = phone.read_device(self.address_bar.base)
        self.session = AppSession(Storage(self.store, tab_store, self.scratch), device)
        self.snapshots = SnapshotWriter(self.store, tab_store)

        # The boot script has drawn a snapshot, so there is usually little to change.
        self.boot_snapshot = decode(json.loads(window.aplombBoot.tree))
        self.drawn_state = blank_state()
        self.applied_settings = self.drawn_state.settings
        first_tree = (*self.boot_snapshot, NO_SHEET)
        self.controls = Controls(self.root, first_tree, self.session, _environment)
        self.focus = FocusKeeper(self.root)
        self.effects = EffectRunner(self.focus, self.spawn, self.apply_and_draw)
        self.wake_lock = phone.WakeLock()
        self.code_drawer = CodeDrawer()
        self.sheet_runner = SheetRunner(self.root, self.spawn, self.on_camera, self.on_timer)

        self.jobs: deque[tuple[Job, bool]] = deque()  # each with `asked`; the first is running
        self.tasks: set[asyncio.Future[None]] = set()  # kept so that none is collected unfinished
        self.storage_events = 0  # how many have come from other tabs since the last catching up
        self.has_requested_persistence = False
        self.is_draw_unfinished = False
        self.finish_after_paint = phone.after_paint(lambda: self.run(self.finish_drawing))

    # Starting

    def start(self) -> None:
        """Draw the real screen for the page's address, and tell the boot script that it is up."""
        self.add_listeners()
        address = window.location.href
        self.run(lambda: self.open_address(address))
        is_own = window.aplombBoot.sort == "own"
        self.early_taps = EarlyTaps(self.boot_snapshot, self.session.state, address, own=is_own)
        phone.signal("ready")
        self.spawn(self.after_start())

    def add_listeners(self) -> None:
        root, controls = self.root.element, self.controls
        _listen(root, "pointerdown", controls.on_pointer_down)
        _listen(root, "mousedown", controls.on_mouse_down)
        _listen(root, "click", self.as_job(self.on_click))
        _listen(root, "input", self.as_job(controls.on_input))
        _listen(root, "change", self.as_job(self.on_change))
        _listen(root, "submit", self.as_job(controls.on_submit))
        _listen(self.focus.dialog, "cancel close", self.as_job(self.on_dialog_dismissed))
        _listen(window, "hashchange popstate", self.as_job(self.on_navigation))
        _listen(window, "storage", self.on_storage)
        _listen(window, "pageshow visibilitychange", self.as_job(self.on_visibility_change))
        on_device_change = self.as_job(self.on_device_change, asked=False)
        _listen(window, "aplomb:status", on_device_change)
        _listen(window.matchMedia(phone.WIDE_SCREEN), "change", on_device_change)
        _listen(window.matchMedia(phone.REDUCED_MOTION), "change", on_device_change)
        _listen(window, "aplomb:tapped", self.on_early_taps)
        _listen(window, "pagehide", self.on_page_hide)

    async def after_start(self) -> None:
        """Do what the first screen need not wait for, with pauses in which taps can get through."""
        await asyncio.sleep(0.05)
        self.run(self.check_storage, asked=False)
        await asyncio.sleep(0.05)
        self.run(self.warm_up)

    def check_storage(self) -> None:
        self.session.report_unreadable()
        self.session.measure_storage()

    def warm_up(self) -> bool:
        """Work out a roll and throw it away, because code is slow the first time that it runs."""
        state = replace(self.session.state, environment=_environment()._replace(throw=lambda _: 1))
        if not state.cards_shown:
            with suppress(AplombError):
                draw_screen(roll_check(state, roll_choices(state)[0].ref))
        return False

    # Running jobs

    def as_job(
        self, handler: Callable[[Any], bool | None], *, asked: bool = True
    ) -> Callable[[Any], None]:
        """Make an event listener that runs a handler as a `Job`."""
        return lambda event: self.run(lambda: handler(event), asked=asked)

    def run(self, job: Job, *, asked: bool = True) -> None:
        """Run a job after any that is under way, since drawing can itself cause events."""
        self.jobs.append((job, asked))
        if len(self.jobs) > 1:
            return  # the call that is running the first job will come to this one
        while self.jobs:
            try:
                self.run_and_draw(*self.jobs[0])
            finally:
                self.jobs.popleft()

    def run_and_draw(self, job: Job, asked: bool) -> None:
        """Run a job and draw the result. After a bug in either, show a notice and carry on."""
        self.store.forget_texts()
        self.scratch.forget_texts()
        try:
            if job() is not False:
                self.draw(asked)
        except Exception:
            js.console.error(traceback.format_exc())
            try:
                self.session.recover(keep_table=True)
                self.draw(asked, from_scratch=True)
            except Exception:  # it is the saved table that cannot be drawn, so leave that behind
                self.session.recover(keep_table=False)
                self.draw(asked, from_scratch=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Start work in the background."""
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.on_task_done)

    def on_task_done(self, task: "asyncio.Future[None]") -> None:
        self.tasks.discard(task)
        if task.exception():
            self.run(task.result)  # which raises it again, to be reported like any other bug

    def apply(self, action: Callable[[State], State]) -> None:
        self.session.apply(action, _environment())

    def apply_and_draw(self, action: Callable[[State], State]) -> None:
        self.run(lambda: self.apply(action))

    # Events

    def on_early_taps(self, event: Any) -> None:
        """Take the taps that the boot script has queued while Python was starting."""
        while tap := window.aplombBoot.taps.shift():
            self.run(partial(self.replay_early_tap, tuple(tap.path), str(tap.name)))

    def replay_early_tap(self, path: tuple[int, ...], name: str) -> None:
        """Carry out an early tap if it still makes sense, or else say that it did not count."""
        tap = self.early_taps.accept(path, self.session.state)
        if tap is None:
            self.apply(lambda state: self.early_taps.with_refusal(state, name))
            return
        unread = self.session.state.notice
        self.apply(tap.run)
        if unread and not self.session.state.notice:
            # Put back what the link had to say. It is a copy, since only a new notice is kept.
            self.apply(lambda state: replace(state, notice=unread._replace()))
        self.controls.note_early_tap(path)

    def on_click(self, event: Any) -> bool:
        self.update_wake_lock()  # Safari grants it only after a tap
        return self.controls.on_click(event)

    def on_change(self, event: Any) -> bool:
        """Handle the end of typing in a field, or the choice of a backup file."""
        self.session.finish_typing()
        target = event.target
        if target.hasAttribute("data-restore") and target.files.length:
            self.spawn(self.offer_backup(target))
        return False

    async def offer_backup(self, file_input: Any) -> None:
        file = file_input.files.item(0)
        # One byte past the limit is enough to show that a file is too large.
        data = (await file.slice(0, backup.LARGEST_FILE + 1).arrayBuffer()).to_bytes()
        file_input.value = ""  # so that the same file can be chosen again
        self.run(lambda: self.session.offer_backup(data, _environment()))

    def on_navigation(self, event: Any) -> None:
        """Handle a new address, or the browser's Back."""
        address = self.address_bar.read_navigation()
        if address is None:
            return
        if address:
            self.controls.guard.forget_last_touch()
            self.open_address(address)
        elif self.session.state.can_go_back:
            self.go_back()
        else:
            window.history.back()  # the entry was left by a sheet that has since been closed

    def open_address(self, address: str) -> None:
        is_understood = self.session.open_address(address, _environment())
        if not is_understood:
            self.address_bar.freeze(self.session.link)

    def go_back(self) -> None:
        self.controls.guard.forget_last_touch()
        self.apply(go_back)

    def on_dialog_dismissed(self, event: Any) -> bool:
        """Close the top sheet on Escape or on Android's Back.

        Either sends "cancel". A browser may refuse to have that stopped, and close the dialog; the
        "close" that follows is handled in its place.
        """
        event.preventDefault()
        dialog = self.focus.dialog
        should_handle = event.cancelable if event.type == "cancel" else not dialog.open
        if should_handle and event.target == dialog and self.session.state.sheets:
            self.go_back()
            return True
        return False

    def on_storage(self, event: Any) -> None:
        """Handle a change that another tab has made to storage."""
        if event.key == SNAPSHOTS_KEY:
            return
        self.store.forget_all()
        self.scratch.forget_all()
        self.storage_events += 1
        if self.storage_events == 1:
            self.spawn(self.catch_up_when_quiet())

    async def catch_up_when_quiet(self) -> None:
        """Draw once storage events have stopped. A restore in another tab sends thousands."""
        seen = 0
        while seen != self.storage_events:
            seen = self.storage_events
            await asyncio.sleep(0.1 if seen > 9 else 0.03)
        self.storage_events = 0
        self.run(lambda: self.session.catch_up_with_other_tabs(_environment()), asked=False)

    def on_visibility_change(self, event: Any) -> None:
        self.store.forget_all()  # a sleeping tab hears nothing of the others
        self.scratch.forget_all()
        if document.hidden:  # there will be no paint to wait for
            self.finish_drawing()
        else:
            self.session.catch_up_with_other_tabs(_environment())
            self.update_wake_lock()

    def on_page_hide(self, event: Any) -> None:
        self.sheet_runner.stop()  # Safari may leave a page without first saying that it is hidden
        self.run(self.finish_drawing)

    def on_camera(self, tap: Tap) -> None:
        self.run(lambda: self.apply(tap.run), asked=False)

    def on_timer(self, tap: Tap) -> None:
        self.run(lambda: self.session.tick(tap.run), asked=False)

    def on_device_change(self, event: Any) -> None:
        self.session.set_device(phone.read_device(self.address_bar.base))

    # Drawing

    def draw(self, asked: bool, *, from_scratch: bool = False) -> None:
        """Bring the page up to date with the session's state, and carry out its effects.

        `from_scratch` is for after a bug, when the DOM may not match the tree that was last drawn.
        """
        effects = self.session.take_effects()
        state = self.session.state
        before = self.drawn_state
        tapped = self.controls.tapped

        # The side panel keeps its old content until `finish_drawing`, so that a card shows sooner.
        side_can_wait = state.device.wide and state.view == before.view == "roll"
        old_side = side_panel_of(self.controls.tree) if side_can_wait and not from_scratch else None
        tree = draw_screen(state, old_side)

        self.focus.before_patch(state.sheets, tapped.path if tapped else ())
        if from_scratch:
            dom.refill(self.root, tree)
        else:
            dom.patch(self.root, self.controls.tree, tree)
        self.drawn_state = state
        self.focus.after_patch(state.sheets, tree)

        image = self.focus.dialog.querySelector("[data-qr]") if state.sheets else None
        if image and (work := self.code_drawer.update(image)):
            self.spawn(work)
        self.sheet_runner.update(tree)
        self.address_bar.show(self.session.link, can_go_back=state.can_go_back)
        self.apply_settings(state)
        if self.session.has_saved and not self.has_requested_persistence:
            self.has_requested_persistence = True
            self.spawn(phone.request_persistence())
        self.effects.carry_out(effects, before, state)
        self.controls.note_draw(tree, asked=asked)

        # Not after a bug: one in `finish_drawing` itself would come round for ever.
        if not (self.is_draw_unfinished or from_scratch):
            self.is_draw_unfinished = True
            self.finish_after_paint()

    def finish_drawing(self) -> bool:
        """Do what a card need not wait for: the side panel, scrolling, and saving snapshots."""
        if not self.is_draw_unfinished:
            return False
        self.is_draw_unfinished = False
        state = self.session.state
        if state.device.wide and state.view == "roll":
            tree = redraw_side_panel(self.controls.tree, state)
            dom.patch(self.root, self.controls.tree, tree)
            self.controls.note_draw(tree, asked=True)
        if state.table.fighting and not state.sheets:
            window.aplombBoot.bringChosenIntoView()
        self.effects.scroll_to_new_card()
        self.snapshots.save(state, self.session.link)
        return False

    def apply_settings(self, state: State) -> None:
        """Pass on to the browser any change to the theme, the text size or staying awake."""
        before = self.applied_settings
        settings = self.applied_settings = state.settings
        if settings.theme != before.theme:
            document.documentElement.setAttribute("data-theme", settings.theme)
        if settings.text_size != before.text_size:
            window.aplombBoot.applyTextSize(settings.text_size)
        if settings.awake != before.awake:
            self.update_wake_lock()

    def update_wake_lock(self) -> None:
        if work := self.wake_lock.update(wanted=self.applied_settings.awake):
            self.spawn(work)


def main() -> None:
    App().start()
    gc.freeze()  # whatever exists at this point is permanent, so it need never be scanned

"""The loop: an event becomes an action, the session gives the next state, and the page draws it."""

import asyncio
import gc
import json
import os
import traceback
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, assert_never

import js
from pyscript import document, window
from pyscript.ffi import create_proxy

from aplomb.app.effects import Download, Effect, Say, Send
from aplomb.app.navigation import go_back
from aplomb.app.session import Storage
from aplomb.app.sheets import COPY_SHEET
from aplomb.app.state import Environment, State
from aplomb.app.taps import do
from aplomb.features.characters import pasting as characters_pasting
from aplomb.features.check.planning import roll_choices
from aplomb.features.check.rolling import roll_check
from aplomb.page import dom, phone
from aplomb.page.address import Address
from aplomb.page.announcer import Announcer
from aplomb.page.early_taps import EarlyTaps
from aplomb.page.events import Controls
from aplomb.page.focus import FocusKeeper
from aplomb.page.snapshots import KEY, Snapshots
from aplomb.page.storage import SCRATCH_PREFIX, WebStore
from aplomb.rules import AplombError, dice
from aplomb.shell.frame import NO_SHEET, draw_screen, side_of, with_side
from aplomb.shell.session import AppSession, blank_state
from aplomb.shell.snapshots import decode
from aplomb.store import backup

# Something to do. It returns False if there is nothing new to draw.
Step = Callable[[], bool | None]


def _world() -> Environment:
    return Environment(dice.secure, int(js.Date.now()), os.urandom(4).hex())


class App:
    def __init__(self) -> None:
        self.root, self.address = dom.Node(document.getElementById("app")), Address()
        self.store, tab = WebStore("localStorage"), WebStore("sessionStorage")
        self.scratch = WebStore("localStorage", SCRATCH_PREFIX)
        device = phone.device(self.address.base)
        self.session = AppSession(Storage(self.store, tab, self.scratch), device)
        # The boot script has drawn a portrait, so there is usually little to change.
        self.shown = decode(json.loads(window.aplombBoot.tree))
        self.portraits, self.drawn = Snapshots(self.store, tab), blank_state()
        self.settings = self.drawn.settings
        self.controls = Controls(self.root, (*self.shown, NO_SHEET), self.session, _world)
        self.place, self.voice, self.wake_lock = (
            FocusKeeper(self.root),
            Announcer(),
            phone.WakeLock(),
        )
        self.steps: deque[tuple[Step, bool]] = deque()
        self.heard, self.persisting, self.behind, self.dealt = 0, False, False, False
        self.after_paint = phone.after_paint(lambda: self.run(self.finish_drawing))
        self.tasks: set[asyncio.Future[None]] = set()

    def listen(self, target: Any, names: str, handler: Callable[[Any], None]) -> None:
        listener = create_proxy(handler)
        for name in names.split():
            target.addEventListener(name, listener)

    def drawing(
        self, handler: Callable[[Any], bool | None], *, asked: bool = True
    ) -> Callable[[Any], None]:
        return lambda event: self.run(lambda: handler(event), asked=asked)

    def start(self) -> None:
        root, controls, dialog = self.root.element, self.controls, self.place.dialog
        self.listen(root, "pointerdown", controls.on_pointer)
        self.listen(root, "mousedown", controls.on_press)
        self.listen(root, "click", self.drawing(self.on_click))
        self.listen(root, "input", self.drawing(controls.on_input))
        self.listen(root, "change", self.drawing(self.on_change))
        self.listen(root, "submit", self.drawing(controls.on_submit))
        self.listen(dialog, "cancel close", self.drawing(self.on_escape))
        self.listen(window, "hashchange popstate", self.drawing(self.on_navigation))
        self.listen(window, "storage", self.on_storage)
        self.listen(window, "pageshow visibilitychange", self.drawing(self.on_return))
        on_device = self.drawing(self.on_device, asked=False)
        self.listen(window, "aplomb:status", on_device)
        self.listen(window.matchMedia(phone.WIDE), "change", on_device)
        self.listen(window, "aplomb:tapped", self.on_early_taps)
        self.listen(window, "pagehide", lambda _: self.run(self.finish_drawing))
        address = window.location.href
        self.run(lambda: self.open(address))
        own = window.aplombBoot.sort == "own"
        self.early = EarlyTaps(self.shown, self.session.state, address, own=own)
        phone.signal("ready")
        self.spawn(self.after_start())

    async def after_start(self) -> None:
        await asyncio.sleep(0.05)
        self.run(self.session.report_unreadable, asked=False)
        await asyncio.sleep(0.05)
        self.run(self.rehearse)

    def rehearse(self) -> bool:
        """Code is slow the first time that it runs, so work out a roll, and throw it away."""
        state = replace(self.session.state, environment=_world()._replace(throw=lambda _: 1))
        if not state.cards_shown:
            with suppress(AplombError):
                draw_screen(roll_check(state, roll_choices(state)[0].ref))
        return False

    def run(self, step: Step, *, asked: bool = True) -> None:
        """Steps go one at a time: an event that a draw itself causes waits for it to finish."""
        self.steps.append((step, asked))
        if len(self.steps) == 1:
            while self.steps:
                try:
                    self.take(*self.steps[0])
                finally:
                    self.steps.popleft()

    def take(self, step: Step, asked: bool) -> None:
        """A bug in a step or in drawing gets a plain message, and the page goes on."""
        self.store.refresh()
        self.scratch.refresh()
        try:
            if step() is not False:
                self.draw(asked)
        except Exception:
            js.console.error(traceback.format_exc())
            try:
                self.session.recover(keep_seat=True)
                self.draw(asked, afresh=True)
            except Exception:  # it is the saved place that cannot be drawn, so leave that behind
                self.session.recover(keep_seat=False)
                self.draw(asked, afresh=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.on_task_done)

    def on_task_done(self, task: "asyncio.Future[None]") -> None:
        self.tasks.discard(task)
        if task.exception():
            self.run(task.result)

    def open(self, address: str) -> None:
        if not self.session.open_address(address, _world()):
            self.address.hold(self.session.link)

    def on_early_taps(self, event: Any) -> None:
        while tap := window.aplombBoot.taps.shift():
            self.run(partial(self.replay, tuple(tap.path), str(tap.name)))

    def replay(self, path: tuple[int, ...], name: str) -> bool:
        tap, notice = self.early.meant(path, self.session.state), self.session.state.notice
        if tap is None:
            self.session.apply(lambda state: self.early.refusing(state, name), _world())
            return True
        self.session.apply(tap.run, _world())
        if notice and not self.session.state.notice:  # what the link did has yet to be read
            self.session.apply(lambda state: replace(state, notice=notice._replace()), _world())
        self.controls.replayed(path)
        return True

    def on_click(self, event: Any) -> bool:
        self.keep_awake()  # Safari grants it only after a tap
        return self.controls.on_click(event)

    def on_change(self, event: Any) -> bool:
        self.session.finish_typing()
        target = event.target
        if target.hasAttribute("data-restore") and target.files.length:
            self.spawn(self.restore(target))
        return False

    def go_back(self) -> None:
        self.controls.guard.forget()
        self.session.apply(go_back, _world())

    def on_navigation(self, event: Any) -> None:
        address = self.address.arrived()
        if address:
            self.controls.guard.forget()
            self.open(address)
        elif address is not None and self.session.state.can_go_back:
            self.go_back()
        elif address is not None:
            window.history.back()  # the entry was left by a sheet that has since been closed

    def on_escape(self, event: Any) -> bool:
        """Escape, or Android's Back. A browser may refuse to be stopped, and close the dialog."""
        event.preventDefault()
        ours = event.cancelable if event.type == "cancel" else not self.place.dialog.open
        if not (ours and event.target == self.place.dialog and self.session.state.sheets):
            return False
        self.go_back()
        return True

    def on_storage(self, event: Any) -> None:
        if event.key == KEY:
            return
        self.store.forget()
        self.heard += 1
        if self.heard == 1:
            self.spawn(self.draw_when_quiet())

    async def draw_when_quiet(self) -> None:
        """Another tab's restore comes as thousands of events, which are worth one redraw."""
        seen = 0
        while seen != self.heard:
            seen = self.heard
            await asyncio.sleep(0.1 if seen > 9 else 0.03)
        self.heard = 0
        self.run(lambda: self.session.catch_up_with_other_tabs(_world()), asked=False)

    def on_return(self, event: Any) -> None:
        self.store.forget()  # a sleeping tab hears nothing of the others
        if document.hidden:  # there will be no paint to wait for
            self.finish_drawing()
        else:
            self.session.catch_up_with_other_tabs(_world())
            self.keep_awake()

    def on_device(self, event: Any) -> None:
        self.session.set_device(phone.device(self.address.base))

    def keep_awake(self) -> None:
        if work := self.wake_lock.keep(self.settings.awake):
            self.spawn(work)

    async def restore(self, chooser: Any) -> None:

        file = chooser.files.item(0)
        data = (await file.slice(0, backup.LARGEST_FILE + 1).arrayBuffer()).to_bytes()
        chooser.value = ""  # so that the same file can be chosen again
        self.run(lambda: self.session.offer_backup(data, _world()))

    async def send(self, effect: Send) -> None:
        """The share sheet, else the clipboard, else a field to copy from."""
        if effect.share and await phone.share(effect.text, effect.link):
            return
        text = "\n".join(filter(None, (effect.text, effect.link)))
        copied = await phone.copy(text)

        def told(state: State) -> State:
            return state.with_notice("Copied.") if copied else state.with_sheet(COPY_SHEET, text)

        self.run(lambda: self.session.apply(told, _world()))

    async def paste(self) -> None:

        tap = do(characters_pasting.from_clipboard, await phone.clipboard())
        self.run(lambda: self.session.apply(tap.run, _world()))

    def carry_out(self, effect: Effect) -> None:
        match effect:
            case Send():
                self.spawn(self.send(effect))
            case Download():
                self.spawn(phone.hand_over(effect.name, effect.media_type, effect.text))
            case Say() | "restore":
                pass  # one is said together with the notice, and the session does the other
            case "paste":
                self.spawn(self.paste())
            case "vibrate":
                phone.vibrate()
            case "scroll_to_card":
                self.dealt = True
            case "focus_error":
                self.place.mend()
            case "update" | "install":
                phone.signal(effect)
            case _:
                assert_never(effect)

    def draw(self, asked: bool, afresh: bool = False) -> None:
        effects = self.session.take_effects()
        state, before, tapped = self.session.state, self.drawn, self.controls.tapped
        beside = state.device.wide and state.view == before.view == "roll" and not afresh
        tree = draw_screen(state, side_of(self.controls.tree) if beside else None)
        self.place.leave(state.sheets, tapped.path if tapped else ())
        if afresh:
            dom.refill(self.root, tree)
        else:
            dom.patch(self.root, self.controls.tree, tree)
        self.drawn = state
        self.place.arrive(state.sheets, tree)
        if state.table.fighting and not (
            before.table.fighting and before.table.character == state.table.character
        ):
            window.aplombBoot.bringChosenIntoView()
        if state.sheets and (image := self.place.dialog.querySelector("[data-qr]:not([src])")):
            self.spawn(phone.draw_qr(image))
        self.address.follow(self.session.link, state.can_go_back)
        self.apply_settings(state)
        if self.session.has_saved and not self.persisting:
            self.persisting = True
            self.spawn(phone.persist())
        self.announce(effects, state, before)
        for effect in effects:
            self.carry_out(effect)
        self.controls.drew(tree, asked=asked)
        if not (self.behind or afresh):  # or a bug in what follows would come round for ever
            self.behind = True
            self.after_paint()

    def finish_drawing(self) -> bool:
        """What a card need not wait for: scrolling, the panels beside it, and the portraits."""
        if self.behind:
            self.behind, state = False, self.session.state
            if state.device.wide and state.view == "roll":
                tree = with_side(self.controls.tree, state)
                dom.patch(self.root, self.controls.tree, tree)
                self.controls.drew(tree, asked=True)
            if self.dealt:
                self.dealt = False
                phone.reveal_card()
            self.portraits.leave(state, self.session.link)
        return False

    def apply_settings(self, state: State) -> None:
        settings, before = state.settings, self.settings
        self.settings = settings
        if settings.theme != before.theme:
            document.documentElement.setAttribute("data-theme", settings.theme)
        if settings.awake != before.awake:
            self.keep_awake()

    def announce(self, effects: tuple[Effect, ...], state: State, before: State) -> None:
        said, notice = [each.text for each in effects if isinstance(each, Say)], state.notice
        moved = state.sheets != before.sheets
        # An alert speaks for itself, unless it comes while a sheet is opening or closing.
        if notice and notice is not before.notice and (moved or not notice.alert):
            said.append(notice.text)
        self.voice.say(said, moved=moved)


def main() -> None:
    App().start()
    # The runtime starts with collection off. What exists by now stays, so it need never be scanned.
    gc.freeze()
    gc.enable()

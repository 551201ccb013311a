"""The loop: an event becomes an action, the session gives the next state, and the page draws it."""

import asyncio
import gc
import os
import traceback
from collections.abc import Callable, Coroutine
from typing import Any, assert_never

import js
from pyscript import document, window
from pyscript.ffi import create_proxy

from aplomb.page import dom, phone
from aplomb.page.address import Address
from aplomb.page.storage import PREFIX, WebStore
from aplomb.rules import dice
from aplomb.table import sheets
from aplomb.table.actions.screen import back, close_sheets
from aplomb.table.effects import Download, Effect, Say, Send
from aplomb.table.session import Session, blank_state
from aplomb.table.state import State, World
from aplomb.table.taps import Tap
from aplomb.views.screen import screen
from aplomb.views.tree import Typed, along


def _world(event: Any = None) -> World:
    tapped = 0 if event is None else event.timeStamp
    return World(dice.secure, int(js.Date.now()), os.urandom(4).hex(), tapped)


class App:
    def __init__(self) -> None:
        self.root, self.address = dom.Node(document.getElementById("app")), Address()
        self.dialog, self.announcer = map(document.getElementById, ("sheet", "announcer"))
        self.store, tab = WebStore("localStorage"), WebStore("sessionStorage")
        self.session = Session(self.store, tab, phone.device(self.address.base))
        self.wake_lock = phone.WakeLock()
        self.tasks: set[asyncio.Future[None]] = set()
        # The build printed this same tree into the page, so there is little to change.
        self.drawn = blank_state()
        self.tree = screen(self.drawn)
        self.settings = self.drawn.settings

    def start(self) -> None:
        for target, names, handler in (
            (self.root.element, "click", self.on_click),
            (self.root.element, "input change submit", self.on_typing),
            (window, "hashchange popstate", self.on_navigation),
            (window, "storage", self.on_storage),
            (window, "pageshow visibilitychange", self.on_return),
            (window, "aplomb:status", self.on_device),
            (window.matchMedia(phone.WIDE), "change", self.on_device),
            (self.dialog, "close", self.on_sheet_closed),
        ):
            listener = create_proxy(lambda event, handler=handler: self.run(lambda: handler(event)))
            for name in names.split():
                target.addEventListener(name, listener)
        self.run(lambda: self.open(window.location.href))
        phone.signal("ready")
        self.spawn(self.after_start())

    async def after_start(self) -> None:
        await asyncio.sleep(0.05)
        self.run(self.session.report_faults)

    def run(self, step: Callable[[], None]) -> None:
        """Take one step and draw. A bug in either gets a plain message, and the page goes on."""
        self.store.refresh()
        try:
            step()
            self.draw()
        except Exception:
            js.console.error(traceback.format_exc())
            try:
                self.session.recover(keep_seat=True)
                self.draw(afresh=True)
            except Exception:  # it is the saved place that cannot be drawn, so leave that behind
                self.session.recover(keep_seat=False)
                self.draw(afresh=True)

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

    def handler(self, element: Any) -> Tap | Typed | None:
        found = along(self.tree, dom.path(self.root, element))
        return found[-1].on if found else None

    def on_click(self, event: Any) -> None:
        target = event.target
        control = target.closest("[data-do]")
        if control and isinstance(tap := self.handler(control), Tap):
            self.session.apply(tap.run, _world(event))
        elif target.id == "sheet":  # the backdrop
            self.session.apply(close_sheets, _world())
        elif target.hasAttribute("data-select"):
            target.select()

    def on_typing(self, event: Any) -> None:
        target, kind = event.target, event.type
        if kind == "submit":
            event.preventDefault()
        typed = self.handler(target)
        if isinstance(typed, Typed) and typed.event == kind:
            text = (target.elements.typed if kind == "submit" else target).value
            self.session.apply(lambda state: typed.take(text).run(state), _world(event))
        elif kind == "change" and target.hasAttribute("data-restore") and target.files.length:
            self.spawn(self.restore(target))

    def on_navigation(self, event: Any) -> None:
        address = self.address.arrived()
        if address:
            self.open(address)
        elif address is not None and self.session.state.layered:
            self.session.apply(back, _world())
        elif address is not None:
            window.history.back()  # the entry was left by a sheet that has since been closed

    def on_sheet_closed(self, event: Any) -> None:
        if self.session.state.sheets and not event.target.open:  # by Escape or Android's Back
            self.session.apply(back, _world())

    def on_storage(self, event: Any) -> None:
        if not event.key:
            self.store.forget()
        elif event.key.startswith(PREFIX):
            key = event.key.removeprefix(PREFIX)
            self.store.note(key, exists=self.store.get(key) is not None)

    def on_return(self, event: Any) -> None:
        self.store.forget()  # a sleeping tab hears nothing of the others
        if not document.hidden:
            self.spawn(self.wake_lock.keep(self.settings.awake))

    def on_device(self, event: Any) -> None:
        self.session.learn(phone.device(self.address.base))

    async def restore(self, chooser: Any) -> None:
        from aplomb.store import backup  # not needed at start-up

        file = chooser.files.item(0)
        data = (await file.slice(0, backup.LARGEST_FILE + 1).arrayBuffer()).to_bytes()
        chooser.value = ""  # so that the same file can be chosen again
        self.run(lambda: self.session.restore(data, _world()))

    async def send(self, effect: Send) -> None:
        """The share sheet, else the clipboard, else a field to copy from."""
        if effect.share and await phone.share(effect.text, effect.link):
            return
        text = "\n".join(filter(None, (effect.text, effect.link)))
        copied = await phone.copy(text)

        def told(state: State) -> State:
            return state.telling("Copied.") if copied else state.opening(sheets.SELECTABLE, text)

        self.run(lambda: self.session.apply(told, _world()))

    def carry_out(self, effect: Effect) -> None:
        match effect:
            case Send():
                self.spawn(self.send(effect))
            case Download():
                phone.download(*effect)
            case Say():
                pass  # said together with the notice
            case "vibrate":
                phone.vibrate()
            case "reveal":
                phone.reveal_card()
            case "update" | "install":
                phone.signal(effect)
            case _:
                assert_never(effect)

    def draw(self, afresh: bool = False) -> None:
        effects = self.session.take_effects()
        state, before = self.session.state, self.drawn
        tree = screen(state)
        if not state.sheets and self.dialog.open:
            self.dialog.close()  # before its content goes, so that the focus returns to its opener
        if afresh:
            dom.refill(self.root, tree)
        else:
            dom.patch(self.root, self.tree, tree)
        self.tree, self.drawn = tree, state
        if state.sheets:
            self.show_sheet(changed=state.sheets != before.sheets)
        self.address.follow(self.session.link, state.layered)
        self.apply_settings(state)
        self.announce(effects, state, before)
        for effect in effects:
            self.carry_out(effect)

    def show_sheet(self, changed: bool) -> None:
        dialog = self.dialog
        if not dialog.open:
            dialog.showModal()
        if changed or not dialog.contains(document.activeElement):
            document.getElementById("sheet-title").focus()
        if image := dialog.querySelector("[data-qr]:not([src])"):
            self.spawn(phone.draw_qr(image))

    def apply_settings(self, state: State) -> None:
        settings, before = state.settings, self.settings
        self.settings = settings
        if settings.theme != before.theme:
            document.documentElement.setAttribute("data-theme", settings.theme)
        if settings.awake != before.awake:
            self.spawn(self.wake_lock.keep(settings.awake))

    def announce(self, effects: tuple[Effect, ...], state: State, before: State) -> None:
        said = [effect.text for effect in effects if isinstance(effect, Say)]
        if state.notice and state.notice is not before.notice and not state.notice.alert:
            said.append(state.notice.text)
        if said:  # while a sheet is open, a screen reader hears nothing from outside it
            region = self.dialog.querySelector(".said") if state.sheets else self.announcer
            region.textContent = " ".join(said)


def main() -> None:
    App().start()
    # The runtime starts with collection off. What exists by now stays, so it need never be scanned.
    gc.freeze()
    gc.enable()

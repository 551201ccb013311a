"""The loop: an event becomes an action, the session gives the next state, and the page draws it."""

import asyncio
import gc
import os
import traceback
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

import js
from pyscript import document, window
from pyscript.ffi import create_proxy

from aplomb.page import dom, phone
from aplomb.page.address import Address
from aplomb.page.storage import PREFIX, WebStore
from aplomb.rules import dice
from aplomb.table import records
from aplomb.table.actions.screen import back, close_sheets, open_sheet
from aplomb.table.model import Seat
from aplomb.table.session import Session, blank_state
from aplomb.table.state import Effect, State, World
from aplomb.views.screen import screen

BUG = "Something went wrong in Aplomb, and that did not work. Everything else still does."


def _world(event: Any = None) -> World:
    tapped = 0 if event is None else event.timeStamp
    return World(dice.secure, int(js.Date.now()), os.urandom(4).hex(), tapped)


class App:
    def __init__(self) -> None:
        self.root, self.address = dom.Node(document.getElementById("app")), Address()
        self.dialog, self.announcer = map(document.getElementById, ("sheet", "announcer"))
        self.store, self.tab = WebStore("localStorage"), WebStore("sessionStorage")
        self.session = Session(self.store, phone.device(self.address.base), self.tab.get("seat"))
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
            state = self.session.state.at_table().telling(BUG, alert=True)
            try:
                self.session.state = state
                self.draw(afresh=True)
            except Exception:  # it is the saved place that cannot be drawn, so leave that behind
                self.session.state = replace(state, seat=Seat(state.seat.id))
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
        if not self.session.open_address(_world(), address):
            self.address.hold(self.session.link)

    def on_click(self, event: Any) -> None:
        target = event.target
        if control := target.closest("[data-do]"):
            self.session.tap(control.getAttribute("data-do"), _world(event))
        elif target.id == "sheet":  # the backdrop
            self.session.apply(close_sheets)
        elif target.hasAttribute("data-select"):
            target.select()

    def on_typing(self, event: Any) -> None:
        target, kind = event.target, event.type
        if kind == "submit":
            event.preventDefault()
        if action := target.getAttribute(f"data-{kind}"):
            field = target.elements.typed if kind == "submit" else target
            self.session.tap(action, _world(event), field.value, target.hasAttribute("data-whole"))
        elif kind == "change" and target.hasAttribute("data-restore") and target.files.length:
            self.spawn(self.restore(target))

    def on_navigation(self, event: Any) -> None:
        address = self.address.arrived()
        if address:
            self.open(address)
        elif address is not None and self.session.state.layered:
            self.session.apply(back)
        elif address is not None:
            window.history.back()  # the entry was left by a sheet that has since been closed

    def on_sheet_closed(self, event: Any) -> None:
        if self.session.state.sheets and not event.target.open:  # by Escape or Android's Back
            self.session.apply(back)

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
        self.session.state = replace(self.session.state, device=phone.device(self.address.base))

    async def restore(self, chooser: Any) -> None:
        from aplomb.table import backup  # not needed at start-up

        file = chooser.files.item(0)
        data = (await file.slice(0, backup.LARGEST_FILE + 1).arrayBuffer()).to_bytes()
        chooser.value = ""  # so that the same file can be chosen again
        self.run(lambda: self.session.restore(data))

    async def send(self, effect: Effect) -> None:
        """The share sheet, else the clipboard, else a field to copy from."""
        if effect.name == "share" and await phone.share(*effect.args):
            return
        text = "\n".join(filter(None, effect.args))
        copied = await phone.copy(text)

        def told(state: State) -> State:
            return state.telling("Copied.") if copied else open_sheet(state, "selectable", text)

        self.run(lambda: self.session.apply(told))

    def carry_out(self, effect: Effect) -> None:
        if effect.name in ("share", "copy"):
            self.spawn(self.send(effect))
        elif effect.name == "download":
            phone.download(*effect.args)
        elif effect.name == "vibrate":
            phone.vibrate()
        elif effect.name == "reveal":
            phone.reveal_card()
        elif effect.name != "say":
            phone.signal(effect.name)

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
        if state.seat != before.seat:
            self.tab.set("seat", records.write(state.seat))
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
        said = [effect.args[0] for effect in effects if effect.name == "say"]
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

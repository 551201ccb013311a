"""Carrying out what an action has asked of the page, such as sending a link or saving a file."""

from collections.abc import Callable, Coroutine
from typing import Any, assert_never

from aplomb.app import (
    COPY_SHEET,
    Announce,
    Download,
    Effect,
    ReadClipboard,
    Send,
    State,
    WriteDirectly,
    do,
)
from aplomb.page import phone
from aplomb.page.announcer import Announcer
from aplomb.page.focus import FocusKeeper


class EffectRunner:
    """Carries out effects.

    `spawn` starts work in the background, and `act` runs an action and draws its result.
    """

    def __init__(
        self,
        focus: FocusKeeper,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        act: Callable[[Callable[[State], State]], None],
    ) -> None:
        self._focus = focus
        self._spawn = spawn
        self._act = act
        self._announcer = Announcer()
        self._has_new_card = False

    def carry_out(self, effects: tuple[Effect, ...], before: State, state: State) -> None:
        """Carry out the effects of a change of state that has just been drawn."""
        self._announce(effects, before, state)
        for effect in effects:
            self._carry_out_one(effect)

    def scroll_to_new_card(self) -> None:
        """Scroll to the card if an effect asked for that. It needs a layout, so it comes last."""
        if self._has_new_card:
            self._has_new_card = False
            phone.scroll_to_card()

    def _announce(self, effects: tuple[Effect, ...], before: State, state: State) -> None:
        """Tell a screen reader the text of each `Announce` effect, and of a new notice."""
        texts = [effect.text for effect in effects if isinstance(effect, Announce)]
        sheets_changed = state.sheets != before.sheets
        notice = state.notice
        # An alert speaks for itself, unless it comes while a sheet is opening or closing.
        if notice and notice is not before.notice and (sheets_changed or not notice.alert):
            texts.append(notice.text)
        self._announcer.say(texts, sheets_changed=sheets_changed)

    def _carry_out_one(self, effect: Effect) -> None:
        match effect:
            case Send():
                self._spawn(self._send(effect))
            case Download():
                self._spawn(phone.save_file(effect.name, effect.media_type, effect.text))
            case Announce() | WriteDirectly():
                pass  # `_announce` deals with the one, and the session with the other
            case ReadClipboard():
                self._spawn(self._paste(effect))
            case "vibrate":
                phone.vibrate()
            case "scroll_to_card":
                self._has_new_card = True
            case "focus_error":
                self._focus.focus_invalid_field()
            case "update" | "install":
                phone.signal(effect)
            case _:
                assert_never(effect)

    async def _send(self, effect: Send) -> None:
        """Send text by the phone's share sheet, or else copy it, or else show it to be copied."""
        if effect.share and await phone.share(effect.text, effect.link):
            return
        text = "\n".join(filter(None, (effect.text, effect.link)))
        if await phone.copy(text):
            self._act(lambda state: state.with_notice("Copied."))
        else:
            self._act(lambda state: state.with_sheet(COPY_SHEET, text))

    async def _paste(self, effect: ReadClipboard) -> None:
        self._act(do(effect.action, await phone.read_clipboard()).run)

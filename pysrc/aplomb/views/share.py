"""Sheets that send things to other phones."""

from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import describe_step, kind_of
from aplomb.model import Challenge, Character, Roll, Scene, Step
from aplomb.model.countdown import Countdown
from aplomb.model.scenes import step_source
from aplomb.model.seat import TABLE_SETTINGS
from aplomb.model.words import plural
from aplomb.rules import AplombError, LimitError
from aplomb.sharing import codes, links, outgoing
from aplomb.sharing.links import Link
from aplomb.table import sheets
from aplomb.table.actions import countdowns
from aplomb.table.actions.challenge import edit_challenge, take_passed_total
from aplomb.table.actions.editing import send_settings
from aplomb.table.actions.party import ask_totals
from aplomb.table.actions.screen import ask_page, choose
from aplomb.table.actions.secrets import set_secret
from aplomb.table.effects import Send
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.challenge import label_field
from aplomb.views.panels import Panel, draws
from aplomb.views.scenes import secrecy
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, own_words, row, toggle

# A code with more bytes than this gets the whole width of the screen.
_SMALL_CODE = 134


def _codes(state: State, texts: list[str]) -> Child:
    """Draw a link's QR code; or one of its several, with the buttons that lead to the rest."""
    if not texts:
        return h("p.hint", "This link is too long for QR codes.")
    index = state.choices.code % len(texts)
    code = texts[index]
    look = "img.qr" if len(code) <= _SMALL_CODE else "img.qr.full"
    picture = h(look, alt="QR code of the link", data_qr=code, key=code)
    if len(texts) == 1:
        return picture
    return [
        picture,
        h(
            "div.row.codes",
            button("narrow", do(choose, state.choices._replace(code=index - 1)), "Previous"),
            h(
                "p",
                f"Code {index + 1} of {len(texts)}",
                h("small", " Scan each in turn."),
                aria_live="polite",
            ),
            button(
                "narrow.primary", do(choose, state.choices._replace(code=index + 1)), "Next code"
            ),
        ),
    ]


def _sender(state: State, line: str, address: str, texts: list[str]) -> Child:
    return [
        h("div.sender", _codes(state, texts), h("p", own_words(line))),
        row(
            button("", do(ask_page, Send(line, address, share=False)), "Copy"),
            button("primary", do(ask_page, Send(line, address)), "Send link"),
        ),
    ]


def _link(state: State, link: Link, line: str = "") -> Child:
    base, line = state.device.address, line or describe_step(link.steps[0])
    return _sender(state, line, links.write(link, base), codes.for_link(link, base))


def _settings_switch(state: State, link: Link) -> Child:
    """Draw the switch that sends the table's settings, if any of them bears on this link."""
    settings = outgoing.settings_that_matter(link.steps, state.settings)
    if not settings:
        return None
    sent = {name: on for name, on in settings.items() if name in state.settings.set_here}
    told = [
        f"{TABLE_SETTINGS[name]} {'on' if on else 'off'}" for name, on in (sent or settings).items()
    ]
    why = f"Send the table’s settings: {', '.join(told)}."
    return toggle("I am the GM", why, bool(sent), asking(send_settings, tuple(settings)))


def _as_it_stands(state: State, countdown: Countdown) -> Step:
    left = countdowns.state_of(state, countdown).dice
    if not left:
        raise AplombError(f"{countdown.title} has run out, so there is nothing to share.")
    return Step(
        Challenge(state.game.key, label=countdown.name), fuse=replace(countdown.fuse, dice=left)
    )


def _step_on_table(state: State) -> Step:
    """Give what is on the table. A countdown has only the dice that it has left."""
    step, played = state.step, state.seat.played
    if not (step.fuse and played):
        return step
    scene = state.shelf.get(Scene, state.seat.scene)
    running = state.shelf.all(Countdown)
    matching = [each for each in running if scene and each.source == step_source(scene, played)]
    matching += [each for each in running if each.name == step.challenge.label]
    return _as_it_stands(state, matching[0]) if matching else step


@draws(sheets.SHARE)
def _share(state: State) -> Panel:
    step, scene = _step_on_table(state), state.shelf.get(Scene, state.seat.scene)
    link, challenge = outgoing.for_table((step,), state.settings), state.seat.challenge
    if step.fuse or step.fight:
        title = "Share the countdown" if step.fuse else "Share the fight"
        return Panel(title, [_link(state, link), _settings_switch(state, link)])
    why = "Players get a total, and you grade it."
    hides = challenge.aimed and kind_of(challenge).aim != "stat"
    secret = toggle("Keep the target secret", why, challenge.secret, asking(set_secret))
    grade = button("", do(ask_totals, True), "Grade their totals")
    return Panel(
        "Share the challenge",
        [
            _link(state, link),
            (secrecy(scene) if scene and scene.secret else secret) if hides else None,
            grade if hides and challenge.secret else None,
            label_field(challenge, asking(edit_challenge)),
            _settings_switch(state, link),
        ],
    )


@draws(sheets.SHARE_TOTAL)
def _share_total(state: State, id: str) -> Panel:
    challenge = cards.passed_on(state.shelf.need(Roll, id))
    if challenge is None:
        raise AplombError("That roll has its outcome now.")
    here = button("", do(take_passed_total, challenge), "Roll against it on this phone")
    return Panel("Pass on the total", [_link(state, Link((Step(challenge),))), here])


@draws(sheets.SHARE_SCENE)
def _share_scene(state: State, id: str) -> Panel:
    scene = state.shelf.need(Scene, id)
    link = outgoing.for_scene(scene, state.settings)
    line = f"{scene.title}: {plural(len(scene.steps), 'step')}"
    body = [_link(state, link, line), secrecy(scene), _settings_switch(state, link)]
    return Panel("Share the scene", body)


@draws(sheets.SHARE_COUNTDOWN)
def _share_countdown(state: State, id: str) -> Panel:
    step = _as_it_stands(state, state.shelf.need(Countdown, id))
    why = hint("The other phone gets its own copy, with the dice that are left now.")
    return Panel("Share the countdown", [_link(state, Link((step,))), why])


@draws(sheets.SHARE_CHARACTER)
def _share_character(state: State, id: str) -> Panel:
    who, base = state.need(Character, id), state.device.address
    try:
        address = codes.character_link(who, base)
    except LimitError:
        raise AplombError(
            f"{who.title}’s history is too long for a link. Move them with a backup."
        ) from None
    line = f"{who.title}, a character for Aplomb"
    why = "The other phone asks first, and this one keeps them too. It is one character on both."
    return Panel(
        "Move a character",
        [_sender(state, line, address, codes.for_character(who, base)), hint(why)],
    )


@draws(sheets.SELECTABLE)
def _selectable(state: State, text: str) -> Panel:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    why = "This browser will not copy for the page. Select the text and copy it."
    return Panel("Copy this", h("label.field.tall", h("small", why), field))

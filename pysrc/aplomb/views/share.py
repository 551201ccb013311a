"""Sheets that send things to other phones."""

from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import describe_step, kind_of
from aplomb.model import Challenge, Character, Roll, Scene, Step
from aplomb.model.countdown import Countdown
from aplomb.model.words import plural
from aplomb.rules import AplombError, LimitError
from aplomb.sharing import codes, links, outgoing, packed
from aplomb.sharing.links import Link
from aplomb.table import sheets
from aplomb.table.actions.challenge import edit_challenge, set_gm, set_secret, take_on
from aplomb.table.actions.party import ask_totals
from aplomb.table.actions.screen import ask_page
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


def _sender(line: str, address: str, code: str | None) -> Child:
    picture = h("p.hint", "This link is too long for a QR code that would scan.")
    if code:
        look = "img.qr" if len(code) <= _SMALL_CODE else "img.qr.full"
        picture = h(look, alt="QR code of the link", data_qr=code, key=code)
    return [
        h("div.sender", picture, h("p", own_words(line))),
        row(
            button("", do(ask_page, Send(line, address, share=False)), "Copy"),
            button("primary", do(ask_page, Send(line, address)), "Send link"),
        ),
    ]


def _link(state: State, link: Link, line: str = "") -> Child:
    base = state.device.address
    return _sender(
        line or describe_step(link.steps[0]), links.write(link, base), codes.for_link(link, base)
    )


def _as_gm(state: State, link: Link, scene: Scene | None) -> tuple[Link, Child]:
    """The link, and the switch for the table's settings if it would carry any.

    Until the switch is used, whoever was sent the scene is taken for a player.
    """
    received = bool(scene and scene.revision)
    as_gm = not received if state.seat.as_gm is None else state.seat.as_gm
    held = {"failing forward": link.fail_forward, "exceptional outcomes": link.exceptional}
    told = ", ".join(
        f"{name} {'on' if on else 'off'}" for name, on in held.items() if on is not None
    )
    if not told:
        return link, None
    switch = toggle(
        "I am the GM",
        f"Send the table’s settings: {told}.",
        as_gm,
        asking(set_gm),
    )
    return link if as_gm else link._replace(fail_forward=None, exceptional=None), switch


@draws(sheets.SHARE)
def _share(state: State) -> Panel:
    challenge = state.seat.challenge
    scene = state.shelf.get(Scene, state.seat.scene)
    link, as_gm = _as_gm(state, outgoing.for_table((state.step,), state.settings), scene)
    why = "Players get a total, and you grade it."
    hides = challenge.aimed and kind_of(challenge).aim != "stat"
    secret = toggle("Keep the target secret", why, challenge.secret, asking(set_secret))
    return Panel(
        "Share the challenge",
        [
            _link(state, link),
            (secrecy(scene) if scene and scene.secret else secret) if hides else None,
            button("", do(ask_totals, True), "Grade their totals")
            if hides and challenge.secret
            else None,
            label_field(challenge, asking(edit_challenge)),
            as_gm,
        ],
    )


@draws(sheets.SHARE_TOTAL)
def _share_total(state: State, id: str) -> Panel:
    challenge = cards.passed_on(state.shelf.need(Roll, id))
    if challenge is None:
        raise AplombError("That roll has its outcome now.")
    here = button("", do(take_on, challenge), "Roll against it on this phone")
    return Panel("Pass on the total", [_link(state, Link((Step(challenge),))), here])


@draws(sheets.SHARE_SCENE)
def _share_scene(state: State, id: str) -> Panel:
    scene = state.shelf.need(Scene, id)
    link, as_gm = _as_gm(state, outgoing.for_scene(scene, state.settings), scene)
    line = f"{scene.title}: {plural(len(scene.steps), 'step')}"
    return Panel("Share the scene", [_link(state, link, line), secrecy(scene), as_gm])


@draws(sheets.SHARE_COUNTDOWN)
def _share_countdown(state: State, id: str) -> Panel:
    now = state.shelf.need(Countdown, id)
    fuse = replace(now.fuse, dice=now.dice)
    step = Step(Challenge(state.game.key, label=now.name), fuse=fuse)
    why = hint("The other phone gets its own copy, with the dice that are left now.")
    return Panel("Share the countdown", [_link(state, Link((step,))), why])


@draws(sheets.SHARE_CHARACTER)
def _share_character(state: State, id: str) -> Panel:
    who, base = state.need(Character, id), state.device.address
    try:
        address = links.write(Link(character=packed.pack(who)), base)
    except LimitError:  # years of claims: their totals will do
        address = links.write(Link(character=packed.pack(packed.slimmed(who)[-1])), base)
    why = "The other phone asks first, and this one keeps them too. It is one character on both."
    sender = _sender(
        f"{who.title}, a character for Aplomb", address, codes.for_character(who, base)
    )
    return Panel("Move a character", [sender, hint(why)])


@draws(sheets.SELECTABLE)
def _selectable(state: State, text: str) -> Panel:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    why = "This browser will not copy for the page. Select the text and copy it."
    return Panel("Copy this", h("label.field.tall", h("small", why), field))

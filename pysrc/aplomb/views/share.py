"""Sheets that send things to other phones, and take in what they send."""

from aplomb.games import cards
from aplomb.games.catalogue import describe
from aplomb.model import Challenge, Character, Roll, Scene
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import links, packed
from aplomb.sharing.links import Link
from aplomb.table import sheets
from aplomb.table.actions.challenge import edit_challenge, take_on
from aplomb.table.actions.screen import ask_page, choose
from aplomb.table.effects import Send
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.challenge import label_field
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, own_words, row, toggle

# Past this many bytes, a code is too fine for one phone's camera to read off another's screen.
QR_BYTES = 200


def _sender(state: State, line: str, link: Link) -> Child:
    address = links.write(link, state.device.address)
    if len(address.encode()) <= QR_BYTES:
        code = h("img.qr", alt="QR code of the link", data_qr=address, key=address)
    else:
        code = h("p.hint", "This link is too long for a QR code that would scan.")
    return [
        h("div.sender", h("p", own_words(line)), code),
        row(
            button("", do(ask_page, Send(line, address, share=False)), "Copy"),
            button("primary", do(ask_page, Send(line, address)), "Send link"),
        ),
    ]


def _challenge(state: State, challenge: Challenge) -> Child:
    link = links.for_table((challenge,), state.settings.fail_forward)
    return _sender(state, describe(challenge), link)


def _secrecy(state: State, title: str, why: str) -> El:
    choices = state.choices
    return toggle(title, why, choices.secret, lambda on: do(choose, choices._replace(secret=on)))


@draws(sheets.SHARE)
def _share(state: State) -> Panel:
    challenge, secret = state.seat.challenge, state.choices.secret
    sent = challenge.aimed_at(None) if secret else challenge
    why = "Players get a total, and you read it against the difficulty."
    return Panel(
        "Share the challenge",
        [
            _challenge(state, sent),
            label_field(challenge, asking(edit_challenge)),
            _secrecy(state, "Keep the target secret", why) if challenge.aimed else None,
        ],
    )


@draws(sheets.SHARE_TOTAL)
def _share_total(state: State, id: str) -> Panel:
    challenge = cards.passed_on(state.shelf.need(Roll, id))
    if challenge is None:
        raise AplombError("That roll has its outcome now.")
    here = button("", do(take_on, challenge), "Roll against it on this phone")
    return Panel("Pass on the total", [_challenge(state, challenge), here])


@draws(sheets.SHARE_SCENE)
def _share_scene(state: State, id: str) -> Panel:
    scene, secret = state.shelf.need(Scene, id), state.choices.secret
    steps = tuple(step.aimed_at(None) if secret else step for step in scene.challenges)
    link = links.for_table(steps, state.settings.fail_forward, scene.name)
    line = f"{scene.title}: {plural(len(steps), 'challenge')}"
    switch = _secrecy(state, "Keep the targets secret", "")
    return Panel("Share the scene", [_sender(state, line, link), switch])


@draws(sheets.SHARE_CHARACTER)
def _share_character(state: State, id: str) -> Panel:
    who = state.need(Character, id)
    line = f"{who.title}, a character for Aplomb"
    why = hint(
        "The other phone asks first, and this one keeps them too. It is one character on both."
    )
    return Panel("Move a character", [_sender(state, line, Link(character=packed.pack(who))), why])


@draws(sheets.SELECTABLE)
def _selectable(state: State, text: str) -> Panel:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    why = "This browser will not copy for the page. Select the text and copy it."
    return Panel("Copy this", h("label.field.tall", h("small", why), field))

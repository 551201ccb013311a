"""Sheets that send things to other phones, and take in what they send."""

from aplomb.table import cards, links, packed
from aplomb.table.actions import characters, do, scenes
from aplomb.table.actions.challenge import answer, edit_challenge
from aplomb.table.actions.data import open_pasted
from aplomb.table.actions.screen import ask_page, choose
from aplomb.table.games import describe
from aplomb.table.links import Link
from aplomb.table.model import Challenge, Character, Roll, Scene
from aplomb.table.state import State
from aplomb.table.words import plural
from aplomb.views.tree import Child, h
from aplomb.views.widgets import Panel, button, hint, own_words, row, text_field, toggle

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
            button("", do(ask_page, "copy", f"{line}\n{address}"), "Copy"),
            button("primary", do(ask_page, "share", line, address), "Send link"),
        ),
    ]


def _challenge(state: State, challenge: Challenge) -> Child:
    link = links.for_table((challenge,), state.settings.fail_forward)
    return _sender(state, describe(challenge), link)


def _without_target(challenge: Challenge) -> Challenge:
    return Challenge(challenge.game, challenge.kind, label=challenge.label)


def share(state: State) -> Panel:
    challenge, secret = state.seat.challenge, state.choices.secret
    aimed = challenge.target is not None or challenge.rival is not None
    sent = _without_target(challenge) if secret else challenge
    why = "Players get a total, and you read it against the difficulty."
    return Panel(
        "Share the challenge",
        [
            _challenge(state, sent),
            text_field("Label", challenge.label, "Lift the gate", edit_challenge, "label"),
            toggle("Keep the target secret", why, secret, choose, "secret") if aimed else None,
        ],
    )


def share_total(state: State, id: str) -> Panel:
    challenge = cards.passed_on(state.shelf.need(Roll, id))
    here = button("", do(answer, id), "Roll against it on this phone")
    return Panel("Pass on the total", [_challenge(state, challenge), here])


def share_scene(state: State, id: str) -> Panel:
    scene, secret = state.shelf.need(Scene, id), state.choices.secret
    steps = tuple(map(_without_target, scene.challenges)) if secret else scene.challenges
    link = links.for_table(steps, state.settings.fail_forward, scene.name)
    line = f"{scenes.name_of(scene)}: {plural(len(steps), 'challenge')}"
    switch = toggle("Keep the targets secret", "", secret, choose, "secret")
    return Panel("Share the scene", [_sender(state, line, link), switch])


def share_character(state: State, id: str) -> Panel:
    who = state.shelf.need(Character, id)
    line = f"{characters.name_of(who)}, a character for Aplomb"
    why = hint("The other phone asks first, and adds a copy. This one keeps its own.")
    return Panel("Move a character", [_sender(state, line, Link(character=packed.pack(who))), why])


def selectable(state: State, text: str) -> Panel:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    why = "This browser will not copy for the page. Select the text and copy it."
    return Panel("Copy this", h("label.field.tall", h("small", why), field))


def paste(state: State) -> Panel:
    field = h("textarea", name="typed", rows=4, dir="auto", autocapitalize="off")
    form = h(
        "form.stack",
        h("label.field.tall", h("b", "Paste a link, or the whole message that it came in"), field),
        h("button.primary", "Open", type="submit"),
        data_submit=do(open_pasted),
    )
    why = hint(
        "An iPhone opens links in Safari, not in the installed app. Paste them here instead."
    )
    return Panel("Open a link", [form, why])

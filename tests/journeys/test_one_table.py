"""A GM and two players play a fight on three phones, and pass on only what the cards say."""

import pytest

from tests.fights import healths, who
from tests.talking import OWN_PHONE, PLAYERS, REAL_DICE, Table, link_to, seat_a_table

_LOOK = """() => {
  const place = document.querySelector("dialog[open]");
  const text = (each) => each?.textContent.replace(/\\s+/g, " ").trim() ?? "";
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const fighters = all(document, "[data-fighter]");
  return {
    sheet: text(place?.querySelector("h2")),
    buttons: all(place ?? document, "button[data-do]")
      .filter((each) => each.checkVisibility())
      .map((each) => each.ariaLabel ?? text(each)),
    calls: all(document, "[data-say]").map(text),
    notice: text(document.querySelector(".notice")),
    card: document.querySelector("[data-card]")?.dataset.number ?? "",
    acting: fighters.find((each) => each.ariaPressed === "true")?.dataset.name ?? "",
    health: Object.fromEntries(fighters.map(({ dataset }) => [dataset.name, dataset.health])),
  };
}"""


class Phone:
    """What a person sees and does on a phone in the browser."""

    def __init__(self, player):
        self.player = player

    @property
    def taps(self):
        return self.player.taps

    def tap(self, *names):
        for name in names:
            exact = self.player.within().get_by_role("button", name=name, exact=True)
            self.player.press(exact.first if exact.count() else self.player.button(name))

    def type(self, number):
        self.player.fill("Another number", number, enter=True)

    def look(self):
        return self.player.page.evaluate(_LOOK)


@pytest.mark.parametrize(
    ("game", "first"), [("olde", OWN_PHONE), ("woin", OWN_PHONE), ("olde", REAL_DICE)]
)
def test_three_phones_agree_to_the_end_of_a_fight(phones, game, first):
    gm_tab, tabs = seat_a_table(game, (first, OWN_PHONE))
    gm = Phone(phones.new().having(gm_tab))
    players = {name: Phone(phones.new().having(tab)) for name, tab in tabs.items()}
    with_real_dice = PLAYERS[game][:1] if first == REAL_DICE else ()
    table = Table(gm, players, with_real_dice).fight()

    assert table.extra_taps <= 2 * table.attacks
    assert sum(each.taps for each in players.values()) <= 3 * table.made_or_faced.total()
    gm_phone = gm.player.as_tab()
    for name in players.keys() - set(with_real_dice):
        phone = players[name].player.as_tab()
        own = healths(phone)[name], table.points_told[name]
        for sender, receiver in ((gm_phone, phone), (phone, gm_phone)):
            receiver.open(link_to(sender, name))
            assert not receiver.questions
            receiver.press("Update" if "Update" in receiver.text else "Done")
            assert (healths(receiver)[name], who(receiver, name).points) == own

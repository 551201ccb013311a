"""Fights in each game on a small phone, with no keyboard."""

import pytest
from playwright.sync_api import expect

from tests.features.fight.whole_fight import Table, random_bytes
from tests.games.creatures import GOBLIN

LARGEST = """(card) => [...card.querySelectorAll("*")]
  .filter((each) => !each.children.length && /^\\d+$/.test(each.textContent))
  .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.textContent])
  .sort((a, b) => b[0] - a[0])[0][1]"""


# Loads these bytes as the dice, and after a reload, those that were left.
SEEDED_DICE = """
loadedBytes.push(...JSON.parse(sessionStorage.bytesLeft ?? "BYTES"));
addEventListener("pagehide", () => (sessionStorage.bytesLeft = JSON.stringify(loadedBytes)));
"""
READ_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [actor] = all("[data-fighter][aria-pressed=true]");
  const [box, row] = [actor, actor.parentNode].map((each) => each.getBoundingClientRect());
  const [card] = all("[data-card] [role=group]");
  return {
    buttons: all("button").map((each) => each.ariaLabel ?? each.textContent),
    dice: all("[data-card] [role=img]").map((die) => die.ariaLabel.split(": ")[1]),
    healths: all("[data-fighter]").map(({ dataset }) => [dataset.name, +dataset.health]),
    acting: actor.dataset.name,
    target: all("[aria-label^='on '][aria-pressed=true]")[0]?.ariaLabel.slice(3).split(",")[0],
    text: document.querySelector("main").textContent,
    actorInView: box.left >= row.left - 1 && box.right <= row.right + 1,
    hiddenOnCard: card ? card.scrollHeight - card.clientHeight : 0,
  };
}"""


def attack(player, *taps):
    player.tap(*taps)
    assert player.card.evaluate(LARGEST) == (player.card.get_attribute("data-damage") or "0")
    body = player.card.get_by_role("group")
    assert body.evaluate("body => body.scrollHeight - body.clientHeight") < 6


class BrowserScreen:
    """Drives the page for a `Table`, and reads it once after each tap."""

    def __init__(self, player):
        self.player = player
        self._read()

    def _read(self):
        self.shown = self.player.page.evaluate(READ_SCREEN)
        assert self.shown["actorInView"]
        assert self.shown["hiddenOnCard"] < 6, self.shown["text"]

    def tap(self, name):
        self.player.tap(name)
        self._read()

    def reload(self):
        self.player.reload()
        self._read()

    def buttons(self):
        return self.shown["buttons"]

    def dice(self):
        return [tuple(map(int, throws.split(" then "))) for throws in self.shown["dice"]]

    def healths(self):
        return dict(self.shown["healths"])

    def acting(self):
        return self.shown["acting"]

    def target(self):
        return self.shown["target"]

    def text(self):
        return self.shown["text"]


@pytest.mark.parametrize(("game", "seed"), [("olde", 13), ("woin", 0)])
def test_four_heroes_fight_four_foes_to_the_end(player, game, seed):
    player.page.add_init_script(SEEDED_DICE.replace("BYTES", str(random_bytes(seed))))
    player.open(f"#game={game}").tap("Fight", "Try a sample party")
    table = Table(BrowserScreen(player), game).play()
    assert table.seen == {"fix", "saved", "stun or condition"}
    assert table.taps <= 3 * table.attacks


def test_making_a_hero_and_fighting_a_spoken_number(player):
    player.open()
    with player.counting(17, scrolling=True):
        player.tap("No character", "New character").fill("Name", "Brak")
        player.tap("Pick the numbers", 9, 6, 5, 7, 1, 3, "Add weapons", "Type another").fill(
            "Name", "Axe"
        )
        player.tap("Journeyman", "d8", "Done", "Done")
    player.tap("Fight")
    player.load(9, 7, 6)
    player.load(8, 5)
    with player.counting(3):
        attack(player, "To beat", 11, "Roll Axe")
    player.sees(outcome="solid-hit", damage=7)
    expect(player.card).to_contain_text("less their armour")


def test_from_the_clipboard_to_three_goblins_in_the_fight(player):
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.open("#game=woin").tap("Fight", "I am the GM")
    player.page.evaluate(
        "text => navigator.clipboard.writeText(text)", GOBLIN.replace("Bog", "<b>")
    )
    with player.counting(6):
        player.tap("Fighters", "Paste…", "From the clipboard")
        expect(player.page.locator("[data-stat-block]")).to_have_attribute("data-soak", "3")
        player.settle()
        player.tap(3, "Add 3")
    names = player.page.get_by_role("group", name="Who acts").get_by_role("button")
    expect(names).to_have_text([f"<b> Goblin {letter} 16/16" for letter in "ABC"])

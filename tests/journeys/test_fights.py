"""A round of each game on a small phone, counted from the second round, with no scrolling."""

from playwright.sync_api import expect

from tests import fights
from tests.games.creatures import GOBLIN

LARGEST = """(card) => [...card.querySelectorAll("*")]
  .filter((each) => !each.children.length && /^\\d+$/.test(each.textContent))
  .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.textContent])
  .sort((a, b) => b[0] - a[0])[0][1]"""


def attack(player, *taps):
    player.tap(*taps)
    assert player.card.evaluate(LARGEST) == (player.card.get_attribute("data-damage") or "0")
    body = player.card.get_by_role("group")
    assert body.evaluate("body => body.scrollHeight - body.clientHeight") < 6


def test_a_round_of_olde_and_a_check_in_the_middle_of_it(player):
    player.having(fights.olde()).tap("New turn", "Isa", "on Orc B", "Roll Dagger")
    with player.counting(14):
        player.tap("New turn")
        attack(player, "Brak", "Roll Axe")
        attack(player, "Roll Axe")
        attack(player, "Orc A", "Roll Club")
        attack(player, "Isa", "Roll Dagger")
        expect(player.card).to_contain_text("on Orc B")
        attack(player, "Orc B", "on Isa", "Roll Club")
    shown = player.card.text_content()
    with player.counting(5):
        player.tap("Brak", "Roll", "Hard", "Roll Savvy")
        player.sees(target=12, number=7)
        player.tap("Fight")
    expect(player.reload().card).to_have_text(shown)
    expect(player.page.get_by_text("Turn 2")).to_be_visible()
    player.tap("New turn", "Brak", "on Orc A")  # who may have stumbled in the last
    player.load(6, 3, 4)
    player.load(9, 9, 2, 7)
    player.load(8, 5)
    attack(player, "Roll Axe")
    player.sees(outcome="legendary-hit", total=18, target=9, damage=14)


def test_a_round_of_old_and_new(player):
    player.having(fights.woin()).tap("Initiative")
    for letter in "ABC":
        player.tap(f"Goblin {letter}", "+1", "+1", "Adjust", "Keep for")
    with player.counting(16):
        for name, weapon in (("Sable", "Pistol"), *((f"Goblin {x}", "Crossbow") for x in "ABC")):
            attack(player, name, f"Roll {weapon}")
            attack(player, f"Roll {weapon}")
    assert len(player.card.get_attribute("data-throws").split()) == 7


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
    player.open("#game=woin").tap("Fight")
    player.page.evaluate(
        "text => navigator.clipboard.writeText(text)", GOBLIN.replace("Bog", "<b>")
    )
    with player.counting(6):
        player.tap("Fighters", "Paste…", "From the clipboard")
        expect(player.page.locator("[data-stat-block]")).to_have_attribute("data-soak", "3")
        player.settle()
        player.tap(3, "Add 3")
    names = player.page.get_by_role("group", name="Who acts").get_by_role("button")
    expect(names).to_have_text([f"<b> Goblin {letter}" for letter in "ABC"])

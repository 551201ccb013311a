"""What only a browser can show of an attempt. tests/features plays each kind."""

from playwright.sync_api import expect


def test_dice_have_names_and_damage_leaves_the_card_in_view(player):
    player.open("#kind=attack&vs=6")
    player.load(6, 2, 3)
    player.load(8, 7, 6)
    player.roll(8)
    player.sees(outcome="critical-hit", total=13, target=5)
    expect(player.card.get_by_role("img")).to_have_count(4)
    player.settle()
    player.load(8, 8)
    player.tap("Other rolls", "Damage", "d8", "Raise Plus", "Roll 1d8+1")
    expect(player.page.locator("[data-damage]")).to_have_attribute("data-damage", "9")
    expect(player.card).to_be_in_viewport(ratio=1)

    player.open("#game=woin&cr=21").tap("Add LUC", "Pool", "Build a pool")
    player.fill("Attribute", 10, enter=True)
    player.fill("Skill", 6, enter=True)
    expect(player.sheet).to_contain_text("the cap of 5 took 2")
    player.load(6, 6, 1, 1, 1, 1, 6, 5)
    player.tap("Roll")
    player.sees(outcome="marginal-success", throws="6 1 1 1 1 6+5")
    expect(player.card.get_by_role("img", name="LUC d6: 6 then 5")).to_be_visible()

"""One journey for each kind of attempt."""

from playwright.sync_api import expect


def test_opposed_on_one_phone(player):
    player.open().tap("Check", "Opposed", "Their dice", 6, "Raise Their adjustment", "Done")
    player.load(6, 2, 3)
    player.load(8, 7, 5)
    player.roll(8)
    player.sees(outcome="critical-success", total=12, target=6)
    expect(player.card.get_by_role("img")).to_have_count(4)
    player.tap("Opposed", "Exceptional outcomes", "Close", "Their total", 3)
    player.load(8, 7, 5)
    player.roll(8)
    player.sees(outcome="success", target=3)


def test_assisted(player):
    player.open("#cr=15").tap("Check", "Help", "Get help", "stat 8")
    for faces, gift in (((6, 6), "Give +2"), ((2, 3), "Give −1")):
        player.load(7, *faces)
        player.roll(7)
        expect(player.card).to_contain_text(gift)
    player.reload().tap("Done helping")
    player.load(8, 7, 7)
    player.roll(8)
    player.sees(outcome="success", total=15, target=15)
    expect(player.card).to_contain_text("+2 help #1−1 help #2")


def test_attack_damage_and_defence(player):
    player.open("#kind=attack&cr=7")
    player.load(8, 7, 6)
    player.roll(8)
    player.sees(outcome="critical-hit")
    player.settle()
    player.load(8, 8)
    player.tap("Other rolls", "Damage", "d8", "Raise Plus", "Roll 1d8+1")
    expect(player.page.locator("[data-damage]")).to_have_attribute("data-damage", "9")
    expect(player.card).to_be_in_viewport(ratio=1)
    player.open("#kind=defend").faces("olde", "")
    player.load(8, 7, 6)
    player.roll(8)
    player.sees(number=3, outcome="", target="")
    player.tap("Add their attack", 4)
    player.sees(number=3, outcome="disastrous-miss", target=4)
    expect(player.card).to_contain_text("They miss")
    expect(player.card).to_contain_text("Claim 2 CP")


def test_modifiers_ranks_and_ideas(player):
    player.open("#cr=3").tap("Adjust", "Lower Modifier", "Lower Modifier", "Master")
    expect(player.page.locator('[data-roll="8"]')).to_contain_text("d6")
    player.load(6, 6, 1, 2)
    player.roll(8)
    player.sees(outcome="legendary-success", total=12, throws="6+1 2")
    player.tap("Ideas")
    expect(player.sheet).to_contain_text("no materials used")


def test_a_built_pool_with_luck_and_a_pool_that_explodes(player):
    player.open("#game=woin&cr=21").tap("Add LUC", "Pool", "Build a pool")
    player.fill("Attribute", 10, enter=True)
    player.fill("Skill", 6, enter=True)
    expect(player.sheet).to_contain_text("the cap of 5 took 2")
    player.load(6, 6, 1, 1, 1, 1, 6, 5)
    player.tap("Roll")
    player.sees(outcome="marginal-success", throws="6 1 1 1 1 6+5")
    expect(player.card.get_by_role("img", name="LUC d6: 6 then 5")).to_be_visible()
    player.tap("Adjust dice", "Explode the whole pool", "Done")
    player.load(6, 6, 2, 3, 6, 1)
    player.roll(2)
    player.sees(throws="6+2 3")
    player.roll(2)
    player.sees(throws="6 1")


def test_real_dice_and_fix(player):
    player.open("#cr=12").tap("Real dice", "Each face", 7)
    expect(player.sheet).to_contain_text("throw a d8: its 8 counts as 4")
    player.tap(7, 1, 3)
    player.sees(outcome="failure", total=11, throws="7+1 3")
    player.tap("Fix", "+1")
    player.sees(number=1, outcome="success", total=12)
    player.tap("Change target", "Easy")
    player.sees(outcome="critical-success", throws="7+1 3")
    expect(player.card).to_contain_text("enterededited")
    player.open("#game=woin&kind=attack&cr=25&ff=1").tap("Real dice", 19, "Yes")
    player.sees(outcome="hit", total=19)


def test_no_target(player):
    player.open("#game=woin")
    player.load(6, 6, 6, 5, 5)
    player.roll(4)
    player.sees(outcome="", target="", total=22)
    expect(player.card).to_contain_text("Reaches Demanding")
    player.tap("About this roll")
    expect(player.sheet.get_by_role("row", name="Difficult 16")).to_contain_text("Clear Success")

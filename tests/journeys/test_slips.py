"""A thumb that lands twice, typing that is interrupted, and keeping one's place."""

from playwright.sync_api import expect


def test_a_double_tap_rolls_deletes_and_moves_on_once(player):
    player.open("#cr=9").tap("Hard", "+1").double_tap(player.button("Real dice"))
    expect(player.sheet).to_contain_text("Another total")
    expect(player.card).to_have_count(0)
    player.tap("Close").make_character("Briven")
    player.tap("Briven", "Edit Briven", "Add skills", "Type another", "Journeyman")
    player.double_tap(player.button("Delete"))
    expect(player.field("Name")).to_have_value("Briven")

    player.open("#scene=Crypt&1.cr=3&2.cr=6&3.cr=9&4.cr=12")
    player.double_tap(player.button("1 of 4"))
    player.faces("olde", 6)
    player.tap("Menu", "I am the GM", "Scenes", "Crypt").double_tap(player.button("Delete 3"))
    expect(player.sheet.locator(".row > .item")).to_have_count(3)

    player.tap("Back", "Back", "Close").double_tap(player.button("+1"))
    expect(player.button("Adjust +2")).to_be_visible()


def test_a_practised_thumb_is_never_slowed(player):
    player.open("#cr=9").tap("More")
    spots = [player.middle(player.button(1))]
    player.tap("Close").settle()
    more, eight = player.button("More"), player.page.locator('[data-roll="8"]')
    for spot in (player.middle(more), *spots, player.middle(eight)):
        player.page.mouse.click(*spot)
    player.sees(number=1, target=1)


def test_every_way_of_closing_works_at_once_and_keeps_the_typing(player):
    page = player.open().page
    ways = {
        "Back": page.go_back,
        "Escape": lambda: page.keyboard.press("Escape"),
        "Button": lambda: player.tap("Done"),
        "Backdrop": lambda: page.mouse.click(180, 2),
    }
    for way, close in ways.items():
        player.press(page.locator(".who"))
        if way != "Back":
            player.tap("Change character")
        player.tap("New character")
        page.keyboard.press("Tab")
        player.field("Name").press_sequentially(way)
        player.press(player.field("Brawn"))
        expect(player.field("Brawn")).to_be_focused()
        page.keyboard.type("11")
        player.tap("Add skills", "Type another").field("Name").press_sequentially("Climb")
        for _ in range(1 if way == "Backdrop" else 2):  # the backdrop closes both sheets
            title = page.locator("#sheet-title").text_content()
            close()
            expect(page.get_by_role("heading", name=title, exact=True)).to_have_count(0)
        expect(player.sheet).to_have_count(0)
        expect(player.button("Roll Climb 11")).to_be_visible()
        expect(page.locator(".who bdi")).to_have_text(way)
        player.settle()


def test_a_refused_value_is_marked_and_nothing_rolls_on_it(player):
    player.open().tap("Other rolls", "Damage").field("Dice").click()
    player.page.keyboard.type("61")
    player.tap("Roll 1d6")
    expect(player.field("Dice")).to_have_accessible_description(
        "The number of plain dice must be from 1 to 60, not 61."
    )
    expect(player.field("Dice")).to_be_focused()
    player.fill("Dice", "\uff0b\uff12")
    player.load(6, 3, 4)
    player.tap("Roll 2d6")
    expect(player.page.locator("[data-damage]")).to_contain_text("#1 · Damage 2d6")

    player.make_character("Briven", Brawn=8)
    player.tap("Briven", "Edit Briven").fill("Brawn", 500, enter=True)
    player.tap("Raise Savvy")
    expect(player.field("Brawn")).to_have_attribute("aria-invalid", "true")
    expect(player.alert).to_contain_text("1 to 100, not 500")
    player.tap("Raise Brawn")
    expect(player.field("Brawn")).to_have_value("9")
    expect(player.alert).to_have_count(0)


def test_the_scroll_and_the_focus_stay_with_the_player(player):
    page = player.open("#game=woin&cr=9").page
    player.make_character("Sable")
    player.tap("Sable", "Edit Sable", "Add a skill", "AGI", "Done")
    add, body = player.button("AGI"), player.sheet.locator(".sheet-body")
    add.scroll_into_view_if_needed()
    scrolled = body.evaluate("body => body.scrollTop")
    player.tap("AGI", "Done")
    assert body.evaluate("body => body.scrollTop") == scrolled > 0
    expect(add).to_be_focused()
    for taps in (("AGI", "Delete"), ("Undo",), ("Dismiss",)):
        player.tap(*taps)
        expect(player.sheet.locator("button:focus")).to_have_count(1)

    player.open("#game=woin&cr=10").tap("Pool", "Any")
    player.fill("Dice", 60, enter=True)
    card = player.card.get_by_role("group")
    assert card.evaluate("card => (card.scrollTop = 99, card.scrollTop)") > 0
    player.tap("Pool", "Any").fill("Dice", 60, enter=True)
    player.sees(number=2)
    expect(card).to_have_js_property("scrollTop", 0)  # it scrolls just after the card is painted
    player.open("#cr=banana").tap("Dismiss")
    expect(card).to_be_focused()
    assert page.evaluate("scrollY") == 0

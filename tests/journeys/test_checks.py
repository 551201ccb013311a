from playwright.sync_api import expect


def test_a_link_and_one_tap_settle_a_check_in_either_game(player):
    player.open("#cr=12").faces("olde", 12)
    expect(player.page.get_by_role("button", name="Hard, CR 12")).to_be_visible()
    expect(player.card).to_have_count(0)
    expect(player.page.locator('[data-roll="8"]')).to_contain_text("32%")
    player.load(8, 8, 3, 4)
    player.roll(8)
    player.sees(number=1, outcome="solid-success", total=15, target=12, throws="8+3 4")
    expect(player.card).to_contain_text("2 ranks · a minor bonus")
    player.press(player.card.get_by_role("heading"))
    expect(player.sheet.get_by_role("heading", name="#1 Solid Success, 15")).to_be_visible()
    expect(player.sheet).to_contain_text("Fix: corrects a slip")
    player.tap("Close")

    player.open("#v=1&game=woin&cr=16&label=Hack%20it&ff=1&end").faces("woin", 16)
    expect(player.challenge).to_contain_text("Hack it Difficult, target 16 · failing forward")
    for faces, outcome in (
        ((6, 5, 5, 5, 5), "perfect-success"),
        ((1, 2, 3, 4, 5), "success-with-major-setback"),
    ):
        player.load(6, *faces)
        player.roll(5)
        player.sees(outcome=outcome, total=sum(faces))

    player.open("#cr=9").make_character("Briven", Savvy=7)
    with player.counting(1):
        player.open("#cr=12&roll=Research").load(7, 6, 6)
        player.press(player.page.locator("[data-called]"))
    player.sees(number=4, total=10, target=12)
    expect(player.card).to_contain_text("Briven · Research")


def test_the_address_follows_the_challenge(player):
    player.open("?cr=hard&utm_source=chat").faces("olde", 12)
    player.tap("More", 17)
    expect(player.page).to_have_url(f"{player.url}#v=1&game=olde&cr=17&end")
    player.reload().faces("olde", 17)
    player.open("index.html#cr=6").faces("olde", 6)


def test_a_bad_link_or_value_is_named_and_changes_nothing(player):
    player.open("#cr=9")
    for link, named in (("#v=1&game=olde&cr=1", "cut short"), ("#cr=banana", "banana")):
        player.open(link)
        expect(player.alert).to_contain_text(named)
        player.faces("olde", 9)
        expect(player.page).to_have_url(f"{player.url}#v=1&game=olde&cr=9&end")
    player.open("#v=2&cr=30&end")
    expect(player.alert).to_contain_text("Update the app")
    assert player.page.url.endswith("#v=2&cr=30&end")
    player.tap("Other rolls")
    player.fill("Stat", 101, enter=True)
    expect(player.alert).to_contain_text("1 to 100")
    expect(player.card).to_have_count(0)


def test_peoples_text_stays_text(player):
    text = "<script type=py>1/0</script><img src=x py-click=print> & <b>"
    player.open("#cr=9")
    player.tap("Check")
    player.fill("Label", text)
    player.tap("Close")
    player.make_character(text)
    player.roll("Brawn")
    player.reload().tap("Log")
    expect(player.challenge).to_contain_text(text)
    expect(player.page.locator("[data-log-entry]")).to_contain_text(f"{text} · Brawn · {text}")
    expect(player.page.locator("#app script, #app img")).to_have_count(0)


def test_one_touch_is_one_roll_but_every_plus_counts(phones):
    player = phones.new(touch=True).open("#cr=9")
    plus = player.page.get_by_role("button", name="+1").bounding_box()
    for _ in range(4):
        player.page.touchscreen.tap(plus["x"] + 20, plus["y"] + 20)
    expect(player.page.locator(".adjustments")).to_contain_text("Adjust +4")
    assert player.page.evaluate("visualViewport.scale") == 1
    player.page.locator('[data-roll="7"]').evaluate("""(button) => {
      const taps = [0, 1].map(() => new MouseEvent("click", { bubbles: true }));
      for (const tap of taps) button.dispatchEvent(tap);
    }""")
    player.sees(number=1)


def test_back_closes_a_sheet_then_returns_to_the_table_then_leaves(player):
    page = player.page
    player.open("#cr=9").tap("Rules", "Menu", "About")
    page.go_back()
    expect(player.sheet).to_contain_text("Your data")
    page.go_back()
    expect(player.sheet).to_have_count(0)
    expect(page.get_by_role("region", name="Rules")).to_be_visible()
    page.go_back()
    expect(page.locator('[data-roll="8"]')).to_be_visible()
    player.tap("More", 20)
    player.faces("olde", 20)
    page.evaluate("history.back()")
    expect(page).to_have_url("about:blank")


def test_the_odds_grid_sets_a_challenge(player):
    player.open("#cr=12").tap("Odds", 8)
    odds = player.page.get_by_role("region", name="Odds")
    expect(odds).to_contain_text("32% to succeed")
    expect(odds).to_contain_text("An assistant as good as you")
    player.tap("47% for 7: set Moderate")
    player.faces("olde", 9)
    expect(player.page.locator('[data-roll="7"]')).to_contain_text("47%")


def test_a_bug_in_a_handler_gets_a_plain_message_and_the_page_goes_on(phones, player):
    phones.allow("Traceback")
    player.open("#cr=9")
    player.page.evaluate("""() => {
      const { prototype } = Element, { append } = prototype;
      prototype.append = () => { prototype.append = append; throw new Error("no"); };
    }""")
    player.roll(7)
    expect(player.alert).to_contain_text("Something went wrong")
    expect(player.page.locator("body")).not_to_contain_text("Traceback")
    player.roll(7)
    player.sees(number=2)
    player.tap("More", 20)
    player.faces("olde", 20)

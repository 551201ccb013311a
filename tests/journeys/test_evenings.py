"""An evening of each game on a small phone, counting taps. No job may need scrolling."""

from playwright.sync_api import expect


def usual_jobs(player, size, usual, target):
    with player.counting(1):
        player.roll(size)
    with player.counting(1):
        player.tap("All controls")
    with player.counting(2):
        player.tap(usual)
        player.roll(size)
    player.sees(target=target)
    for number in (1, 40):
        with player.counting(3):
            player.tap("More", number)
            player.roll(size)
        player.sees(target=number)
    before = int(player.card.get_attribute("data-total"))
    with player.counting(2):
        player.tap("Fix", "+1")
    assert int(player.card.get_attribute("data-total")) > before
    player.tap("Close", "+1")
    with player.counting(4):
        player.tap("Real dice", 39)
    expect(player.card).to_contain_text("entered")


def shared_by(gm):
    with gm.counting(2):
        gm.tap("Share", "Send link")
    expect(gm.sheet).to_contain_text("Copied")
    gm.tap("Close")
    return gm.page.evaluate("navigator.clipboard.readText()").split("\n")[1]


def table_of_two(phones, link, *settings):
    gm = phones.new().open(link).tap("Menu", "I am the GM", "Close")
    gm.settle()  # the offline status may just have changed the screen
    gm.tap(*settings)
    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    address = shared_by(gm)
    return gm, phones.new().open(address)


def test_an_evening_of_dungeons_of_olde(phones):
    gm, briven = table_of_two(phones, "#cr=12&label=Lift the gate")
    usual_jobs(briven, 8, "Moderate", 9)

    gm.tap("Fight", "Or Defend")
    gm.load(6, 4, 5)
    gm.roll(6)
    briven.tap("Fight")
    briven.load(8, 7, 5)
    with briven.counting(3):
        briven.tap("To beat", 9)
        briven.roll(8)
    with gm.counting(2):
        gm.tap("Add their attack", 12)
    for each in (gm, briven):
        each.sees(outcome="solid-hit")
    briven.tap("Log")
    expect(briven.page.locator("[data-log-entry]")).to_have_count(6)


def test_an_evening_of_old_and_new(phones):
    gm, sable = table_of_two(
        phones, "#game=woin&cr=13", "O.L.D./N.E.W.", "Failing forward", "Close"
    )
    sable.load(6, 1, 1, 2)
    sable.roll(3)
    sable.sees(outcome="success-with-major-setback")
    usual_jobs(sable, 5, "Demanding", 21)

    gm.tap("Check", "Opposed")
    gm.load(6, 5, 5, 4)
    gm.roll(3)
    sable.tap("Check", "Opposed")
    sable.load(6, 6, 6, 4)
    with sable.counting(3):
        sable.tap("Their total", 14)
        sable.roll(3)
    sable.sees(outcome="clear-success")

    sable.tap("Fight")
    sable.load(6, 5, 4, 3, 2)
    with sable.counting(3):
        sable.tap("To beat", 18)
        sable.roll(4)
    sable.reload().sees(outcome="miss")

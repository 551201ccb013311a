"""An evening of each game on a small phone, counting taps. No job may need scrolling."""

from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def taps(player, most):
    player.settle()
    player.taps, player.must_reach = 0, True
    yield
    player.must_reach = False
    assert 0 < player.taps <= most


def usual_jobs(player, size, usual, target):
    with taps(player, 1):
        player.roll(size)
    with taps(player, 2):
        player.tap(usual)
        player.roll(size)
    player.sees(target=target)
    for number in (1, 40):
        with taps(player, 3):
            player.tap("More", number)
            player.roll(size)
        player.sees(target=number)
    before = int(player.card.get_attribute("data-total"))
    with taps(player, 2):
        player.tap("Fix", "+1")
    assert int(player.card.get_attribute("data-total")) > before
    player.tap("Close", "+1")
    with taps(player, 4):
        player.tap("Real dice", 39)
    expect(player.card).to_contain_text("entered")


def shared_by(gm):
    with taps(gm, 2):
        gm.tap("Share", "Send link")
    expect(gm.sheet).to_contain_text("Copied")
    gm.tap("Close")
    return gm.page.evaluate("navigator.clipboard.readText()").split("\n")[1]


def table_of_three(phones, link):
    gm = phones.new().open(link)
    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    address = shared_by(gm)
    return gm, *(phones.new().open(address) for _ in range(2))


def test_an_evening_of_dungeons_of_olde(phones):
    gm, briven, mirel = table_of_three(phones, "#cr=12&label=Lift the gate")
    usual_jobs(briven, 8, "Moderate", 9)

    mirel.reload().tap("Check", "Assist", "stat 8")
    mirel.load(6, 5, 4)
    mirel.roll(6)
    expect(mirel.card).to_contain_text("Give +1")

    gm.tap("Check", "Defend")
    gm.load(6, 4, 5)
    gm.roll(6)
    briven.tap("Check", "Attack")
    briven.load(8, 7, 5)
    with taps(briven, 3):
        briven.tap("Defense", 9)
        briven.roll(8)
    with taps(gm, 2):
        gm.tap("Add their attack", 12)
    for each in (gm, briven.reload()):
        each.sees(outcome="solid-hit")
    briven.tap("Log")
    expect(briven.page.locator("[data-log-entry]")).to_have_count(6)


def test_an_evening_of_old_and_new(phones):
    gm, sable, rook = table_of_three(phones, "#game=woin&cr=13&ff=1")
    usual_jobs(sable, 5, "Demanding", 21)

    rook.reload().load(6, 1, 1, 2)
    rook.roll(3)
    rook.sees(outcome="success-with-major-setback")

    gm.tap("Check", "Opposed")
    gm.load(6, 5, 5, 4)
    gm.roll(3)
    rook.tap("Check", "Opposed")
    rook.load(6, 6, 6, 4)
    with taps(rook, 3):
        rook.tap("Their total", 14)
        rook.roll(3)
    rook.sees(outcome="clear-success")

    sable.tap("Check", "Attack")
    sable.load(6, 5, 4, 3, 2)
    with taps(sable, 3):
        sable.tap("DEFENSE", 18)
        sable.roll(4)
    sable.reload().sees(outcome="miss")

import io
import re

import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests import chromium, shareable
from tests.player import LAPTOP

SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; };"
# Drops each style rule that uses `:has()`, as Firefox does before version 121.
DROP_HAS_RULES = """() => {
  const drop = (parent) => {
    for (const [index, rule] of [...[...parent.cssRules].entries()].reverse()) {
      if (rule.selectorText?.includes(":has(")) parent.deleteRule(index);
      else if (rule.cssRules) drop(rule);
    }
  };
  for (const sheet of document.styleSheets) drop(sheet);
}"""


def through_a_camera(png, scale=0.7, blur=1.0):
    """Shrunk, turned a little, blurred and greyed, as one phone sees another's screen."""
    image = Image.open(io.BytesIO(png)).convert("L").rotate(4, Image.BICUBIC, expand=True)
    image = image.resize([round(side * scale) for side in image.size], Image.BOX)
    return image.filter(ImageFilter.GaussianBlur(blur)).point(lambda level: 40 + level * 0.7)


def scanned(player):
    code = player.page.get_by_role("img", name="QR code")
    player.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    expect(code).to_be_in_viewport(ratio=1)
    (found,) = zxingcpp.read_barcodes(through_a_camera(player.page.screenshot()))
    return found.text


def sent(player, button="Send link"):
    player.page.evaluate("window.shared = null")
    player.tap(button)
    return player.page.wait_for_function("() => window.shared").json_value()


def test_the_share_sheet_gets_a_readable_line_and_the_target_can_be_secret(phones):
    gm = phones.new(SHARE_SHEET).open("#cr=12")
    gm.tap("Share")
    gm.fill("Label", "Lift the gate")
    link = f"{gm.url}#v=1&game=olde&cr=12&label=Lift%20the%20gate&end"
    assert sent(gm) == {"text": "Lift the gate: Hard, CR 12", "url": link}
    gm.tap("Keep the target secret")
    secret = sent(gm)
    assert secret["text"] == "Lift the gate: Secret target"
    assert re.sub(r"&cid=\w+", "", secret["url"]) == link.replace("cr=12", "secret=1")
    gm.tap("Close")
    gm.load(8, 8, 3, 4)
    gm.roll(8)
    gm.tap("About this roll")
    assert "Total 15 (Secret target)\n[8→3] [4] = 15" in sent(gm, "Share as text")["text"]


def test_a_qr_code_hides_the_screen_behind_it_even_without_the_has_selector(phones):
    gm = phones.new(viewport=LAPTOP).open("#cr=12")
    gm.page.evaluate(DROP_HAS_RULES)
    title = gm.challenge.get_by_text("CR 12").bounding_box()

    def is_title_hidden():
        picture = Image.open(io.BytesIO(gm.page.screenshot(clip=title | {"width": 60})))
        return len(picture.getcolors(2**24)) == 1

    gm.tap("Share", "Keep the target secret")
    assert is_title_hidden()
    gm.tap("Close", "Menu")
    assert not is_title_hidden()


def test_on_plain_http_it_rolls_says_what_it_cannot_do_and_offers_a_field(phones, playwright):
    # A name other than localhost makes the browser treat this loopback server as insecure.
    with chromium.launch(playwright, "--host-resolver-rules=MAP table.test 127.0.0.1") as browser:
        url = phones.host.url.replace("127.0.0.1", "table.test")
        player = phones.new(browser=browser, url=url).open("#cr=12")
        player.roll(8)
        player.sees(number=1)
        player.tap("Menu Online only")
        expect(player.sheet).to_contain_text("On plain http")
        expect(player.button("Keep the screen awake")).to_have_count(0)
        player.tap("Close", "Share", "Send link")
        field = player.sheet.get_by_role("textbox", name="Select the text")
        expect(field).to_have_value(f"Hard, CR 12\n{url}#v=1&game=olde&cr=12&end")


def test_qr_codes_are_made_offline_up_to_the_longest_that_is_offered(phones, host, player):
    player.open("#kind=opposed").offline_ready()
    phones.stop_server()
    player.reload().load(6, 5, 4)
    player.roll(6)
    player.tap("Pass on")
    link = scanned(player)
    assert re.fullmatch(rf"{player.url}#v=1&game=olde&kind=opposed&cr=9&tid=\w{{8}}&end", link)
    player.open(link).faces("olde", 9)
    link = f"{player.url}#v=1&game=olde&cr=12&label={'%3F' * 20}".ljust(196, "x") + "&end"
    player.open(link).tap("Share")
    assert scanned(player) == link
    player.tap("Close", "Menu", "I am the GM", "Close")
    for tab, taps in (shareable.scene(), shareable.hero("woin"), shareable.longest(player.url)):
        player.open("#cr=9").tap("Menu", "Your data").restore(tab.backup())
        player.open("#cr=6").tap(*(("No character", *taps[1:]) if "Mirel" in taps else taps))
        assert scanned(player) == player.page.locator(".qr").get_attribute("data-qr")


def test_a_veteran_moves_by_camera_across_tabs_and_can_be_undone(phones):
    tab, taps = shareable.veteran()
    old = phones.new().having(tab).tap(*taps)
    codes = [scanned(old)]
    while (code := scanned(old.tap("Next code"))) != codes[0]:
        codes.append(code)
    new = phones.new()
    for code in codes[:-1]:
        expect(new.open(code).sheet).to_contain_text("codes scanned")
    new = phones.another_tab(new).open(codes[-1])
    expect(new.sheet).to_contain_text("156 CP")
    new.tap("No thanks")
    assert not new.page.evaluate("Object.keys(localStorage).some(key => /character/.test(key))")
    new.open(codes[-1]).tap("Add to this phone").reload().tap("Undo adding")
    expect(new.button("No character")).to_be_visible()


def test_a_scene_is_pasted_from_a_chat_and_stepped_through(player):
    link = f"{player.url}#v=1&scene=Crypt&1.game=olde&1.cr=6&2.game=olde&2.cr=12&2.label=Gate&end"
    player.open().tap("Menu", "Open a link")
    player.sheet.get_by_role("textbox").fill(f"GM: The crypt ({link}). Ready?")
    player.tap("Open")
    player.faces("olde", 6)
    player.reload().tap("1 of 2 Next")
    player.faces("olde", 12)
    expect(player.challenge).to_contain_text("Gate")

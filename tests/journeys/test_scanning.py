"""Scanning inside the app. Chromium plays a film, which each test makes, as its camera."""

import io

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from tests import chromium, shareable
from tests.journeys.test_sharing import through_a_camera

FRAME = (1280, 720)
# Notes each camera that the page is given. While `window.asking` is a promise, the page has to
# wait for it, as it does for a person who is being asked for permission.
WATCH_CAMERAS = """
window.cameras = [];
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wishes) => {
  const stream = await ask(wishes);
  cameras.push(...stream.getTracks());
  await window.asking;
  return stream;
};
"""
CAMERAS_ARE = "states => cameras.map((track) => track.readyState).join(' ') === states"
SAYS = "text => document.body.textContent.includes(text)"
# Playwright keeps every page visible, so this says what a browser says of a hidden tab.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def write_film(path, pictures):
    """Write a film that shows each picture for half a second, as a camera would see it."""
    no_colour = bytes([128]) * (FRAME[0] * FRAME[1] // 2)
    with path.open("wb") as film:
        film.write(b"YUV4MPEG2 W%d H%d F2:1 Ip A1:1 C420jpeg\n" % FRAME)
        for picture in pictures:
            seen = through_a_camera(picture, scale=1.15)
            frame = Image.new("L", FRAME, 40)
            frame.paste(seen, ((FRAME[0] - seen.width) // 2, (FRAME[1] - seen.height) // 2))
            film.write(b"FRAME\n" + frame.tobytes() + no_colour)


def picture_of(text):
    png = io.BytesIO()
    segno.make_qr(text).save(png, kind="png", scale=9)
    return png.getvalue()


def expect_cameras(player, *states):
    """Wait until the cameras that the page has been given are in these states, in order."""
    player.page.wait_for_function(CAMERAS_ARE, arg=" ".join(states))


@pytest.fixture
def film(tmp_path):
    """The path of the camera's film. At first it shows only a stranger's code."""
    path = tmp_path / "camera.y4m"
    write_film(path, [picture_of("https://example.com/menu")])
    return path


@pytest.fixture
def scanner(phones, playwright, film):
    """A player whose phone has a camera, which the page is allowed to use."""
    flags = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}")
    with chromium.launch(playwright, *flags) as browser:
        player = phones.new(WATCH_CAMERAS, browser=browser)
        player.page.context.grant_permissions(["camera"])
        yield player


def test_a_set_plays_by_itself_and_is_read_offline_in_one_hold(phones, host, scanner, film):
    tab, taps = shareable.veteran()
    sender = phones.new(reduced_motion="no-preference").having(tab).tap(*taps)
    code = sender.page.locator("[data-qr][src]")
    sender.page.wait_for_selector("[data-qr*='p=3-'][src]")  # with no tap
    sender.tap("Pause")
    held = code.get_attribute("data-qr")
    sender.page.wait_for_timeout(1200)
    assert code.get_attribute("data-qr") == held
    pictures = [sender.page.screenshot()]
    while sender.tap("Next code") and code.get_attribute("data-qr") != held:
        pictures.append(sender.page.screenshot())
    sender.page.close()
    write_film(film, pictures)

    scanner.open("#cr=6").offline_ready()
    phones.stop_server()
    requested = []
    scanner.page.on("request", lambda request: requested.append(request.url))
    scanner.reload().tap("Menu")
    assert not [url for url in requested if url.endswith("qr.js")]
    scanner.tap("Scan")
    # `expect` looks too seldom to be sure of seeing something so brief.
    scanner.page.wait_for_function(SAYS, arg=f"of {len(pictures)} codes scanned")
    expect(scanner.sheet).to_contain_text("156 CP")
    assert [url for url in requested if url.endswith("qr.js")]
    expect_cameras(scanner, "ended")
    scanner.settle()
    scanner.tap("Add to this phone")
    expect(scanner.button("Mirel")).to_be_visible()


def test_the_camera_outlasts_a_strangers_code_and_is_off_whenever_it_is_out_of_sight(scanner):
    page = scanner.open("#cr=6").page
    address = page.url
    scanner.tap("Menu", "Scan")
    expect(scanner.alert).to_contain_text("not an Aplomb code")
    expect_cameras(scanner, "live")
    assert page.url == address
    page.evaluate(SET_HIDDEN, True)
    expect_cameras(scanner, "ended")
    page.evaluate(SET_HIDDEN, False)
    expect_cameras(scanner, "ended", "live")
    scanner.tap("Back")
    expect_cameras(scanner, "ended", "ended")

    page.evaluate("cameras.length = 0")
    scanner.tap("Scan")
    expect_cameras(scanner, "live")
    page.go_back()
    expect_cameras(scanner, "ended")

    page.evaluate("() => { window.asking = new Promise((grant) => { window.grant = grant; }); }")
    scanner.settle()
    scanner.tap("Scan")
    expect_cameras(scanner, "ended", "live")
    scanner.tap("Back")
    page.evaluate("grant()")
    expect_cameras(scanner, "ended", "ended")


def test_a_refused_or_lost_camera_is_explained_and_can_be_tried_again(scanner, film):
    context = scanner.page.context
    context.clear_permissions()
    context.grant_permissions([])  # which refuses all the rest
    scanner.open("#cr=6").tap("Menu", "Scan")
    expect(scanner.alert).to_contain_text("not allowed to use the camera")
    context.grant_permissions(["camera"])
    scanner.settle()
    scanner.tap("Try again")
    expect(scanner.alert).to_contain_text("not an Aplomb code")
    scanner.page.evaluate("cameras[0].stop()")  # as when another app takes it
    expect(scanner.alert).to_contain_text("not working")
    write_film(film, [picture_of("https://another.example/#v=1&game=woin&cr=16&end")])
    scanner.settle()
    scanner.tap("Try again").faces("woin", 16)
    assert scanner.page.url.startswith(scanner.url)

import gzip
import socket
import sys
import threading
from http.client import HTTPConnection

import pytest
import zxingcpp
from PIL import Image

from aplomb.site import cli
from aplomb.site.serve import Server, resources
from aplomb.site.tools import BuildError


@pytest.fixture(scope="module")
def server(files):
    with Server("127.0.0.1", 0) as started:
        started.resources = resources(files)
        threading.Thread(target=started.serve_forever, daemon=True).start()
        yield started
        started.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_every_file_has_its_type_and_the_large_ones_are_compressed(server, files):
    for path in files.keys() - {".nojekyll"}:
        response, body = get(server, f"/{path}")
        assert (response.status, body) == (200, files[path])
        assert response.getheader("Content-Type") != "application/octet-stream"
    script = next(path for path in files if path.endswith(".asm.mjs"))
    response, body = get(server, f"/{script}", Accept_Encoding="gzip, br")
    assert response.getheader("Content-Type").startswith("text/javascript")
    assert gzip.decompress(body) == files[script]


def test_the_page_is_checked_for_changes_each_time(server):
    response, _ = get(server, "/?cr=12")
    assert response.getheader("Cache-Control") == "no-cache"
    assert get(server, "/", If_None_Match=response.getheader("ETag"))[0].status == 304


@pytest.mark.parametrize("path", ["/../README.md", "/%2e%2e/run", "/pyproject.toml", "/pysrc/"])
def test_nothing_outside_the_site_is_served(server, path):
    assert get(server, path)[0].status == 404


def test_a_port_in_use_is_named(server):
    with pytest.raises(BuildError, match=f"port {server.server_port}"):
        cli.listen("127.0.0.1", server.server_port)


@pytest.mark.parametrize(("platform", "shares"), [("win32", False), ("linux", True)])
def test_on_windows_a_port_is_never_shared(monkeypatch, platform, shares):
    monkeypatch.setattr(sys, "platform", platform)
    with Server("127.0.0.1", 0) as started:
        assert bool(started.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == shares


def test_phones_get_an_address_a_code_that_scans_and_a_warning():
    # Only text is made here: nothing listens on, or connects to, these addresses.
    text = cli.greeting("0.0.0.0", 8000, ["127.0.0.1", "198.51.100.7"])
    assert "Phones on this network: http://198.51.100.7:8000/" in text
    assert "plain http" in text
    lines = [line for line in text.splitlines() if line and set(line) <= set(" ▀▄█")]
    rows = [[255 * (cell in lit) for cell in line] for line in lines for lit in ("▀█", "▄█")]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    (code,) = zxingcpp.read_barcodes(picture.resize((400, 400), Image.Resampling.NEAREST))
    assert code.text == "http://198.51.100.7:8000/"


def test_loopback_gets_just_its_address():
    assert (
        cli.greeting("127.0.0.1", 81, []) == "Aplomb is at http://127.0.0.1:81/\nStop with Ctrl+C."
    )

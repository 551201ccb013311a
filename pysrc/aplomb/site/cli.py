"""The `aplomb` command."""

import argparse
import errno
import io
import ipaddress
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import ifaddr
import segno

from aplomb import __version__
from aplomb.site.build import build, site
from aplomb.site.serve import Server, resources
from aplomb.site.tools import BuildError

DEFAULT_PORT = 8000
# Windows has its own numbers, and refuses access to a port that is held exclusively.
_PORT_BUSY_ERRORS = (errno.EADDRINUSE, 10048, 10013)
_EVERYWHERE = ("0.0.0.0", "::")
_PLAIN_HTTP = (
    "Over plain http, phones can roll and open links, but cannot work offline, install the app,\n"
    "use the share sheet or clipboard, or keep the screen awake. For those, host it on https."
)


def own_addresses() -> list[str]:
    """List this computer's IPv4 addresses."""
    addresses = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str)]  # IPv6 addresses come as tuples


def _can_phones_reach(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host != "localhost"
    return not (address.is_loopback or address.is_link_local)


def greeting(host: str, port: int, own: Iterable[str]) -> str:
    """Write what `aplomb serve` prints as it starts. `own` is this computer's addresses."""

    def url(name: str) -> str:
        return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"

    everywhere = host in _EVERYWHERE
    lines = [f"Aplomb is at {url('localhost' if everywhere else host)}"]
    candidates = own if everywhere else [host]
    reachable = [name for name in candidates if _can_phones_reach(name)]
    # A home network's address is likelier to be the right one than a VPN's or a container's.
    reachable.sort(key=lambda name: not name.startswith("192.168."))
    if reachable:
        qr_code = io.StringIO()
        segno.make_qr(url(reachable[0])).terminal(qr_code, compact=True)
        urls = " or ".join(map(url, reachable))
        lines += [f"Phones on this network: {urls}", qr_code.getvalue(), _PLAIN_HTTP]
    elif everywhere:
        lines.append("This computer is on no network that a phone could reach.")
    return "\n".join([*lines, "Stop with Ctrl+C."])


def listen(host: str, port: int | None) -> Server:
    """Open a server on this port. With no port given, use the default, or else any free one."""
    try:
        return Server(host, DEFAULT_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None and getattr(error, "errno", None) in _PORT_BUSY_ERRORS:
            return listen(host, 0)
        raise BuildError(
            f"Cannot listen on {host}, port {port or DEFAULT_PORT}: {error}. "
            "Choose another --host or --port."
        ) from None


def serve(host: str, port: int | None) -> None:
    """Build the site in memory, and serve it until Ctrl+C."""
    files = resources(site())
    with listen(host, port) as server, suppress(KeyboardInterrupt):
        server.resources = files
        own = own_addresses() if host in _EVERYWHERE else []
        print(greeting(host, server.server_port, own), flush=True)
        server.serve_forever()


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aplomb", description="Build or serve the Aplomb page.")
    parser.add_argument("--version", action="version", version=f"aplomb {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="build the site and serve it")
    serving.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in"
    )
    serving.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or else a free one")
    building = commands.add_parser("build", help="write the static site to a folder")
    building.add_argument("folder", type=Path, metavar="DIR")
    building.add_argument("--url", default="", help="where it will be hosted, for link previews")
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    options = _make_parser().parse_args(arguments)
    try:
        if options.command == "serve":
            serve(options.host, options.port)
        else:
            build(options.folder, options.url)
            print(f"The site is in {options.folder}")
    except (BuildError, OSError) as error:
        print(f"aplomb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("aplomb: stopped.", file=sys.stderr)
        return 130
    return 0

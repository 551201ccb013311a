"""A small server for the built site. It serves from memory, so there is nothing else to reach."""

import gzip
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from aplomb.site.tools import digest

_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".toml": "application/toml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".xz": "application/x-xz",
}


class Resource(NamedTuple):
    """One file, ready to be served."""

    plain: bytes
    gzipped: bytes
    headers: Mapping[str, str]


def resources(files: Mapping[str, bytes]) -> dict[str, Resource]:
    """Prepare a site's files for serving, by the path of each one's address."""
    served = {}
    for path, content in files.items():
        suffix = PurePosixPath(path).suffix
        headers = {
            "Content-Type": _MEDIA_TYPES.get(suffix, "application/octet-stream"),
            # Whatever is in a folder has a hash in its address.
            "Cache-Control": "max-age=31536000, immutable" if "/" in path else "no-cache",
            "ETag": f'W/"{digest({path: content})}"',
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        served[f"/{path}"] = Resource(content, gzip.compress(content, 6, mtime=0), headers)
    served["/"] = served["/index.html"]
    return served


class Handler(BaseHTTPRequestHandler):
    """Answers GET and HEAD requests from the server's resources."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def handle(self) -> None:
        with suppress(ConnectionError):  # a phone that has gone away is not worth a traceback
            super().handle()

    def do_GET(self) -> None:
        resource = self.server.resources.get(unquote(self.path.partition("?")[0]))
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        plain, gzipped, headers = resource
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if self.headers.get("If-None-Match") == headers["ETag"]:
            self.reply(HTTPStatus.NOT_MODIFIED, headers, b"")
        elif accepts_gzip and len(gzipped) < len(plain):
            self.reply(HTTPStatus.OK, {**headers, "Content-Encoding": "gzip"}, gzipped)
        else:
            self.reply(HTTPStatus.OK, headers, plain)

    def do_HEAD(self) -> None:
        self.do_GET()

    def reply(self, status: HTTPStatus, headers: Mapping[str, str], body: bytes) -> None:
        """Send a response, leaving out the body if the request was a HEAD."""
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if status == HTTPStatus.OK:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, so that the address and its QR code stay in view in the terminal."""


class Server(ThreadingHTTPServer):
    """Listens on an IPv4 or IPv6 address. It has nothing to serve until `resources` is set."""

    request_queue_size = 64  # a table of phones, each with several connections

    def __init__(self, host: str, port: int, handler: type[Handler] = Handler) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # On Windows this option would let a second server share a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        self.resources: dict[str, Resource] = {}
        super().__init__((host, port), handler)

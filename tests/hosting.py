"""A static host for tests and benchmarks: under a sub-path, on loopback, and able to misbehave."""

import gzip
import socket
import threading
from contextlib import suppress
from functools import cache

from aplomb.site import serve

SUB_PATH = "/games/aplomb"


class Handler(serve.Handler):
    """The real server's handler, with the faults and the bookkeeping of its `Host`."""

    def setup(self):
        super().setup()
        self.server.host.connections.add(self.connection)

    def do_GET(self):
        host = self.server.host
        path = self.path.partition("?")[0]
        fault = next((fault for part, fault in host.faults.items() if part in path), None)
        path = host.routes.get(path, path)
        if fault == "missing" or not path.startswith(f"{SUB_PATH}/"):
            self.send_error(404)
        elif fault == "silent":
            host.released.wait(120)
            self.close_connection = True
        else:
            if fault == "slow":
                host.released.wait(120)
            self.fault = fault
            self.path = path.removeprefix(SUB_PATH)
            super().do_GET()

    def send_error(self, code, *rest):
        self.server.host.not_found.append(self.path)
        super().send_error(code, *rest)

    def reply(self, status, headers, body):
        host = self.server.host
        if host.no_store:
            headers = {**headers, "Cache-Control": "no-store"}
        if self.fault == "damaged":  # of the right length, and cached for as long as the real file
            plain = gzip.decompress(body) if "Content-Encoding" in headers else body
            headers = {name: text for name, text in headers.items() if name != "Content-Encoding"}
            body = plain[: len(plain) // 2].ljust(len(plain), b"(")
        if self.fault == "dropped":  # the connection closes half way through
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[: len(body) // 2])
            self.close_connection = True
        else:
            super().reply(status, headers, body)
            host.sent.append((self.path.partition("?")[0], len(body)))


@cache
def _resource(path, content):
    """Prepare one file for serving. It is cached because compressing the runtime is slow."""
    return serve.resources({"index.html": b"", path: content})[f"/{path}"]


class Host:
    """Serves a site's files in the background, from the moment that it is made."""

    def __init__(self, files, no_store=False):
        self.no_store = no_store  # whether to tell the browser to cache nothing
        # Maps part of a path to "missing", "dropped", "damaged", "silent" or "slow".
        self.faults = {}
        self.routes = {}  # maps a path to the one that is served in its place
        self.sent = []  # the path and the size of each whole reply
        self.not_found = []  # the path of each request that got an error
        self.connections = set()
        self.released = threading.Event()  # a "slow" or "silent" request waits until this is set
        self.server = serve.Server("127.0.0.1", 0, Handler)
        self.server.host = self
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}{SUB_PATH}/"
        self.publish(files)
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, files):
        """Serve these files in place of the earlier ones, as a new release would."""
        served = {f"/{path}": _resource(path, content) for path, content in files.items()}
        self.server.resources = served | {"/": served["/index.html"]}

    def stop(self):
        """Stop serving, and cut the connections that a browser has kept open."""
        self.released.set()
        self.server.shutdown()
        self.server.socket.close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

"""A static host for tests and benchmarks: under a sub-path, on loopback, and able to misbehave."""

import gzip
import socket
import threading
from contextlib import suppress
from functools import cache

from aplomb.site import serve

SUB_PATH = "/games/aplomb"


class Handler(serve.Handler):
    def setup(self):
        super().setup()
        self.server.host.connections.add(self.connection)

    def do_GET(self):
        host, path = self.server.host, self.path.partition("?")[0]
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
            self.dropping, self.damaging = fault == "dropped", fault == "damaged"
            self.path = path.removeprefix(SUB_PATH)
            super().do_GET()

    def send_error(self, code, *rest):
        self.server.host.not_found.append(self.path)
        super().send_error(code, *rest)

    def reply(self, status, headers, body):
        host = self.server.host
        if host.no_store:
            headers = {**headers, "Cache-Control": "no-store"}
        if self.damaging:  # of the right length, and for as long as the real file would be kept
            plain = gzip.decompress(body) if "Content-Encoding" in headers else body
            headers = {name: each for name, each in headers.items() if name != "Content-Encoding"}
            body = plain[: len(plain) // 2].ljust(len(plain), b"(")
        if self.dropping:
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
    return serve.resources({"index.html": b"", path: content})[f"/{path}"]


class Host:
    """`faults` maps part of a path to "missing", "dropped", "damaged", "silent" or "slow".

    `routes` maps a path to the one that is served in its place.
    """

    def __init__(self, files, no_store=False):
        self.no_store, self.faults, self.routes = no_store, {}, {}
        self.sent, self.not_found, self.connections = [], [], set()
        self.released = threading.Event()
        self.server = serve.Server("127.0.0.1", 0, Handler)
        self.server.host = self
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}{SUB_PATH}/"
        self.publish(files)
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, files):
        served = {f"/{path}": _resource(path, content) for path, content in files.items()}
        self.server.resources = served | {"/": served["/index.html"]}

    def stop(self):
        self.released.set()
        self.server.shutdown()
        self.server.socket.close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

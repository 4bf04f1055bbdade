"""An HTTP proxy on loopback that fails as a test tells it to."""

import re
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit

FAULTS = (500, 503, "request lost", "reply lost", "reply cut")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        request = f"{self.command} {self.path}"
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests.append(request)
        fault = self.server.fault(request)
        self.close_connection = fault is not None
        if isinstance(fault, int):
            self.answer(fault, [("Content-Length", "0"), ("Connection", "close")], b"")
        elif fault != "request lost":
            headers = {name: value for name, value in self.headers.items() if name != "Expect"}
            with closing(HTTPConnection(self.server.target)) as far:
                far.request(self.command, self.path, body, headers)
                reply = far.getresponse()
                data = reply.read()
            headers = dict(reply.getheaders())
            if headers.pop("Transfer-Encoding", None):
                headers["Content-Length"] = str(len(data))
            if fault != "reply lost":
                self.answer(
                    reply.status, headers.items(), data[: len(data) // 2] if fault else data
                )

    do_GET = do_PUT = do_POST = do_HEAD = do_DELETE = relay

    def answer(self, status, headers, data):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def handle(self):
        with suppress(ConnectionError):  # tests kill its clients
            super().handle()


class FaultyProxy(ThreadingHTTPServer):
    """`fault` is asked about each request, such as "GET /path", and gives one of FAULTS or None."""

    def __init__(self, target_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.url = urlsplit(target_url).netloc, f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.mend()

    def mend(self):
        self.fault = lambda request: None

    def matching(self, pattern):
        return [request for request in self.requests if re.search(pattern, request)]

    @contextmanager
    def holding(self, pattern):
        """The first such request waits until the block ends, and is then lost. So a test can
        strike at a known point: the event is set once the request has come."""
        reached, released, seen = threading.Event(), threading.Event(), count()

        def hold(request):
            if re.search(pattern, request) and next(seen) == 0:
                reached.set()
                released.wait()
                return "request lost"
            return None

        self.fault = hold
        try:
            yield reached
        finally:
            self.mend()
            released.set()


@contextmanager
def faulty_proxy(target_url):
    with FaultyProxy(target_url) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()

"""A TCP relay on loopback that a test can unplug."""

import selectors
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Relay(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.target)) as far,
            selectors.DefaultSelector() as selector,
        ):
            selector.register(self.request, selectors.EVENT_READ, far)
            selector.register(far, selectors.EVENT_READ, self.request)
            while self.server.plugged:
                for key, _ in selector.select(0.05):
                    if not (data := key.fileobj.recv(1 << 16)):
                        return
                    key.data.sendall(data)


@contextmanager
def cable_to(port):
    """While `.plugged` is false, every connection to `.port` is cut."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Relay) as cable:
        cable.target, cable.plugged, cable.port = port, True, cable.server_address[1]
        threading.Thread(target=cable.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield cable
        finally:
            cable.plugged = False
            cable.shutdown()

"""A web server on loopback that serves a folder, also as the Hugging Face hub would."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

DATA_SET = "someone/corpus"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        self.server.requests.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            return self._send(fault)
        if "datasets/" in path and DATA_SET not in path:
            return self._send(401, headers={"X-Error-Code": "RepoNotFound"})
        tree = f"/api/datasets/{DATA_SET}/tree/main"
        relative = path.removeprefix(tree).removeprefix(f"/datasets/{DATA_SET}/resolve/main")
        target = self.server.root / relative.strip("/")
        if path.startswith(tree) and target.is_dir():
            listing = [self._entry(file) for file in target.rglob("*")]
            return self._send(200, json.dumps(listing).encode())
        if path.startswith(tree) or not target.is_file():
            return self._send(404, headers={"X-Error-Code": "EntryNotFound"})
        headers = {"ETag": f'"{self._entry(target)["oid"]}"', "X-Repo-Commit": "0" * 40}
        return self._send(200, target.read_bytes(), headers, cut=fault == "cut")

    do_HEAD = do_GET

    def _entry(self, file):
        data = file.read_bytes() if file.is_file() else b""
        return {
            "type": "file" if file.is_file() else "directory",
            "path": file.relative_to(self.server.root).as_posix(),
            "size": len(data),
            "oid": hashlib.sha1(data).hexdigest(),
        }

    def _send(self, status, body=b"", headers=None, cut=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(root, tls=None):
    """Each item put in `.faults` spoils one answer: a status to give, or "cut"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.root, server.faults, server.requests = root, [], []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""A model hub on loopback, which serves each folder under its root as the model tiny/FOLDER."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

COMMIT = "c0ffee" + "0" * 34


class _Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        path, root = urlsplit(self.path).path, self.server.root
        self.server.requests.append(path)
        status, body, headers = 404, b"", {"X-Error-Code": "EntryNotFound"}
        if listing := re.fullmatch(r"/api/models/tiny/([^/]+)/revision/\w+", path):
            files = [{"rfilename": file.name} for file in (root / listing[1]).iterdir()]
            about = {"id": f"tiny/{listing[1]}", "sha": COMMIT, "siblings": files}
            status, body, headers = 200, json.dumps(about).encode(), {}
        elif (named := re.fullmatch(r"/tiny/([^/]+)/resolve/\w+/(.+)", path)) and (
            file := root / named[1] / named[2]
        ).is_file():
            status, body = 200, file.read_bytes()
            headers = {"ETag": f'"{hashlib.sha1(body).hexdigest()}"', "X-Repo-Commit": COMMIT}
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def model_hub(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as hub:
        hub.root, hub.requests, hub.url = root, [], f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()

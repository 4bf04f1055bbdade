"""Papers for tests: PDFs drawn line by line, small JSON ones, and a local Anthology."""

import ctypes
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tests.support.needs import TOOLS, need

TAGGER = [
    "Named entities matter to many applications of language technology.",
    "Our approach uses a conditional random field with gazetteer features.",
    "The training data is a corpus of newswire articles.",
    "Results show an accuracy of 91.2 on held out articles.",
]
PARSER = [
    "Parsing sentences quickly remains a hard problem.",
    "The approach employs a recurrent network over characters.",
    "We take our training data from a treebank of novels.",
    "Our results beat the baseline by three points.",
]


def write_json(path, sentences, title="", **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    sections = [{"heading": "1 Method", "text": " ".join(sentences)}]
    path.write_text(json.dumps({"title": title, "sections": sections, **fields}))
    return path


def column(lines, x=72, y=120, size=10, font="Times-Roman"):
    """Lines one under another, each as (text, x, y from the top, size, font)."""
    return [(text, x, y + 1.2 * size * n, size, font) for n, text in enumerate(lines)]


def write_pdf(path, *pages):
    document = pdfium.PdfDocument.new()
    for lines in pages:
        page = document.new_page(595, 842)
        for text, x, y, size, font in lines:
            drawn = raw.FPDFPageObj_NewTextObj(document, font.encode(), size)
            buffer = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(drawn, ctypes.cast(buffer, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, x, 842 - y)
            raw.FPDFPage_InsertObject(page, drawn)
        page.gen_content()
    document.save(path)
    return path


def use_spacy_model(monkeypatch):
    """Puts the model that `make test` installs within reach, here and in child processes."""
    from importlib.util import find_spec

    monkeypatch.syspath_prepend(TOOLS / "spacy-model")
    monkeypatch.setenv("PYTHONPATH", str(TOOLS / "spacy-model"), prepend=":")
    need(find_spec("en_core_web_sm"), "needs spaCy's model; run ops/install-test-tools.sh")


@contextmanager
def anthology(files):
    """Serves `files` by name. Its `mishaps` come first, each a status or "silence"."""
    state = SimpleNamespace(asked=[], mishaps={}, files=files)
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(name := self.path.removeprefix("/"))
            mishap = state.mishaps[name].pop(0) if state.mishaps.get(name) else None
            if mishap == "silence":
                closing.wait()
                return
            body = b"" if mishap or name not in files else files[name].read_bytes()
            self.send_response(mishap or (200 if name in files else 404))
            self.send_header("Content-Length", str(len(body)))
            if mishap == 429:
                self.send_header("Retry-After", "7")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield state
        finally:
            closing.set()
            server.shutdown()

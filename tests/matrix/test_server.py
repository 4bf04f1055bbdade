import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

import sumsift
from sumsift.language.chat import Chat, NoReply, ServerSettings
from sumsift.matrix.answering.findings import Finding
from sumsift.matrix.answering.wording import worded
from sumsift.matrix.table import Evidence
from tests.matrix.llama import llama_server
from tests.support.papers import PARSER, TAGGER

PASSAGES = [
    Evidence(quote=TAGGER[1], before=TAGGER[0], section="1 Method", page=2),
    Evidence(quote=TAGGER[3], section="2 Results", page=4),
]


def reply(quote, *answer):
    return json.dumps({"quote": quote, "answer": answer, "confidence": "high"})


def word(kind, text):
    aspect = sumsift.Aspect(name="Model", options=("CRF", "HMM") * (kind == "choice"))
    finding = Finding(type=kind, relevance=1, passages=PASSAGES, leads=[])
    return worded(aspect, finding, 30, lambda *_: text)


@pytest.mark.parametrize(
    ("kind", "text", "shown", "pages"),
    [
        ("choice", reply("USES a  conditional random field", "crf"), "CRF", [2]),
        ("binary", f"<think>{{hm}}</think>```json\n{reply(TAGGER[1], 'Yes')}\n```", "yes", [2]),
        ("item", reply(TAGGER[1], "gazetteer", "91.2"), "gazetteer, 91.2", [2, 4]),
        ("description", reply(TAGGER[3], "Accuracy is 91.2."), "Accuracy is 91.2.", [4]),
        ("item", reply(""), "not stated", []),
    ],
)
def test_a_reply_gets_the_papers_own_words_and_page(kind, text, shown, pages):
    cell = word(kind, text).cell
    assert (cell.text, [it.page for it in cell.evidence]) == (shown, pages)
    assert all(it.quote in " ".join(TAGGER) for it in cell.evidence)


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("choice", reply("Our approach uses a hidden Markov model", "HMM"), "not in the paper"),
        ("choice", reply("a", "CRF"), "not in the paper"),
        ("choice", reply(TAGGER[1], "SVM"), "not among the options"),
        ("binary", reply(TAGGER[1], "yes", "no"), "not among the options"),
        ("item", reply(TAGGER[3], "91"), "an item that is not in the passages"),
        ("description", reply(TAGGER[3], "Results show an accuracy of 95."), "passages do not"),
        ("item", '{"quote": "Our appro', "not the JSON"),
        ("item", "It is a CRF.", "not the JSON"),
    ],
)
def test_what_the_paper_does_not_bear_out_is_rejected(kind, text, reason):
    wording = word(kind, text)
    assert (wording.cell, reason in wording.problem) == (None, True)


@pytest.fixture
def server(monkeypatch):
    """`respond` takes a prompt, and gives a reply, a status, raw bytes, or None for silence."""
    state, closing = SimpleNamespace(prompts=[], waits=[]), threading.Event()
    monkeypatch.setattr("sumsift.language.chat.sleep", state.waits.append)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            state.prompts.append(request["messages"][-1]["content"])
            if (body := state.respond(state.prompts[-1])) is None:
                closing.wait()
                return
            self.send_response(body if isinstance(body, int) else 200)
            self.send_header("Retry-After", "7" if body == 429 else "")
            self.end_headers()
            if isinstance(body, str):
                body = json.dumps({"choices": [{"message": {"content": body}}]}).encode()
            self.wfile.write(b"" if isinstance(body, int) else body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{http.server_port}"
        yield state
        closing.set()
        http.shutdown()


def test_rate_limits_silence_and_garbage_are_waited_out(server):
    script = [429, None, b"<html>", "fine"]
    server.respond = lambda _: script.pop(0)
    assert Chat(ServerSettings(url=server.url, model="m", timeout_seconds=2))("", "", {}) == "fine"
    assert server.waits == [7, 2, 4]


def test_a_server_that_keeps_failing_is_left_alone(server):
    server.respond = lambda _: 503
    chat = Chat(ServerSettings(url=server.url, model="m", attempts=2))
    for _ in range(10):
        with pytest.raises(NoReply):
            chat("", "", {})
    assert len(server.prompts) == 3 * 2


def only_for_the_tagger(prompt):
    return reply(TAGGER[2], "newswire articles") if TAGGER[2] in prompt else 500


@pytest.mark.slow
def test_a_failure_loses_no_finished_cell(cli, papers, server, tmp_path):
    def run():
        options = ["--server", server.url, "--server-model", "m", "--cache", tmp_path / "cache"]
        result = cli("matrix", papers, "--aspect", "Training data:item", "--out", out, *options)
        cells = json.loads(out.read_text())["cells"]
        return result, cells["tagger"]["Training data"], cells["parser"]["Training data"]

    out, server.respond = tmp_path / "m.json", only_for_the_tagger
    result, tagger, parser = run()
    assert (result.status, "no usable reply for 1 cell" in result.err) == (0, True)
    assert (tagger["text"], "HTTP 500" in parser["note"]) == ("newswire articles", True)
    server.prompts.clear()
    server.respond = lambda _: reply(PARSER[2], "novels")
    _, tagger, parser = run()
    assert (tagger["text"], parser["text"], len(server.prompts)) == (
        "newswire articles",
        "novels",
        1,
    )


@pytest.mark.slow
def test_a_job_goes_on_from_its_finished_cells(papers, server):
    (job := papers.parent / "job.yaml").write_text(
        "matrix: {papers: [papers/tagger.json, papers/parser.json], workers: 0,\n"
        f"  aspects: ['Training data:item'], server: {{url: '{server.url}', model: m}}}}"
    )
    server.respond = only_for_the_tagger
    with pytest.raises(NoReply, match="HTTP 500"):
        sumsift.run(sumsift.load_job(job))
    server.respond = lambda _: reply(PARSER[2], "novels")
    cells = sumsift.run(sumsift.load_job(job)).matrix.matrix.cells
    assert [row["Training data"].text for row in cells.values()] == ["newswire articles", "novels"]


@pytest.mark.slow
def test_a_real_server(papers, tmp_path, monkeypatch):
    aspects = ["Uses a gazetteer:binary", "Text:choice=newswire,novels"]
    with llama_server(tmp_path, key="secret") as url:
        settings = sumsift.MethodSettings(server={"url": url, "model": "small", "max_tokens": 90})
        with pytest.raises(sumsift.InputError, match=r"HTTP 401.*SUMSIFT_SERVER_KEY"):
            sumsift.build_matrix(papers / "parser.json", aspects, settings)
        monkeypatch.setenv("SUMSIFT_SERVER_KEY", "secret")
        matrix = sumsift.build_matrix(papers / "parser.json", aspects, settings)
    cells, text = matrix.row(matrix.papers[0]), " ".join(["A Parser", *PARSER])
    assert matrix.unworded < len(cells)
    assert all(it.quote in text for cell in cells for it in cell.evidence)
    assert all("rejected" in cell.note for cell in cells if cell.note)

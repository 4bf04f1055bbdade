"""Feeds one of our readers damaged files. Anything but rows or a clear error is a finding.

python -m tests.fuzz corpus|papers MINUTES FINDINGS_FOLDER [SEED]
"""

import random
import signal
import sys
import tempfile
import traceback
import zipfile
from collections import Counter
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from time import monotonic

from sumsift import InputError
from sumsift.papers.paper import Unreadable
from sumsift.papers.reading import ending_of, read_paper
from tests.corpus.support import FORMATS, PACKINGS, reading
from tests.support import tiny
from tests.support.needs import shared
from tests.support.papers import TAGGER, column, write_pdf

HANG_CPU_SECONDS = 10
MOST_SAMPLE_BYTES = 60_000
PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"',;[]{}()<>\\%$#*`|&.-1A\xff\xc3"),
    *b"null true NaN 1e999 -1 [] {} \\ud800 \xef\xbb\xbf".split(),
    *b"&#0; <![CDATA[ \\begin{ @highlight".split(),
]


class Hang(BaseException):
    pass


def corpus_samples():
    rows = [{**row, "tags": "a;b"} for row in tiny.pairs(4)]
    for ending, write in FORMATS.items():
        data = write(rows)
        yield f"rows.{ending}", data.encode() if isinstance(data, str) else data
    yield "wide.csv", FORMATS["csv"](rows).encode("utf-16")
    yield "rows.jsonl.gz", PACKINGS[".gz"](FORMATS["jsonl"](rows).encode())
    yield "lists.jsonl", b'{"documents": ["One.", "Two."], "summary": ["A.", "B."], "id": 1}\n' * 3
    yield "a.story", b"(CNN) -- It rained.\n\nAll day.\n\n@highlight\n\nRain\n\n@highlight\n\nMore"
    answers = "<answer_item>Yes it is.</answer_item>" * 3
    thread = f"<subject>Why?</subject><bestanswer>So.</bestanswer><nbestanswers>{answers}"
    yield "a.xml", f"<feed><document>{thread}</nbestanswers></document></feed>".encode()


def paper_samples():
    for ending in ("tei.xml", "xml", "json", "tex", "md", "txt"):
        files = shared("data/papers/formats").rglob(f"*.{ending}")
        small = sorted(files, key=lambda file: (abs(file.stat().st_size - 20_000), file.name))
        yield from ((file.name, file.read_bytes()) for file in small[:2])
    with tempfile.TemporaryDirectory() as scratch:
        lines = [*column(["A Title"], y=80, size=16), *column(["1 Method", *TAGGER * 5])]
        yield "drawn.pdf", write_pdf(Path(scratch, "a.pdf"), lines, lines).read_bytes()
    pdfs = shared("data/papers/formats/pdf").rglob("*.pdf")
    yield "real.pdf", min(pdfs, key=lambda file: file.stat().st_size).read_bytes()


def damaged(data, chance):
    if data.startswith(b"PK\x03\x04") and chance.random() < 0.8:
        return with_a_damaged_member(data, chance)
    for _ in range(chance.choice([1, 1, 2, 4, 16])):
        at = chance.randrange(len(data) + 1)
        end = at + chance.choice([0, 1, 1, 4, 30, 500])
        elsewhere = data[(start := chance.randrange(len(data) + 1)) : start + chance.randrange(80)]
        piece = chance.choice([b"", chance.randbytes(end - at), elsewhere, chance.choice(PIECES)])
        # Long runs are what find a pattern that backtracks, or a recursion without a limit.
        times = chance.choice([1] * 12 + [3, MOST_SAMPLE_BYTES // max(len(piece), 1)])
        data = data[:at] + piece * times + data[end:] * (chance.random() > 0.03)
    return data


def with_a_damaged_member(data, chance):
    source, out = zipfile.ZipFile(BytesIO(data)), BytesIO()
    victim = chance.choice(source.namelist())
    with zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            member = source.read(name)
            target.writestr(name, damaged(member, chance) if name == victim else member)
    return out.getvalue()


def read_corpus_file(file):
    with suppress(InputError):
        for row in reading(file)[0]:
            row.source.encode(), row.summary.encode()


def read_paper_file(file):
    try:
        read_paper(file).model_dump_json()
    except Unreadable as error:
        if "its reader stopped" in str(error):  # the safety net, whose message helps nobody
            raise error.__cause__ from None


def hang(*_):
    raise Hang


def place_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    frame = [frames[0], *(each for each in frames if "src/sumsift" in each.filename)][-1]
    return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"


def fuzz(kind, minutes, findings, seed=0):
    samples = list(corpus_samples() if kind == "corpus" else paper_samples())
    read = read_corpus_file if kind == "corpus" else read_paper_file
    chance, tried, found = random.Random(seed), Counter(), set()
    Path(findings).mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGPROF, hang)
    deadline = monotonic() + 60 * float(minutes)
    while monotonic() < deadline:
        name, data = chance.choice(samples)
        tried[ending_of(name) or Path(name).suffix] += 1
        # Written there first, so that it is at hand if a library takes the process down.
        (file := Path(findings, f"last-{name}")).write_bytes(damaged(data, chance))
        try:
            signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
            read(file)
        except (Exception, Hang) as error:
            if (place := place_of(error)) not in found:
                found.add(place)
                print(file.rename(file.with_name(f"{place}-{name}")), repr(error)[:200], flush=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            file.unlink(missing_ok=True)
    print(f"{tried.total():,} files, {len(found)} findings: {dict(tried)}")
    return len(found)


if __name__ == "__main__":
    sys.exit(bool(fuzz(*sys.argv[1:])))

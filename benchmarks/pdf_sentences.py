"""How many of GROBID's sentences come out whole from the same paper's PDF.

    python benchmarks/pdf_sentences.py FORMATS_FOLDER

FORMATS_FOLDER holds PDFs under pdf/, and GROBID's output of the same name under tei/ or text/.
"""

import re
import sys
import unicodedata
from pathlib import Path

from measuring import record

from sumsift.papers.reading import read_paper

FEWEST_WORDS = 6

# GROBID's plain text has lost these, so they cannot count against either side.
REFERRING = re.compile(
    r"\([^()]*[A-Za-z][^()]*\d{4}[^()]*\)|[A-Z]\w+( et al\.| and [A-Z]\w+)? \(\d{4}\w?\)|Table \d+"
)


def letters(text):
    """Without figures, as GROBID leaves the marks of footnotes among the words."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.lower()))


def pairs(folder):
    for pdf in sorted((folder / "pdf").rglob("*.pdf")):
        for reference in (folder / f"tei/{pdf.stem}.tei.xml", folder / f"text/{pdf.stem}.txt"):
            if reference.exists():
                yield pdf, reference


def count(pdf, reference):
    """A sentence is whole if it lies unbroken within one of ours."""
    ours = [sentence.text for sentence in read_paper(pdf).sentences]
    wanted = [
        it.text for it in read_paper(reference).sentences if len(it.text.split()) >= FEWEST_WORDS
    ]
    as_printed = "|".join(map(letters, ours))
    uncited = "|".join(letters(REFERRING.sub("", text)) for text in ours)
    strict = [letters(text) in as_printed for text in wanted]
    lenient = [letters(REFERRING.sub("", text)) in uncited for text in wanted]
    return {
        "sentences": len(wanted),
        "whole_with_citations": sum(strict),
        "whole": sum(map(max, strict, lenient)),
    }


def measure(folder):
    papers = {pdf.stem: count(pdf, reference) for pdf, reference in pairs(folder)}
    total = {name: sum(each[name] for each in papers.values()) for name in papers[min(papers)]}
    return {"papers": papers, "total": total}


if __name__ == "__main__":
    record("pdf_sentences", "grobid", measure(Path(sys.argv[1])))

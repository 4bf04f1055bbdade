"""The default matrix method and the published ones, against matrices that people labelled.

    python benchmarks/matrix_answers.py GOLD_FOLDER OUT_FOLDER [METHOD...]

The matrices go to OUT_FOLDER/<method>/<source>-<matrix>.json. Each paper is also asked about
aspects from other fields, for which "not stated" is the only right answer.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from measuring import record

import sumsift
from sumsift.matrix.writers.formats import files_of

# No weight, rule or threshold was set on these.
HELD_ASIDE = {"inlg2019", "semantic-role-labeling", "sentiment-analysis", "word-segmentation"}
ITEM_WORDS = 30
ABSURD = [
    {"name": "Anaesthetic", "type": "item", "description": "Drug used to sedate the patients"},
    {"name": "Telescope", "type": "item"},
    {"name": "Irrigation", "type": "description", "description": "How the fields were watered"},
    {"name": "Side effects", "type": "description"},
    {"name": "Alloy", "type": "choice", "options": ["steel", "bronze", "titanium"]},
    {"name": "Placebo", "type": "binary", "description": "Whether a control group got a placebo"},
]


def words(text):
    return re.findall(r"[^\W_]+", text.casefold())


def f1(found, wanted):
    shared = sum((Counter(found) & Counter(wanted)).values())
    return 2 * shared / (len(found) + len(wanted)) if shared else 0.0


def holds(text, part):
    return f" {' '.join(words(part))} " in f" {' '.join(words(text))} "


def measures(kind, cell, references):
    """Each is a name and this cell's figure."""
    yield "not stated", cell.is_blank
    if kind == "description":
        yield kind, max(f1(words(cell.text), words(each)) for each in references)
    elif kind == "choice":
        yield kind, f1(cell.values, references)
        yield "options chosen", len(cell.values)
    elif kind == "binary":
        yield references[0], list(cell.values) == references
    else:
        start = " ".join(cell.text.split()[:ITEM_WORDS])
        yield kind, fmean(holds(start, each) for each in references)
        if not cell.is_blank:
            yield "item words", len(cell.text.split())
        if cell.values:
            yield "item values", len(cell.values)
        for value in cell.values:
            yield "item precision", any(holds(value, it) or holds(it, value) for it in references)


def summary(figures):
    means = {name: fmean(values) for name, values in figures.items()}
    if "yes" in means and "no" in means:
        means["binary"] = (means.pop("yes") + means.pop("no")) / 2
    return {name: round(value, 3) for name, value in sorted(means.items())}


def against_gold(gold_folder, out, settings):
    groups = defaultdict(lambda: defaultdict(list))
    for file in sorted(gold_folder.glob("*/*/gold.json")):
        source, name, aspects = file.parts[-3], file.parts[-2], sumsift.load_aspects(file)
        matrix = sumsift.build_matrix(file.parent / "papers", aspects, settings)
        (out / f"{source}-{name}.json").write_bytes(files_of(matrix, "m.json")["m.json"])
        kinds = {aspect.name: aspect.type for aspect in aspects}
        for paper, row in json.loads(file.read_bytes())["cells"].items():
            for aspect, references in row.items():
                cell, kind = matrix.cells[paper][aspect], kinds[aspect]
                within = ["all", "held aside" if name in HELD_ASIDE else "tuned on", aspect]
                if cell.confidence is not None and not cell.is_blank:
                    within.append("unsure" if cell.is_doubtful else "sure")
                for measure, figure in measures(kind, cell, references):
                    for group in within:
                        groups[group][measure].append(figure)
    return {group: summary(figures) for group, figures in groups.items()}


def blanks(gold_folder):
    """The share of cells that say "not stated", in the papers held aside."""
    papers = [it / "papers" for it in sorted(gold_folder.glob("*/*")) if it.name in HELD_ASIDE]
    matrix = sumsift.build_matrix(papers, [sumsift.Aspect(**fields) for fields in ABSURD])
    rows = list(matrix.cells.values())
    return {name: round(fmean(row[name].is_blank for row in rows), 3) for name in rows[0]}


def main(gold_folder, out, *methods):
    for method in methods or ("answer", "greedy"):
        (folder := Path(out, method)).mkdir(parents=True, exist_ok=True)
        settings = sumsift.MethodSettings(method=method)
        record("matrix_answers", method, against_gold(Path(gold_folder), folder, settings))
        if method == "answer":
            record("matrix_answers", "absurd aspects not stated", blanks(Path(gold_folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])

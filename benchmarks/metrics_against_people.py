"""How well each metric follows human judgements, with ROUGE beside it on the same rows.

python benchmarks/metrics_against_people.py JUDGEMENTS_FOLDER [CHECK...]
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from measuring import read_corpus, record
from numpy.typing import NDArray

import sumsift
from sumsift.metrics.sample import Sample
from sumsift.metrics.surface import surface

Rows = list[dict[str, Any]]
Values = NDArray[np.float64]


def groups(rows: Rows, field: str) -> list[list[int]]:
    members = defaultdict(list)
    for index, row in enumerate(rows):
        members[row[field]].append(index)
    return list(members.values())


def pooled(scores: Values, human: Values, rows: Rows) -> float:
    return float(np.corrcoef(scores, human)[0, 1])


def within_system(scores: Values, human: Values, rows: Rows) -> float:
    scores, human = scores.copy(), human.copy()
    for system in groups(rows, "system"):
        scores[system] -= scores[system].mean()
        human[system] -= human[system].mean()
    return pooled(scores, human, rows)


def per_article(scores: Values, human: Values, rows: Rows) -> float:
    varied = [at for at in groups(rows, "doc_id") if np.ptp(human[at]) and np.ptp(scores[at])]
    return float(np.mean([pooled(scores[at], human[at], rows) for at in varied]))


class Check(NamedTuple):
    metric: str
    file: str
    correlation: Callable[[Values, Values, Rows], float]
    article_step: int = 1
    """Only every so-manieth article is scored, where the metric is slow on a CPU."""


CHECKS = {
    "faithfulness-qags-cnndm": Check("faithfulness", "qags_cnndm", pooled),
    "faithfulness-qags-xsum": Check("faithfulness", "qags_xsum", pooled),
    "faithfulness-frank": Check("faithfulness", "frank", within_system),
    "feqa-frank": Check("feqa", "frank", pooled, article_step=5),
    "pyramid-realsumm": Check("pyramid", "realsumm", per_article),
}


def measure(check: Check, folder: Path) -> dict[str, Any]:
    rows = read_corpus(folder / f"{check.file}.jsonl.gz")
    if check.article_step > 1:
        rows = [
            rows[at] for article in groups(rows, "doc_id")[:: check.article_step] for at in article
        ]
    shown = [{key: row.get(key) for key in ("source", "reference", "summary")} for row in rows]
    columns = {check.metric: [each[check.metric] for each in sumsift.score(shown, [check.metric])]}

    # Where a row has no reference, as in all of QAGS, ROUGE is taken against its source.
    rouge = sumsift.score(
        [{**row, "reference": row["reference"] or row["source"]} for row in shown], ["rouge"]
    )
    columns |= {name: [each[name] for each in rouge] for name in ("rouge1", "rouge2")}
    against = "reference" if check.metric == "pyramid" else "source"
    for n in (1, 2):
        # Word overlap is the stronger rival: the share of the reference's n-grams that are in
        # the summary, or of the summary's that are in the source.
        texts = [
            (row["reference"], row["summary"])
            if against == "reference"
            else (row["summary"], row["source"])
            for row in shown
        ]
        novelty = surface([Sample(part, source=whole) for part, whole in texts])
        columns[f"overlap{n}"] = [100 - each[f"novel_{n}grams"] for each in novelty]

    human = np.array([row["human"] for row in rows], dtype=float)
    pearson = {
        name: round(check.correlation(np.array(values), human, rows), 3)
        for name, values in columns.items()
    }
    return {"rows": len(rows), "correlation": check.correlation.__name__, "pearson": pearson}


def main() -> None:
    folder, *names = sys.argv[1:]
    for name in names or CHECKS:
        record("metrics_against_people", name, measure(CHECKS[name], Path(folder)))


if __name__ == "__main__":
    main()

"""`select` from raw text: 100,000 short rows, half of them one template, beside a tenth of them.

python benchmarks/speed_select.py
"""

import json
import random
import tempfile
from pathlib import Path

from measuring import measured, record

ROWS = 100_000
NOUNS = ["bank", "court", "river", "team", "market", "school", "storm", "bridge", "union", "mayor"]
NOUNS += ["farm", "train", "clinic", "port", "museum", "army", "airline", "studio", "mine", "club"]
VERBS = ["opens", "closes", "delays", "backs", "rejects", "buys", "sells", "warns", "joins", "sues"]


def rows(count):
    chance = random.Random(0)
    for number in range(count):
        if number % 2:
            yield {
                "source": f"Your order {number} is on its way.",
                "summary": f"Order {number} sent",
            }
        else:
            a, b, c, d = chance.sample(NOUNS, 4)
            first, second = chance.sample(VERBS, 2)
            source = f"The {a} {first} the {b} as the {c} {second} the {d}."
            yield {"source": source, "summary": f"{a} {first} {b}"}


def select(count):
    import sumsift.language.encoder

    def work():
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Path(scratch, "corpus.jsonl")
            corpus.write_text("".join(f"{json.dumps(row)}\n" for row in rows(count)))
            subset = sumsift.select(corpus, "1%", out=Path(scratch, "subset.jsonl")).subset
        return sum(row["source"].startswith("Your order") for row in subset) / len(subset)

    return work


if __name__ == "__main__":
    (tenth, _), (whole, template_share) = measured(select, ROWS // 10), measured(select, ROWS)
    record("speed", "select", {"tenth": tenth, "all": whole, "template_share": template_share})

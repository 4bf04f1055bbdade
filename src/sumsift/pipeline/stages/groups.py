"""prepare: the pool's rows grouped by a column, so the report can say what each arm kept."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.columns import plain_name
from sumsift.corpus.row_files import read_rows
from sumsift.corpus.wording import listed
from sumsift.errors import InputError
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.report.results import Group

_FILE = "groups.npy"
_MOST_GROUPS = 20
_MOST_CHARACTERS = 80


class GroupRows(Task):
    """Writes groups.npy: each pool row's place among the commonest values. The rest share one."""

    kind: Literal["group"] = "group"
    stage: ClassVar[Stage] = "prepare"
    revision: ClassVar[int] = 1

    split: Ref
    column: str

    def run(self, work: Work) -> Facts:
        values, names = [], set[str]()
        for row in read_rows(work.file(self.split, "train.parquet")):
            names.update(row.columns)
            found = {plain_name(name): value for name, value in row.columns.items()}
            values.append(_label(found.get(plain_name(self.column))))
        if plain_name(self.column) not in map(plain_name, names):
            raise InputError(
                f"report.kept_by: the training rows have no column {self.column!r}. Beside the "
                f"source and summary they have {listed(sorted(names)) or 'none'}."
            )
        common = [value for value, _ in Counter(values).most_common(_MOST_GROUPS)]
        places = {value: place for place, value in enumerate(common)}
        np.save(work.out / _FILE, [places.get(value, _MOST_GROUPS) for value in values])
        return {"column": self.column, "values": common}


def read_groups(
    work: Work, ref: Ref, kept: Mapping[str, NDArray[np.float64]], *, with_text: bool
) -> list[Group]:
    """`kept` has, for each method and budget, the share of its seeds that kept each row."""
    facts, places = work.artifact(ref).facts, np.load(work.file(ref, _FILE))
    values = facts["values"] if with_text else [f"value {n + 1}" for n in range(_MOST_GROUPS)]
    return [
        Group(
            column=facts["column"],
            value=[*values, "(all others)"][place],
            rows=rows,
            kept_percent={name: 100 * each[places == place].mean() for name, each in kept.items()},
        )
        for place, rows in enumerate(np.bincount(places))
    ]


def _label(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "(empty)" if value in (None, "") else text[:_MOST_CHARACTERS]

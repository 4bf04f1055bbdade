"""Scoring summaries from anywhere, in this process and without a job."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sumsift.corpus.formats.detection import read_records
from sumsift.corpus.records import CorpusFile
from sumsift.corpus.settings import ReadSettings
from sumsift.errors import InputError
from sumsift.metrics.catalog import METRICS, MetricModels, MetricName
from sumsift.metrics.sample import Sample, Scores
from sumsift.paths import StrPath
from sumsift.pipeline.events import Listener, ignore, step
from sumsift.store.disk import DiskFolder

_CHUNK_ROWS = 64


def score(
    rows: StrPath | Iterable[Mapping[str, Any]],
    metrics: Sequence[str] = ("rouge",),
    *,
    models: Mapping[str, str] | None = None,
    out: StrPath | None = None,
    listener: Listener = ignore,
) -> list[Scores]:
    """The scores of each row, in order; also written to `out` as JSON Lines, if that is given.

    `rows` is a file, or dicts, with `summary` and, where a metric needs them, `source` and
    `reference` (a text or a list of texts). `models` replaces default models, by role.
    """
    names = _metric_names(metrics)
    if out is not None:
        _check_out(Path(out), rows)
    needed = {METRICS[name].needs: name for name in names}
    samples = [_sample(values, place, needed) for place, values in _placed(rows)]
    if not samples and isinstance(rows, str | os.PathLike):
        raise InputError(f"{rows} holds no rows. Check that it is the right file.")
    chosen = _metric_models(models or {})
    resolved = {name: chosen.resolve(name) for name in names}

    found: list[Scores] = [{"empty": not sample.summary.strip()} for sample in samples]
    for name, its_models in resolved.items():
        with step(name, listener) as progress:
            scorer = METRICS[name].load(its_models, _device() if its_models else "cpu")
            for start in range(0, len(samples), _CHUNK_ROWS):
                progress(start, len(samples))
                for at, scores in enumerate(scorer(samples[start : start + _CHUNK_ROWS]), start):
                    found[at] |= scores
    if out is not None:
        lines = "".join(f"{json.dumps(scores)}\n" for scores in found)
        DiskFolder(Path(out).parent).write(Path(out).name, lines.encode())
    return found


def _device() -> str:
    from sumsift.language.devices import best_device

    return best_device()


def _metric_names(metrics: Sequence[str]) -> list[MetricName]:
    given = metrics.split(",") if isinstance(metrics, str) else metrics
    # A score's name, such as rouge1, stands for the metric that gives it.
    known = {
        alias.lower(): name for name, metric in METRICS.items() for alias in (*metric.scores, name)
    }
    wanted = [name.strip().lower() for name in given if name.strip()]
    if unknown := [name for name in wanted or [""] if name not in known]:
        raise InputError(f"There is no metric {unknown[0]!r}. Choose from {', '.join(METRICS)}.")
    return list(dict.fromkeys(known[name] for name in wanted))


def _metric_models(models: Mapping[str, str]) -> MetricModels:
    if unknown := sorted(models.keys() - MetricModels.model_fields.keys()):
        roles = ", ".join(MetricModels.model_fields)
        raise InputError(f"No metric has a model for {unknown[0]!r}. The roles are {roles}.")
    return MetricModels(**models)


def _check_out(out: Path, rows: object) -> None:
    if out.is_dir():
        raise InputError(f"{out} is a folder. Name a file, such as {out / 'scores.jsonl'}.")
    if isinstance(rows, str | os.PathLike) and out.resolve() == Path(rows).resolve():
        raise InputError(f"{out} is the input, which would be lost. Name another file.")
    DiskFolder(out.parent).check()


def _placed(rows: Any) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if not isinstance(rows, str | os.PathLike):
        yield from ((f"Row {number}", values) for number, values in enumerate(rows, start=1))
        return
    if not Path(rows).is_file():
        raise InputError(f"There is no file {rows}. Check the path.")
    for record in read_records(CorpusFile(Path(rows), str(rows)), ReadSettings()):
        if record.problem:  # leaving it out would put every later score on the wrong line
            raise InputError(f"{record.where}: {record.problem}. Mend it.")
        yield record.where, record.values


def _sample(values: Mapping[str, Any], place: str, needed: Mapping[Any, str]) -> Sample:
    fields = {str(name).strip().lower(): value for name, value in values.items()}
    fields["reference"] = fields.get("references") or fields.get("reference")
    if "summary" not in fields:
        raise InputError(
            f"{place} has no 'summary', the text to judge. It has: {', '.join(map(str, values))}."
        )
    texts = {name: _texts(fields.get(name), place, name) for name in ("summary", *needed)}
    for name, metric in needed.items():
        if fields.get(name) is None or fields[name] == []:
            raise InputError(f"{place} has no {name!r}, which {metric} needs. Add it.")
    return Sample(
        summary="\n".join(texts["summary"]),
        references=texts.get("reference", ()),
        source="\n\n".join(texts.get("source", ())),
    )


def _texts(value: object, place: str, name: str) -> tuple[str, ...]:
    items = [] if value is None else value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int | float) for item in items):
        raise InputError(f"{place}: {name!r} is neither a text nor a list of texts.")
    # Half of a surrogate pair is valid in JSON, and fails in a tokenizer.
    return tuple(str(item).encode(errors="replace").decode() for item in items)

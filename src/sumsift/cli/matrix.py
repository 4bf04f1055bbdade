"""sumsift matrix, and sumsift score-matrix"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import sumsift
from sumsift.cli.options import AsJson, Overrides


def _option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, show_default=False)


def matrix(
    papers: Annotated[
        list[str],
        typer.Argument(
            metavar="PAPER_OR_FOLDER...",
            help="Files, folders, s3:// addresses, BibTeX or Zotero exports, and ACL Anthology "
            "ids, addresses or volumes.",
        ),
    ],
    out: Annotated[
        list[str],
        _option(
            "FILE",
            "Ends with .json, .csv, .xlsx, .md, .tex or .html. May be repeated. "
            "What you changed in an existing JSON, CSV or xlsx is kept.",
        ),
    ],
    aspect: Annotated[
        list[str] | None,
        _option(
            "NAME[:TYPE]",
            "A column. May be repeated. TYPE is description, item, binary or "
            "choice=A,B; without it, it is guessed.",
        ),
    ] = None,
    aspects: Annotated[
        Path | None,
        _option(
            "FILE",
            "The columns, as YAML or JSON, or a ready set: literature-review or shared-task.",
        ),
    ] = None,
    method: Annotated[
        str | None,
        _option(
            "NAME", "answer (the default), or to quote only: best, greedy, ilp, ilp+ or global."
        ),
    ] = None,
    server: Annotated[
        str | None,
        _option("URL", "Your OpenAI-compatible server, to word the answers. Off by default."),
    ] = None,
    server_model: Annotated[str | None, _option("NAME", "The model's name on that server.")] = None,
    words: Annotated[int | None, _option("N", "The most words in a cell; 30 by default.")] = None,
    relevance: Annotated[str | None, _option("NAME", "tfidf (the default) or vectors.")] = None,
    expansion: Annotated[str | None, _option("NAME", "none, cooccur or cooccur+.")] = None,
    vectors: Annotated[
        str, _option("SOURCE", "Word vectors: pretrained (the default), train, or a file.")
    ] = "pretrained",
    overrides: Overrides = None,
    cache: Annotated[Path | None, _option("DIR", "In place of the user's cache folder.")] = None,
) -> None:
    """Build a synthesis matrix: a row for each paper, and a column for each aspect."""
    from sumsift.cli.progress import show_progress
    from sumsift.pipeline.events import step
    from sumsift.pipeline.matrix.saving import check_out, save_matrix
    from sumsift.settings_file import SettingsFile

    if not (aspect or aspects):
        raise sumsift.InputError("Name the columns, with --aspect NAME or --aspects FILE.")
    chosen = {"method": method, "words": words, "relevance": relevance, "expansion": expansion}
    given = {name: value for name, value in chosen.items() if value is not None}
    file = SettingsFile("The options", given, {(name,): f"--{name}" for name in given})
    if (server is None) != (server_model is None):
        raise sumsift.InputError("Give --server URL and --server-model NAME together.")
    if server is not None:
        file.values["server"] = {"url": server, "model": server_model}
        file.places["server",] = "--server"
    for assignment in overrides or ():
        file.override(assignment)
    settings = file.validate(sumsift.MethodSettings)
    columns = [*(sumsift.load_aspects(aspects) if aspects else ()), *(aspect or ())]
    for each in out:
        check_out(each, [*papers, *([str(aspects)] if aspects else [])])

    with show_progress() as listener, step("matrix", listener) as progress:
        built = sumsift.build_matrix(
            papers, columns, settings, word_vectors=vectors, cache=cache, progress=progress
        )
    saved = save_matrix(built, out)
    for warning in built.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    for note in saved.notes:
        print(note, file=sys.stderr)
    print(f"{saved.matrix.size}: {', '.join(saved.files)}")


def score_matrix(
    file: Annotated[Path, typer.Argument(metavar="MATRIX.json", help="The matrix to judge.")],
    reference: Annotated[Path, typer.Argument(metavar="REFERENCE.json", help="The right one.")],
    coverage: Annotated[
        str, typer.Option(metavar="NAME", help="Judge content units by: words or entailment.")
    ] = "words",
    as_json: AsJson = False,
) -> None:
    """Score a matrix against a reference, by ROUGE and automated content-unit coverage."""
    from sumsift.cli.output import print_table

    scores = sumsift.score_matrix(file, reference, coverage=coverage)
    if as_json:
        print(scores.model_dump_json(indent=2))
        return
    header = ["Aspect", "Cells", "Empty", "ROUGE-1", "ROUGE-2", "ROUGE-L", "Micro", "Macro"]
    rows = [
        [name, str(each.cells), str(each.empty), *(f"{value:.1f}" for value in each.figures)]
        for name, each in [*scores.aspects.items(), ("All", scores.overall)]
    ]
    title = f"ROUGE F1, and automated coverage of content units, judged by {scores.coverage}"
    print_table(title, header, rows)

"""report.html: one file that opens offline."""

import base64

import yaml

from sumsift.report import marking, wording
from sumsift.report.bias_section import render_bias
from sumsift.report.budget_figure import budget_figure
from sumsift.report.figures import data_uri
from sumsift.report.results import Results
from sumsift.report.table_files import FORMATS
from sumsift.report.tables import Table, named_tables
from sumsift.report.templating import templates


def render_page(results: Results) -> str:
    page = templates().get_template("report.html")
    return page.render(
        results=results,
        wording=wording,
        marking=marking,
        tables=named_tables(results),
        downloads=_downloads,
        budget_figure=data_uri(budget_figure(results)),
        bias=render_bias(results.bias) if results.bias else None,
        settings=yaml.safe_dump(results.settings, sort_keys=False, allow_unicode=True),
    )


def _downloads(table: Table) -> dict[str, str]:
    encoded = {ending: base64.b64encode(write(table).encode()) for ending, write in FORMATS.items()}
    return {ending: f"data:text/plain;base64,{data.decode()}" for ending, data in encoded.items()}

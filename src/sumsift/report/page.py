"""report.html: one file that opens offline."""

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from sumsift.report.figures import data_uri, sweep_figure
from sumsift.report.results import Results
from sumsift.report.tables import all_tables


def render_page(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("sumsift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        results=results,
        tables=all_tables(results),
        sweeps=[(each, data_uri(sweep_figure(each))) for each in results.clusterings if each.sweep],
        settings=yaml.safe_dump(results.settings, sort_keys=False, allow_unicode=True),
    )

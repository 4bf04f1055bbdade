"""One HTML page that opens offline."""

import base64
import hashlib
from importlib import resources

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from sumsift.matrix.table import Matrix


def as_html(matrix: Matrix) -> bytes:
    template, style, script = (
        (resources.files(__package__) / f"page.{ending}").read_text(encoding="utf-8")
        for ending in ("html", "css", "js")
    )
    templates = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = templates.from_string(template).render(
        matrix=matrix,
        style=Markup(style),
        script=Markup(script),
        # The page's policy lets this one script run, and no other.
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
    return page.encode()

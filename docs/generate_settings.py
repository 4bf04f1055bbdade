"""Writes settings.md from the settings classes: python docs/generate_settings.py"""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

import sumsift

PAGE = Path(__file__).with_name("settings.md")
INTRODUCTION = """# Job file settings

Made from the code by `python docs/generate_settings.py`. An unknown key is an error. Where a list
is expected, one value stands for a list of one.
"""


def sections(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    lines, nested = [], []
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            nested += sections(field.annotation, f"{prefix}{name}.")
            continue
        default = "needed" if field.is_required() else _shown(field.default)
        meaning = " ".join((field.description or "").split()).replace("|", r"\|")
        lines.append(f"| `{name}` | {default} | {meaning} |\n")
    heading = f"`{prefix[:-1]}`" if prefix else "Top level"
    yield f"\n## {heading}\n\n| Key | Default | Meaning |\n|---|---|---|\n{''.join(lines)}"
    yield from nested


def _shown(default: object) -> str:
    text = json.dumps(to_jsonable_python(default)).replace('"', "")
    return "" if text in ("null", "[]") else f"`{text}`"


def page() -> str:
    matrix = [each for each in sections(sumsift.MatrixJob) if "## `matrix" in each]
    return "".join([INTRODUCTION, *sections(sumsift.Job), *matrix])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

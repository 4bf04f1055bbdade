"""Settings from a YAML or JSON file, with errors that name the line and the cure."""

import difflib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sumsift.errors import InputError
from sumsift.text_files import decoded

M = TypeVar("M", bound=BaseModel)
KeyPath = tuple[str | int, ...]

_MOST_BYTES = 1 << 20
_MOST_VALUES = 100_000
_MOST_DEPTH = 32
_MOST_PROBLEMS_SHOWN = 5


@dataclass
class SettingsFile:
    name: str
    values: dict[str, Any]
    places: dict[KeyPath, str] = field(default_factory=dict)
    """Where each value came from."""

    @classmethod
    def read(cls, path: Path, *, list_is: str | None = None, all_text: bool = False) -> Self:
        """A file that is one list is the value of the key `list_is`. With `all_text`, values such
        as `no` and `1.10` stay as they were typed."""
        values, lines = _parse(_text(path), str(path), yaml.BaseLoader if all_text else _Loader)
        if list_is and isinstance(values, list):
            values, lines = {list_is: values}, {(list_is, *keys): n for keys, n in lines.items()}
        if not isinstance(values, dict):
            raise InputError(f"{path} holds no settings. It should have lines of `key: value`.")
        return cls(str(path), values, {keys: f"{path}, line {n}" for keys, n in lines.items()})

    def override(self, assignment: str) -> None:
        """Apply `key.path=value`, where the value is YAML."""
        dotted, equals, text = assignment.partition("=")
        if not equals or not dotted.strip():
            raise InputError(f"--set {assignment}: write it as key.path=value.")
        keys, section = tuple(dotted.strip().split(".")), self.values
        for depth, key in enumerate(keys[:-1], start=1):
            if not isinstance(section.get(key), dict):
                section[key] = {}
                self.places[keys[:depth]] = f"--set {assignment}"
            section = section[key]
        section[keys[-1]], _ = _parse(text, f"--set {assignment}", _Loader)
        self.places = {at: place for at, place in self.places.items() if at[: len(keys)] != keys}
        self.places[keys] = f"--set {assignment}"

    def validate(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.values)
        except ValidationError as error:
            # A misspelt key comes first, as it is often why another is missing.
            problems = sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            lines = [
                f"{self._place(problem['loc'])}: {_explain(problem, model)}"
                for problem in problems
                if not _follows_from_another(problem, problems)
            ]
            raise InputError("\n".join(lines[:_MOST_PROBLEMS_SHOWN])) from None

    def _place(self, keys: KeyPath) -> str:
        known = (keys[:length] for length in range(len(keys), 0, -1))
        return next((self.places[at] for at in known if at in self.places), self.name)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > _MOST_BYTES:
        raise InputError(f"{path} is over 1 MB, the most for a settings file. Check the path.")
    # Text copied from a web page is indented with no-break spaces.
    return re.sub(r"(?m)(^[ \xa0-]*|:)\xa0", lambda it: it[0].replace("\xa0", " "), decoded(data))


def _parse(text: str, name: str, loader: Any) -> tuple[Any, dict[KeyPath, int]]:
    if text.lstrip().startswith(("{", "[")):
        text = _json_as_yaml(text)
    try:
        lines: dict[KeyPath, int] = {}
        _index_lines(yaml.compose(text, yaml.SafeLoader), (), lines, name)
        return yaml.load(text, loader), lines
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cure = "Indent with spaces" if "'\\t'" in str(error.problem) else "Check its indentation"
        raise InputError(
            f"{name}{line}: this is not valid YAML ({error.problem}). {cure}, and put quotes "
            "around text that has special characters."
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid YAML: {str(error).splitlines()[0]}.") from None


def _json_as_yaml(text: str) -> str:
    """JSON is YAML, but for its tabs, and characters that it escapes as two halves."""
    halves = r"(?<!\\)\\ud[89ab]..\\ud[c-f].."
    whole = re.sub(halves, lambda pair: json.loads(f'"{pair[0]}"'), text, flags=re.IGNORECASE)
    return whole.replace("\t", " ")


class _Loader(yaml.SafeLoader):
    """A date stays as it was typed: no setting is one, but a run may be named after one."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def _index_lines(node: yaml.Node | None, at: KeyPath, lines: dict[KeyPath, int], name: str) -> None:
    # Aliases let a small file expand without end.
    if len(at) > _MOST_DEPTH or len(lines) > _MOST_VALUES:
        raise InputError(f"{name} has over {_MOST_DEPTH} levels or {_MOST_VALUES:,} values.")
    children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        children = [(str(key.value), key, value) for key, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(index, item, item) for index, item in enumerate(node.value)]
    for key, start, value in children:
        line = start.start_mark.line + 1
        if (*at, key) in lines:
            raise InputError(f"{name}, line {line}: {_dotted((*at, key))} is set twice. Keep one.")
        lines[(*at, key)] = line
        _index_lines(value, (*at, key), lines, name)


def _follows_from_another(problem: ErrorDetails, problems: Sequence[ErrorDetails]) -> bool:
    """A list whose only item is wrong is also reported as too short."""
    return problem["type"] == "too_short" and any(
        other["loc"][:-1] == problem["loc"] for other in problems
    )


def _explain(problem: ErrorDetails, model: type[BaseModel]) -> str:
    keys, dotted = problem["loc"], _dotted(problem["loc"])
    match problem["type"]:
        case "extra_forbidden":
            known = _keys_at(model, keys[:-1])
            if close := difflib.get_close_matches(str(keys[-1]).lower(), known, n=1):
                return f"{dotted} is not a setting. Did you mean {close[0]}?"
            return f"{dotted} is not a setting. The settings there are {', '.join(known)}."
        case "missing":
            needed = _keys_at(model, keys, required=True)[:1]
            return f"{'.'.join([dotted, *needed])} is missing. Add it."
        case "value_error":
            return f"{dotted}: {problem['msg'].removeprefix('Value error, ')}.".removeprefix(": ")
        case "too_short" | "string_too_short":
            return f"{dotted} is empty. Give it a value."
        case "model_type":
            return f"{dotted} is a section, with the keys {', '.join(_keys_at(model, keys))}."
    wanted = problem["msg"].replace("Input should", "it should").split(", unable")[0]
    return f"{dotted} is {problem['input']!r:.60}, but {wanted}."


def _keys_at(model: type[BaseModel], keys: KeyPath, *, required: bool = False) -> list[str]:
    for key in keys:
        if isinstance(key, str):
            annotation = model.model_fields[key].annotation if key in model.model_fields else None
            options = (annotation, *get_args(annotation))
            sections = [it for it in options if isinstance(it, type) and issubclass(it, BaseModel)]
            if not sections:
                return []
            model = sections[0]
    return [name for name, info in model.model_fields.items() if info.is_required() or not required]


def _dotted(keys: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")

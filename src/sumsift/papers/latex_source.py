"""A LaTeX paper's source as one text: its files joined, and its own macros written out."""

import re
from pathlib import Path

from sumsift.papers.paper import Unreadable
from sumsift.text_files import decoded

_COMMENT = re.compile(r"(\\.)|%[^\n]*(?:\n[ \t]*(?=\S))?", re.DOTALL)
_INPUT = re.compile(r"\\(?:input|include|subfile)(?![A-Za-z])\s*(?:\{([^{}]*)\}|([\w./-]+))")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\([A-Za-z]+)\s*\}?"
    r"\s*(?:\[(\d)\])?\s*(?:\[([^\]]*)\])?\s*(?=\{)|\\def\s*\\([A-Za-z]+)((?:#\d)*)\s*(?=\{)"
)
_MACRO = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_KEPT_AS_THEY_ARE = re.compile(r"(sub)*section|paragraph|chapter|title|author|cite.*|begin|end")
_MOST_CHARACTERS = 3_000_000
_MOST_INPUTS = 1000
_MOST_MACRO_DEPTH = 6
_TOO_LARGE = f"It is too large: over {_MOST_CHARACTERS:,} characters with its inputs and macros."


def is_main_file(source: bytes) -> bool:
    return bool(
        re.search(rb"^[^%\n]*\\documentclass(?![^\n]*\{(standalone|subfiles)\})", source, re.M)
    )


def joined_source(path: Path) -> str:
    """Without comments. An input that is missing, or outside the paper's folder, is left out."""
    folder, sizes = path.parent.resolve(), []

    def text_of(file: Path, within: tuple[Path, ...]) -> str:
        sizes.append(file.stat().st_size)
        if sum(sizes) > _MOST_CHARACTERS or len(sizes) > _MOST_INPUTS:
            raise Unreadable(_TOO_LARGE)

        def included(match: re.Match[str]) -> str:
            name = (match[1] or match[2] or "").strip().replace("\0", "")[:200]
            # Resolved first, so that neither ".." nor a link leads out.
            for each in ((folder / f"{name}.tex").resolve(), (folder / name).resolve()):
                if each.is_relative_to(folder) and each.is_file() and each not in within:
                    return text_of(each, (*within, each)) + "\n"
            return ""

        text = _COMMENT.sub(lambda match: match[1] or "", decoded(file.read_bytes()))
        return _INPUT.sub(included, text)

    return text_of(path, (path.resolve(),))


def group_at(text: str, start: int) -> tuple[str, int]:
    """What the braces that open at `start` hold, and where they end."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace.group(), 0)
        if depth == 0:
            return text[start + 1 : brace.start()], brace.end()
    raise Unreadable(f"It is damaged: a brace is never closed, at {text[start : start + 30]!r}.")


def with_macros_expanded(source: str) -> str:
    """Authors name their systems and data by macros, so the text is not whole without them."""
    macros: dict[str, tuple[int, str | None, str]] = {}
    pieces, at = [], 0
    while match := _DEFINITION.search(source, at):
        pieces.append(source[at : match.start()])
        body, at = group_at(source, match.end())
        name = match[1] or match[4]
        if not _KEPT_AS_THEY_ARE.fullmatch(name):
            macros[name] = (int(match[2] or len(match[5] or "") // 2), match[3], body)
    text = "".join([*pieces, source[at:]])
    for _ in range(_MOST_MACRO_DEPTH):
        text = _expanded_once(text, macros)
    return text


def _expanded_once(text: str, macros: dict[str, tuple[int, str | None, str]]) -> str:
    pieces, done, size = [], 0, 0
    for match in _MACRO.finditer(text):
        if match.start() < done or match[1] not in macros:
            continue
        (count, default, body), at = macros[match[1]], match.end()
        for number in range(1, count + 1):
            argument = ""
            if number == 1 and default is not None:
                given = re.match(r"\[([^\]]*)\]", text[at : at + 200])
                argument, at = (given[1], at + given.end()) if given else (default, at)
            elif text.startswith("{", at):
                argument, at = group_at(text, at)
            if len(argument) * body.count(f"#{number}") > _MOST_CHARACTERS:
                raise Unreadable(_TOO_LARGE)
            body = body.replace(f"#{number}", argument)
        if (size := size + len(body)) + len(text) > _MOST_CHARACTERS:
            raise Unreadable(_TOO_LARGE)
        ends_in_a_macro = re.search(r"\\[A-Za-z]+$", body[-40:])
        pieces += [text[done : match.start()], body + "{}" * bool(ends_in_a_macro)]
        done = at
    return "".join([*pieces, text[done:]])

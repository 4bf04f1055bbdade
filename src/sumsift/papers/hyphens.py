"""Whether a hyphen at the end of a line belongs to its word. The paper's own usage decides."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_HEAD = re.compile(r"[^\W_]+(?=-$)")
_TAIL = re.compile(r"[^\W_]+")
_JOINED_BY_A_HYPHEN = re.compile(
    r"(self|non|cross|well|high|low|semi)-.{4,}"
    r"|.{3,}-(based|specific|level|like|driven|scale|related|oriented|aware|free|known|art|crafted)"
)
_SHORTEST_PART = 4


class Hyphens:
    def __init__(self, lines: Iterable[str]) -> None:
        self._seen: Counter[str] = Counter()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())
            ends_broken = line.endswith("-")
            for word in words[broken : len(words) - ends_broken]:
                parts = word.split("-")
                self._seen.update(parts)
                self._seen.update(map("-".join, pairwise(parts)))
            broken = ends_broken

    def pieces(self, lines: Sequence[str]) -> list[str]:
        """The lines, each ready to be joined to the next."""
        return [*map(self.before, lines, lines[1:]), *lines[-1:]]

    def before(self, line: str, following: str) -> str:
        """`line` as it stands before the next one: with a space, its hyphen, or neither."""
        head, tail = _HEAD.search(line[-40:]), _TAIL.match(following)
        if not (head and tail):
            return line if re.search(r"\S[-–—/]$", line[-2:]) else f"{line} "
        if tail.group() in ("and", "or") and not self._seen[(head.group() + tail.group()).lower()]:
            return f"{line} "  # as in "pre- and post-editing"
        in_compound = line[: -len(head.group()) - 1].endswith("-")
        return line if self._keeps(head.group(), tail.group(), in_compound) else line[:-1]

    def _keeps(self, head: str, tail: str, in_compound: bool) -> bool:
        first, second = head.lower(), tail.lower()
        joined, hyphenated = self._seen[first + second], self._seen[f"{first}-{second}"]
        if joined or hyphenated:
            return hyphenated > joined
        if (
            not (head[-1].isalpha() and tail[0].isalpha())
            or head[-1].islower() != tail[0].islower()
        ):
            return True
        if _JOINED_BY_A_HYPHEN.fullmatch(f"{first}-{second}"):
            return True
        long_enough = in_compound or min(len(first), len(second)) >= _SHORTEST_PART
        return long_enough and bool(self._seen[first] and self._seen[second])

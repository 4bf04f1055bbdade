"""The moves that research papers in any field make, and the words that give each away.

A header such as "Weaknesses" shares no word with the sentence that answers it. So an aspect is
matched, by meaning, to the moves of the usual account of a paper's argument, and a sentence gains
by making the same move.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sumsift.matrix.answering.passages import Passage
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats

# The cosines at which an aspect starts to ask for a move, and at which it surely does.
_UNLIKE, _ALIKE = 0.45, 0.65
_RIVALRY = 25
_BEFORE_THE_HEAD = re.compile(r"^(description|summary|overview) of (the )?")
_AFTER_THE_HEAD = re.compile(r" (of|that|which) .*")


@dataclass(frozen=True)
class Move:
    names: tuple[str, ...]
    cues: tuple[str, ...]
    """A sentence makes the move as far as it matches these."""
    headings: str
    weight: float = 1.0
    """Higher for a move that a paper makes in one or two sentences, if at all."""

    def made_by(self, passage: Passage) -> float:
        said = sum(bool(re.search(cue, passage.text, re.I)) for cue in self.cues) / len(self.cues)
        return self.weight * said + 0.5 * bool(re.search(self.headings, passage.heading, re.I))


GAP = Move(
    ("motivation", "research gap", "why the work is needed", "challenge"),
    (
        r"\b(however|unfortunately|yet|but|despite|although)\b",
        r"\b(lack|fail|suffer|difficult|challeng|limited|ignor|neglect|little|scarc|costly|expensive"
        r"|unclear|unknown|problem|cannot|not )",
    ),
    r"introduction|abstract|motivation",
)
AIM = Move(
    ("aim", "contribution", "method", "proposed solution", "main idea", "overview"),
    (
        r"\bwe (\w+ )?(propose|present|introduce|develop|describe|investigate|explore|submit|aim)"
        r"|\bour (\w+ )?(aim|goal|method|approach|system|model|submission)s? (is|are|use|consist)",
        r"\b(this|present) (paper|work|study|article)|\b(novel|new|based on)\b",
    ),
    r"introduction|abstract",
)
PROCEDURE = Move(
    (
        "procedure",
        "implementation details",
        "study protocol",
        "settings and parameters",
        "study design and materials",
    ),
    (
        r"\b(we (\w+ )?|(is|are|was|were) (\w+ly )?)(use|set|train|implement|appl|initiali|run|fix"
        r"|perform|conduct|measur|recruit|collect|select|tun|optimi)",
        r"(?<![\w(-])\d+(\.\d+)?\b(?![a-z]?[);])",
    ),
    r"set-?up|setting|detail|implement|procedure|protocol|parameter|training|materials",
)
FINDING = Move(
    ("findings", "outcome", "what the study showed", "conclusion"),
    (
        r"\b(achiev|obtain|reach|yield|attain|rank(ed|s)\b|placed|we (find|found|observe|see)"
        r"|results (show|indicate|suggest|demonstrate))",
        r"\b(outperform|improve|better|best|higher|lower|worse|significant|superior|surpass|reduc)",
    ),
    r"result|finding|performance",
)
LIMITATION = Move(
    ("limitations", "weaknesses", "threats to validity", "errors and failures"),
    (
        r"\b((an?|one|the|our|another|some|several|these) (\w+ )?limitation|drawback|shortcoming"
        r"|weakness|caveat|disadvantage|downside|unfortunately)",
        r"\b(fails?|struggl|cannot|unable|poorly|(could|does|did) not|errors)\b",
    ),
    r"limitation|threat|error",
    weight=2.0,
)
OUTLOOK = Move(
    ("future work", "next steps"),
    (r"\b(future|further (work|research|stud))", r"\b(plan to|intend|would like|will|could)\b"),
    r"future|outlook",
    weight=2.0,
)
MOVES = (GAP, AIM, PROCEDURE, FINDING, LIMITATION, OUTLOOK)


def moves_asked(aspect: Aspect, embed: Callable[[Sequence[str]], Floats]) -> dict[Move, float]:
    """How far the aspect asks for each, from 0 to 1. Most ask for one, or for none."""
    name, description = aspect.name.lower(), (aspect.description or aspect.name).lower()
    head = _AFTER_THE_HEAD.sub("", description) or description
    asked = embed([_BEFORE_THE_HEAD.sub("", name), description, head])
    cosines = np.array([(asked @ embed(move.names).T).max() for move in MOVES])
    strength = np.clip((cosines.max() - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
    shares = np.exp(_RIVALRY * cosines) / np.exp(_RIVALRY * cosines).sum()
    return dict(zip(MOVES, (strength * shares).tolist(), strict=True))

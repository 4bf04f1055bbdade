"""A binary aspect is put to the judge twice: of the best passages together, and of each alone."""

from collections.abc import Mapping, Sequence

from scipy.special import expit

from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.questions import closed_question
from sumsift.matrix.answering.search import FOR_FACTS, Hit, Searcher
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.settings import ChooseSettings
from sumsift.matrix.table import Cell

_CONTEXT_WORDS = 130
_JUDGED_ALONE = 4
# The judge leans to yes, and the best of several passages leans further.
_LEAN = 0.6
_CLEAR_YES, _CLEAR_DENIAL = 1.5, -2.5
_SILENT = "The paper does not mention it. The quote is only the closest passage."


def search(searcher: Searcher, aspect: Aspect) -> list[Hit]:
    return searcher.best(aspect, searcher.scores(aspect, FOR_FACTS), FOR_FACTS)


def leads(searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> list[Lead]:
    """The answer yes, with its log odds and the passage that best shows it, or shows it wrong."""
    question = closed_question(aspect)

    def odds(prompt: str) -> float:
        yes, no = searcher.toolkit.judge(prompt, ["yes", "no"])
        return yes - no

    context, asked = searcher.context(hits, _CONTEXT_WORDS), question[0].lower() + question[1:]
    together = odds(f"{context}\n\nBased on the text above, {asked}\nOPTIONS:\n- yes\n- no")
    alone = [odds(f"{it.passage.in_full}\n\n{question} yes or no") for it in hits[:_JUDGED_ALONE]]
    score = together + max(alone) - _LEAN
    if score > 0:
        shown = alone.index(max(alone))
    else:
        shown = alone.index(min(alone)) if min(alone) < _CLEAR_DENIAL else 0
    return [Lead(value="yes", score=score, evidence=hits[shown].passage.evidence)]


def cells(findings: Sequence[Finding], settings: ChooseSettings) -> list[Cell]:
    return [_cell(finding.leads[0]) for finding in findings]


def by_silence(findings: Mapping[str, Finding]) -> dict[str, Cell]:
    """Papers say what they did, and not what they left undone. So where some say yes, to be silent
    is to say no. Where none does, the question may not even apply."""
    if not any(lead.score > _CLEAR_YES for each in findings.values() for lead in each.leads):
        return {}
    return {
        id: Cell.listing(["no"], evidence=each.passages[:1], confidence=0.6, note=_SILENT)
        for id, each in findings.items()
        if not each.leads
    }


def _cell(yes: Lead) -> Cell:
    return Cell.listing(
        ["yes" if yes.score > 0 else "no"],
        evidence=(yes.evidence,),
        confidence=float(expit(0.6 * abs(yes.score))),
    )

"""FEQA (Durmus et al., 2020): ask about the summary, and see whether the source answers alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from sumsift.language.answering import Answerer
from sumsift.language.asking import Asker, Span
from sumsift.language.words import stems
from sumsift.metrics.answer_spans import answer_spans
from sumsift.metrics.sample import Sample, Scores

MOST_QUESTIONS = 6
_ON_TARGET_F1 = 80


def token_f1(expected: str, given: str) -> float:
    ours, theirs = (
        Counter(word for word in stems(text) if word not in ("a", "an", "the"))
        for text in (expected, given)
    )
    shared = (ours & theirs).total()
    return 200 * shared / (ours.total() + theirs.total()) if shared else 0.0


class Feqa:
    def __init__(self, ask: Asker, answer: Answerer) -> None:
        self._ask, self._answer = ask, answer

    def __call__(self, samples: Sequence[Sample]) -> list[Scores]:
        """A summary that gives no question scores 0, as in the original."""
        by_sample = [answer_spans(sample.summary, MOST_QUESTIONS) for sample in samples]
        spans = [span for each in by_sample for span in each]
        sources = [
            sample.source for sample, each in zip(samples, by_sample, strict=True) for _ in each
        ]
        questions = self._questions(spans)
        exchanges = (
            {
                "question": question,
                "summary_answer": span.text,
                "source_answer": answer.text,
                "f1": token_f1(span.text, answer.text),
            }
            for span, question, answer in zip(
                spans, questions, self._answer(questions, sources), strict=True
            )
        )
        return [_scores(list(islice(exchanges, len(each)))) for each in by_sample]

    def _questions(self, spans: list[Span]) -> list[str]:
        """The model's question if the summary's own sentence answers it with the span.

        Otherwise a faithful summary would lose points for a question about something else.
        """
        written = self._ask(spans)
        echoes = self._answer(written, [span.sentence for span in spans])
        return [
            question if token_f1(span.text, echo.text) >= _ON_TARGET_F1 else span.gap_question()
            for span, question, echo in zip(spans, written, echoes, strict=True)
        ]


def _scores(exchanges: list[Scores]) -> Scores:
    mean = fmean(each["f1"] for each in exchanges) if exchanges else 0.0
    return {"feqa": mean, "feqa_questions": exchanges}

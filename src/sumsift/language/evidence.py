"""Finding the sentences of a text, however long, that bear on a claim."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sumsift.language.sentences import split_sentences
from sumsift.language.words import WORD, content_stems, ngrams, stems

_LONGEST_SENTENCE_WORDS = 80
_PHRASE_WEIGHT = 0.5
# What a word is still worth to a second sentence, which may say more about it.
_REPEAT_WEIGHT = 0.3

_SPACE_BEFORE_MARK = re.compile(r" (?=[.,;:!?%)]|n't\b|['’](?:s|re|ve|ll|d|m)\b)|(?<=[($£]) ")
_MISSING_SPACE = re.compile(r"(?<=[a-z0-9]{2}[.!?])(?=[A-Z\"][A-Za-z ])")


def statements(text: str) -> list[str]:
    """Sentences as a model expects them: not tokenized, and none too long for its window."""
    tidy = _MISSING_SPACE.sub(" ", _SPACE_BEFORE_MARK.sub("", re.sub(r"[^\S\n]+", " ", text)))
    return [piece for sentence in split_sentences(tidy) for piece in _pieces(sentence)]


def _pieces(sentence: str) -> Iterator[str]:
    starts = [word.start() for word in WORD.finditer(sentence)]
    if starts:
        count = -(-len(starts) // _LONGEST_SENTENCE_WORDS)
        cuts = [starts[len(starts) * piece // count] for piece in range(1, count)]
        for start, end in zip([0, *cuts], [*cuts, len(sentence)], strict=True):
            yield sentence[start:end].strip()


def _features(text: str) -> set[str | tuple[str, ...]]:
    return {*content_stems(text), *ngrams(stems(text), 2)}


class Evidence:
    def __init__(self, text: str) -> None:
        self.sentences = statements(text)
        self._tokens = [tuple(stems(sentence)) for sentence in self.sentences]
        self._features = [_features(sentence) for sentence in self.sentences]
        self._runs = {run for tokens in self._tokens for run in _runs(tokens)}
        self._spread = Counter(feature for features in self._features for feature in features)

    def passage(self, claim: str, most_words: int) -> str:
        """The sentences that between them share most with the claim, in the text's order.

        The closest sentence is always given, however long.
        """
        worth = {
            feature: (1 if isinstance(feature, str) else _PHRASE_WEIGHT) / spread**0.5
            for feature in _features(claim)
            if (spread := self._spread[feature])
        }
        shared = {
            index: sorted(features & worth.keys(), key=str)
            for index, features in enumerate(self._features)
        }
        chosen: list[int] = []
        while shared:
            best = max(shared, key=lambda index: sum(map(worth.__getitem__, shared[index])))
            chosen.append(best)
            most_words -= len(self._tokens[best])
            for feature in shared.pop(best):
                worth[feature] *= _REPEAT_WEIGHT
            shared = {i: each for i, each in shared.items() if len(self._tokens[i]) <= most_words}
        return " ".join(self.sentences[index] for index in sorted(chosen))

    def share_of_words(self, claim: str) -> float:
        """The share of the claim's content words that the text has."""
        return _share([each in self._spread for each in content_stems(claim) or stems(claim)])

    def share_of_wording(self, claim: str) -> float:
        """The share of the claim's runs of two and three words that the text has."""
        found = [run in self._runs for run in _runs(stems(claim))]
        return _share(found) if found else self.share_of_words(claim)


def _runs(tokens: Sequence[str]) -> list[tuple[str, ...]]:
    return [*ngrams(tokens, 2), *ngrams(tokens, 3)]


def _share(found: Sequence[bool]) -> float:
    return sum(found) / len(found) if found else 0.0

"""A vocabulary of lower-cased words, for the models that start from nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Self

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from sumsift.corpus.rows import Row
from sumsift.language.sentences import split_sentences
from sumsift.shares import equal_shares
from sumsift.summarizers.base import Example
from sumsift.summarizers.settings import TextSettings

SPECIAL_WORDS = ("<s>", "<pad>", "</s>", "<unk>")
START, PAD, END, UNKNOWN = range(len(SPECIAL_WORDS))

_FILE = "tokenizer.json"
# A character of a script without spaces; a word, with its apostrophes; any other mark.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\w&&[^{_UNSPACED}]]"
_WORD = rf"[{_UNSPACED}]\p{{M}}*|{_LETTER}+(?:['’]{_LETTER}+)*|\S"


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = [*SPECIAL_WORDS, *words]
        self.ids = {word: number for number, word in enumerate(self._words)}
        self.tokenizer = Tokenizer(models.WordLevel(self.ids, SPECIAL_WORDS[UNKNOWN]))
        self.tokenizer.normalizer = normalizers.BertNormalizer(strip_accents=False)
        self.tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_WORD), "removed", invert=True)
        self.tokenizer.decoder = decoders.WordPiece()

    def __len__(self) -> int:
        return len(self._words)

    @classmethod
    def of(cls, rows: Iterable[Row], size: int, text: TextSettings) -> Self:
        """The commonest words in what a model would read of these rows."""
        reader, counts = cls([]), Counter[str]()
        for row in rows:
            counts.update(word for word, _ in reader._source(row, text.max_source_tokens))
            counts.update(reader.split(row.summary)[: text.max_summary_tokens])
        return cls([word for word, _ in counts.most_common(size - len(SPECIAL_WORDS))])

    @classmethod
    def load(cls, folder: Path) -> Self:
        ids = Tokenizer.from_buffer((folder / _FILE).read_bytes()).get_vocab()
        return cls(sorted(ids, key=ids.__getitem__)[len(SPECIAL_WORDS) :])

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / _FILE))

    def split(self, text: str) -> list[str]:
        lowered = self.tokenizer.normalizer.normalize_str(text)
        return [word for word, _ in self.tokenizer.pre_tokenizer.pre_tokenize_str(lowered)]

    def example(self, row: Row, text: TextSettings, *, copies: bool) -> Example:
        """With `copies`, the source's unknown words get ids past the vocabulary's end."""
        placed = self._source(row, text.max_source_tokens) or [(SPECIAL_WORDS[UNKNOWN], 0)]
        unknown = dict.fromkeys(word for word, _ in placed if copies and word not in self.ids)
        extra_ids = {word: len(self) + number for number, word in enumerate(unknown)}

        def ids(words: Iterable[str]) -> list[int]:
            return [self.ids.get(word, extra_ids.get(word, UNKNOWN)) for word in words]

        numbers: dict[int, int] = {}
        return Example(
            source=ids(word for word, _ in placed),
            target=[*ids(self.split(row.summary)), END][: text.max_summary_tokens],
            sentences=[numbers.setdefault(sentence, len(numbers)) for _, sentence in placed],
            unknown_words=tuple(unknown),
        )

    def text(self, ids: Iterable[int], unknown_words: Sequence[str] = ()) -> str:
        words = [
            self._words[number] if number < len(self) else unknown_words[number - len(self)]
            for number in ids
            if number >= len(SPECIAL_WORDS)
        ]
        return str(self.tokenizer.decoder.decode(words))

    def _source(self, row: Row, limit: int) -> list[tuple[str, int]]:
        """Each word with its sentence's number. The documents share `limit` evenly."""
        documents, first = [], 0
        for document in row.documents:
            sentences = split_sentences(document)
            placed = (
                (word, number)
                for number, sentence in enumerate(sentences, first)
                for word in self.split(sentence)
            )
            documents.append(list(islice(placed, limit)))
            first += len(sentences)
        shares = equal_shares([len(words) for words in documents], limit)
        return list(chain.from_iterable(map(islice, documents, shares)))

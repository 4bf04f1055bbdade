"""Word vectors: pretrained, trained on the papers at hand, or from a file."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.language.words import words
from sumsift.papers.rows import Row

Vector = NDArray[np.float32]

PRETRAINED_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = 1
"""Raised whenever trained vectors change, so that cached and stored ones are not reused."""

_TABLE = "embeddings.word_embeddings.weight"
_WORDS_TO_TRAIN_ON = 3_000_000
_WORDS_OF_A_LARGE_CORPUS = 50_000


class WordVectors:
    def __init__(self, size: int, lookup: Callable[[str], Vector | None]) -> None:
        self._size, self._lookup = size, lookup
        self._known: dict[str, Vector] = {}

    def of(self, wanted: Sequence[str]) -> Vector:
        """A row of length 1 for each word, and of zeros for a word that has no vector."""
        for word in wanted:
            if word not in self._known:
                found = self._lookup(word)
                if found is None or not 0 < (norm := np.linalg.norm(found)) < np.inf:
                    found, norm = np.zeros(self._size, np.float32), np.float32(1)
                self._known[word] = found / norm
        rows = [self._known[word] for word in wanted]
        return np.array(rows, dtype=np.float32).reshape(len(wanted), self._size)


def pretrained_vectors(model: Model) -> WordVectors:
    """The input table of a small BERT, read without torch. A word is the mean of its pieces."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    def file(name: str) -> str:
        try:
            return str(hf_hub_download(model.name, name, revision=model.revision))
        except OSError as error:
            raise InputError(
                f"The word vectors in {model.name} could not be downloaded. Check the network, "
                "or set vectors to `train` or to a file."
            ) from error

    tokenizer = Tokenizer.from_file(file("tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(file("model.safetensors"), "numpy") as weights:
        table = weights.get_tensor(_TABLE)
    # All rows share one large component, which would make every two words alike.
    table = table - table.mean(axis=0)
    unknown = tokenizer.token_to_id("[UNK]")

    def lookup(word: str) -> Vector | None:
        pieces = tokenizer.encode(word, add_special_tokens=False).ids
        return table[pieces].mean(axis=0) if pieces and unknown not in pieces else None

    return WordVectors(table.shape[1], lookup)


def train_vectors(rows: Iterable[Row], path: Path) -> None:
    """word2vec on the papers, saved in its binary format. The papers' order plays no part."""
    from gensim.models import Word2Vec

    papers = [row.paper for row in sorted(rows, key=lambda row: row.digest)]
    sentences = [words(sentence.text) for paper in papers for sentence in paper.sentences]
    if not (total := sum(map(len, sentences))):
        raise InputError("The papers hold no words to train vectors on. Use `pretrained`.")
    # word2vec's defaults, except that a few papers need more passes and keep their rare words.
    # One worker, since several make the result differ from run to run.
    model = Word2Vec(
        sentences,
        epochs=min(max(_WORDS_TO_TRAIN_ON // total, 5), 50),
        min_count=5 if total > _WORDS_OF_A_LARGE_CORPUS else 1,
        workers=1,
        seed=1,
    )
    model.wv.save_word2vec_format(str(path), binary=True)


def load_vectors(path: Path) -> WordVectors:
    """word2vec's text or binary (.bin) format, or GloVe's, gzipped or not. Never a pickle."""
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_any

    try:
        with open_any(str(path), "rb") as file:
            header = file.readline(1 << 16).split()
        vectors: Any = KeyedVectors.load_word2vec_format(
            str(path),
            binary=".bin" in path.suffixes,
            no_header=not (len(header) == 2 and all(map(bytes.isdigit, header))),
            unicode_errors="replace",
        )
    except (OSError, EOFError, ValueError, TypeError, MemoryError) as error:
        raise InputError(
            f"{path} is not a file of word vectors ({str(error)[:80]}). Give one in word2vec's "
            "or GloVe's text format, or word2vec's binary format with a name that ends in .bin."
        ) from error

    def lookup(word: str) -> Vector | None:
        spellings = (word, word.capitalize(), word.upper())
        return next((vectors[each] for each in spellings if each in vectors), None)

    return WordVectors(vectors.vector_size, lookup)

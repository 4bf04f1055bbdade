"""How cells are filled. The defaults of ranking and choosing are the published values."""

from pathlib import PurePath
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from sumsift.language.chat import ServerSettings
from sumsift.settings import Settings

Method = Literal["answer", "best", "greedy", "ilp", "ilp+", "global"]

PRETRAINED = "pretrained"
TRAINED = "train"


class RankSettings(Settings):
    relevance: Literal["tfidf", "vectors"] = "tfidf"
    """Of a sentence to an aspect: by the words they share, or by the nearest word vectors."""
    expansion: Literal["none", "cooccur", "cooccur+"] | None = None
    """By default cooccur+ with tfidf, and none with vectors."""
    query_bias: float = Field(0.95, gt=0, le=1)
    """LexRank's d: the share of a score that comes from relevance."""
    threshold: float = Field(0.2, ge=0, le=1)
    """Two sentences whose cosine is below this are not joined in the graph."""
    largest_cosines: int = Field(8, ge=1)
    """How many cosines between words make a sentence's relevance by vectors."""

    @property
    def expands_by(self) -> str:
        return self.expansion or ("cooccur+" if self.relevance == "tfidf" else "none")


class ChooseSettings(Settings):
    method: Method = "answer"
    """`answer` gives each type of aspect its kind of answer. The others quote whole sentences."""
    words: int = Field(30, ge=1, le=1000)
    """The most words in a cell. `answer` lets a description have twice as many."""
    candidates: int = Field(30, ge=1, le=200)
    """A cell is chosen from this many of its paper's best sentences that fit."""
    comparability: float = Field(0.2, ge=0, le=1)
    """For answer, ilp+ and global: the weight of likeness to the other rows."""
    redundancy: float = Field(0.0, ge=0, le=1)
    """For ilp, ilp+ and global: the weight against like sentences in one cell."""
    weigh_by_length: bool = True
    """A sentence counts by its share of the cell, so that fragments have no edge."""
    solver_seconds: float = Field(10.0, gt=0)
    """The time limit for one cell. A cell that reaches it says so."""

    @property
    def description_words(self) -> int:
        return 2 * self.words

    @property
    def compares(self) -> bool:
        return self.method in ("ilp+", "global")

    @property
    def importance(self) -> float:
        return 1 - self.redundancy - self.comparability * self.compares

    @model_validator(mode="after")
    def _weights_leave_room(self) -> Self:
        if self.importance < -1e-9:
            raise ValueError("comparability and redundancy add up to more than 1. Lower one")
        return self


class ModelNames(Settings):
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """Finds passages by their meaning. Each of the three is a hub name or a folder."""
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """Orders the passages that were found."""
    judge: str = "google/flan-t5-base"
    """Weighs items, options, and yes against no. It must be a T5 that follows instructions."""


class MethodSettings(ChooseSettings, RankSettings):
    models: ModelNames = ModelNames()
    server: ServerSettings | None = None
    """Your own OpenAI-compatible server, to word the answers. By default nothing is sent away."""

    @model_validator(mode="before")
    @classmethod
    def _a_ranking_asks_for_quotes(cls, fields: Any) -> Any:
        is_ranked = isinstance(fields, dict) and fields.keys() & {"relevance", "expansion"}
        return {"method": "greedy", **fields} if is_ranked else fields

    @model_validator(mode="after")
    def _settings_suit_the_method(self) -> Self:
        if self.server and not self.answers:
            raise ValueError(f"a server words answers, and {self.method} only quotes. Drop one")
        if self.answers and (self.relevance != "tfidf" or self.expansion):
            raise ValueError("relevance and expansion are not for the method answer. Drop them")
        return self

    @property
    def answers(self) -> bool:
        return self.method == "answer"

    @property
    def needs_vectors(self) -> bool:
        return self.compares or self.relevance == "vectors"

    def described(self, vectors: str) -> dict[str, Any]:
        """For a matrix to say how it was made."""
        if self.answers:
            models = {role: PurePath(name).name for role, name in self.models}
            worded = {"worded_by": self.server.model} if self.server else {}
            return self.model_dump(include={"method", "words", "comparability"}) | models | worded
        used = {"vectors": PurePath(vectors).name} if self.needs_vectors else {}
        return {
            **self.model_dump(exclude={"models", "server"}),
            "expansion": self.expands_by,
            **used,
        }

import gzip
from math import log, sqrt

import numpy as np
import pytest

import sumsift
from sumsift.language.models import resolve_model
from sumsift.matrix import vectors
from sumsift.matrix.expansion import expanded
from sumsift.matrix.index import MOST_NEIGHBOURS, Index
from sumsift.matrix.lexrank import lexrank
from sumsift.matrix.relevance import by_tfidf, by_vectors


def test_lexrank_equals_a_case_solved_by_hand():
    index = Index(["The cats chase mice.", "A cat chased the birds.", "Fish swim."])
    # cat and chase are in two of three sentences, and every other term is in one.
    common, rare = log(4 / 2.5), log(4 / 1.5)
    cosine = 2 * common**2 / (2 * common**2 + rare**2)
    assert cosine > 0.2
    # Only the first is relevant. With a = 0.05 / (1 + cosine), Equation 1 is
    # p0 = 0.95 + a (p0 + cosine p1) and p1 = a (cosine p0 + p1).
    a = 0.05 / (1 + cosine)
    p0 = 0.95 * (1 - a) / ((1 - a) ** 2 - (a * cosine) ** 2)
    scores = lexrank(index.graph(0.2), by_tfidf(index, ["mice"]), 0.95)
    assert scores == pytest.approx([p0, 1 - p0, 0], abs=1e-10)
    assert lexrank(index.graph(cosine + 0.01), by_tfidf(index, ["mice"]), 0.95) == pytest.approx(
        [1, 0, 0]
    )


def test_lexrank_equals_the_equations_solved_densely():
    random = np.random.default_rng(1)
    terms = [f"t{n}" for n in range(25)]
    sentences = [list(random.choice(terms, random.integers(2, 9))) for _ in range(300)]
    idf = {t: log(301 / (0.5 + sum(t in each for each in sentences))) for t in terms}
    rows = np.array([[each.count(t) * idf[t] for t in terms] for each in sentences])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    similar = np.where(rows @ rows.T >= 0.2, rows @ rows.T, 0)
    query = ["t1", "t1", "t7"]
    relevance = np.array(
        [
            sum(log(each.count(t) + 1) * log(query.count(t) + 1) * idf[t] for t in set(query))
            for each in sentences
        ]
    )
    walk = (similar / similar.sum(axis=1, keepdims=True)).T
    wanted = np.linalg.solve(np.eye(300) - 0.05 * walk, 0.95 * relevance / relevance.sum())

    index = Index([" ".join(each) for each in sentences])
    assert lexrank(index.graph(0.2), by_tfidf(index, query), 0.95) == pytest.approx(wanted)


def test_scores_sum_to_one_with_no_relevant_sentence_and_one_of_stop_words():
    index = Index(["It is so.", "Cats chase mice."])
    assert lexrank(index.graph(0.2), by_tfidf(index, ["dog"]), 0.95) == pytest.approx([0.5, 0.5])


def test_the_graph_stays_sparse_when_every_sentence_is_alike():
    assert Index(["Cats chase mice."] * 600).graph(0.2).nnz == 600 * MOST_NEIGHBOURS


def test_relevance_by_vectors_is_the_mean_of_the_largest_cosines():
    table = {"cat": [1, 0], "lion": [3, 3], "rock": [0, 1], "ice": [-1, 0]}
    known = vectors.WordVectors(2, lambda word: np.array(table[word]) if word in table else None)
    index = Index(["A cat, a lion and a rock.", "Unknown lion.", "Ice.", "It is."])
    wanted = [(1 + sqrt(0.5)) / 2, sqrt(0.5) / 2, 0, 0]
    assert by_vectors(index, ["cat"], known, largest=2) == pytest.approx(wanted)


def test_expansion_adds_five_words_from_the_paper_and_five_from_all():
    own = Index(["Models with aa bb cc dd ee zz.", "A model of aa bb cc dd ee.", "Far far far."])
    other = Index(["Model ff gg hh ii jj."] * 3)
    five, more = ["aa", "bb", "cc", "dd", "ee"], ["ff", "gg", "hh", "ii", "jj"]
    assert expanded(["model"], [own, other], "none")[0] == ["model"]
    assert expanded(["model"], [own, other], "cooccur")[0] == ["model", *five]
    assert expanded(["model"], [own, other], "cooccur+")[0] == ["model", *five, *more]
    assert expanded(["absent"], [own, other], "cooccur+") == [["absent"], ["absent"]]


@pytest.mark.parametrize("name", ["glove.txt", "word2vec.vec", "glove.txt.gz"])
def test_vectors_from_a_file_find_a_sentence_without_the_aspects_word(papers, name):
    text = "3 2\n" * name.endswith(".vec") + "corpora 1 0\nTreebank 1 0.1\nnetwork 0 1\n"
    file = papers.parent / name
    file.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    settings = sumsift.MethodSettings(relevance="vectors", words=10)
    matrix = sumsift.build_matrix(papers, ["Corpora"], settings, word_vectors=file)
    assert "treebank" in matrix.cells["parser"]["Corpora"].text


def test_a_file_that_holds_no_vectors_is_refused(papers):
    with pytest.raises(sumsift.InputError, match=r"tagger\.json is not a file of word vectors"):
        vectors.load_vectors(papers / "tagger.json")


def test_trained_vectors_are_the_same_in_any_order(papers):
    rows, files = sumsift.read_papers(papers), [papers.parent / f"{n}.bin" for n in range(2)]
    vectors.train_vectors(rows, files[0])
    vectors.train_vectors(rows[::-1], files[1])
    assert files[0].read_bytes() == files[1].read_bytes()
    known, unknown = vectors.load_vectors(files[0]).of(["treebank", "giraffe"])
    assert (np.linalg.norm(known), np.linalg.norm(unknown)) == pytest.approx((1, 0))


@pytest.mark.slow
def test_the_default_vectors_know_like_actions():
    known = vectors.pretrained_vectors(resolve_model(vectors.PRETRAINED_MODEL))
    use, utilize, thank = known.of(["use", "utilize", "thank"])
    assert use @ utilize > use @ thank + 0.3

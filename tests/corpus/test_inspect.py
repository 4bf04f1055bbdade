import random

import numpy as np
import pytest

from sumsift.corpus.overlap import Sketches
from sumsift.errors import InputError
from sumsift.pipeline.one_shot.inspection import inspect
from tests.corpus.support import save
from tests.support import tiny
from tests.support.needs import shared


def prose(seed, words=200):
    return [f"w{n}" for n in random.Random(seed).choices(range(5000), k=words)]


def rows_of(*sources):
    return [{"source": " ".join(words), "summary": "s"} for words in sources]


def test_the_figures_of_two_rows_worked_out_on_paper():
    found = inspect(
        [
            {"source": "The cat sat on the mat.", "summary": "the CAT sat down"},
            {"source": ["Dogs bark", "at night"], "summary": ["Bark at!", "Other."]},
        ],
        max_tokens=6,
    )
    assert (found.rows, found.mean_source_words, found.mean_summary_words) == (2, 5, 3)
    assert (found.mean_documents, found.mean_references) == (1.5, 1.5)
    assert found.compression == pytest.approx(10 / 6)
    assert found.novel_1gram_percent == pytest.approx((25 + 0) / 2)
    # "bark at" spans two documents, and so is in neither.
    assert found.novel_2gram_percent == pytest.approx((100 / 3 + 100) / 2)
    assert found.novel_3gram_percent == 50
    assert (found.cut_percent, found.pyramid, found.test) == (50, None, None)


def test_similarities_are_those_of_scikit_learn():
    from sklearn.feature_extraction.text import TfidfVectorizer

    documents = [row["source"] for row in tiny.pairs(30)]
    rows = [{"source": documents[n : n + 3], "summary": "s"} for n in range(0, 30, 3)]
    weigh = TfidfVectorizer().fit(documents).transform

    def mean_cosine(texts):
        return (weigh(texts) @ weigh(texts).T).toarray()[np.triu_indices(len(texts), 1)].mean()

    found = inspect(rows)
    within = np.mean([mean_cosine(row["source"]) for row in rows])
    assert found.inter_document_cosine == pytest.approx(within)
    assert found.inter_row_cosine == pytest.approx(
        mean_cosine([" ".join(row["source"]) for row in rows])
    )
    assert inspect(tiny.pairs(5)).inter_document_cosine is None


def test_chinese_is_compared_by_its_characters():
    found = inspect([{"source": "今天天气很好，我们去公园。", "summary": "天气不好"}])
    assert found.novel_1gram_percent == 25


def test_the_sample_does_not_depend_on_the_order_of_rows():
    rows = tiny.pairs(200)
    forwards, backwards = inspect(rows, sample=20), inspect(rows[::-1], sample=20)
    assert (forwards.rows, forwards.sample_rows) == (200, 20)
    assert forwards == backwards
    assert forwards.mean_source_words == np.mean([len(row["source"].split()) for row in rows])


def test_a_sample_of_long_rows_is_smaller(monkeypatch):
    monkeypatch.setattr("sumsift.corpus.sampling._MOST_CHARACTERS", 3000)
    rows = tiny.pairs(200)
    assert 5 < inspect(rows).sample_rows < 50
    assert inspect(rows) == inspect(rows[::-1])


def test_duplicates_and_leaks_exact_and_near():
    a, b, c, d = map(prose, range(4))
    shouted, edited = [f"{word.upper()}," for word in a], [*b[:100], "new", *b[101:]]
    half = c[:100] + prose(9, 100)
    found = inspect(
        rows_of(a, b, c, shouted, edited, half, a),
        test=rows_of(a, d, d, ["Update:", *c]),
        validation=rows_of(d, b),
    )
    assert (found.exact_duplicates, found.near_duplicates) == (2, 1)
    test = found.test
    assert (test.rows, test.rows_in_train, test.rows_nearly_in_train) == (4, 1, 1)
    assert (test.leaked_train_rows, found.validation.rows_in_train) == (3, 1)


@pytest.mark.parametrize(("kept_words", "near"), [(190, True), (140, False)])
def test_near_means_most_word_triples_shared(kept_words, near):
    sketches = Sketches()  # Jaccard 0.90 and 0.53
    for seed in range(100):
        sketches.add(" ".join(prose(seed)))
        sketches.add(" ".join(prose(seed)[:kept_words] + prose(seed + 500, 200 - kept_words)))
    assert sketches.repeats().near.tolist() == [False, near] * 100


def test_a_models_own_tokens_are_counted_on_request(tiny_bart):
    rows = [{"source": "The ferry anchor.", "summary": "s"}]  # four tokens, and two around them
    cut = [inspect(rows, max_tokens=n, tokenizer=str(tiny_bart)).cut_percent for n in (5, 6)]
    assert cut == [100, 0]
    with pytest.raises(InputError, match=r"no tokenizer\.json"):
        inspect(rows, tokenizer=str(tiny_bart.parent))


def test_a_folder_is_its_train_and_names_what_it_left_out(tmp_path):
    save(tmp_path / "train.csv", tiny.pairs(9))
    save(tmp_path / "test.csv", tiny.pairs(2))
    extra = save(tmp_path / "extra.csv", tiny.pairs(3))
    found = inspect(tmp_path)
    assert (found.rows, found.test.rows_in_train, found.validation) == (9, 2, None)
    assert found.files_left_out == [str(extra)]


@pytest.mark.slow
def test_samsum_has_42_test_dialogues_in_train():
    found = inspect(shared("data/corpora/samsum"))
    assert (found.rows, found.exact_duplicates) == (14_731, 487)
    assert (found.test.rows_in_train, found.validation.rows_in_train) == (42, 47)
    assert (round(found.mean_source_words), round(found.mean_summary_words, 1)) == (94, 20.3)


@pytest.mark.slow
def test_pyramid_is_how_much_of_a_reference_its_source_supports():
    filler = "The weather stayed mild for the rest of the week. " * 60
    source = f"{filler}The council voted on Monday to close the old bridge."

    def pyramid(summary):
        return inspect([{"source": source, "summary": summary}], pyramid=True).pyramid

    assert pyramid("The council voted to close the bridge.") > 70
    assert pyramid("A famous singer cancelled her tour.") < 30

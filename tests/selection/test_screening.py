import random

import numpy as np
import pytest

from sumsift.corpus.rows import Row
from sumsift.selection.clusters import Clusters
from sumsift.selection.screening.screening import screen
from tests.support.prose import CYRILLIC, THAI, prose

ROWS = prose(600)


def screened(rows, vectors=None):
    if vectors is None:
        vectors = np.random.default_rng(0).normal(size=(len(rows), 64)).astype(np.float32)
    clusters = Clusters(np.zeros(len(rows), np.int32), np.zeros(len(rows), np.float32))
    return screen([Row((row["source"],), (row["summary"],)) for row in rows], vectors, clusters)


def kinds(screening):
    return [reason.partition(":")[0] for reason in screening.reasons]


def rewritten(rows, summary):
    return [{**row, "summary": summary(row["summary"], row["source"])} for row in rows]


def shuffled(summary, _):
    words = summary[:-1].split()
    return " ".join(random.Random(0).sample(words, len(words))) + "."


def test_a_clean_corpus_loses_nothing():
    assert screened(ROWS).sound.all()


@pytest.mark.parametrize(
    ("kind", "spoil"),
    [
        ("boilerplate", lambda summary, source: "Click here to read more."),
        ("boilerplate", lambda summary, source: f"{summary} All rights reserved."),
        ("debris", lambda summary, source: f"<p>{summary}</p>"),
        ("unsupported", lambda summary, source: prose(1, seed=source)[0]["summary"]),
        ("copied", lambda summary, source: " ".join(source.split()[:16]) + "."),
        ("cut short", lambda summary, source: " ".join(summary.split()[:-1])),
        ("cut short", lambda summary, source: f"{summary[:-1]}..."),
        ("repetitive", lambda summary, source: f"{summary} {summary}"),
        ("jumbled", shuffled),
        ("odd length", lambda summary, source: " ".join(summary.split()[:3]) + "."),
    ],
)
def test_each_fault_is_named(kind, spoil):
    found = kinds(screened(rewritten(ROWS[:40], spoil) + ROWS[40:]))
    assert found[:40].count(kind) >= 36
    assert set(found[40:]) == {""}


@pytest.mark.parametrize(
    "habit",
    [
        lambda summary, source: summary[:-1],
        lambda summary, source: f"In this paper we show that {summary}",
        lambda summary, source: " ".join(source.split()[:16]) + ".",
    ],
)
def test_a_habit_of_the_corpus_is_no_fault(habit):
    assert screened(rewritten(ROWS, habit)).sound.mean() > 0.97


def test_of_several_copies_the_first_sound_one_stays():
    row = ROWS[0]
    copies = [
        {**row, "summary": f"<p>{row['summary']}"},
        row,
        {**row, "source": row["source"].upper()},
        {**row, "source": f"{row['source']} Again."},
    ]
    assert kinds(screened(copies + ROWS[1:]))[:5] == ["debris", "", "duplicate", "duplicate", ""]


@pytest.mark.parametrize("crowding", [0, 30])
def test_a_rewording_is_found_however_crowded_the_space_is(crowding):
    vectors = np.random.default_rng(0).normal(size=(len(ROWS), 64)).astype(np.float32)
    vectors[7] = vectors[3] + vectors[7] / 10
    assert np.flatnonzero(~screened(ROWS, vectors + crowding).sound).tolist() == [7]


def test_a_summary_that_comes_again_is_a_duplicate_only_if_the_sources_are_alike():
    vectors = np.random.default_rng(0).normal(size=(len(ROWS) + 2, 64)).astype(np.float32)
    vectors[-1] += vectors[3]
    words = ROWS[3]["source"].split()
    others = (random.Random(seed).sample(words, len(words)) for seed in (1, 2))
    again = [{**ROWS[3], "source": " ".join(other)} for other in others]
    assert kinds(screened(ROWS + again, vectors))[-2:] == ["", "duplicate"]


def test_each_language_is_judged_by_its_own_habits_or_not_at_all():
    russian = rewritten(prose(150, seed=1, letters=CYRILLIC), lambda summary, _: summary[:-1])
    russian[0]["summary"] = prose(1, seed=9, letters=CYRILLIC)[0]["summary"][:-1]
    thai = [
        {name: text.replace(" ", "") for name, text in row.items()}
        for row in prose(150, seed=2, letters=THAI)
    ]
    few = [{"source": f"Το κείμενο με αριθμό {n}", "summary": "Άσχετο"} for n in range(1, 11)]
    rows = russian + thai + few + ROWS
    vectors = np.random.default_rng(0).normal(size=(len(rows), 64)).astype(np.float32)
    vectors[:310] = vectors[0]  # as from an encoder that knows none of their letters
    found = screened(rows, vectors)
    assert set(found.languages) == {"ru", "th", "el", "en"}
    assert kinds(found)[0] == "unsupported"
    assert found.sound[1:].mean() > 0.99
    assert np.isnan(found.support).tolist() == [150 <= row < 310 for row in range(len(rows))]


def test_summaries_in_another_language_than_their_sources_are_not_called_unsupported():
    others = prose(len(ROWS), letters=CYRILLIC)
    rows = [{**row, "summary": other["summary"]} for row, other in zip(ROWS, others, strict=True)]
    assert screened(rows).sound.mean() > 0.97


@pytest.mark.parametrize("count", [1, 120])
def test_texts_without_any_word(count):
    assert screened([{"source": "?!", "summary": "…"}] * count).sound.sum() <= 1

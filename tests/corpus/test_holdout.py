import pytest

from sumsift.corpus.holdout import hold_out
from sumsift.corpus.rows import Row
from sumsift.corpus.settings import SplitSettings
from sumsift.errors import InputError

ROWS = [Row((f"text {n}",), ("summary",), {"site": n % 50}) for n in range(4000)]
BOTH = ("validation", "test")


def test_a_row_keeps_its_split_when_rows_are_added_or_moved():
    few, many = (
        hold_out(ROWS[:1000], BOTH, SplitSettings()),
        hold_out(ROWS[::-1], BOTH, SplitSettings()),
    )
    for split in BOTH:
        assert few[split].tolist() == many[split][::-1][:1000].tolist()
        assert many[split].mean() == pytest.approx(0.05, abs=0.01)
    assert not (many["validation"] & many["test"]).any()


def test_a_group_stays_together():
    test = hold_out(ROWS, ["test"], SplitSettings(group_column="site", holdout=0.2))["test"]
    assert 0 < test.sum() < len(ROWS)
    assert test.reshape(-1, 50).std(axis=0).max() == 0


def test_a_tiny_corpus_still_gives_each_split_a_row():
    assert [mask.sum() for mask in hold_out(ROWS[:3], BOTH, SplitSettings()).values()] == [1, 1]
    with pytest.raises(InputError, match="too few different sources"):
        hold_out(ROWS[:2], BOTH, SplitSettings())


def test_an_unknown_group_column_lists_the_real_ones():
    with pytest.raises(InputError, match="other columns are: site"):
        hold_out(ROWS, BOTH, SplitSettings(group_column="domain"))

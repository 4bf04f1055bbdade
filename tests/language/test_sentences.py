import pytest

from sumsift.language.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee et al. met J. Smith, e.g. in Fig. 3.", "It cost $3.50."],
        ['"Why?" he asked.', "Nobody knew!", 'She said "Go."', "They went."],
        ["tokenised text ends here .", "and goes on in lower case ."],
        ["We left at 9 a.m. and saw No. 10.", "He said no.", "So did I.", "Then it rained."],
        ["今天下雨。", "明天晴。"],
    ],
)
def test_sentences_come_apart_where_a_reader_would_part_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences("Amy: hi\r\n\r\nBob: hello\n") == ["Amy: hi", "Bob: hello"]

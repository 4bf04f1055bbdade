import pytest

from tests.support.papers import PARSER, TAGGER, use_spacy_model, write_json


@pytest.fixture
def papers(tmp_path):
    write_json(tmp_path / "papers/tagger.json", TAGGER, "A Tagger", authors=["Ann Lee"], year=2019)
    write_json(tmp_path / "papers/parser.json", PARSER, "A Parser")
    return tmp_path / "papers"


@pytest.fixture
def spacy_model(monkeypatch):
    use_spacy_model(monkeypatch)

"""Folders, patterns and addresses."""

import ssl
import subprocess

import pytest

from sumsift.errors import InputError, StoreError
from tests.corpus.servers import serving
from tests.corpus.support import read, save, texts
from tests.support import tiny
from tests.support.needs import program

ROWS = tiny.pairs(12)


def pairs(rows):
    return [(row["source"], row["summary"]) for row in rows]


def test_files_folders_patterns_and_pairs_wherever_they_are(tmp_path, published):
    served = tmp_path / "served"
    save(served / "shards/b.csv.gz", ROWS[4:8])
    save(served / "shards/a.jsonl", ROWS[:4])
    save(served / "shards/more/c.jsonl", ROWS[8:])
    save(served / "shards/README.md", "# Our corpus")
    save(served / "shards/._a.jsonl", b"\0\5")
    save(served / "x.source", "a\nb\n")
    save(served / "x.target", "c\nd\n")
    root = published()
    assert texts(read(f"{root}/shards")) == texts(read(f"{root}/shards/")) == pairs(ROWS)
    assert texts(read(f"{root}/shards/a.jsonl")) == pairs(ROWS[:4])
    assert texts(read(f"{root}/shards/*.jsonl")) == pairs(ROWS[:4])
    assert texts(read(f"{root}/**/*.jsonl")) == pairs(ROWS[:4] + ROWS[8:])
    assert texts(read(f"{root}/sha*")) == pairs(ROWS)
    assert texts(read(f"{root}/x.source")) == texts(read(f"{root}/x.*")) == [("a", "c"), ("b", "d")]
    for absent in ("absent.csv", "*.parquet"):
        with pytest.raises(InputError, match=r"no file|No file"):
            read(f"{root}/{absent}")


def test_a_folder_with_splits_gives_one_of_them(tmp_path, published):
    save(tmp_path / "served/data/train-00000-of-00002.parquet", ROWS[:4])
    save(tmp_path / "served/data/train-00001-of-00002.parquet", ROWS[4:8])
    save(tmp_path / "served/data/test-00000-of-00001.parquet", ROWS[8:])
    root = published()
    assert texts(read(root)) == pairs(ROWS[:8])
    assert texts(read(root, "test")) == pairs(ROWS[8:])
    with pytest.raises(InputError, match="none for validation"):
        read(root, "validation")


def test_a_folder_that_datasets_saved(tmp_path):
    from datasets import Dataset, DatasetDict, load_from_disk

    splits = {"train": Dataset.from_list(ROWS[:8]), "test": Dataset.from_list(ROWS[8:])}
    DatasetDict(splits).save_to_disk(tmp_path, num_shards={"train": 2, "test": 1})
    load_from_disk(tmp_path)["train"].map(lambda row: row)  # leaves a cache file there
    assert texts(read(tmp_path)) == pairs(ROWS[:8])
    assert texts(read(tmp_path / "test")) == pairs(ROWS[8:])


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("1.0/train.csv 1.0/test.csv 2.0/train.csv", "several subfolders: 1.0, 2.0"),
        ("a.csv a.jsonl", "both a.csv and a.jsonl"),
    ],
)
def test_a_folder_that_may_hold_its_rows_twice_is_refused(tmp_path, names, message):
    for name in names.split():
        save(tmp_path / name, ROWS)
    with pytest.raises(InputError, match=message):
        read(tmp_path)


def test_brackets_in_a_real_name_are_no_pattern(tmp_path):
    file = save(tmp_path / "data [old]/a [1].csv", ROWS)
    assert len(read(file)) == len(read(file.parent / "*.csv")) == 12


def test_a_download_is_tried_again_and_never_taken_half(tmp_path, web):
    save(tmp_path / "served/my rows.csv", ROWS)
    web.faults[:] = [503, None, "cut"]
    assert texts(read(f"{web.url}/my rows.csv?signature=secret")) == pairs(ROWS)
    assert set(web.requests) == {"/my%20rows.csv?signature=secret"}
    web.faults[:] = [None, "cut", "cut", "cut"]
    with pytest.raises(StoreError, match="Could not download"):
        read(f"{web.url}/my rows.csv")


@pytest.mark.parametrize(("faults", "message"), [([], "no file"), ([403], "refused .403")])
def test_a_refusal_is_the_users_to_mend_and_shows_no_signature(web, faults, message):
    web.faults[:] = faults
    with pytest.raises(InputError, match=message) as raised:
        read(f"{web.url}/a.csv?signature=secret")
    assert "secret" not in str(raised.value)


def test_https_checks_the_certificate(tmp_path, monkeypatch):
    pem = tmp_path / "server.pem"
    arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", tmp_path / "ca.pem"]
    openssl = program("openssl", "needs openssl")
    subprocess.run([openssl, *arguments.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "ca.pem", pem)
    with serving(save(tmp_path / "served/a.csv", ROWS).parent, tls) as server:
        with pytest.raises(InputError, match="not trusted"):
            read(f"{server.url}/a.csv")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert texts(read(f"{server.url}/a.csv")) == pairs(ROWS)


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("hf://datasets/someone/else", "set HF_TOKEN"),
        ("hf://datasets/corpus", "OWNER/NAME"),
        ("gs://bucket/a.csv", "not a path"),
    ],
)
def test_a_wrong_address_is_explained(hub, location, message):
    with pytest.raises(InputError, match=message):
        read(location)

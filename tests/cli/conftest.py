import sys
from types import SimpleNamespace

import pytest

from sumsift.cli.app import main


@pytest.fixture
def cli(monkeypatch, capsys):
    """The command line in this process. An exception that would be a traceback fails the test."""

    def call(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["sumsift", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err)

    return call

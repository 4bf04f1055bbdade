"""What some tests need from outside. Without it they skip, or under CI fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"


def need(found, how_to_get):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how_to_get)
    return found


def program(name, how_to_get):
    folders = [*map(str, TOOLS.glob("*/bin")), os.environ["PATH"]]
    return need(shutil.which(name, path=os.pathsep.join(folders)), how_to_get)


def shared(relative):
    path = ROOT.parent / "shared" / relative
    need(path.exists(), f"needs {relative} in a folder named shared beside the checkout")
    return path

"""Prints what an image installs: pyproject.toml's dependencies, for the variant `cpu` or `gpu`."""

import sys
import tomllib
from pathlib import Path

FAISS = {"cpu": "faiss-cpu", "gpu": "faiss-gpu"}

if (variant := sys.argv[1]) not in FAISS:
    sys.exit(f"VARIANT is {variant!r}. Set it to cpu or gpu.")
project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    # The two builds of faiss overwrite each other's files, so an image never has both.
    print(requirement.replace(FAISS["cpu"], FAISS[variant]))

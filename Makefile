PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder

.PHONY: demo install test test-quick lint lock check-image check-gpu-lock

demo: install
	$(BIN)/sumsift demo

install: .venv/.installed

# Three processes for two cores, because the slow tests also wait on Ray and on servers.
test: .venv/.installed-test
	ops/install-test-tools.sh
	$(PYTEST) --numprocesses 3

test-quick: .venv/.installed-test
	$(PYTEST) --numprocesses 2 -m "not slow"

lint: .venv/.installed-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# These two take minutes and gigabytes, so CI leaves them out. See docs/image.md.
check-image:
	ops/image/check-cpu.sh

check-gpu-lock:
	ops/image/check-gpu-lock.sh

# Pins what pyproject.toml resolves to today.
lock:
	rm -rf build/lock && $(PYTHON) -m venv build/lock
	build/lock/bin/pip install --quiet $$(grep ^torch== requirements.lock) ".[test]"
	build/lock/bin/pip freeze --exclude sumsift | sed 's/+.*//' > requirements.lock
	rm -rf build/lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "sumsift needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing sumsift into .venv; the first time, this takes a few minutes."
	$(PIP) --constraint requirements.lock --editable .
	touch $@

.venv/.installed-test: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) --constraint requirements.lock --editable ".[test]"
	touch $@ .venv/.installed

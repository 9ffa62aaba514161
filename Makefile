PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
# These kill real processes, drive a browser or replay real games, so they have a target of their own.
TRIALS ?= tests/faults tests/web/test_browser.py tests/conformance

.PHONY: demo test trials lint

demo: .venv/installed
	$(BIN)/nomicbot demo $(ARGS)

test: .venv/installed-dev
	$(PYTEST) $(addprefix --ignore=,$(TRIALS)) $(ARGS)

trials: .venv/installed-dev
	$(PYTEST) $(TRIALS) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q nomicbot
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q nomicbot
	touch $@ .venv/installed

PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench check-deploy

demo: .venv/installed
	@scripts/system-packages postgresql
	@PATH="$(CURDIR)/$(BIN):$$PATH" scripts/demo

test: .venv/installed-dev
	@scripts/system-packages postgresql pgbouncer
	$(BIN)/pytest -q -n 3

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-dev
	@scripts/system-packages postgresql
	$(BIN)/python -m benchmarks

check-deploy: .venv/installed-dev
	@PATH="$(CURDIR)/$(BIN):$$PATH" deploy/check

$(BIN)/pip:
	$(PYTHON) -m venv .venv || { echo "Python 3.11+ with venv is needed (Debian: apt install python3-venv)"; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed

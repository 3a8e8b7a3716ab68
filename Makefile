PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.PHONY: run cards test test-all check bench

# make run ARGS="--host 0.0.0.0" also serves phones on the same network.
run: .venv/installed
	@$(BIN)/cardsite serve $(ARGS)

# Downloads Altered's full catalogue. ARGS="--language en --language fr" also brings the French.
cards: .venv/installed
	@$(BIN)/cardsite import_cards altered --download $(ARGS)

# The quick tests. test-all adds the slow kinds, and those in a browser.
test: .venv/installed-test
	$(PYTEST) -m "not slow and not browser" $(ARGS)

test-all: .venv/installed-test
	$(PYTEST) $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cardsite makemigrations --check --dry-run

bench: .venv/installed-test
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cardsite needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/installed

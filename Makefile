PYTHON ?= python3
BIN := .venv/bin

.PHONY: test test-firefox test-clients test-windows check docs demo

test: .venv/dev
	$(BIN)/python -m pytest

# The real agent CLIs against a mock server on loopback. Needs Linux, npm and unshare.
test-clients: .venv/dev
	npm install --prefix tests/clients --no-package-lock --no-audit --no-fund
	$(BIN)/python -m pytest tests/clients

# The tests, or only those in TESTS, on Windows' Python under Wine. The script says what it needs.
test-windows:
	PYTHON=$(PYTHON) sh tests/wine/run.sh $(TESTS)

# The site's tests in the system's Firefox. Playwright 1.66 sends a command that Firefox 153 lacks.
test-firefox: .venv/dev
	$(BIN)/python -m pip install --quiet --upgrade --target .venv/firefox "playwright==1.60.*"
	HUB_BROWSER=firefox PYTHONPATH=.venv/firefox $(BIN)/python -m pytest tests/site

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict hub

# Rewrites the pages of the manual that are generated from the code.
docs: .venv/base
	$(BIN)/python docs/generate.py

demo: .venv/base
	PATH="$(CURDIR)/$(BIN):$$PATH" sh examples/demo.sh .demo

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

PYTHON ?= python3
BIN := .venv/bin
NODE_CLIENT := clients/examples/node
LOWEST := .venv/lowest
PYTEST := pytest -q -n auto --dist worksteal

# The tests start hundreds of processes, and without cached bytecode each compiles Brelan again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve quick test long engines lowest lint

serve: .venv/installed
	$(BIN)/brelan serve $(FLAGS)

quick: .venv/installed-dev
	$(BIN)/$(PYTEST) --quick $(FLAGS)

test: .venv/installed-dev $(NODE_CLIENT)/node_modules
	$(BIN)/$(PYTEST) -m "not long" $(FLAGS)

# Most play in the browser, short soaks, and faults that have to be waited out.
long: .venv/installed-dev
	$(BIN)/$(PYTEST) -m long $(FLAGS)

# A few moves of each game in Firefox and in WebKit.
engines: .venv/installed-dev
	$(BIN)/pytest -q tests/engines/moves.py $(FLAGS)

# With the oldest libraries that pyproject.toml allows: the quick tests, then those of the libraries that only
# a server or a terminal uses.
lowest: $(LOWEST)/installed
	$(LOWEST)/bin/$(PYTEST) --quick
	$(LOWEST)/bin/$(PYTEST) -m slow tests/core/store tests/core/server/test_web.py \
		tests/core/cli/test_commands.py tests/clients/test_full_screen.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy $(dir $(wildcard docs/examples/*/brelan_*/__init__.py)) clients/examples/python
	$(BIN)/lint-imports
	npx --yes --package typescript@5.9.3 tsc -p clients/tsconfig.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

$(LOWEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tests/support/lowest.py > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/constraints.txt --editable ".[test]"
	touch $@

# Without Node, the one test that needs it is skipped.
$(NODE_CLIENT)/node_modules: $(NODE_CLIENT)/package.json
	if command -v npm >/dev/null; then cd $(NODE_CLIENT) && npm install --no-package-lock --no-audit --no-fund; fi

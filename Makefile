PYTHON ?= python3
BIN := .venv/bin
NODE_CLIENT := clients/examples/node

.PHONY: serve test lint

serve: .venv/installed
	$(BIN)/brelan serve $(FLAGS)

test: .venv/installed-dev $(NODE_CLIENT)/node_modules
	$(BIN)/pytest -q -n auto --dist worksteal $(FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy $(wildcard docs/examples/*/brelan_*) clients/examples/python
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

# Without Node, the one test that needs it is skipped.
$(NODE_CLIENT)/node_modules: $(NODE_CLIENT)/package.json
	if command -v npm >/dev/null; then cd $(NODE_CLIENT) && npm install --no-package-lock --no-audit --no-fund; fi

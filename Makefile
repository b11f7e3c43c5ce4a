PYTHON ?= python3
PYTHONS ?= python3.11 python3.13
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/pytest -q -rfEs -n auto --dist loadfile

.PHONY: run demo test test-slow test-firefox lint editor bench check-install constraints

run: $(READY)
	@$(BIN)/overseer serve --samples

demo: $(READY)
	@$(BIN)/overseer demo

test: $(READY)
	$(PYTEST) -m "not slow"

test-slow: $(READY)
	$(PYTEST) -m slow

# Playwright's driver for a stock Firefox now and then loses track of a page load, so what fails is tried once more.
test-firefox: $(READY)
	$(PYTEST) --firefox tests/web || $(BIN)/pytest -q -rfEs --firefox --last-failed tests/web

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python benchmarks/posting.py
	$(BIN)/python benchmarks/store.py
	$(BIN)/python benchmarks/campaigns.py
	$(BIN)/python benchmarks/lab.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/web.py

# Installs the last commit afresh with each of PYTHONS, from a wheel and from a git URL, and runs it.
check-install:
	$(PYTHON) tests/install/check.py $(PYTHONS)

# Bundles the workshop's editor afresh, from the versions in package.json.
editor: node_modules
	npm run --silent editor

# The editor's parts, and axe-core for the tests.
node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

# Pins whatever is installed in .venv.
constraints:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	$(BIN)/python -m compileall -q src
	touch $@

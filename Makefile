# Every target sets up what it needs in .venv, from a bare Python 3.11 to 3.14.
PYTHON ?= python3
BIN := .venv/bin
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test quick lint bench fuzz openapi pins

run: .venv/has-runtime
	$(BIN)/wordsearch serve $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

# The core, the formats and most routes, on SQLite alone.
QUICK := api checking core formats game generator printing rover schemas toolkit words test_manual.py
SLOW := api/test_books.py api/test_check.py api/test_contract.py api/test_mending.py api/test_sets.py \
	formats/documents/test_worksheets.py generator/test_promises.py checking/test_books.py
quick:
	$(MAKE) test ARGS="$(QUICK:%=tests/%) $(SLOW:%=--ignore tests/%) -k 'not postgresql' $(ARGS)"

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

# ARGS names a parser, and may add libFuzzer's options.
fuzz: .venv/has-dev .venv/has-fuzz
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m tests.fuzz $(ARGS)

openapi: .venv/has-dev
	$(BIN)/python -m tests.api.examples
	$(BIN)/wordsearch openapi > openapi/openapi.json

# Needs uv. ARGS=--upgrade moves to the newest versions.
pins:
	$(PIN) $(ARGS) pyproject.toml --extra postgres --extra pictures --extra tracing -o requirements/runtime.txt
	$(PIN) $(ARGS) --group dev -c requirements/runtime.txt -o requirements/dev.txt
	$(PIN) $(ARGS) --group bench --no-deps -o requirements/bench.txt
	$(PIN) $(ARGS) --group fuzz -o requirements/fuzz.txt

.venv/has-runtime: pyproject.toml requirements/runtime.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements/runtime.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

.venv/has-dev .venv/has-bench .venv/has-fuzz: .venv/has-%: requirements/%.txt .venv/has-runtime
	$(BIN)/pip install --quiet --no-deps --requirement $<
	touch $@

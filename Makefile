PYTHON ?= python3
BIN := .venv/bin

# Without cached bytecode, each worker would compile the engines again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: check test lint bench clean

check: $(BIN)/verify
	$(BIN)/verify check claims/least-squares --verbose --report markdown=reports/least-squares.md --report html=reports/least-squares.html

test: $(BIN)/ruff
	$(BIN)/pytest -n auto

lint: $(BIN)/ruff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(BIN)/ruff
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks.speed

clean:
	rm -rf .venv .verify_cache

$(BIN)/verify: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(BIN)/ruff: $(BIN)/verify
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

BIN := .venv/bin

.PHONY: run test lint bench

run:
	@scripts/setup.sh run
	@exec $(BIN)/onematch serve

test: lint
	$(BIN)/pytest -q -n 2 --dist loadfile

lint:
	@scripts/setup.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench:
	@scripts/setup.sh test
	$(BIN)/python -m benchmarks $(ONLY)

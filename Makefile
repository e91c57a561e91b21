PYTHON ?= python3
BIN := .venv/bin

# Most of what is installed is never imported, so modules are compiled at their first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint docs extension

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/np-cli compare examples/corpus/contest/brackets.cpp examples/corpus/contest/gcd_list.cpp
	$(BIN)/np-cli scan examples/questioned/disguised.cpp --mine examples/corpus/contest
	$(BIN)/np-cli train examples/corpus --output build/examples.npz
	$(BIN)/np-cli scan examples/questioned --model build/examples.npz

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

docs: install
	$(BIN)/python -m np_cli.output.rule_reference > docs/rules.md
	$(BIN)/python -m np_cli.output.move_reference > docs/moves.md
	$(BIN)/python -m np_cli.output.habit_reference > docs/habits.md

extension:
	cd editors/vscode && npm ci --no-audit --no-fund && npm run package

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check
INSTALL_EDITABLE := NP_COMPILE=0 $(INSTALL) --editable

# Most of what is installed is never imported, so modules are compiled at their first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint docs extension

install: .venv/installed

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL_EDITABLE) .
	touch $@

# TensorFlow has no wheel for Intel Macs, Windows on Arm or the newest Pythons.
.venv/installed: .venv/product
	$(INSTALL_EDITABLE) '.[test]'
	$(INSTALL_EDITABLE) '.[lstm]' || echo 'Going on without TensorFlow: the LSTM tests will be skipped.'
	touch $@

demo: .venv/product
	$(BIN)/np-cli compare examples/corpus/contest/brackets.cpp examples/corpus/contest/gcd_list.cpp
	$(BIN)/np-cli scan examples/questioned/disguised.cpp --mine examples/corpus/contest
	$(BIN)/np-cli train examples/corpus --output build/examples.npz
	$(BIN)/np-cli scan examples/questioned --model build/examples.npz

# The product as pip installs it, with its engine compiled where that is possible.
INSTALLED := build/installed
$(INSTALLED): $(shell git ls-files np_core np_cli np_lsp wheel_build) pyproject.toml | .venv/product
	rm -rf $@
	$(INSTALL) --no-deps --target $@ .

test: install $(INSTALLED)
	PYTHONPATH="$(CURDIR)/$(INSTALLED)" $(BIN)/pytest --numprocesses 2 --dist loadgroup --import-mode=append -o 'pythonpath=$(INSTALLED) .' -m 'not interpreted'
	$(BIN)/pytest --numprocesses 2 $(shell git grep -l mark.interpreted tests) -m interpreted

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 np_core np_cli np_lsp

docs: install
	$(BIN)/python -m np_cli.output.rule_reference > docs/rules.md
	$(BIN)/python -m np_cli.output.move_reference > docs/moves.md
	$(BIN)/python -m np_cli.output.habit_reference > docs/habits.md

extension:
	cd editors/vscode && npm ci --no-audit --no-fund && npm run package

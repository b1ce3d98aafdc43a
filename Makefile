# Thin on purpose: the logic lives in wattle/.
PYTHON ?= python3
VENV ?= .venv
BOARD ?= ulx3s-85f
CONFIG ?= full
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest -n auto --dist loadfile

.PHONY: bench setup test test-all lint generate figures bitstream

bench: setup
	@$(BIN)/wattle bench

ifndef SKIP_SETUP
setup: $(VENV)/installed
	@$(BIN)/wattle setup
endif

$(VENV)/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wattle needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch $@

# make test CORE=aes WAVES=1 runs one core's cocotb tests and leaves a waveform.
ifdef CORE
test: setup
	WAVES=$(WAVES) $(BIN)/python -m pytest -s sim/cores/test_$(CORE).py
else
test: lint
	$(PYTEST)
endif

test-all: lint
	$(PYTEST) -m ''

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m wattle.build.lint

generate: setup
	$(BIN)/python -m wattle.generate

bitstream: setup
	$(BIN)/wattle build --board $(BOARD) --config $(CONFIG)

# Thin on purpose: the logic lives in wattle/.
PYTHON ?= python3
VENV ?= .venv
BOARD ?= ulx3s-85f
CONFIG ?= full
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest -n auto --dist loadfile
SWEPT := aes-128-ctr:encrypt aes-128-gcm chacha20-poly1305:encrypt ascon-aead128:encrypt \
	sha-256 shake128 --sizes 16,64,4096

.PHONY: bench setup test test-all lint generate figures calibration bitstream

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
ifndef SKIP_SETUP
	$(BIN)/python -m pip install --quiet --editable '.[test,statistics,takeaway]'
endif
	$(PYTEST) -m ''

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m wattle.build.lint

generate: setup
	$(BIN)/python -m wattle.generate

# record NAME,ARGUMENTS: a failed run leaves the old record.
record = $(BIN)/wattle bench $(2) --json > build/$(1).json && mv build/$(1).json docs/data/

figures: setup
	@mkdir -p build
	$(call record,bench,--all)
	$(call record,bench-sizes,$(SWEPT))
	$(call record,bench-means,'ml-dsa-*:sign' --runs 100 --no-bare)
	$(BIN)/python -m wattle.generate

# The default profile. `make figures` then prices the manual's other tables with it.
calibration: setup
	$(BIN)/wattle calibrate --liberty $(or $(LIBERTY),$(error give LIBERTY=sg13g2_stdcell_typ_1p20V_25C.lib)) \
		--out wattle/energy/profiles/asic-130nm.json --record docs/data/calibration.json
	$(BIN)/python -m wattle.generate

bitstream: setup
	$(BIN)/wattle build --board $(BOARD) --config $(CONFIG)

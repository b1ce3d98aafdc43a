# Thin on purpose: the logic lives in wattle/.
PYTHON ?= python3
VENV ?= .venv
BOARD ?= ulx3s-85f
CONFIG ?= full
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable
PYTEST := $(BIN)/python -m pytest -n auto --dist loadfile
# CI fails if one of these is slower than its record, by both 3 % and 100 cycles.
GUARDED := x25519:agree ecdh-p256:agree ecdsa-p256 rsa:private ml-kem-768 ml-dsa-65 \
	slh-dsa-shake-128f:sign aes-128-gcm bch-127-64 sha-256

.PHONY: bench runtime setup lock test test-all regressions coverage mutants proofs fuzz lint \
	generate figures calibration renew bitstream

bench: runtime
	@$(BIN)/wattle bench

# `runtime` is what the command needs. `setup` adds the test tools.
ifndef SKIP_SETUP
runtime: $(VENV)/installed-runtime
	@$(BIN)/wattle setup

setup: $(VENV)/installed
	@$(BIN)/wattle setup
endif

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wattle needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-runtime: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) .
	@touch $@

$(VENV)/installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[test]'
	@touch $@ $@-runtime

# Needs uv. It keeps each locked version that still fits; UPGRADE=--upgrade takes the newest.
lock:
	uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command 'make lock' --output-file requirements.lock $(UPGRADE)

# make test CORE=aes WAVES=1 runs one core's cocotb tests and leaves an FST waveform.
# SIM=icarus runs them with four states.
ifdef CORE
test: setup
	WAVES=$(WAVES) SIM=$(SIM) $(BIN)/python -m pytest -s sim/cores/test_$(CORE).py
else
test: lint regressions
	$(PYTEST)
endif

test-all: lint regressions
ifndef SKIP_SETUP
	$(INSTALL) '.[test,statistics,takeaway]'
endif
	$(PYTEST) -m '' --resume build/test-all --record=docs/data/test-all.json

regressions: setup
	$(BIN)/wattle bench $(GUARDED) --no-bare --compare docs/data/bench.json --fail-on-regression

coverage: setup
	$(BIN)/python -m sim.quality.coverage

# FRESH=7 draws another sample with that seed. ONLY names folders of rtl/, or mutants to try again.
mutants: setup
	$(BIN)/python -m sim.quality.mutation $(FRESH:%=--fresh %) $(ONLY)

# make fuzz FUZZ_SECONDS=20 SEED=2 ONLY="der edhoc"; by default, ten minutes for each parser.
fuzz: setup
	$(BIN)/python -m sim.fuzz.guided $(FUZZ_SECONDS:%=--seconds %) $(SEED:%=--seed %) $(ONLY)

proofs: setup
	$(BIN)/python -m pytest -n auto -m '' sim/formal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python -m tools.lint

generate: setup
	$(BIN)/python -m tools.generate

figures: setup
	$(BIN)/python -m tools.standards
	$(BIN)/wattle report --out build/report
	cp build/report/measurements.json wattle/records/bench.json
	$(BIN)/python -m tools.secure_boot
	$(BIN)/python -m tools.generate

# The default profile. `make figures` then prices the manual's other tables with it.
calibration: setup
	$(BIN)/wattle calibrate --liberty $(or $(LIBERTY),$(error give LIBERTY=sg13g2_stdcell_typ_1p20V_25C.lib)) \
		--out wattle/energy/profiles/asic-130nm.json --record docs/data/calibration.json
	$(BIN)/python -m tools.generate

# The stale records among these: `cores`, `bitstreams`, or names such as `aes` and `ulx3s-85f`.
renew: setup
	$(BIN)/python -m tools.records $(RECORDS)
	$(BIN)/python -m tools.generate

bitstream: runtime
	$(BIN)/wattle build --board $(BOARD) --config $(CONFIG)

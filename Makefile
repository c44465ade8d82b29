# `make sim` plays and `make test` tests. Each sets up .venv by itself, and installs nothing else.
# docs/testing.md lists every target.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal -ra
# Many tests start `pegboard`, which would otherwise compile its source at every start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: sim test browser-test kit-test broker-test micropython-test system-test lint format \
	bench bench-full ladder soak kill-test flip-test pico-test home-assistant-test install-test \
	linux-test wine-test kit-check hardware constraints

sim: .venv/product
	$(BIN)/pegboard sim $(FLAGS)

test: .venv/test
	$(PYTEST) $(FLAGS) -m "not (broker or micropython or system)"
	@echo "Skipped the tests that need other programs. Each target installs its own, and runs them:"
	@echo "  make browser-test       the pages, in Chromium and Firefox and behind nginx"
	@echo "  make broker-test        MQTT, with Mosquitto"
	@echo "  make kit-test           the circuit board, the case and the guide, with KiCad"
	@echo "  make micropython-test   the firmware, on MicroPython for Unix"
	@echo "  make pico-test          the firmware, on an emulated Pico"
	@echo "  make system-test        the service's unit and the LEDs' library: systemd, rpi_ws281x"

browser-test: .venv/browser
	sh tests/install_programs.sh browser
	$(PYTEST) $(FLAGS) tests/browser

kit-test: .venv/kit
	sh tests/install_programs.sh kit
	$(PYTEST) $(FLAGS) tests/hardware

broker-test micropython-test system-test: %-test: .venv/test
	sh tests/install_programs.sh $*
	$(PYTEST) $(FLAGS) -m $*

# mypy discards a cache that was made for another platform, so each has its own.
lint: .venv/lint .venv/kit
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

format: .venv/lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: .venv/product
	$(BIN)/pegboard bench --check

# The solver plays every code, or 5,000 of them on the three largest levels.
bench-full: .venv/product
	$(BIN)/pegboard bench solver --full --check

# Makes the puzzles anew, and fails if they differ from those in the package.
ladder: .venv/product
	$(BIN)/python -m pegboard.puzzles.author | diff controller/pegboard/puzzles/ladder.txt -

soak: .venv/test
	PEGBOARD_MODEL_STEPS=1000000 $(BIN)/pytest -s tests/model

kill-test: .venv/test
	PEGBOARD_KILLS=200 $(BIN)/pytest -s tests/controller/store/test_kill.py

flip-test: .venv/test
	PEGBOARD_FLIPS=2000 $(BIN)/pytest -s tests/controller/store/test_flips.py

# The firmware on MicroPython's own Pico build, in an emulated RP2040. Needs Debian.
pico-test: .venv/test
	bash tests/pico/prepare.sh
	$(PYTEST) -o python_files='check_*.py' -raP --show-capture=stdout $(FLAGS) tests/pico

# Home Assistant needs a newer Python, which micromamba fetches.
HOME_ASSISTANT ?= $(CURDIR)/.tools/home-assistant
home-assistant-test: .venv/test
	sh tests/install_programs.sh broker
	test -d $(HOME_ASSISTANT) || micromamba create -q -y -p $(HOME_ASSISTANT) -c conda-forge python=3.14 pip
	$(HOME_ASSISTANT)/bin/python -m pip install --quiet --requirement tests/home_assistant/requirements.txt
	HOME_ASSISTANT_PYTHON=$(HOME_ASSISTANT)/bin/python $(BIN)/pytest -s tests/home_assistant/check.py

PYTHONS ?= python3.11 python3.13
install-test: .venv/test
	$(BIN)/python -m tests.install_outside $(PYTHONS)

# The installed service on a real kernel and systemd, in QEMU. Needs root, and Debian on x86-64.
linux-test: .venv/test
	sh tests/linux/run.sh $(FLAGS)

# The wheel on a Windows Python, under Wine. Needs micromamba, and Debian on x86-64.
wine-test: .venv/test
	sh tests/wine/prepare.sh
	$(BIN)/pytest -raP $(FLAGS) tests/wine/check_windows.py

# KiCad's electrical and design rule checks. kicad.sh finds or installs KiCad 9, here and below.
kit-check:
	cd hardware && sh kicad.sh sh check.sh

hardware: .venv/kit
	$(BIN)/python -m hardware.kit

# Pins the versions that .venv holds. controller/install.sh installs these on a Pi.
constraints: .venv/browser .venv/kit .venv/lint
	$(BIN)/python -m pip install --quiet --editable ".[evdev,pi,pico]"
	$(BIN)/python -m pip freeze --all --exclude-editable --exclude pip --exclude uv > constraints.txt

.venv/created:
	$(PYTHON) -m venv .venv
	touch $@

.venv/product: .venv/created pyproject.toml constraints.txt
	$(INSTALL) --disable-pip-version-check --editable .
	touch $@

# Dependency groups need pip 25.1.
.venv/test: .venv/product
	$(INSTALL) --upgrade "pip>=25.1"
	$(INSTALL) --group test
	touch $@

.venv/browser .venv/lint: .venv/%: .venv/test
	$(INSTALL) --group $*
	touch $@

.venv/kit: .venv/test hardware/requirements.txt
	$(INSTALL) --requirement hardware/requirements.txt
	touch $@

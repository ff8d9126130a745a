PYTHON ?= $(firstword $(foreach name,python3.11 python3,$(if $(shell $(name) -c 'print(1)' 2>/dev/null),$(name))))
PORT ?= 8000
BIN := .venv/bin

.PHONY: run setup test lint bench requirements

run: .venv/installed
	@exec $(BIN)/python manage.py serve --port $(PORT)

setup: .venv/installed
	$(BIN)/python manage.py build_models
	$(BIN)/python manage.py prepare

test: .venv/installed-dev
	$(BIN)/python manage.py build_models
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# DATA holds the labelled sets, and INSTALL is a copy of a data folder with news in it; see docs/figures.md.
bench: .venv/installed-peers
	$(BIN)/python -m benchmarks.peers $(DATA) $(INSTALL) $(WORK)

.venv/installed-peers: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[peers]'
	touch $@

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --no-deps -r requirements.txt
	@# On all cores, and once: where Python may not write bytecode, every command would start a second slower.
	-$(BIN)/python -m compileall -qq -j 0 .venv/lib
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --no-compile --no-deps -r requirements-dev.txt
	touch $@

# Pins what pyproject.toml asks for. Needs uv.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
requirements:
	$(COMPILE) -o requirements.txt
	$(COMPILE) --extra dev -c requirements.txt | grep -vxFf requirements.txt > requirements-dev.txt

PYTHON ?= python3
DATA ?= ../shared/data
BIN = .venv/bin
READY = .venv/.ready
# One thread gives the same weights in every run.
BUILD = OMP_NUM_THREADS=1 $(BIN)/python -m kgverb.training.shipped $(DATA)

.PHONY: demo test lint check docs wheel model engines

demo: $(READY)
	@$(BIN)/kgverb describe Q1225 --sample

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy

check: lint test

docs: $(READY)
	$(BIN)/python -m docs.reference

wheel: $(READY)
	rm -rf build dist
	$(BIN)/python -m build --wheel

model: $(READY)
	$(BUILD)

# Enough after an edit of the phrasebook.
engines: $(READY)
	$(BUILD) lpn grammar

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

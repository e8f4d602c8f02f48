# Every target sets up .venv by itself. `make help` lists them.
PYTHON ?= python3
PYTHON_VERSION := $(shell cat .python-version)
PORT ?= 8000
# Each process may take 500 MB.
JOBS ?= auto --maxprocesses=4
BIN := .venv/bin
READY := .venv/installed
BENCHES := $(patsubst bench/%.py,bench-%,$(wildcard bench/[!_]*.py))
# PAGES is a list of files, unless it is the name of one file with a space in it.
FILES = $(if $(shell test -e "$(PAGES)" && echo one),"$(PAGES)",$(PAGES))
# A page or two are done before a second process could start.
PYTEST = $(BIN)/pytest $(if $(PAGES),$(FILES),--numprocesses=$(JOBS))

# Jupyter starts kernels and tools by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Or each kernel would compile leaklab again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help serve book pdf lab check test accept lint format bench pins clean
.NOTPARALLEL:

help: ## list these commands
	@sed -n 's/^\([a-z%-]*\):.*## /make \1: /p' Makefile

serve: book ## build the book and serve it on localhost (PORT=8000)
	@echo "Read the book at http://localhost:$(PORT)/ and stop with Ctrl-C."
	@$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

book: $(READY) ## build the book into _build/html; a warning is an error
	$(BIN)/python -P -m booktools.build --warningiserror --keep-going .

lab: $(READY) ## open the lessons as notebooks in JupyterLab
	bash binder/postBuild
	$(BIN)/jupyter lab

pdf: book ## print the whole book as _build/book.pdf (needs Chromium on PATH)
	$(BIN)/leaklab pdf

check: $(READY) ## check the pages and their prose, then build (PAGES=lessons/copies.md for some, and no build)
	$(PYTEST) --pages --quiet
	$(if $(PAGES),,@$(MAKE) --no-print-directory book)

test: $(READY) ## run every page and every test (PAGES=tests/book for some)
	OMP_NUM_THREADS=1 $(PYTEST)

accept: $(READY) ## record what the pages print now (PAGES=lessons/copies.md for some)
	$(BIN)/pytest --accept --quiet $(FILES)

lint: $(READY) ## run ruff on all code, notebook cells included, then mypy and actionlint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/leaklab lint
	$(BIN)/mypy
	@if command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml; \
		else echo "The workflows were not checked: actionlint is not on PATH."; fi

format: $(READY) ## format all code, notebook cells included
	$(BIN)/ruff format .
	$(BIN)/leaklab lint --fix

bench: ## run every benchmark, even after one misses its target
	@$(MAKE) --keep-going --no-print-directory $(BENCHES)

bench-%: bench/%.py $(READY) ## run one benchmark, such as make bench-pages
	$(BIN)/python $<

# It does not wait for $(READY), which old constraints may have made impossible.
pins: ## rewrite constraints.txt after a change to requirements.txt
	test -x $(BIN)/uv || $(MAKE) $(READY)
	grep -v '^-c' requirements.txt | $(BIN)/uv pip compile - --quiet --universal \
		--python-version $(PYTHON_VERSION) --no-header --no-annotate \
		--output-file constraints.txt \
		$(addprefix --no-emit-package=,leaklab $(shell sed -n 's/==.*//p' requirements.txt))

clean: ## delete the built book and its cache
	rm -rf _build

$(READY): requirements.txt constraints.txt pyproject.toml .python-version
	test -x $(BIN)/pip || "$(PYTHON)" -m venv .venv
	@$(BIN)/python -c 'import sys; v = "$(PYTHON_VERSION)"; sys.exit(sys.version_info < tuple(map(int, v.split("."))) and f"The book needs Python {v}. Delete .venv, and run: make PYTHON=python{v} $(MAKECMDGOALS)")'
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

PYTHON ?= python3
BIN := .venv/bin
# An older wheel, rather than a newer release that would have to be compiled.
INSTALL := -m pip install --quiet --prefer-binary
# A file's tests stay in one process, where they share a browser or a server. There is a
# process for each core already, so the libraries' own threads would only fight over them.
PYTEST := OPENBLAS_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 \
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile
REAL_PICTURES := tests/reading/test_real_pictures.py

.PHONY: demo site test test-pictures test-site test-floors test-windows lint bench

demo: .venv/.has-product
	$(BIN)/flowvision solve samples/classic.png -o demo.solved.png

test: .venv/.has-test
	$(PYTEST) --ignore $(REAL_PICTURES)

# Other people's pictures, from ../shared. They share nothing, so each test may go to any process.
test-pictures: .venv/.has-test
	$(PYTEST) --dist load $(REAL_PICTURES)

# Needs micromamba. The first run compiles OpenCV into ~/.cache/flowvision.
site:
	$(PYTHON) -m app

# The app's own tests, and then the page's with the app behind it.
test-site: site .venv/.has-test
	$(PYTEST) tests/site/test_*.py
	FLOWVISION_TEST_APP=1 $(PYTEST) -m "not server_only" tests/web/test_page*.py

# With the lowest version of each dependency that pyproject.toml allows. Those need Python 3.11.
test-floors:
	$(PYTHON) -m venv .floors
	.floors/bin/python tests/floors.py > .floors/constraints.txt
	.floors/bin/python $(INSTALL) --constraint .floors/constraints.txt --editable '.[test]'
	.floors/bin/python -m pytest $(ARGS)

test-windows: | $(BIN)/python
	tests/windows/under_wine.sh $(ARGS)

lint: .venv/.has-test .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

bench: .venv/.has-product
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-product: pyproject.toml | $(BIN)/python
	$(BIN)/python $(INSTALL) --editable .
	$(BIN)/python -m compileall -q flowvision solver
	touch $@

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python $(INSTALL) --editable '.[$*]'
	$(BIN)/python -m compileall -q flowvision solver
	touch $@

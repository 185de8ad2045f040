# Shortcuts over CMake. On Debian and Ubuntu, each target installs the packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=

configure = cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2)
compile = cmake --build $(1) --parallel $(JOBS) $(2)
sanitized = -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
	-DCMAKE_CXX_FLAGS=-D_GLIBCXX_ASSERTIONS -DSPLINEBAKE_SANITIZE=$(SANITIZERS)
MAKEFLAGS += --no-print-directory

.PHONY: all demo generated test sanitize races current npm native test-npm test-csharp package firefox lint bench bench-wasm fuzz clean

all:
	@.ci/install build
	$(call configure,$(BUILD))
	$(call compile,$(BUILD),--target splinebake)

demo: all
	$(BUILD)/splinebake bake fixtures/iceberg-arena.svg -o $(BUILD)/iceberg-arena.glb

# Copies the tables of settings and flags into the files that repeat them.
generated: all
	node tests/structure/generated.mjs $(BUILD) --write

test:
	@.ci/install build test deb
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD))
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

# Built with clang and no optimisation, so that the pinned bytes are checked with a second compiler too.
sanitize: SANITIZERS = address,undefined,float-cast-overflow
sanitize:
	@.ci/install build test clang
	$(call configure,$(BUILD)-asan,$(sanitized) -DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD)-asan)
	ctest --test-dir $(BUILD)-asan --parallel $(JOBS) --output-on-failure --no-tests=error --label-regex 'unit|cli'

races: SANITIZERS = thread
races:
	@.ci/install build clang
	$(call configure,$(BUILD)-tsan,$(sanitized))
	$(call compile,$(BUILD)-tsan,--target splinebake)
	$(BUILD)-tsan/splinebake bake fixtures -o $(BUILD)-tsan/baked --allow leak --jobs 16 --force --resolution 1000 --colliders convex

# With conda-forge's newest compiler and libraries. Needs micromamba.
current:
	@.ci/install build locales
	.ci/current $(BUILD)-current $(JOBS)

# This and the next need micromamba, and write to $(BUILD)/dist.
npm:
	@.ci/install build cross node
	cli/packaging/make-npm $(BUILD) $(JOBS)

# What each port is held to.
native:
	@.ci/install build test
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target splinebake cli_tests)

test-npm: npm native
	tests/ports/run npm $(BUILD)

test-csharp: native
	SPLINEBAKE_BUILD=$(BUILD) node --test --test-reporter=spec tests/ports/csharp.mjs

package: all
	@.ci/install deb
	cd $(BUILD) && cpack

# The editor's browser tests, which `make test` runs in Chromium.
firefox: all
	@.ci/install test firefox
	SPLINEBAKE=$(abspath $(BUILD))/splinebake SPLINEBAKE_BROWSER=firefox-esr node tests/editor/browser.mjs

lint:
	@.ci/install build test lint
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	.ci/lint $(BUILD) $(JOBS)

bench:
	@.ci/install build test bench
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target splinebake bench_peers)
	python3 tests/bench/run.py $(BUILD) $(BENCH)

bench-wasm: npm
	@.ci/install test bench
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target bench_moves)
	python3 tests/bench/run.py $(BUILD) wasm

fuzz:
	@.ci/install build test clang
	tests/fuzz/run

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-tsan $(BUILD)-current $(BUILD)-cross build-fuzz

# Shortcuts over CMake. On Debian and Ubuntu, each target installs the packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=

configure = cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2)
compile = cmake --build $(1) --parallel $(JOBS) $(2)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test sanitize lint bench fuzz clean

all:
	@.ci/install build
	$(call configure,$(BUILD))
	$(call compile,$(BUILD),--target splinebake)

demo: all
	$(BUILD)/splinebake bake fixtures/iceberg-arena.svg -o $(BUILD)/iceberg-arena.glb

test:
	@.ci/install build test
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD))
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

sanitize:
	@.ci/install build test
	$(call configure,$(BUILD)-asan,-DSPLINEBAKE_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -D_GLIBCXX_ASSERTIONS" \
		-DSPLINEBAKE_SANITIZE=address$(comma)undefined$(comma)float-cast-overflow)
	$(call compile,$(BUILD)-asan)
	ctest --test-dir $(BUILD)-asan --parallel $(JOBS) --output-on-failure --no-tests=error --label-regex 'unit|cli'

lint:
	@.ci/install build test lint
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	.ci/lint $(BUILD) $(JOBS)

bench:
	@.ci/install build test bench
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target splinebake)
	python3 tests/bench/run.py $(BUILD) $(BENCH)

fuzz:
	@.ci/install build test fuzz
	tests/fuzz/run

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-fuzz

comma := ,

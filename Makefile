# Shortcuts over CMake. On Debian and Ubuntu, each target installs the packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=
ARCHIVES = windows-x86_64 linux-x86_64 linux-aarch64 macos-x86_64 macos-aarch64

configure = cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2)
compile = cmake --build $(1) --parallel $(JOBS) $(2)
sanitized = -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
	-DCMAKE_CXX_FLAGS=-D_GLIBCXX_ASSERTIONS -DSPLINEBAKE_SANITIZE=$(SANITIZERS)
node_test = SPLINEBAKE_BUILD=$(BUILD) node --test --test-reporter=spec
MAKEFLAGS += --no-print-directory

.PHONY: all demo generated test sanitize races current package firefox lint bench bench-wasm fuzz clean
.PHONY: dist npm unity native test-dist test-npm test-csharp test-unity test-inkscape test-godot4 lint-workflows
# Each target uses every core already, and several share a folder.
.NOTPARALLEL:

# Without npm, the editor lacks only its 3D view and its ball.
all:
	@.ci/install build
	@.ci/install editor || true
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

# Built with clang and mostly no optimisation, so that the pinned bytes are checked with a second compiler too.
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
	$(BUILD)-tsan/splinebake bake fixtures/*.json fixtures/*.svg fixtures/broken -o $(BUILD)-tsan/baked --allow leak --jobs 16 \
		--force --resolution 1000 --colliders convex
	$(BUILD)-tsan/splinebake bake fixtures/tracks fixtures/skins -o $(BUILD)-tsan/baked --jobs 16 --force --plane xz --colliders seamless

# With conda-forge's newest compiler and libraries. Needs micromamba.
current:
	@.ci/install build locales
	.ci/current $(BUILD)-current $(JOBS)

# All that a release offers, in $(BUILD)/dist. These need micromamba.
dist: npm $(ARCHIVES:%=archive-%) unity

npm:
	@.ci/install build cross node
	cli/packaging/make-npm $(BUILD) $(JOBS)

archive-%:
	@.ci/install build cross
	cli/packaging/make-archive $(BUILD) $(JOBS) $*

unity: archive-windows-x86_64 archive-linux-x86_64 archive-macos-x86_64 archive-macos-aarch64
	@.ci/install llvm
	cli/packaging/make-unity $(BUILD)

# What each port is held to.
native:
	@.ci/install build test
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target splinebake cli_tests)

test-dist: test-npm $(ARCHIVES:%=test-archive-%) test-unity

test-npm: npm native
	tests/ports/run npm $(BUILD)

test-archive-%: archive-% native
	@.ci/install llvm $(if $(filter windows-%,$*),wine) $(if $(filter linux-aarch64,$*),qemu)
	tests/ports/run $* $(BUILD)

test-csharp: all
	@.ci/install node
	$(node_test) tests/ports/csharp.mjs

test-unity: unity all
	@.ci/install node
	SPLINEBAKE_UNITY=1 $(node_test) tests/ports/csharp.mjs

test-inkscape: all
	@.ci/install node inkscape
	SPLINEBAKE=$(abspath $(BUILD))/splinebake $(node_test) tests/ports/inkscape.mjs

# GODOT is the command of any Godot from 4.4 on, which no package of Debian's has.
test-godot4: all
	@.ci/install node
	GODOT='$(GODOT)' SPLINEBAKE=$(abspath $(BUILD))/splinebake $(node_test) --test-concurrency=1 tests/engines/godot.mjs tests/engines/godot_2d.mjs

lint-workflows:
	@.ci/install lint
	tools=$$(.ci/tool actionlint=1.7.12) && "$$tools/bin/actionlint" .github/workflows/*.yml docs/examples/levels.yml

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
	$(call compile,$(BUILD),--target splinebake bench_peers bench_paths bench_crowds)
	python3 tests/bench/run.py $(BUILD) $(BENCH)

bench-wasm: npm
	@.ci/install test bench
	$(call configure,$(BUILD),-DSPLINEBAKE_TESTS=ON)
	$(call compile,$(BUILD),--target splinebake splinebake_library bench_moves)
	python3 tests/bench/run.py $(BUILD) wasm interfaces

fuzz:
	@.ci/install build test clang
	tests/fuzz/run

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-tsan $(BUILD)-current $(BUILD)-cross build-fuzz

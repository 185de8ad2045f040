# shellcheck shell=sh
# What make-npm and make-archive share. They run in the checkout, and set `build` and `jobs` first.
: "${build:?}" "${jobs:?}"
root=$PWD
mkdir -p "$build/dist"
build=$(cd "$build" && pwd)
version=$(sed -n 's/^project(splinebake VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
: "${version:?}"
libraries=$build-cross/libraries
cli/packaging/cross/gather-libraries "$libraries"

# cross_build NAME TARGETS CMAKE_FLAG... builds in $build-cross/NAME.
cross_build() {
    folder=$build-cross/$1 targets=$2
    shift 2
    # shellcheck disable=SC2086
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -DSPLINEBAKE_STANDALONE=ON -DSPLINEBAKE_LIBRARIES="$libraries" \
        -DCMAKE_PROJECT_INCLUDE="$root/cli/packaging/cross/libraries.cmake" \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' ${CMAKE_FLAGS:-} "$@"
    # shellcheck disable=SC2086
    cmake --build "$folder" --parallel "$jobs" --target $targets
}

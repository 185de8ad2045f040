#!/bin/sh
# Builds the documented CMake project outside the checkout, with splinebake from its .deb or through FetchContent.
# Usage: use.sh deb|fetch SOURCE_FOLDER BUILD_FOLDER
set -eux
way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SPLINEBAKE_CACHE="$work/cache"
unset MAKEFLAGS

cp -R "$source/docs/examples" game
mkdir game/cmake/levels
cp "$source/fixtures/race-track.json" "$source/fixtures/chevrons.png" game/cmake/levels

if [ "$way" = deb ]; then
    cpack --config "$build/CPackConfig.cmake" -B package
    dpkg-deb --field package/*.deb Depends | grep libtinyxml2
    dpkg-deb --extract package/*.deb root
    root/usr/bin/splinebake root/usr/share/doc/splinebake/fixtures/platformer.json -o outside.glb
    root/usr/bin/splinebake root/usr/share/doc/splinebake/fixtures/tracks/circuit.json -o circuit.glb
    test -s outside.glb -a -s root/usr/share/splinebake/schemas/level.schema.json
    test -s root/usr/share/doc/splinebake/licences/three.txt -a -s root/usr/share/doc/splinebake/licences/rapier.txt
    timeout 5 root/usr/bin/splinebake edit new.json --no-open | grep http://127.0.0.1
    grep -F 'collider\-width' root/usr/share/man/man1/splinebake.1
    grep -F -e --collider-width root/usr/share/zsh/vendor-completions/_splinebake
    bash -ec '. root/usr/share/bash-completion/completions/splinebake
        COMP_WORDS=(splinebake check --agent) COMP_CWORD=2; _splinebake; [ "$COMPREPLY" = --agent-radius ]'
    libraries=$(dirname "$(find "$work/root" -name libsplinebake.so)")
    test -z "$(nm -D --defined-only "$libraries/libsplinebake.so" | grep -v ' sb_')"
    cc -std=c99 -Iroot/usr/include game/bake_in_memory.c -L"$libraries" -Wl,-rpath,"$libraries" -lsplinebake -o bake_in_memory
    ./bake_in_memory game/cmake/levels/chevrons.png >said
    grep 'rim shows an image/png' said && grep 'rim_collider holds 16.0 m3' said && grep 'stops at x = 9.50' said
    test "$(grep -c holds said)" = 2 -a "$(grep -c . said)" = 4
    test -z "$(find root/usr/include -mindepth 2 -type d)"
    cmake -S "$source" -B alone -G Ninja -DSPLINEBAKE_RUNTIME_ONLY=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_FIND_ROOT_PATH=/nowhere \
        -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    cmake --build alone
    cmake -S game/cmake -B out -G Ninja -DCMAKE_PREFIX_PATH="$work/root/usr"
else
    mkdir repository
    (cd "$source" && cp -R CMakeLists.txt cli lib "$work/repository")
    (cd repository && git init -q -b main && git add . && git -c user.name=test -c user.email=test@localhost commit -q -m copy)
    cmake -S game/cmake -B out -G Ninja -DSPLINEBAKE_URL="file://$work/repository"
fi

cmake --build out --parallel "$(getconf _NPROCESSORS_ONLN)"
cp out/assets/race-track.glb first.glb
cmake --build out | grep 'no work to do'
# The texture is named only in the depfile.
sleep 1
printf 'more' >>game/cmake/levels/chevrons.png
cmake --build out
if cmp -s first.glb out/assets/race-track.glb; then exit 1; fi

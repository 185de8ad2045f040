# Builds all that a release offers, tries it on Linux, Windows and macOS and, for a tag, attaches it to a release.
name: Release
on:
  push:
    branches: [main]
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    # The archives are made of Debian 12's libraries.
    container: debian:12
    timeout-minutes: 180
    env:
      CMAKE_FLAGS: -DSPLINEBAKE_WERROR=ON
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: make test
      - run: make dist test-dist test-inkscape
      - run: node tests/ports/fingerprint.mjs "$PWD/build/splinebake" > fingerprint.txt
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: build/dist
      - uses: actions/upload-artifact@v7
        with:
          name: fingerprint
          path: fingerprint.txt

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, archive: linux-x86_64}
          - {runner: ubuntu-24.04-arm, archive: linux-aarch64}
          - {runner: windows-2022, archive: windows-x86_64}
          - {runner: macos-15, archive: macos-aarch64}
          - {runner: macos-15-intel, archive: macos-x86_64}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      ARCHIVE: ${{ matrix.archive }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: actions/download-artifact@v8
        with:
          path: build
      - name: Unpack
        working-directory: build
        run: |
          if [ "$RUNNER_OS" = Windows ]; then 7z x dist/*-"$ARCHIVE".zip; else tar -xf dist/*-"$ARCHIVE".tar.gz; fi
          mv splinebake-*-"$ARCHIVE" archive
          npm install --prefix . --no-audit --no-fund ./dist/splinebake-*.tgz
      - name: The archive gives the same bytes
        run: node tests/ports/fingerprint.mjs "$PWD/build/archive/bin/splinebake" | diff build/fingerprint/fingerprint.txt -
      - name: The npm package gives the same bytes
        run: node tests/ports/fingerprint.mjs node "$PWD/build/node_modules/splinebake/node/main.js" | diff build/fingerprint/fingerprint.txt -
      - name: Windows's paths, devices and wildcards
        if: runner.os == 'Windows'
        run: node --test tests/ports/windows.mjs
        env:
          SPLINEBAKE: ${{ github.workspace }}\build\archive\bin\splinebake.exe

  release:
    needs: test
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*

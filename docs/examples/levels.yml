# Copy to .github/workflows/levels.yml. It expects splinebake's source in tools/splinebake, such as a submodule.
name: Levels
on: [push, pull_request]

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - run: make -C tools/splinebake
      - run: tools/splinebake/build/splinebake check levels --format github --preview previews
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: previews
          path: previews

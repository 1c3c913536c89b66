name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, since a bundle needs the C library it was built with, or a newer one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt ".[build]"
      - name: Build and smoke-test on a virtual screen
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" python -m tools.build --smoke-test
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        run: python -m tools.build --smoke-test
      - uses: actions/upload-artifact@v4
        with:
          name: WerewolfVillage-${{ runner.os }}
          path: dist/WerewolfVillage-*
          if-no-files-found: error

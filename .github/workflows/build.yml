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

  # What a newcomer does, on the oldest and the newest Python.
  play:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    env:
      SDL_VIDEODRIVER: dummy
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python play.py --smoke-test

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux, since a bundle needs the C library it was built with, or a newer one.
          - os: ubuntu-22.04
          - os: windows-latest
          # A Mac bundle runs only on the kind of processor that built it.
          - { os: macos-15, wheels: macosx_11_0_arm64 }
          - { os: macos-15-intel, wheels: macosx_11_0_x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the wheels for an old Mac, where pip would take those for this one
        if: matrix.wheels
        run: |
          python -m pip download --constraint constraints.txt --only-binary=:all: --platform ${{ matrix.wheels }} --dest build/wheels .
          python -m pip install build/wheels/*.whl
      - run: python -m pip install --constraint constraints.txt ".[build]"
      - name: Build and smoke-test on a virtual screen
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" python -m tools.build --smoke-test
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        run: python -m tools.build --smoke-test
      - uses: actions/upload-artifact@v4
        with:
          name: WerewolfVillage-${{ runner.os }}-${{ runner.arch }}
          path: dist/WerewolfVillage-*
          if-no-files-found: error

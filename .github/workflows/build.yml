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

  # A bundle needs the C library that it was built with, or a newer one.
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 20
    env:
      LANG: C.UTF-8
    steps:
      - name: Install Python and a virtual screen
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends binutils ca-certificates git libpython3.11 \
            libxcursor1 libxext6 libxfixes3 libxi6 libxrandr2 libxss1 python3-venv xauth xvfb
      - uses: actions/checkout@v5
      - run: python3 -m venv .venv
      - run: .venv/bin/python -m pip install --constraint constraints.txt ".[build]"
      - run: xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" .venv/bin/python -m tools.build --smoke-test
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: dist/WerewolfVillage-*
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: choco install nsis --yes --no-progress
      - run: python -m pip install --constraint constraints.txt ".[build]"
      - run: python -m tools.build --installer --smoke-test
      - run: python -m tools.build.silent_trial
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: dist/WerewolfVillage-*
          if-no-files-found: error

  # A Mac bundle runs only on the kind of processor that built it.
  macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, processor: arm64 }
          - { os: macos-15-intel, processor: x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the wheels for an old Mac, where pip would take those for this one
        run: |
          python -m pip download --constraint constraints.txt --only-binary=:all: --platform macosx_11_0_${{ matrix.processor }} --dest build/wheels .
          python -m pip install build/wheels/*.whl
      - run: python -m pip install --constraint constraints.txt ".[build]"
      - run: python -m tools.build --smoke-test
      - uses: actions/upload-artifact@v6
        with:
          name: macos-${{ matrix.processor }}
          path: dist/WerewolfVillage-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, play, linux, windows, macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: ls dist/WerewolfVillage-"${GITHUB_REF_NAME#v}"-*
      - name: Attach the files to the tag's release, and make that if need be
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the mixed games take earlier releases from the history
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - name: Lint, type-check and test, in network namespaces too
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" .ci/run
      - name: Test
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python -m pip install -e ".[test]"
          python -m pytest -n 4

  wheel:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: dist/*.whl

  single-file:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # A file runs only on systems as new as the one that built it, so these are old ones.
        include:
          - { os: ubuntu-24.04, name: linux-x64 }
          - { os: ubuntu-24.04-arm, name: linux-arm }
          - { os: macos-15, name: mac-apple }
          - { os: windows-2022, name: windows }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[single-file]"
      - run: pyinstaller .ci/single-file.spec
      - name: Play a game with it
        run: .ci/smoke dist/p2pdoubt*
      - uses: actions/upload-artifact@v6
        with:
          name: p2pdoubt-${{ matrix.name }}
          path: dist/p2pdoubt*

# Tests on Linux, macOS and Windows, and builds what users install.
name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Test
        run: cargo test --locked
      - name: Build the programs
        run: cargo install --path . --locked --root dist --no-track
      - name: Build the wheel, and solve a board with it
        run: |
          python -m pip wheel --no-deps --wheel-dir dist ./bindings/python
          python -m pip install dist/*.whl
          python -c "import tilestar; assert tilestar.solve('8 6 7/2 5 4/3 0 1').length == 31"
      - uses: actions/upload-artifact@v4
        with:
          name: tilestar-${{ matrix.system }}
          path: dist

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        working-directory: bindings/wasm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: npm run site
      - run: npm test
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tilestar-npm
          path: |
            bindings/wasm/*.tgz
            bindings/wasm/site

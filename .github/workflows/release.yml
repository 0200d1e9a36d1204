# Builds a wheel and a binary for each system, and tries both. A tag such as v1.1.0 also puts them in
# a draft release. Nothing is published to PyPI.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # This comes first, as the wheel's container leaves files that belong to root.
      - name: Build and try the binary
        run: |
          rustup update --no-self-update stable
          cargo +stable install --locked --profile bench --path . --root "pentago-$TARGET" --no-track
          "pentago-$TARGET/bin/pentago" perft --depth 2 | grep 80640
          cp LICENSE README.md "pentago-$TARGET"
          mkdir dist
          tar -czf "dist/pentago-$TARGET.tar.gz" "pentago-$TARGET"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          pentago perft --depth 2 | grep 80640
          python -c "import pentago; pentago.Engine('pvs:depth=2', heuristic=lambda p: int(p.planes().sum())).search('start')"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, program: lifecube }
          - { os: macos-latest, name: macos-arm64, program: lifecube }
          - { os: windows-latest, name: windows-x86_64, program: lifecube.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --release --locked
      - run: tar -czf lifecube-${{ matrix.name }}.tar.gz README.md LICENSE-* -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: lifecube-*.tar.gz

  wheels:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-arm64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # maturin packs only the licences that lie beside pyproject.toml.
      - run: cp LICENSE-* python
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
          rust-toolchain: stable
      - run: pip install wheels/*.whl pytest
      - run: pytest python/tests/test_arrays.py python/tests/test_refusals.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.name }}
          path: wheels/*.whl

  publish:
    needs: [build, wheels]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lifecube-*.tar.gz lifecube-*.whl
        env:
          GH_TOKEN: ${{ github.token }}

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
          - { os: ubuntu-24.04, name: linux-x86_64, folder: x86_64-unknown-linux-gnu/release, program: lifecube }
          - { os: macos-latest, name: macos-arm64, folder: release, program: lifecube }
          - { os: windows-latest, name: windows-x86_64, folder: release, program: lifecube.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - if: runner.os != 'Linux'
        run: cargo test --release --locked
      # Zig links against an older glibc than the runner has. The program that is tested is the one that is packed.
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild==0.24.0 ziglang==0.17.1
          cargo-zigbuild test --release --locked --target x86_64-unknown-linux-gnu.2.28
          .github/check-glibc target/${{ matrix.folder }}/lifecube
      - run: tar -czf lifecube-${{ matrix.name }}.tar.gz README.md LICENSE-* -C target/${{ matrix.folder }} ${{ matrix.program }}
      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # maturin packs only the licences that lie beside pyproject.toml.
      - run: cp LICENSE-* python
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out wheels
          manylinux: "2_28"
          rust-toolchain: stable
      - if: runner.os == 'Linux'
        run: |
          unzip -q wheels/*.whl -d "$RUNNER_TEMP/wheel"
          .github/check-glibc "$RUNNER_TEMP"/wheel/lifecube/_native*.so
      - run: pip install wheels/*.whl pytest
      - run: pytest python/tests/test_arrays.py python/tests/test_refusals.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.name }}
          path: wheels/*.whl

  publish:
    needs: [build, wheels]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lifecube-*.tar.gz lifecube-*.whl
        env:
          GH_TOKEN: ${{ github.token }}

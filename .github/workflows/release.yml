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

  publish:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lifecube-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

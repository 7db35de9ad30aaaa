name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  build-and-test:
    runs-on: ubuntu-latest
    # The browser tests are written for Debian's Chromium, Mesa and Golly, as in .ci/run.
    container:
      image: rust:1-bookworm
      options: --shm-size 2g
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: >-
          apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y
          chromium ffmpeg golly imagemagick libegl-mesa0 libegl1 libgl1-mesa-dri libgles2 libvulkan1 mesa-vulkan-drivers
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo install --locked trunk --version 0.21.14
      - run: npm ci --prefix tests/browser
      # The tests also build the native program, which the browser tests compare the site with.
      - run: cargo test --release --locked
      - run: trunk build
      - id: site
        uses: actions/configure-pages@v6
      # Most chat programs show a preview only from a whole address.
      - run: sed -i "s|content=\"preview.jpg\"|content=\"$ADDRESS/preview.jpg\"|" dist/index.html
        env:
          ADDRESS: ${{ steps.site.outputs.base_url }}
      - run: LIFECUBE="$PWD/target/release/lifecube" npm test --prefix tests/browser
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: build-and-test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

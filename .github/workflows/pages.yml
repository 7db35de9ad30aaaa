name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked trunk --version 0.21.14
      - run: trunk build
      - id: site
        uses: actions/configure-pages@v5
      # Most chat programs show a preview only from a whole address.
      - run: sed -i "s|content=\"preview.jpg\"|content=\"$SITE/preview.jpg\"|" dist/index.html
        env:
          SITE: ${{ steps.site.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4

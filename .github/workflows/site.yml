name: Site

# Publishes the static site. In the repository's settings, Pages must have GitHub Actions as its source.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    name: Build the site, and test it in a browser
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      ASSAY_DOWNLOADS: ${{ github.server_url }}/${{ github.repository }}/releases
    defaults:
      run:
        working-directory: web
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: wasm32-wasip1
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - run: npm run site
      - name: Build the program that the site is compared with
        run: cargo build --locked
      - run: npm test -- --project site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

# The work is done by scripts that run on any machine. CONTRIBUTING.md says what has been run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-24.04
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # clang-tidy checks what the last commit changed.
      - run: git config --global safe.directory "$PWD"
      - run: .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'macOS'
        run: brew install ninja highway fmt boost utf8cpp cli11 nlohmann-json libpng minizip cadical emscripten googletest
      - run: scripts/test portable

  site:
    if: github.ref == 'refs/heads/main'
    needs: debian
    runs-on: ubuntu-24.04
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: ./petri serve --export build/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  pages:
    needs: site
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  wheels:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx run 'cibuildwheel>=3,<4' --output-dir build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-wheels-${{ matrix.os }}
          path: build/packages

  packages:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package --no-wheel
      - uses: actions/upload-artifact@v4
        with:
          name: packages-others
          path: build/packages

  release:
    needs: [debian, portable, wheels, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

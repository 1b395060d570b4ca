# Builds the archives and the npm package for a tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo xtask dist
      - run: target/aarch64-apple-darwin/shipped/thumbgen render fixtures/progress.rle
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist/bin

  checks:
    runs-on: ubuntu-latest
    container: rust:trixie
    steps:
      - run: apt-get update && apt-get install --yes npm
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && .ci/release

  release:
    needs: [checks, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: rustup update stable && rustup target add x86_64-pc-windows-gnu
      - uses: actions/download-artifact@v4
        with:
          name: macos
          path: prebuilt
      - run: cargo xtask dist --prebuilt prebuilt
      - name: Check that the tag is the version
        run: test "$(target/shipped/thumbgen --version)" = "thumbgen ${GITHUB_REF_NAME#v}"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag target/dist/thumbgen-* target/dist/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

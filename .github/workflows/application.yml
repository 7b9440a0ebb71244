name: Application

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A build runs on systems as new as the one that made it, so Linux is the oldest that Qt supports.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the system's packages
        if: runner.os == 'Linux'
        run: |
          sudo python3 -B -m resources.packaging.prerequisites build
          sudo python3 -B -m resources.packaging.prerequisites xvfb
      - name: Install
        run: python -m pip install --constraint resources/packaging/constraints.txt --editable ".[app]"
      - name: Build
        run: python -m resources.packaging.build
      - name: Self-test from the archive
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python -m resources.packaging.verify app
      - uses: actions/upload-artifact@v4
        with:
          name: commonground-${{ runner.os }}
          path: |
            dist/commonground-*.zip
            dist/commonground-*.tar.gz
          if-no-files-found: error
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Build the wheel
        run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Attach everything to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

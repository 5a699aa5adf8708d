name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: bash .ci/run && tar -C dist -czf Duelbook-linux.tar.gz Duelbook
      - if: runner.os != 'Linux'
        run: python run.py test
        timeout-minutes: 45
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
        timeout-minutes: 10
      - if: runner.os != 'Linux'
        run: python run.py bundle
        timeout-minutes: 30
      - if: runner.os == 'Windows'
        run: Move-Item dist/Duelbook-* .
      - if: runner.os == 'macOS'
        run: mkdir out && mv dist/Duelbook.app dist/Duelbook/licences out && ditto -c -k out Duelbook-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: Duelbook-*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" Duelbook-*
        env:
          GH_TOKEN: ${{ github.token }}

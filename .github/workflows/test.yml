name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # The oldest is that of engines.vscode in package.json.
        vscode: [stable, oldest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # A failed download must fail the run, not fall back to code-server.
      COPPICE_EDITOR: desktop
      COPPICE_VSCODE: ${{ matrix.vscode }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args='-screen 0 2560x1440x24' npm test
      - if: runner.os == 'Windows' || (runner.os == 'macOS' && matrix.vscode == 'stable')
        run: npm test
      # Before window.menuStyle, macOS draws the context menus itself, and the UI tests cannot click them.
      - if: runner.os == 'macOS' && matrix.vscode == 'oldest'
        run: npm run build && npm run test:host
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ matrix.os }}-${{ matrix.vscode }}
          path: test-results
          if-no-files-found: ignore

name: Installers

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm run installer
      - name: Watch files and keep history as this system does
        run: npx vitest run tests/main/project/watch.test.ts tests/main/data/released.test.ts
      - name: Start the packaged window
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npm run test:desktop
      - name: Start the packaged window
        if: runner.os != 'Linux'
        run: npm run test:desktop
      - uses: actions/upload-artifact@v4
        with:
          name: hatchery-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.dmg
            release/*.exe
          if-no-files-found: error

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # The installation is tried on both. The last one listed becomes python3, which runs the tests.
          python-version: |
            3.13
            3.11
          cache: pip
      - run: .ci/run

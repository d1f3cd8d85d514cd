name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # `.ci/run` installs Debian's packages, as root, and the browser tests need this Node.js.
    container: rust:1.95-trixie
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

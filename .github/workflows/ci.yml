name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # The checks of machine code hold for one compiler, so a new one comes by a change to this line.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  checks:
    name: Every check
    runs-on: ubuntu-24.04
    # The checks run Debian 12's nginx, stunnel, HAProxy and OpenSSH, and need ptrace and namespaces.
    container:
      image: rust:1.95.0-bookworm
      options: --privileged
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run --all

  native:
    name: The libraries on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: >-
          cargo test --locked --package sntrup-arith --package sntrup-kem --package sntrup-batch
          --package sntrup-ssh --package rustls-sntrup

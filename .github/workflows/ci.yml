name: CI

on:
  push:
    branches: [main]
    tags: ["*"]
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

  packages:
    name: Packages for ${{ matrix.system }}
    if: github.ref_type == 'tag'
    needs: checks
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    # What is built on Debian 12 also runs on later releases, and on Ubuntu from 22.04 on.
    container: rust:1.95.0-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/packaging/deb
      - run: scripts/packaging/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: |
            target/debian/*.deb
            target/wheels/sntrup-*
          if-no-files-found: error

name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: make ${{ matrix.targets }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04]
        targets: [lint verify, test, test-e2e PART=platform, test-e2e PART=workloads, "test-zones 'LABELS=!long'"]
        include:
          - {os: macos-15, targets: test}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # hack/compat compares apis/ with the released commit.
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      # hack/tools installs the rest.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: make ${{ matrix.targets }}

  dist:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false # A release is built from its source alone.
      # The variable IMAGE_REPOSITORY says where the image archive is to be pushed.
      - run: make dist VERSION="${GITHUB_REF_NAME#v}" IMG="${REPOSITORY,,}:${GITHUB_REF_NAME#v}"
        env:
          REPOSITORY: ${{ vars.IMAGE_REPOSITORY || format('ghcr.io/{0}', github.repository) }}
      - uses: actions/upload-artifact@v4
        with:
          name: kingpost-${{ github.ref_name }}
          path: dist/
          if-no-files-found: error

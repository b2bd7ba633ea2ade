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

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Chromium with apt, as root. Ubuntu has Chromium only as a snap, so the job runs in Debian.
    container:
      image: python:3.11-bookworm
      # Chromium and Ray need more shared memory than a container gets, and --init reaps the workers that tests kill.
      options: --shm-size=2g --init
    steps:
      - uses: actions/checkout@v4
      # .ci/run installs SeaweedFS, the tests' S3 server, with micromamba.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          post-cleanup: none
      - run: .ci/run

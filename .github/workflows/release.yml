# Builds a wheel and an archive for each system, and keeps them with the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04, flags: --zig --compatibility manylinux_2_28 }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm, flags: --zig --compatibility manylinux_2_28 }
          - { system: windows-x86_64, runner: windows-2025, flags: "" }
          - { system: macos-aarch64, runner: macos-15, flags: "" }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build the wheel
        run: |
          rustup default 1.95
          pip install --constraint .ci/requirements.txt maturin ziglang
          maturin build --release --out dist ${{ matrix.flags }}
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          test "$(dragon solve examples/squares.txt)" = 47
      - name: Make the archive
        run: |
          name=dragon-judge-${{ matrix.system }}
          python -m zipfile --extract dist/*.whl unpacked
          mv unpacked/*.data/scripts "$name"
          chmod +x "$name"/*
          cp README.md README.ko.md "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

name: Release

# A tag such as v0.1.0 makes a draft release. A run by hand only builds the files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    name: Program and wheel for ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: cargo build --release --locked
        env:
          # The program then needs no Visual C++ runtime beside it.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      - name: Pack the program with its man pages and completions
        env:
          NAME: assay-${{ matrix.target }}
        run: |
          assay=target/release/assay
          mkdir -p dist "$NAME/completions"
          "$assay" analyse examples/saavedra.pgn
          "$assay" man --dir "$NAME/man1"
          "$assay" completions bash > "$NAME/completions/assay.bash"
          "$assay" completions zsh > "$NAME/completions/_assay"
          "$assay" completions fish > "$NAME/completions/assay.fish"
          "$assay" completions powershell > "$NAME/completions/assay.ps1"
          cp -r README.md LICENSE crates/draw/assets/LICENSE-OpenSans.txt docs "$NAME"
          cp src/serve/bundle/licences.txt "$NAME/LICENSE-workbench.txt"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "$assay.exe" "$NAME" && 7z a "dist/$NAME.zip" "$NAME"
          else
            cp "$assay" "$NAME" && tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: 1.95.0
          manylinux: "2_28"
          args: --release --locked --out dist --target-dir target/wheel
      - name: Try the wheel
        env:
          PYTHONUTF8: "1"
        run: |
          wheels=(dist/*.whl)
          pip install "${wheels[0]}[cluster]" chess pandas polars
          assay examples saavedra | assay analyse -
          python examples/tour.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    name: Source distribution, and the four ways to install
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/installs
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [tests, build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* ../SHA256SUMS

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { system: ubuntu-latest, target: aarch64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: The tag is the program's version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" xtask/Cargo.toml
      - run: pip install maturin==1.17.3 ziglang==0.17.1 && rustup target add "$TARGET"
      - run: maturin build --release --target "$TARGET" --out dist ${{ matrix.options }}
      - name: Pack the wheel's program as a plain archive
        run: |
          python -m zipfile -e dist/*.whl wheel
          name="crosscheck-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name"
          cp wheel/*.data/scripts/crosscheck* README.md LICENSE "$name"
          chmod +x "$name"/crosscheck*
          if [ "$RUNNER_OS" = Windows ]; then python -m zipfile -c "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md has the upgrade steps."
        env:
          GH_TOKEN: ${{ github.token }}

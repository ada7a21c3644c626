name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  LLVM_TAG: llvmorg-22.1.8

jobs:
  linux:
    runs-on: ubuntu-22.04 # Programs run where the C library is as new as this one's.
    steps:
      - uses: actions/checkout@v4
      - run: tools/dev test
      - run: cpack --config build/CPackConfig.cmake -B packages
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            packages/uegc*.tar.gz
            packages/uegc*.deb
          if-no-files-found: error

  other:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: windows
            runner: windows-2022
            archive: clang+llvm-*-x86_64-pc-windows-msvc.tar.xz
          - name: macos
            runner: macos-14
            archive: LLVM-*-macOS-ARM64.tar.xz
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Get LLVM
        env:
          GH_TOKEN: ${{ github.token }}
          ARCHIVE: ${{ matrix.archive }}
        run: |
          mkdir .llvm
          gh release download "$LLVM_TAG" --repo llvm/llvm-project --pattern "$ARCHIVE" --output - |
            tar -xJ -C .llvm --strip-components=1
          gh api -H "Accept: application/vnd.github.raw" \
            "repos/llvm/llvm-project/contents/llvm/LICENSE.TXT?ref=$LLVM_TAG" >.llvm/LICENSE.TXT
      - name: Build
        run: |
          llvm=$GITHUB_WORKSPACE/.llvm
          if [[ $RUNNER_OS == Windows ]]; then
            options=(-DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded)
          else
            # LLVM's archives for macOS hold bitcode, which its own linker reads.
            options=("-DCMAKE_C_COMPILER=$llvm/bin/clang" "-DCMAKE_CXX_COMPILER=$llvm/bin/clang++"
              -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DCMAKE_OSX_SYSROOT=macosx)
          fi
          cmake -S . -B build "-DCMAKE_PREFIX_PATH=$llvm" "${options[@]}"
          cmake --build build --config Release --parallel 4
      - name: Check the example with the installed program
        run: |
          cmake --install build --config Release --prefix installed
          status=0
          installed/bin/uegc check docs/example || status=$?
          [[ $status == 1 ]]
      - run: cpack --config build/CPackConfig.cmake -C Release -B packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            packages/uegc*.tar.gz
            packages/uegc*.zip
          if-no-files-found: error

  publish:
    needs: [linux, other]
    # A platform that fails does not hold back the others.
    if: ${{ !cancelled() && needs.linux.result == 'success' && github.ref_type == 'tag' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes

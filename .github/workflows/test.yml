name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  lane:
    strategy:
      fail-fast: false
      matrix:
        lane: [lint, test, gcc13, mingw, sanitize, newest]
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: apt-get -qq update && apt-get -qq install ca-certificates bzip2
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
          post-cleanup: none
      - name: Install GCC 16 and CMake 4.4, for use with Debian's headers and libraries
        run: |
          micromamba create --quiet --yes --prefix /opt/toolchain --channel conda-forge \
            gcc_impl_linux-64=16 gxx_impl_linux-64=16 cmake=4.4
          flags='--sysroot=/ -B/usr/lib/x86_64-linux-gnu -idirafter /usr/include/x86_64-linux-gnu'
          for compiler in cc c++; do
            printf '#!/bin/sh\nexec %s %s "$@"\n' "/opt/toolchain/bin/x86_64-conda-linux-gnu-$compiler" \
              "$flags" >"/usr/local/bin/$compiler"
            chmod +x "/usr/local/bin/$compiler"
          done
          ln -s /opt/toolchain/bin/cmake /opt/toolchain/bin/ctest /opt/toolchain/bin/cpack /usr/local/bin
          apt-get -qq install binutils
      - run: sh .ci/run ${{ matrix.lane }}

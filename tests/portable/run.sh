#!/usr/bin/env bash
# Builds the library for other systems, and runs its tests, which include the autopilots' pinned hashes. Then it
# installs the library, and builds a program from release 0.1 against it.
#   tests/portable/run.sh [libc++] [windows]      by default, both
set -euo pipefail
root=$(readlink -f "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"
[ $# -gt 0 ] || set -- libc++ windows

for system in "$@"; do
  folder=$root/build-$system
  case $system in
    libc++)
      install_missing "${BUILD_PACKAGES[@]}" clang-16 libc++-16-dev libc++abi-16-dev # the first to have all of std::ranges
      options=(-DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++)
      ;;
    windows)
      install_missing "${BUILD_PACKAGES[@]}" g++-mingw-w64-x86-64-posix wine wine64
      export WINEPREFIX=$folder/wine WINEDEBUG=-all
      options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_CROSSCOMPILING_EMULATOR=wine
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)
      ;;
    *)
      echo "$system: the systems are libc++ and windows" >&2
      exit 2
      ;;
  esac
  cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" -DLANDER_PROGRAM=OFF \
    -DLANDER_LIBRARY_TESTS=ON -DLANDER_HEADERS_ONLY=ON -DLANDER_WERROR=ON
  cmake --build "$folder" --parallel "$(nproc)"
  # Before the tests, which would otherwise each set Wine up at once.
  if [ "$system" = windows ]; then wineboot --init; fi
  ctest --test-dir "$folder" --output-on-failure --parallel "$(nproc)"
  cmake --install "$folder" --prefix "$folder/installed" >/dev/null
  cmake -S "$root/tests/release/program_0_1" -B "$folder/user" -G Ninja --log-level=WARNING "${options[@]}" \
    -DCMAKE_PREFIX_PATH="$folder/installed" -DCMAKE_BUILD_TYPE=Release --no-warn-unused-cli
  cmake --build "$folder/user"
done

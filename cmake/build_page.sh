#!/usr/bin/env bash
# ./lander.sh --web: gets what is missing, and builds build-web/lander.html. With --tests, it also builds the
# WebAssembly tests, and runs them.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"
work=$root/build-web

refuse() {
  echo "lander: $*" >&2
  exit 2
}

# Sets `emscripten` to the words that go before a command which needs it.
find_emscripten() {
  local oldest=3.1.58 version
  emscripten=(env)
  if command -v emcc >/dev/null; then
    version=$(emcc -dumpversion)
    if printf '%s\n' "$oldest" "$version" | sort --check=quiet --version-sort; then return; fi
    echo "The emcc on the PATH is $version, which is too old." >&2
  fi
  command -v micromamba >/dev/null ||
    refuse "--web needs Emscripten $oldest or later: put its emcc on the PATH (see emscripten.org), or install micromamba, which then fetches it"
  if [ ! -x "$work/emscripten/bin/emcc" ]; then
    echo "Fetching Emscripten from conda-forge into $work/emscripten; it takes 2 GB." >&2
    micromamba create --yes --quiet --prefix "$work/emscripten" --override-channels --channel conda-forge emscripten=4.0.9 >&2
  fi
  emscripten=(micromamba run --prefix "$work/emscripten")
}

# Debian's ImGui is compiled for this machine, so the page needs its source package. That comes from the system's own
# mirrors, through lists of our own, which need no root.
fetch_imgui() {
  local apt=$work/apt list
  command -v apt-get >/dev/null || refuse "--web needs Dear ImGui's sources: set LANDER_IMGUI_SOURCE to their folder"
  rm -rf "$apt"
  mkdir -p "$apt/sources" "$apt/lists/partial" "$apt/unpacked"
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    if [ -f "$list" ]; then sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/sources/${list##*/}"; fi
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
  # One unreachable source need not stop a download from the others.
  apt-get "${options[@]}" update >"$apt/log" 2>&1 || true
  (cd "$apt" && apt-get "${options[@]}" source --download-only imgui >>log 2>&1) ||
    refuse "cannot fetch Debian's source package imgui (see $apt/log); set LANDER_IMGUI_SOURCE to a folder of its sources"
  tar -xf "$apt"/imgui_*.orig.tar.* --strip-components=1 -C "$apt/unpacked"
  mv "$apt/unpacked" "$work/imgui"
  rm -rf "$apt"
}

[ $# -eq 0 ] || [ "$*" = --tests ] || refuse "$1: --web takes no options; they go in the page's address, as lander.html?scenario=t1"
mkdir -p "$work"
find_emscripten
install_missing "${PAGE_PACKAGES[@]}"
if [ -z "${LANDER_IMGUI_SOURCE-}" ] && [ ! -d "$work/imgui" ]; then fetch_imgui; fi

if [ ! -f "$work/build.ninja" ]; then echo "Building; the first time takes a few minutes." >&2; fi
"${emscripten[@]}" emcmake cmake -S "$root" -B "$work" -G Ninja --log-level=WARNING -DLANDER_TESTS="${1:+ON}" \
  -DLANDER_WERROR="${1:+ON}" -DLANDER_IMGUI_SOURCE="$(readlink -f "${LANDER_IMGUI_SOURCE:-$work/imgui}")" >&2
"${emscripten[@]}" cmake --build "$work" --parallel "$(nproc)" --target page ${1:+wasm_tests} >&2
if [ $# -gt 0 ]; then "${emscripten[@]}" node "$work/tests/web/wasm_tests.js"; fi
echo "$work/lander.html"

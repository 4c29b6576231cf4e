# shellcheck shell=bash
# Sourced by the scripts that build and test: the Debian packages, and how to install them and build.

# shellcheck disable=SC2034  # the scripts that source this file use the lists
BUILD_PACKAGES=(g++ cmake make ninja-build pkg-config libglfw3-dev python3-glad libglm-dev libimgui-dev libstb-dev
  libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev catch2 fonts-b612 libegl-dev libegl-mesa0 libgl1
  libgl1-mesa-dri libopenal-dev libtiff-dev libgeotiff-dev libproj-dev)
# shellcheck disable=SC2034
PAGE_PACKAGES=(cmake ninja-build python3 xz-utils libglm-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev
  fonts-b612)
# shellcheck disable=SC2034
TEST_PACKAGES=(python3 python3-pandas python3-matplotlib xvfb xauth xdotool x11-xkb-utils parallel libbenchmark-dev
  libmujoco-dev chromium chromium-driver python3-selenium glslang-tools)

# Installs those of the named packages that are missing. Everything goes to standard error, which leaves standard
# output to the program.
install_missing() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not a Debian system, so nothing is installed; cmake/packages.sh lists what is needed." >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing missing packages: ${missing[*]}" >&2
  # One unreachable source need not stop an install from the others.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build ROOT TARGET: configures ROOT/build if need be, and builds.
build() {
  local root=$1 target=$2 generator=()
  if [ ! -f "$root/build/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  if [ ! -f "$root/build/build.ninja" ] && [ ! -f "$root/build/Makefile" ]; then
    echo "Building; the first time takes a few minutes." >&2
    cmake -S "$root" -B "$root/build" "${generator[@]}" --log-level=WARNING >&2
  fi
  cmake --build "$root/build" --target "$target" --parallel "$(nproc)" >&2
}

#!/usr/bin/env bash
# Installs what is missing, builds, and runs the simulator with the given options.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"

install_missing "${BUILD_PACKAGES[@]}"
build "$root" lander
exec "$root/build/lander" --window-if-possible "$@"

#!/usr/bin/env bash
# Installs what is missing, builds, and runs the simulator with the given options. With --web, it builds the page.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"

if [ "${1-}" = --web ]; then exec "$root/cmake/build_page.sh" "${@:2}"; fi
install_missing "${BUILD_PACKAGES[@]}"
build "$root" lander
exec "$root/build/lander" --window-if-possible "$@"

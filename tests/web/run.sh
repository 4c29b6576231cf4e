#!/usr/bin/env bash
# Builds the page, checks the pinned flights as WebAssembly, and plays the page in headless Chromium beside
# build/lander. Arguments go to unittest: tests/web/run.sh -k gamepad
set -euo pipefail
root=$(readlink -f "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"

install_missing "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
build "$root" lander
"$root/cmake/build_page.sh" --tests
LANDER=$root/build/lander PYTHONPATH=$root/tests /usr/bin/python3 -B -m unittest discover -v -s "$root/tests/web" "$@"

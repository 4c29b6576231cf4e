#!/usr/bin/env bash
# Builds the Python package as a wheel, installs it, checks its types, and runs its tests beside build/lander. Its tools
# come from conda-forge, into build-python/. Arguments go to pytest.
set -euo pipefail
root=$(readlink -f "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..")
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"
work=$root/build-python
python=$work/env/bin/python

install_missing "${BUILD_PACKAGES[@]}"
build "$root" lander
if [ ! -x "$python" ]; then
  micromamba create --yes --quiet --prefix "$work/env" --override-channels --channel conda-forge 'python=3.12' pip \
    'nanobind=2' scikit-build-core numpy 'gymnasium=1' pandas pytest mypy
fi

rm -rf "$work/wheel"
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) "$python" -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir "$work/wheel" \
  --config-settings "build-dir=$work/cmake" --config-settings cmake.define.LANDER_WERROR=ON "$root"
"$python" -m pip install --quiet --root-user-action ignore --no-deps --force-reinstall "$work"/wheel/*.whl

cd "$work"
"$python" -m mypy --strict --ignore-missing-imports "$root/src/python/lander" "$root/assets/learning"
LANDER=$root/build/lander "$python" -B -m pytest --quiet -p no:cacheprovider "$root/tests/python" "$@"

#!/usr/bin/env bash
# Checks a release from a fresh clone of HEAD: the install, the .deb, the library through find_package and
# FetchContent, and the Python package. It takes several builds, so CI does not run it. Arguments go to each cmake. It
# needs git, dpkg-dev and micromamba.
set -euo pipefail
root=$(readlink -f "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..")
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
options=("$@" --log-level=WARNING)
cd "$work"

# build SOURCE FOLDER [OPTION...]
build() {
  cmake -S "$1" -B "$2" "${options[@]}" "${@:3}"
  cmake --build "$2" --parallel "$(nproc)"
}

git clone --quiet "$root" clone
build clone clone/build -DLANDER_TESTS=OFF
cmake --install clone/build --prefix "$work/installed" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B "$work/package"
dpkg-deb --field package/*.deb Depends
dpkg-deb --extract package/*.deb unpacked
build clone clone/library -DLANDER_PROGRAM=OFF -DCMAKE_DISABLE_FIND_PACKAGE_{glfw3,TIFF,PkgConfig,CLI11}=ON \
  --no-warn-unused-cli
cmake --install clone/library --prefix "$work/library" >/dev/null
rm -rf clone
mv installed moved

mkdir read-only
touch read-only/telemetry  # in the way even of root
chmod 555 read-only
for lander in "$work/moved/bin/lander" "$work/unpacked/usr/bin/lander"; do
  (cd read-only && export XDG_DATA_HOME=$work/data && "$lander" run --scenario t1 && "$lander" replay --verify)
  "$lander" shot --scenario t1 --at 5 -o shot.png
done

build "$root/tests/release/program_0_1" found -DCMAKE_PREFIX_PATH="$work/library"
found/program_0_1 "$root"/tests/io/stored/*.csv
build "$root/tests/release/program_0_1" fetched -DLANDER_GIT_URL="file://$root" -DLANDER_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
fetched/program_0_1 "$root"/tests/io/stored/*.csv data/lunar-lander/telemetry/telemetry.csv

python=$root/build-python/env/bin/python
[ -x "$python" ] || "$root/tests/python/run.sh"
"$python" -m venv --system-site-packages from-git
from-git/bin/pip install --no-build-isolation --no-deps --ignore-installed "git+file://$root"
from-git/bin/python -B -m pytest -p no:cacheprovider "$root/tests/python/test_manual.py"
echo "The release checks passed."

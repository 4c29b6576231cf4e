#!/usr/bin/env bash
# Fuzzes readers under ASan and UBSan, from the stored files: tests/fuzz/run.sh [SECONDS [READER...]]
# Needs clang and libclang-rt-dev. What it finds goes to build-fuzz/.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$root/build-fuzz
seconds=${1:-600}
readers=("${@:2}")
[ ${#readers[@]} -gt 0 ] || readers=(terrain pds telemetry record)
declare -A endings=([terrain]='ter|moon' [pds]=img [telemetry]=csv [record]=json)

CC=clang CXX=clang++ cmake -S "$root" -B "$build" -DLANDER_PROGRAM=OFF -DLANDER_FUZZ=ON -DLANDER_SANITIZE=ON \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG='-O1 -g1' --log-level=WARNING
cmake --build "$build" --target fuzz_readers --parallel "$(nproc)"
for reader in "${readers[@]}"; do
  mkdir -p "$build/$reader"
  find "$root/tests/io/stored" -regextype egrep -regex ".*\.(${endings[$reader]})" -exec cp {} "$build/$reader" \;
  LANDER_READER=$reader "$build/tests/fuzz/fuzz_readers" "$build/$reader" -max_total_time="$seconds" -timeout=20 \
    -artifact_prefix="$build/$reader-" -print_final_stats=1
done

#!/usr/bin/env bash
# tests/c/run.sh                    the native tests, then a short seeded fuzz
# tests/c/run.sh fuzz [OPTION...]   fuzzes for five minutes, or as libFuzzer's options say
set -euo pipefail
cd "$(dirname "$0")/../.."
out=tests/build
mkdir -p "$out/corpus"

FLAGS=(
  -std=c11 -O1 -g -Wall -Wextra -Werror -ffp-contract=off -Ic -DBUNCE_GUARD_ARRAYS
  -fsanitize=address,undefined -fno-sanitize-recover=all
)
rm -f "$out"/*.o
for source in c/*.c tests/c/{memory,invariants}.c; do
  clang "${FLAGS[@]}" -fsanitize=fuzzer-no-link -c "$source" -o "$out/$(basename "$source").o"
done
clang "${FLAGS[@]}" -fsanitize=fuzzer tests/c/fuzz.c "$out"/*.o -lm -o "$out/fuzz"
fuzz() { "$out/fuzz" -max_len=400 -len_control=0 -timeout=60 -artifact_prefix="$out/" "$@"; }

if [[ ${1:-} == fuzz ]]; then
  shift
  fuzz -max_total_time=300 "$@" "$out/corpus"
  exit
fi
for test in tests/c/*_test.c; do
  clang "${FLAGS[@]}" "$test" "$out"/*.o -lcmocka -lm -o "$out/test"
  "$out/test"
done
fuzz -seed=1 -runs=3000 -verbosity=0

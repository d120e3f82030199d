#!/usr/bin/env bash
# tests/c/run.sh                    the native tests, then a short seeded fuzz
# tests/c/run.sh fuzz [OPTION...]   fuzzes for five minutes, or as libFuzzer's options say
set -euo pipefail
cd "$(dirname "$0")/../.."
out=tests/build
mkdir -p "$out/corpus"
fuzz() { "$out/fuzz" -print_funcs=0 -max_len=400 -len_control=0 -timeout=60 -artifact_prefix="$out/" "$@"; }

make --silent --jobs=2 --file=tests/c/Makefile
if [[ ${1:-} == fuzz ]]; then
  shift
  fuzz -max_total_time=300 "$@" "$out/corpus"
  exit
fi
for test in tests/c/*_test.c; do "$out/$(basename "$test" .c)"; done
fuzz -seed=1 -runs=3000 -verbosity=0

#!/usr/bin/env bash
# ./build.sh               the core, then the bundles in web/dist
# ./build.sh wasm          only the core, web/bunce.wasm
# ./build.sh scalar PATH   a copy of the core without SIMD, to compare with
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")"

# web/tools/stamp.js hashes this list along with the sources, so a change here rebuilds the core.
FLAGS=(
  -std=c11 -Ic -Os -flto -Wall -Wextra
  -mbulk-memory -mnontrapping-fptoint
  -ffp-contract=off # a fused multiply-add would give other bits on other processors
  -fno-math-errno
  -sSTANDALONE_WASM --no-entry
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=256KB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=64KB
)

# compile OUTPUT [FLAG...]; a failure leaves OUTPUT as it was.
compile() {
  local output=$1
  shift
  if ! command -v emcc >/dev/null; then
    cat >&2 <<END
$output has to be compiled from c/, which takes Emscripten, and emcc is not on the PATH.
  Debian, Ubuntu:  sudo apt-get install emscripten
  macOS:           brew install emscripten
  Elsewhere:       https://emscripten.org/docs/getting_started/downloads.html
END
    exit 1
  fi
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # Hashed first, so that a file saved during the build leaves the result stale.
  local hash
  hash=$(node web/tools/stamp.js hash)
  emcc "${FLAGS[@]}" "$@" c/*.c c/*/*.c -o "$scratch/bunce.wasm"
  node web/tools/stamp.js write "$scratch/bunce.wasm" "$hash"
  chmod 644 "$scratch/bunce.wasm"
  mv "$scratch/bunce.wasm" "$output"
  echo "$output: $(($(wc -c <"$output"))) bytes"
}

build_core() {
  if node web/tools/stamp.js check; then
    echo "web/bunce.wasm matches c/"
  else
    compile web/bunce.wasm -msimd128
  fi
}

case "${1:-all}:$#" in
all:[01])
  build_core
  node web/tools/install.js
  node web/tools/bundle.js
  ;;
wasm:1) build_core ;;
scalar:2) if [[ $2 == /* ]]; then compile "$2"; else compile "$caller/$2"; fi ;;
*)
  echo "Usage: ./build.sh [wasm | scalar PATH]" >&2
  exit 2
  ;;
esac

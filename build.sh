#!/usr/bin/env bash
# ./build.sh               the core, then the bundles in web/dist
# ./build.sh core          only the core: web/bunce.wasm, its lean edition, and it as JavaScript
# ./build.sh wasm          only web/bunce.wasm
# ./build.sh scalar PATH   a copy of the core without SIMD, to compare with
set -euo pipefail
caller=$PWD
scratch=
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

# The compiler decides what to inline, and heeds OUT_OF_LINE. Binaryen would go on to inline all that
# has one caller, and V8 gives a function as huge as the step then is a poor register allocator.
APART=(-finline-functions -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0)

# trim FILE
trim() {
  local tools text=$scratch/trimmed.wat
  tools=$(em-config BINARYEN_ROOT)/bin
  "$tools/wasm-dis" "$1" | node web/tools/trim.js >"$text"
  "$tools/wasm-opt" -Oz --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
    "$text" -o "$1"
}

# compile OUTPUT [FLAG...]; a failure leaves OUTPUT as it was. One named *.js.gz is JavaScript.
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
  scratch=${scratch:-$(mktemp -d)}
  trap 'rm -rf "$scratch"' EXIT
  # Hashed first, so that a file saved during the build leaves the result stale.
  local hash result=$scratch/bunce.wasm
  hash=$(node web/tools/stamp.js hash)
  emcc "${FLAGS[@]}" "$@" c/*.c c/*/*.c -o "$result"
  if [[ $output == *.js.gz ]]; then
    "$(em-config BINARYEN_ROOT)/bin/wasm2js" -O2 "$result" -o "$scratch/core.js"
    echo "// $hash" >>"$scratch/core.js"
    gzip -9 --no-name --force "$scratch/core.js"
    result=$scratch/core.js.gz
  else
    if [[ $output == web/lean.wasm ]]; then trim "$result"; fi
    node web/tools/stamp.js write "$result" "$hash"
  fi
  chmod 644 "$result"
  mv "$result" "$output"
  echo "$output: $(($(wc -c <"$output"))) bytes"
}

# update OUTPUT [FLAG...]
update() {
  if node web/tools/stamp.js check "$1"; then echo "$1 matches c/"; else compile "$@"; fi
}

build_wasm() { update web/bunce.wasm -msimd128 "${APART[@]}"; }

build_core() {
  build_wasm
  # For the script bunce.js: see c/base/edition.h.
  local reshape=--roundtrip,--flatten,--rereloop,-Oz,-Oz # each round finds some bytes
  # Computes a repeated expression once. It needs the code flat.
  local share=--roundtrip,--flatten,--simplify-locals-notee-nostructure,--local-cse,-Oz,-Oz
  local inline=--always-inline-max-function-size=8 # faster, and smaller once deflated
  local reload=-Wl,-mllvm,-enable-load-pre=false # to load a value again is shorter than to keep it
  update web/lean.wasm -msimd128 -DBUNCE_LEAN -Oz "$reload" \
    -sBINARYEN_EXTRA_PASSES=--traps-never-happen,$inline,-Oz,$reshape,$reshape,$share,$share
  # wasm2js knows none of wasm's extensions.
  update web/nowasm/core.js.gz -mno-bulk-memory -mno-nontrapping-fptoint
}

case "${1:-all}:$#" in
all:[01])
  build_core
  node web/tools/install.js
  node web/tools/bundle.js
  ;;
core:1) build_core ;;
wasm:1) build_wasm ;;
scalar:2) if [[ $2 == /* ]]; then compile "$2" "${APART[@]}"; else compile "$caller/$2" "${APART[@]}"; fi ;;
*)
  echo "Usage: ./build.sh [core | wasm | scalar PATH]" >&2
  exit 2
  ;;
esac

#!/usr/bin/env bash
# Runs libFuzzer targets, one on each core. Corpora and findings stay in build/fuzz.
#
#     fuzz.sh [SECONDS [TARGET]...]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/common.sh
source scripts/common.sh

seconds=${1:-600}
shift || true
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "Usage: ./dev fuzz [SECONDS [TARGET]...]" >&2
  exit 2
fi

need "${BUILD_PACKAGES[@]}" clang-19 libclang-rt-19-dev
CXX=${CXX:-clang++-19} configure fuzz
build fuzz --target fuzz

# fuzz_one SECONDS TARGET
fuzz_one() {
  local folder=build/fuzz/$2
  mkdir -p "$folder/corpus"
  if PQCPP_FUZZ_TARGET=$2 build/fuzz/test/fuzz/fuzz "$folder/corpus" -max_total_time="$1" -timeout=120 \
    -artifact_prefix="$folder/" >"$folder/log" 2>&1; then
    echo "ok      $2: $(tail -n 1 "$folder/log")"
  else
    tail -n 40 "$folder/log" >&2
    echo "FAILED  $2: see $folder" >&2
    return 1
  fi
}
export -f fuzz_one

if [[ $# -gt 0 ]]; then printf '%s\n' "$@"; else build/fuzz/test/fuzz/fuzz; fi |
  xargs -P "$JOBS" -I TARGET bash -c 'fuzz_one "$@"' - "$seconds" TARGET

#!/usr/bin/env bash
# Builds and runs the benchmark, and writes its report. docs/benchmarks.md has the options.
#
#     bench.sh run [OPTION]...
#     bench.sh report JSON... [--output FOLDER] [--level N]
#
# A relative path among them starts from the caller's folder.
set -euo pipefail
invoked_from=$PWD
cd "$(dirname "$0")/.."
root=$PWD
# shellcheck source=scripts/common.sh
source scripts/common.sh

build_benchmark() {
  local cargo peer
  need "${BUILD_PACKAGES[@]}" libbenchmark-dev
  cargo=$(command -v cargo || echo OFF)
  configure bench -DPQCPP_CARGO="$cargo"
  if [[ $cargo == OFF ]]; then
    echo "The C reference, wolfSSL and AWS-LC are left out. They come from Cargo crates: install Rust with rustup to add them." >&2
    build bench
    return
  fi
  if ! build bench --target pqcpp_bench; then
    echo "The build with the C reference failed (it needs a recent Cargo). Building without the crates." >&2
    configure bench -DPQCPP_CARGO=OFF
    build bench
    return
  fi
  for peer in aws-lc wolfssl; do
    echo "Building $peer"
    build bench --target "pqcpp_peer_$peer" >"build/bench/$peer.log" 2>&1 && continue
    echo "$peer could not be fetched or built for this machine: see build/bench/$peer.log." >&2
    rm -f "build/bench/bench/packaged/$peer.so"
  done
}

report() {
  local python=$root/build/report-tools/bin/python
  cd "$root"
  need python3 python3-venv
  python_tools build/report-tools bench/report/requirements.txt || python=python3
  cd "$invoked_from"
  "$python" -B "$root/bench/report/report.py" --output "$root/build/report" "$@"
}

run() {
  local json='' previous='' argument
  for argument in "$@"; do
    [[ $previous != --json ]] || json=$argument
    [[ $argument != --json=* ]] || json=${argument#--json=}
    previous=$argument
  done
  if [[ -z $json ]]; then
    json=$root/build/bench/results.json
    set -- --json "$json" "$@"
  fi
  build_benchmark
  cd "$invoked_from"
  "$root/build/bench/bench/pqcpp_bench" "$@"
  [[ " $* " =~ \ (-h|--help)\  ]] || report "$json"
}

"$@"

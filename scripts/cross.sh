#!/usr/bin/env bash
# Builds for other platforms and tests under emulation. docs/platforms.md describes the targets.
#
#     cross.sh [--quick | --full] [TARGET]...
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/common.sh
source scripts/common.sh
# shellcheck source=scripts/cross_sysroot.sh
source scripts/cross_sysroot.sh

export PQCPP_SAMPLE_TESTS=1

TARGETS=(aarch64 aarch64-sha3 armv7 armv6 s390x westmere haswell avx512 native windows)

# linux_target TOOLCHAIN ARCHITECTURE TRIPLET QEMU_CPU
linux_target() {
  toolchain=$1
  sysroot=$2
  packages=("g++-$3" qemu-user)
  emulator=("qemu-${3%%-*}" -L "/usr/$3")
  export QEMU_CPU=$4
}

# x86_target QEMU_CPU
x86_target() {
  if [[ $(uname -m) != x86_64 ]]; then
    echo "The x86 targets run the host's own build, so they need an x86-64 host." >&2
    exit 1
  fi
  toolchain=
  packages=(qemu-user)
  emulator=(qemu-x86_64)
  export QEMU_CPU=$1
}

# choose TARGET: sets how it is built and run, and the back ends that it must be able to run.
choose() {
  backends=(portable)
  filter='*'
  suffix=
  schemes_at_once=3
  case $1 in
    aarch64)
      linux_target aarch64 arm64 aarch64-linux-gnu cortex-a72
      backends=(portable neon)
      ;;
    aarch64-sha3) # The same programs. Pointer authentication is very slow to emulate.
      linux_target aarch64 arm64 aarch64-linux-gnu max,sve=off,pauth=off
      backends=(neon)
      filter='*neon*'
      ;;
    armv7) linux_target armv7 armhf arm-linux-gnueabihf cortex-a7 ;;
    armv6) linux_target armv6 armel arm-linux-gnueabi arm1176 ;;
    s390x) linux_target s390x s390x s390x-linux-gnu qemu ;;
    westmere) x86_target Westmere ;;
    haswell) # AVX2 without the instructions that it can do without: ADX, SHA-NI, VAES and VPCLMULQDQ.
      x86_target Haswell,check=off
      backends=(avx2)
      filter='*avx2*'
      ;;
    avx512)
      x86_target ''
      packages=(bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage cpio)
      emulator=(scripts/bochs.sh)
      backends=(avx512)
      filter='*avx512*-*Vectors.*' # The emulated machine has no files of vectors.
      schemes_at_once=8 # Each run boots a machine, and the quick check takes little longer than that.
      [[ $depth != quick ]] || schemes_at_once=1000
      ;;
    native) # With -march=native, a compiler may fuse floating-point products and sums.
      toolchain=native
      packages=()
      emulator=()
      if grep -qw avx2 /proc/cpuinfo; then backends=(portable avx2); fi
      if host_runs_avx512; then backends+=(avx512); fi
      ;;
    windows)
      toolchain=windows
      sysroot=windows
      packages=(g++-mingw-w64-x86-64-posix wine wine64 googletest make xz-utils)
      emulator=(wine)
      suffix=.exe
      if grep -qw avx2 /proc/cpuinfo; then backends=(portable avx2); fi
      if host_runs_avx512; then backends+=(avx512); fi
      export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all
      ;;
    *)
      echo "There is no target named '$1'. The targets are: ${TARGETS[*]}" >&2
      exit 2
      ;;
  esac
  folder=build/${toolchain:-release}
  pqcpp=("${emulator[@]}" "$folder/pqcpp$suffix")
  lister=("${pqcpp[@]}")
  [[ -n $toolchain ]] || lister=("$folder/pqcpp")
}

prepare() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${packages[@]}"
  if [[ -z $toolchain ]]; then
    configure release
    return
  elif [[ $toolchain == native ]]; then
    PQCPP_VECTORS='' configure_check release -B "$folder" -DCMAKE_CXX_FLAGS=-march=native
    return
  fi
  make_sysroot "$sysroot"
  local benchmark=OFF
  [[ $toolchain != aarch64 ]] || benchmark=ON
  [[ $toolchain != windows ]] || wine wineboot --init >/dev/null 2>&1
  PQCPP_VECTORS='' configure_check release -B "$folder" --toolchain "$PWD/cmake/toolchains/$toolchain.cmake" \
    -DCMAKE_FIND_ROOT_PATH="$PWD/build/sysroot/$sysroot" -DPQCPP_BUILD_BENCHMARK=$benchmark
}

# schemes [-v] PATTERN: the names of those whose line of JSON matches.
schemes() {
  "${lister[@]}" list --json | { grep "$@" || true; } | sed -n 's/^ *{"name": "\([^"]*\)".*/\1/p'
}

# verify_schemes BACKEND [--quick]: checks the names on standard input, on every core.
verify_schemes() {
  PQCPP_BACKEND=$1 xargs -r -n "$schemes_at_once" -P "$JOBS" "${pqcpp[@]}" kat verify "${@:2}"
}

# The command's status is 0 only if every digest is reproduced, on the back end that was asked for.
run_known_answers() {
  local backend reproduced
  for backend in "${backends[@]}"; do
    case $depth in
      quick) schemes '"representative": true' | verify_schemes "$backend" --quick ;;
      usual)
        schemes '"cost": "Low"' | verify_schemes "$backend"
        schemes -v '"cost": "Low"' | verify_schemes "$backend" --quick
        ;;
      full) schemes . | verify_schemes "$backend" ;;
    esac >"$folder/kat.$backend.log"
    [[ $backend != avx512 ]] || cat "$folder/kat.$backend.log"
    reproduced=$(grep -c "^ok.*($backend)" "$folder/kat.$backend.log") # None is a failure.
    echo "known answers, $backend: $reproduced schemes reproduced"
  done
}

# run_group GROUP: one process a core, since an emulator is slow to start one for each test.
run_group() {
  local shard program jobs=() status=0
  program=$(find "$folder/test" -name "$1_test$suffix")
  for ((shard = 0; shard < JOBS; ++shard)); do
    GTEST_TOTAL_SHARDS=$JOBS GTEST_SHARD_INDEX=$shard "${emulator[@]}" "$program" \
      --gtest_filter="$filter" >"$folder/$1.$shard.log" 2>&1 &
    jobs+=($!)
  done
  local passed=0
  for shard in "${!jobs[@]}"; do
    if wait "${jobs[shard]}"; then
      passed=$((passed + $(grep -c '^\[       OK \]' "$folder/$1.$shard.log" || true)))
    else
      grep -v '^\[       OK \]' "$folder/$1.$shard.log" | tail -n 60 >&2
      status=1
    fi
  done
  echo "$1: $passed tests passed"
  [[ $status -eq 0 && $passed -gt 0 ]]
}

# QEMU's log names each function that runs, which shows that the CPU test picks the right one.
check_sha3_choice() {
  local used=no
  "${emulator[@]}" -d in_asm -D "$folder/functions.log" "$folder/pqcpp" kat generate ML-KEM-512 --count 1 >/dev/null
  if grep -q runWithSha3 "$folder/functions.log"; then used=yes; fi
  echo "SHA-3 instructions used: $used"
  [[ $used == "$1" ]]
}

run_essentials() {
  cmake --build "$folder" --parallel "$JOBS" --target pqcpp_command object_checks
  run_known_answers
  case $1 in
    aarch64) check_sha3_choice no ;;
    aarch64-sha3) check_sha3_choice yes ;;
    windows) # The command has other code for files there.
      wineserver --wait
      wineserver --persistent=30 # Else Wine starts anew, for seconds, at each run of the command.
      wine wineboot >/dev/null 2>&1
      ctest --test-dir "$folder/test" --tests-regex '^command\.(age|cert|cms|keys|stateful|system)$' --no-tests=error --output-on-failure
      ;;
  esac
  [[ -n $toolchain ]] || return 0 # ./dev test checks the objects of the host's build.
  if ! ctest --test-dir "$folder/test/checks" --no-tests=error --output-on-failure >"$folder/checks.log"; then
    cat "$folder/checks.log" >&2
    return 1
  fi
  echo "checks: $(grep -c Passed "$folder/checks.log") passed"
}

run_suites() {
  cmake --build "$folder" --parallel "$JOBS" --target conformance_test kernels_test
  [[ $1 == avx512 ]] || run_group conformance # Under Bochs it would take hours.
  run_group kernels
}

run_the_rest() {
  cmake --build "$folder" --parallel "$JOBS" --target api_test encryption_test memory_test
  run_group api
  filter='*' run_group encryption
  [[ $1 == windows ]] || run_group memory # It watches glibc's heap.
  if [[ $1 == aarch64 ]]; then # Emulated times mean nothing, so none are shown.
    cmake --build "$folder" --parallel "$JOBS" --target pqcpp_bench
    "${emulator[@]}" "$folder/bench/pqcpp_bench" --filter '^ML-KEM-512/' --repetitions 1 >/dev/null 2>&1
    echo "the benchmark runs"
  fi
}

depth=usual
if [[ ${1:-} == --quick || ${1:-} == --full ]]; then
  depth=${1#--}
  shift
fi
[[ $# -gt 0 ]] || set -- "${TARGETS[@]}"
for target in "$@"; do choose "$target"; done # A wrong name is reported before any work.
for target in "$@"; do
  start=$SECONDS
  heading "$target"
  choose "$target"
  prepare
  run_essentials "$target"
  [[ $depth == quick ]] || run_suites "$target"
  [[ $depth != full || $target == avx512 ]] || run_the_rest "$target"
  echo "$target passed in $((SECONDS - start)) s"
done

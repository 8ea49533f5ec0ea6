#!/usr/bin/env bash
# Runs the README's program outside the checkout through find_package, pkg-config, a CPack package
# and, unless --quick is given, FetchContent. For the new builds its two families, unoptimised, are
# enough and far quicker. The last does without precompiled headers, which can hide a missing #include.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/common.sh
PQCPP_VECTORS='' source "$root/scripts/common.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/consumer" "$work/c_consumer"
cp "$root/test/package/CMakeLists.txt" "$work/consumer"
readme_program <"$root/README.md" >"$work/consumer/readme.cpp"
cp "$root/test/package/c/CMakeLists.txt" "$root/examples/c/key_exchange.c" "$work/c_consumer"

without_avx512=OFF
[[ ${1:-} != --quick ]] || without_avx512=ON

quietly() {
  "$@" >"$work/log" 2>&1 || { cat "$work/log"; return 1; }
}

# with_cmake PROJECT OPTION...
with_cmake() {
  local build
  build=$(mktemp -d -p "$work")
  quietly cmake -S "$work/$1" -B "$build" -G Ninja "${@:2}"
  quietly cmake --build "$build"
  quietly "$build/consumer"
}

# with_pkg_config PREFIX MODULE COMPILER SOURCE
with_pkg_config() {
  local folder flags
  folder=$(dirname "$(find "$1" -name "$2.pc")")
  read -ra flags <<<"$(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs "$2")"
  "$3" "$4" "${flags[@]}" -o "$work/program"
  LD_LIBRARY_PATH=$folder/.. quietly "$work/program"
  LD_LIBRARY_PATH=$folder/.. ldd "$work/program" >"$work/libraries"
}

use_prefix_from_c() {
  with_cmake c_consumer -DCMAKE_PREFIX_PATH="$1" -DCMAKE_DISABLE_FIND_PACKAGE_CryptoPP=ON
  with_pkg_config "$1" pqcpp-core "${CC:-cc}" "$work/c_consumer/key_exchange.c"
  if grep -F -e 'c++' -e crypto "$work/libraries"; then
    echo "A C program needs the libraries above." >&2
    exit 1
  fi
}

use_prefix() {
  with_cmake consumer -DCMAKE_PREFIX_PATH="$2"
  with_pkg_config "$2" pqcpp "${CXX:-c++}" "$work/consumer/readme.cpp"
  use_prefix_from_c "$2"
  quietly "$2/bin/pqcpp" kat verify ML-KEM-768
  for file in man/man1/pqcpp.1 bash-completion/completions/pqcpp zsh/site-functions/_pqcpp; do
    grep -q keygen "$2/share/$file"
  done
  python3 -B "$root/test/manual/links.py" "$2/share/doc/pqcpp"
  echo "ok      $1: find_package and pkg-config, from C++ and C, and the command"
}

# As on musl and the BSDs, this <sys/random.h> does not declare getentropy(). From C++20 on,
# libstdc++ includes <unistd.h> by itself, which would hide the fault.
mkdir -p "$work/libc/sys"
touch "$work/libc/sys/random.h"
"${CXX:-c++}" -std=c++17 -fsyntax-only -I"$work/libc" -I"$root/src" "$root/src/api/system_entropy.cpp"
echo "ok      getentropy from <unistd.h>"

# The static library is the one that ./dev test builds.
quietly cmake -S "$root" --preset release
quietly cmake --build "$root/build/release" --target pqcpp_command pqcpp_core
quietly cmake --install "$root/build/release" --prefix "$work/static"
use_prefix "installed, static" "$work/static"

build=$root/build/package
quietly cmake -S "$root" -B "$build" -G Ninja -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DPQCPP_FAMILIES=kyber,dilithium -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON \
  -DPQCPP_NO_AVX512=$without_avx512
if grep -q -e -Werror "$build/build.ninja"; then
  echo "A plain build has -Werror, so a new compiler's warning would stop it." >&2
  exit 1
fi
quietly cmake --build "$build"
quietly cmake --install "$build" --prefix "$work/shared"
use_prefix "installed, shared" "$work/shared"
python3 -B "$root/test/checks/exports.py" nm "$build/libpqcpp.so"

quietly cpack --config "$build/CPackConfig.cmake" -G TGZ -B "$work/cpack"
mkdir "$work/unpacked"
tar -xf "$work"/cpack/*.tar.gz -C "$work/unpacked" --strip-components=1
use_prefix "CPack archive" "$work/unpacked"

[[ ${1:-} != --quick ]] || exit 0

quietly cmake -S "$root" -B "$work/core" -G Ninja -DPQCPP_CORE_ONLY=ON -DCMAKE_CXX_FLAGS_RELEASE=-O0 \
  -DPQCPP_FAMILIES=kyber -DCMAKE_DISABLE_FIND_PACKAGE_CryptoPP=ON
quietly cmake --build "$work/core"
quietly cmake --install "$work/core" --prefix "$work/core-only"
use_prefix_from_c "$work/core-only"
echo "ok      the C interface alone"

# A repository of the tree as it stands, committed or not.
mkdir "$work/repository"
tar -C "$root" --exclude=./build --exclude=./.git -cf - . | tar -xf - -C "$work/repository"
git -C "$work/repository" init --quiet --initial-branch=main
git -C "$work/repository" add .
git -C "$work/repository" -c user.name=test -c user.email=test@example.invalid commit --quiet -m snapshot
with_cmake consumer -DPQCPP_GIT_URL="file://$work/repository" -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON -DCMAKE_CXX_FLAGS="-O0 -DPQCPP_NO_AVX512" -DPQCPP_FAMILIES=kyber,dilithium \
  -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
echo "ok      FetchContent"

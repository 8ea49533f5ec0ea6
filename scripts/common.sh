# shellcheck shell=bash disable=SC2034
# What ./dev and its scripts share. They run from the root of the checkout.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libcrypto++-dev libcli11-dev)
TEST_PACKAGES=(libgtest-dev python3)
if [[ -n ${PQCPP_VECTORS:-} ]]; then
  TEST_PACKAGES+=(nlohmann-json3-dev xz-utils)
  PQCPP_VECTORS=$(cd "${invoked_from:-.}" && cd "$PQCPP_VECTORS" && pwd)
fi
LINT_PACKAGES=(clang-19 clang-format-19 clang-tidy-19 git g++-aarch64-linux-gnu libbenchmark-dev libzydis-dev
  nlohmann-json3-dev python3-venv shellcheck valgrind)
ARM_PACKAGES=(gcc-arm-none-eabi libstdc++-arm-none-eabi-dev libnewlib-arm-none-eabi qemu-system-arm
  g++-aarch64-linux-gnu qemu-user python3-cryptography)
JOBS=$(getconf _NPROCESSORS_ONLN)

heading() { printf '\n== %s\n' "$*"; }

version() { sed -n 's/^#define PQCPP_VERSION_STRING "\(.*\)"/\1/p' include/pqcpp/version.h; }

# shellcheck disable=SC2016 # These are Markdown's fences.
readme_program() { sed -n '/^```cpp/,/^```$/{/^```/!p}'; }

# Every CPU with these two has all that the AVX-512 back end needs.
host_runs_avx512() { grep -qsw avx512_vbmi2 /proc/cpuinfo && grep -qsw vpclmulqdq /proc/cpuinfo; }

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]] && return
  # pkg-config is only another name for pkgconf on newer systems.
  [[ $1 == pkg-config ]] && command -v pkg-config >/dev/null
}

# need PACKAGE...: installs these Debian packages, or names them on another system.
need() {
  local package missing=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    cat >&2 <<TEXT
This is not a Debian system, so nothing is installed for you. If the build fails, install your
system's equivalents of: $*
  Fedora:    gcc-c++ cmake ninja-build pkgconf cryptopp-devel cli11-devel gtest-devel google-benchmark-devel
  Arch:      gcc cmake ninja pkgconf crypto++ cli11 gtest benchmark
  Homebrew:  cmake ninja pkgconf cryptopp cli11 googletest google-benchmark
TEXT
    return
  fi
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing: ${missing[*]}"
  if [[ $EUID -ne 0 ]] && ! command -v sudo >/dev/null; then
    echo "That needs root. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  ( # Steps may run side by side, and apt does not wait for its own locks.
    flock 9
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  ) 9<scripts/common.sh
}

# python_tools FOLDER REQUIREMENTS: keeps those packages in a virtual environment.
python_tools() {
  cmp -s "$2" "$1/requirements.txt" && return
  echo "Installing into $1: $(xargs <"$2")"
  python3 -m venv "$1" &&
    "$1/bin/pip" install --quiet --disable-pip-version-check -r "$2" &&
    cp "$2" "$1/requirements.txt"
}

# configure PRESET [CMAKE ARGUMENT...]
configure() {
  local output
  output=$(cmake --preset "$@" -DPQCPP_VECTORS="${PQCPP_VECTORS:-}" -DPQCPP_WERROR="${PQCPP_WERROR:-OFF}" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# configure_check PRESET [CMAKE ARGUMENT...]: with only the families in PQCPP_CHECK_FAMILIES, if set,
# and without AVX-512 if that could not run here.
configure_check() {
  local without=ON
  if host_runs_avx512; then without=OFF; fi
  configure "$@" -DPQCPP_FAMILIES="${PQCPP_CHECK_FAMILIES:-all}" -DPQCPP_NO_AVX512=$without
}

# build PRESET [CMAKE ARGUMENT...]
build() { cmake --build --preset "$@" --parallel "$JOBS"; }

#!/usr/bin/env bash
# Builds the Debian packages into build/debian, installs them in a new root with only what they
# depend on and a compiler, and there runs the command, the README's program and a C program.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/common.sh
source scripts/common.sh

need "${BUILD_PACKAGES[@]}" dpkg-dev file mmdebstrap
folder=$PWD/build/debian
PQCPP_VECTORS='' configure shared -B "$folder" -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX=/usr \
  -DCMAKE_SKIP_INSTALL_RPATH=ON -DPQCPP_FAMILIES="${PQCPP_CHECK_FAMILIES:-all}"
cmake --build "$folder" --parallel "$JOBS"
rm -f "$folder"/*.deb
cpack --config "$folder/CPackConfig.cmake" -G DEB -B "$folder" >/dev/null

# shellcheck disable=SC2016 # The new root's shell expands these.
in_the_root='set -e
pqcpp kat verify ML-KEM-768
c++ readme.cpp $(pkg-config --cflags --libs pqcpp) -o from_cxx
./from_cxx
cc key_exchange.c $(pkg-config --cflags --libs pqcpp-core) -o from_c
./from_c'
readme_program <README.md >"$folder/readme.cpp"
packages=("$folder"/*.deb)
# shellcheck disable=SC2016 # mmdebstrap gives a hook the root as $1.
as_root mmdebstrap --quiet --variant=apt --format=null "${packages[@]/#/--include=}" --include=g++,pkgconf \
  --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount \
  --customize-hook='copy-in build/debian/readme.cpp examples/c/key_exchange.c /' \
  --customize-hook='python3 -B test/manual/links.py "$1/usr/share/doc/pqcpp"' \
  --customize-hook="chroot \"\$1\" sh -c '$in_the_root'" \
  "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)"
echo "ok      in a new root: ${packages[*]##*/}"

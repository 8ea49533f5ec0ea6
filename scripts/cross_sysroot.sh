# shellcheck shell=bash
# The libraries that a cross build links against, under build/sysroot/<architecture>.
#
# They are unpacked, not installed: one architecture's -dev packages can conflict with another's.
# apt checks their signatures as usual, but keeps its lists in a folder of its own.

# private_apt ARCHITECTURE ARGUMENT...: apt-get for one architecture, in the current folder.
private_apt() {
  apt-get -qq -o APT::Architecture="$1" -o APT::Architectures="$1" -o APT::Sandbox::User="$(id -un)" \
    -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State="$PWD" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD" \
    -o Acquire::Languages=none "${@:2}"
}

# use_host_mirror TYPE ARCHITECTURE: points private_apt to the host's Debian mirror and release.
use_host_mirror() {
  local release mirror
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" "Component: main" | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "./dev cross needs Debian's packages, and apt knows no mirror of '$release'." >&2
    exit 1
  fi
  mkdir -p lists/partial
  echo "$1 $mirror $release main" >sources.list
  private_apt "$2" update
}

# unpack_debian_libraries ARCHITECTURE ROOT
unpack_debian_libraries() {
  local package
  use_host_mirror deb "$1"
  private_apt "$1" download libcrypto++-dev '?name(^libcrypto\+\+[0-9][0-9t]*$)' libcli11-dev \
    libgtest-dev libgmock-dev libbenchmark-dev '?name(^libbenchmark[0-9][^-]*$)'
  for package in *.deb; do dpkg-deb --extract "$package" "$2"; done
}

# build_windows_libraries ROOT TOOLCHAIN_FILE: Debian has neither library for MinGW.
build_windows_libraries() {
  local host
  host=$(dpkg --print-architecture)
  use_host_mirror deb-src "$host"
  private_apt "$host" source --download-only libcrypto++
  mkdir cryptopp
  tar -xf ./*.orig.tar.* -C cryptopp --strip-components=1
  make -C cryptopp --silent --jobs="$JOBS" CXX=x86_64-w64-mingw32-g++-posix AR=x86_64-w64-mingw32-ar \
    RANLIB=x86_64-w64-mingw32-ranlib CXXFLAGS="-O1 -DNDEBUG" static >/dev/null
  install -D -m 644 -t "$1/usr/lib" cryptopp/libcryptopp.a
  install -D -m 644 -t "$1/usr/include/cryptopp" cryptopp/*.h

  cmake -S /usr/src/googletest -B googletest -G Ninja --toolchain "$2" -DBUILD_GMOCK=OFF \
    -DCMAKE_INSTALL_PREFIX="$1/usr" >/dev/null
  cmake --build googletest --target install >/dev/null

  use_host_mirror deb "$host"
  private_apt "$host" download libcli11-dev
  dpkg-deb --extract libcli11-dev*.deb "$1"
}

# make_sysroot ARCHITECTURE: a Debian architecture, or "windows". Does nothing the second time.
make_sysroot() {
  local checkout=$PWD root=$PWD/build/sysroot/$1
  [[ ! -e $root/complete ]] || return 0
  echo "Preparing Crypto++ and the test libraries in build/sysroot/$1"
  rm -rf "$root"
  mkdir -p "$root/work"
  (
    cd "$root/work" || exit
    if [[ $1 == windows ]]; then
      build_windows_libraries "$root" "$checkout/cmake/toolchains/windows.cmake"
    else
      unpack_debian_libraries "$1" "$root"
    fi
  )
  rm -rf "$root/work"
  touch "$root/complete"
}

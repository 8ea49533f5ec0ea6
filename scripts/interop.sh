#!/usr/bin/env bash
# The tests against other programs. Each is installed into build/peers unless a variable names it.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/common.sh
source scripts/common.sh

peers=$PWD/build/peers

if [[ -z ${PQCPP_OPENSSL:-} ]]; then
  export PQCPP_OPENSSL=$peers/openssl/bin/openssl
  if [[ ! -x $PQCPP_OPENSSL ]]; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "Set PQCPP_OPENSSL to an OpenSSL 3.5 or later, or install micromamba to have one fetched." >&2
      exit 1
    fi
    echo "Installing OpenSSL into $peers"
    "$conda" create --yes --quiet --prefix "$peers/openssl" --override-channels --channel conda-forge 'openssl>=3.5'
  fi
fi
"$PQCPP_OPENSSL" version
# shellcheck source=scripts/age.sh
source scripts/age.sh

if [[ -z ${PQCPP_BOUNCY_CASTLE:-} ]]; then
  version=1.87
  export PQCPP_BOUNCY_CASTLE=""  # A class path.
  for part in bcprov bcutil bcpkix; do
    jar=$peers/bouncycastle/$part-jdk18on-$version.jar
    PQCPP_BOUNCY_CASTLE+=${PQCPP_BOUNCY_CASTLE:+:}$jar
    [[ -f $jar ]] && continue
    command -v mvn >/dev/null || need maven
    echo "Installing Bouncy Castle's $part into $peers"
    mvn --batch-mode --quiet dependency:copy -Dartifact="org.bouncycastle:$part-jdk18on:$version" \
      -DoutputDirectory="$peers/bouncycastle"
  done
fi
command -v javac >/dev/null || need default-jdk-headless
echo "${PQCPP_BOUNCY_CASTLE##*/} on $(java --version | sed -n 1p)"

need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
configure release
build release --target pqcpp_command curve_calls issue_lists
ctest --preset release --parallel "$JOBS" --tests-regex '^interop\.' "$@"

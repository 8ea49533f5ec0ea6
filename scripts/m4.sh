#!/usr/bin/env bash
# Installs what scripts/m4/main.py needs, and runs it.
set -euo pipefail
invoked_from=$PWD
cd "$(dirname "$0")/.."
root=$PWD
# shellcheck source=scripts/common.sh
source scripts/common.sh

need g++ cmake ninja-build "${ARM_PACKAGES[@]}"
cd "$invoked_from"
exec /usr/bin/python3 -B -u "$root/scripts/m4/main.py" "$@" # Debian's own, which has its packages.

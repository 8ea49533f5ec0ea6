#!/usr/bin/env bash
# Builds the API reference from the public headers, and fails if a public name has no comment.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/common.sh
source scripts/common.sh

need doxygen python3
rm -rf build/reference build/reference-xml
mkdir -p build
PQCPP_VERSION=$(version) doxygen scripts/Doxyfile
python3 -B scripts/undocumented.py build/reference-xml
echo "The reference is build/reference/index.html"
